package gcsim

import (
	"errors"
	"fmt"
	"io"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
)

const (
	// cellSize is in bytes. An object's first cell includes its header.
	cellSize = gc.ManualUnit
	// tenuring is low, so that a short script sees a promotion.
	tenuring = 2
	refShift = 2
)

// roots has a slot for each name.
type roots struct {
	stack   [nameCount]heap.Ref // those to which A refers
	objects [nameCount]heap.Ref // weak: those that are yet to be freed
}

func (r *roots) Young() gc.Roots                   { return r }
func (r *roots) VisitBuffers(func(*heap.Buffer))   {}
func (r *roots) VisitStrong(visit func(*heap.Ref)) { visitAll(r.stack[:], visit) }
func (r *roots) VisitWeak(visit func(*heap.Ref))   { visitAll(r.objects[:], visit) }

func visitAll(slots []heap.Ref, visit func(*heap.Ref)) {
	for i := range slots {
		visit(&slots[i])
	}
}

// A simulation is the program and the policy of a collector.
type simulation struct {
	Options
	roots
	collector gc.Manual
	memory    heap.Memory
	class     heap.ClassID
	out       io.Writer
	headed    bool // the heading has been printed
}

func newSimulation(options Options, out io.Writer) (*simulation, error) {
	collector, err := gc.NewManual(bytesOf(options.Size), tenuring)
	if err != nil {
		return nil, err
	}
	class, err := collector.Heap().NewArena().NewShape(heap.Layout{Kind: heap.RefArray, ElementShift: refShift})
	if err != nil {
		return nil, errors.Join(err, collector.Close())
	}
	s := &simulation{Options: options, collector: collector, memory: collector.Heap().Memory, class: class, out: out}
	s.placeNursery(0)
	return s, nil
}

func bytesOf(cells int) uint64 { return uint64(cells) * cellSize }
func cellsOf(bytes uint64) int { return int(bytes / cellSize) }

// placeNursery gives the nursery half of the heap, or what is left beside the old space and some more cells.
func (s *simulation) placeNursery(reserved int) {
	if s.Generations {
		old, _ := s.collector.Spaces()
		nursery := min(s.Size/2, s.Size-cellsOf(old.Used())-reserved)
		survivor := nursery / 5
		s.collector.PlaceNursery(bytesOf(nursery-2*survivor), bytesOf(survivor))
	}
}

// poolFor returns eden, unless an object is larger than that.
func (s *simulation) poolFor(cells int) gc.Pool {
	if _, eden := s.collector.Spaces(); bytesOf(cells) <= uint64(eden.End-eden.Start) {
		return gc.Eden
	}
	return gc.Old
}

func (s *simulation) allocate(n name, cells int) error {
	if s.objects[n] != heap.Null {
		return fmt.Errorf("%v is already on the heap; its name is free once it has been collected", n)
	}
	if cells > s.Size {
		return fmt.Errorf("out of memory: %v needs %d cells, and the whole heap has %d", n, cells, s.Size)
	}
	size := bytesOf(cells)
	r := s.collector.Allocate(s.poolFor(cells), size)
	if r == heap.Null {
		if err := s.makeRoom(n, cells); err != nil {
			return err
		}
		r = s.collector.Allocate(s.poolFor(cells), size)
	}
	s.memory.InitArray(r, s.class, int32((size-heap.ArraySize(0, refShift))>>refShift))
	s.objects[n] = r
	return nil
}

// makeRoom collects as the VM does: first the nursery, and the whole heap if that is not enough.
func (s *simulation) makeRoom(n name, cells int) error {
	if s.poolFor(cells) == gc.Eden {
		before := s.objects
		promoted := s.collector.CollectYoung(&s.roots)
		if err := s.print("* young GC", s.describeYoung(before, promoted)); promoted || err != nil {
			return err
		}
	}
	before := s.objects
	s.collector.CollectFully(&s.roots)
	old, _ := s.collector.Spaces()
	free := cellsOf(old.Free())
	s.placeNursery(0)
	if s.poolFor(cells) == gc.Old && cells <= free {
		s.placeNursery(cells)
	}
	if err := s.print("* full GC", s.describeFull(before)); err != nil || cells <= free {
		return err
	}
	return fmt.Errorf("out of memory: the heap is full; %v needs %d cells, and a collection left %d of %d free", n, cells, free, s.Size)
}

// link makes or drops a reference.
func (s *simulation) link(from, to name, refer bool) error {
	for _, n := range []name{from, to} {
		if n != stack && s.objects[n] == heap.Null {
			return fmt.Errorf("%v is not on the heap: it was never allocated, or has been collected", n)
		}
	}
	value := heap.Null
	if refer {
		value = s.objects[to]
	} else if s.referent(from, to) == heap.Null {
		return fmt.Errorf("%v does not refer to %v", from, to)
	}
	if from == stack {
		s.stack[to] = value
	} else {
		s.memory.SetElement(s.objects[from], int32(to), value)
	}
	return nil
}

// referent returns what the stack or an object holds in the slot for a name.
func (s *simulation) referent(from, slot name) heap.Ref {
	switch {
	case from == stack:
		return s.stack[slot]
	case s.objects[from] == heap.Null:
		return heap.Null
	}
	return s.memory.GetElement(s.objects[from], int32(slot))
}
