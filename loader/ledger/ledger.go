// Package ledger remembers, from one run to the next, which classes have passed their checks and what that rested on.
//
// A class is known only by the digest of its bytes, so a changed class is simply one that has not been checked.
package ledger

import (
	"crypto/sha256"
	"sync"

	"github.com/fastjvm/fastjvm/internal/cache"
)

// A Digest is a cryptographic hash.
type Digest [sha256.Size]byte

// Of returns the digest of some parts, of which only the last may vary in length.
func Of(parts ...[]byte) (d Digest) {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(part)
	}
	hash.Sum(d[:0])
	return d
}

// A Proof says that a class has been verified. It holds again if the class has the same supertypes, and the verifier's
// loads, made in the same order, give the same classes.
type Proof struct {
	// Lineage covers the class and its supertypes.
	Lineage Digest
	Loads   []Load
}

// A Load is a class that the verifier has asked for.
type Load struct {
	Name    string
	Lineage Digest
}

// maxEntries bounds a ledger. Those that a run has not used are dropped once it is half full.
const maxEntries = 100_000

// A Ledger has an entry for each class file that is well formed. Any goroutine may use it. The zero Ledger is empty.
type Ledger struct {
	mu      sync.Mutex
	entries map[Digest]*entry
	// news counts what has been added since the ledger was decoded.
	news int
}

type entry struct {
	// proof is nil if the class has not been verified.
	proof  *Proof
	isUsed bool
}

// IsWellFormed reports whether a class file has passed the checks of its format.
func (l *Ledger) IsWellFormed(file Digest) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entries[file]
	if e != nil {
		e.isUsed = true
	}
	return e != nil
}

// NoteWellFormed says that it has.
func (l *Ledger) NoteWellFormed(file Digest) { l.Note(file, nil) }

// ProofOf returns the proof that was noted for a class file, or nil.
func (l *Ledger) ProofOf(file Digest) *Proof {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.entries[file]; e != nil {
		return e.proof
	}
	return nil
}

// Note replaces what is known of a class file that is well formed.
func (l *Ledger) Note(file Digest, proof *Proof) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.entries == nil {
		l.entries = map[Digest]*entry{}
	}
	if len(l.entries) < maxEntries {
		l.entries[file] = &entry{proof, true}
		l.news++
	}
}

// IsWorthSaving reports whether more than a few entries are new. Some programs define a class that differs in every run.
func (l *Ledger) IsWorthSaving() bool {
	const share = 20
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.news > len(l.entries)/share
}

// Encode returns the content of a file.
func (l *Ledger) Encode() []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	var files []Digest
	for file, e := range l.entries {
		if e.isUsed || len(l.entries) < maxEntries/2 {
			files = append(files, file)
		}
	}
	e := new(cache.Encoder)
	cache.EncodeList(e, files, func(file Digest) {
		proof := l.entries[file].proof
		e.Bytes(file[:])
		e.Bool(proof != nil)
		if proof == nil {
			return
		}
		e.Bytes(proof.Lineage[:])
		cache.EncodeList(e, proof.Loads, func(load Load) {
			e.Text(load.Name)
			e.Bytes(load.Lineage[:])
		})
	})
	return *e
}

// Decode reads the content of a file, which it keeps.
func Decode(content []byte) (*Ledger, error) {
	d := cache.NewDecoder(content)
	digest := func() (read Digest) {
		copy(read[:], d.Bytes())
		return read
	}
	l := &Ledger{entries: map[Digest]*entry{}}
	cache.DecodeList(d, func() struct{} {
		file, e := digest(), new(entry)
		if d.Bool() {
			e.proof = &Proof{digest(), cache.DecodeList(d, func() Load { return Load{d.Text(), digest()} })}
		}
		l.entries[file] = e
		return struct{}{}
	})
	return l, d.Err()
}
