package intern

import (
	"strconv"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
)

// numerals is a heap in which each string spells its reference, less a multiple of moved.
type numerals struct{}

const count, moved = 5000, 1 << 20

func (numerals) StringData(s heap.Ref) ([]byte, int8) { return []byte(strconv.Itoa(int(s % moved))), 0 }

func find(table *Table, like, candidate heap.Ref) heap.Ref {
	data, coder := numerals{}.StringData(like)
	return table.Find(numerals{}, data, coder, candidate)
}

func TestTheFirstStringWinsUntilItDies(t *testing.T) {
	table := NewTable()
	for s := heap.Ref(1); s <= count; s++ {
		if find(table, s, heap.Null) != heap.Null || find(table, s, s) != s || find(table, s, s+moved) != s {
			t.Fatalf("string %d is not interned exactly once", s)
		}
	}
	afterCollection := func(s heap.Ref) heap.Ref {
		if s%2 == 0 {
			return heap.Null
		}
		return s + moved
	}
	table.Sweep(func(s *heap.Ref) { *s = afterCollection(*s) })
	for s := heap.Ref(1); s <= count; s++ {
		if got := find(table, s, heap.Null); got != afterCollection(s) {
			t.Fatalf("string %d is at %d, want %d", s, got, afterCollection(s))
		}
	}
}

func TestTheSameBytesInAnotherCodingAreAnotherString(t *testing.T) {
	table := NewTable()
	find(table, 12, 12)
	if got := table.Find(numerals{}, []byte("12"), 1, heap.Null); got != heap.Null {
		t.Errorf("found %d", got)
	}
}
