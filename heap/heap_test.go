package heap

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"
)

func newHeap(t *testing.T) *Heap {
	t.Helper()
	h, err := New(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := h.Close(); err != nil {
			t.Error(err)
		}
	})
	return h
}

func newShape(t *testing.T, a *Arena, l Layout) ClassID {
	t.Helper()
	class, err := a.NewShape(l)
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func TestSizesBeyondTheLimitsAreRefused(t *testing.T) {
	if _, err := New(MaxSize + 1); err == nil {
		t.Error("a heap beyond MaxSize was made")
	}
	if _, err := newHeap(t).NewArena().NewShape(Layout{VirtualMethods: metadataSize / methodSize}); !errors.Is(err, ErrMetadataFull) {
		t.Errorf("a shape larger than the metadata: %v", err)
	}
}

func TestEveryStoreDirtiesTheCardOfItsField(t *testing.T) {
	h := newHeap(t)
	array := FirstAddress.Ref()
	slot := ElementAddress(array, 1000)
	for name, store := range map[string]func(){
		"SetElement":        func() { h.SetElement(array, 1000, array) },
		"SetRef":            func() { h.SetRef(array, ArrayBase+1000*RefSize, array) },
		"SwapRef":           func() { h.SwapRef(slot, array) },
		"CompareAndSwapRef": func() { h.CompareAndSwapRef(slot, Null, array) },
		"DirtyRange":        func() { *h.Slot(slot) = array; h.DirtyRange(slot, RefSize) },
	} {
		cards := h.Cards()[:1024]
		clear(cards)
		*h.Slot(slot) = Null
		store()
		if h.GetElement(array, 1000) != array || cards[slot>>CardShift] != CardDirty || bytes.Count(cards, []byte{CardDirty}) != 1 {
			t.Errorf("%s did not store and dirty just its card", name)
		}
	}
}

func TestArraySizesAreAligned(t *testing.T) {
	for _, test := range []struct {
		length int32
		shift  uint8
		want   uint64
	}{{0, 0, 16}, {1, 0, 24}, {5, 1, 32}, {2, 2, 24}, {1<<31 - 1, 3, 16<<30 + 8}} {
		if got := ArraySize(test.length, test.shift); got != test.want {
			t.Errorf("ArraySize(%d, %d) = %d, want %d", test.length, test.shift, got, test.want)
		}
	}
}

func TestAMarkKeepsItsPartsApart(t *testing.T) {
	const payload = 1<<PayloadBits - 1
	m := Mark(0).WithAge(MaxAge).With(Inflated, payload).WithAge(9).With(ThinLocked, payload)
	if m.State() != ThinLocked || m.Payload() != payload || m.Age() != 9 {
		t.Errorf("mark = %#x", m)
	}
}

func TestAShapeKeepsItsTablesApart(t *testing.T) {
	h := newHeap(t)
	a := h.NewArena()
	layout := Layout{Size: 32, RefOffsets: []uint32{8, 20}, VirtualMethods: 1}
	for range 20 {
		layout.Interfaces = append(layout.Interfaces, InterfaceLayout{newShape(t, a, Layout{}), 2})
	}
	class := newShape(t, a, layout)
	s := h.Shape(class)
	*s.VirtualMethod(0) = 7
	for _, implemented := range layout.Interfaces {
		table := s.FindInterface(implemented.Class, implemented.Class.Hash())
		if table == 0 || *s.InterfaceMethod(table, 0) != 0 || *s.InterfaceMethod(table, 1) != 0 {
			t.Fatalf("interface %d has no table of its own", implemented.Class)
		}
		*s.InterfaceMethod(table, 0), *s.InterfaceMethod(table, 1) = 1, 1
	}
	if s.FindInterface(class, class.Hash()) != 0 || *s.VirtualMethod(0) != 7 || !slices.Equal(s.RefOffsets(), layout.RefOffsets) {
		t.Errorf("shape = %+v", s)
	}
}

func TestSettingACellDirtiesItsBlock(t *testing.T) {
	h := newHeap(t)
	a := h.NewArena()
	var last Cell
	for i := range Ref(cellsPerBlock + 1) {
		var err error
		if last, err = a.NewCell(i); err != nil {
			t.Fatal(err)
		}
	}
	first, second := a.CellBlocks()[0], a.CellBlocks()[1]
	first.Dirty, second.Dirty = 0, 0
	h.SetCell(last, 99)
	if first.Dirty != 0 || second.Dirty == 0 || first.Cells[5] != 5 || second.Cells[0] != 99 {
		t.Errorf("blocks = %v, %v", first, second)
	}
}

func TestABufferFillsExactly(t *testing.T) {
	b := Buffer{Top: FirstAddress, End: FirstAddress + 24}
	got := []Ref{b.Allocate(16), b.Allocate(16), b.Allocate(8), b.Allocate(8)}
	if first := FirstAddress.Ref(); !slices.Equal(got, []Ref{first, Null, first + 2, Null}) {
		t.Errorf("allocations = %v", got)
	}
}

func TestDiscardZeroesJustItsPart(t *testing.T) {
	page := os.Getpagesize()
	table, err := NewTable[byte](uint64(4 * page))
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range [][2]int{{0, 0}, {3, 9}, {page, 2 * page}, {page - 1, 3*page + 1}} {
		want := bytes.Repeat([]byte{1}, len(table))
		copy(table, want)
		clear(want[part[0]:part[1]])
		Discard(table[part[0]:part[1]])
		if !bytes.Equal(table, want) {
			t.Errorf("discarding %v zeroed other bytes", part)
		}
	}
	if err := FreeTable(table); err != nil {
		t.Error(err)
	}
}
