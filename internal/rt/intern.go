package rt

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An internTable holds the interned strings, weakly. Their text stays in the Java heap, so
// an entry costs neither a copy nor any work of Go's collector.
type internTable struct {
	mu      sync.Mutex
	seed    maphash.Seed
	strings []internedString
	// index is a hash table with linear probing, at most half full. It holds places in strings, plus one.
	index []uint32
}

type internedString struct {
	hash   uint32
	object heap.Ref
}

// Intern returns the interned String for text in modified UTF-8.
func (t *Thread) Intern(text string) (Handle, error) {
	if classfile.IsASCII(text) {
		if r := t.findInterned(unsafe.Slice(unsafe.StringData(text), len(text)), Latin1, heap.Null); r != heap.Null {
			return t.Hold(r), nil
		}
	}
	s, err := t.NewString(text)
	if err == nil {
		*s.root = t.InternString(s)
	}
	return s, err
}

// InternString is String.intern.
func (t *Thread) InternString(s Handle) heap.Ref {
	data, coder := t.StringData(s.Ref())
	return t.findInterned(data, coder, s.Ref())
}

// findInterned returns the string with that content. If there is none, candidate becomes it, unless that is null.
func (t *Thread) findInterned(data []byte, coder int8, candidate heap.Ref) heap.Ref {
	table := &t.VM.interned
	hash := uint32(maphash.Bytes(table.seed, data))
	table.mu.Lock()
	defer table.mu.Unlock()
	mask := uint32(len(table.index) - 1)
	at := hash & mask
	for ; table.index[at] != 0; at = (at + 1) & mask {
		if s := table.strings[table.index[at]-1]; s.hash == hash {
			if otherData, otherCoder := t.StringData(s.object); otherCoder == coder && bytes.Equal(otherData, data) {
				return s.object
			}
		}
	}
	if candidate != heap.Null {
		table.strings = append(table.strings, internedString{hash, candidate})
		if table.index[at] = uint32(len(table.strings)); 2*len(table.strings) > len(table.index) {
			table.reindex()
		}
	}
	return candidate
}

func (table *internTable) reindex() {
	const fewest = 1024
	if size := 2 << bits.Len(uint(max(len(table.strings), fewest))); size == len(table.index) {
		clear(table.index)
	} else {
		table.index = make([]uint32, size)
	}
	mask := uint32(len(table.index) - 1)
	for i, s := range table.strings {
		at := s.hash & mask
		for table.index[at] != 0 {
			at = (at + 1) & mask
		}
		table.index[at] = uint32(i + 1)
	}
}

func (table *internTable) sweep(visit func(*heap.Ref)) {
	live := table.strings[:0]
	for i := range table.strings {
		s := &table.strings[i]
		if visit(&s.object); s.object != heap.Null {
			live = append(live, *s)
		}
	}
	if len(live) < len(table.strings) {
		table.strings = live
		table.reindex()
	}
}
