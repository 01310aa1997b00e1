// Package intern is the table of interned strings.
//
// It has at most one string with any content, and keeps none alive. The collector must Sweep it whenever objects move or die.
package intern

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"sync"

	"github.com/fastjvm/fastjvm/heap"
)

// A Table holds the interned strings, weakly. Their text stays in the Java heap, so
// an entry costs neither a copy nor any work of Go's collector.
type Table struct {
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

// Strings reads the content of Java strings.
type Strings interface {
	StringData(s heap.Ref) (data []byte, coder int8)
}

// NewTable returns an empty table.
func NewTable() *Table {
	table := &Table{seed: maphash.MakeSeed()}
	table.reindex()
	return table
}

// Find returns the string with that content. If there is none, candidate becomes it, unless that is null.
func (table *Table) Find(reader Strings, data []byte, coder int8, candidate heap.Ref) heap.Ref {
	hash := uint32(maphash.Bytes(table.seed, data))
	table.mu.Lock()
	defer table.mu.Unlock()
	mask := uint32(len(table.index) - 1)
	at := hash & mask
	for ; table.index[at] != 0; at = (at + 1) & mask {
		if s := table.strings[table.index[at]-1]; s.hash == hash {
			if otherData, otherCoder := reader.StringData(s.object); otherCoder == coder && bytes.Equal(otherData, data) {
				return s.object
			}
		}
	}
	if candidate != heap.Null {
		table.strings = append(table.strings, internedString{hash, candidate})
		table.index[at] = uint32(len(table.strings))
		if 2*len(table.strings) > len(table.index) {
			table.reindex()
		}
	}
	return candidate
}

func (table *Table) reindex() {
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

// Sweep has visit update each reference, and drops those that it makes null. The world is stopped.
func (table *Table) Sweep(visit func(*heap.Ref)) {
	live := table.strings[:0]
	for i := range table.strings {
		s := &table.strings[i]
		visit(&s.object)
		if s.object != heap.Null {
			live = append(live, *s)
		}
	}
	if len(live) < len(table.strings) {
		table.strings = live
		table.reindex()
	}
}
