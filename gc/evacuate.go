package gc

import (
	"slices"
	"time"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	// A region is sparse if at most this much of it is alive.
	sparseBytes = regionSize / 4
	// maxEvacuated is the largest object that moves. A larger one leaves a hole that is of use as it is.
	maxEvacuated = regionSize / 8
	// maxNoted bounds the fields that may refer to a region that is to be evacuated.
	maxNoted = 32 << 10
	// These are generous guesses of what it takes to move a KiB, and to update a field.
	timePerKiB, timePerField = 2 * time.Microsecond, 30 * time.Nanosecond
)

// An evacuation compacts a few regions in each cycle. A sweep chooses sparse ones and gives out none of their holes, the next
// marking notes the fields that refer to them, and its remark moves as many as there is time for.
type evacuation struct {
	// indexes has, for each region, its place in regions plus one, or zero.
	indexes []int32
	regions []sparseRegion
	// time and room are what the sweep may still choose: the time to move regions, and the free bytes to hold back.
	time time.Duration
	room uint64
	// takesAll is for stress.
	takesAll bool
}

type sparseRegion struct {
	number uint64
	// fields may have repeats, and fields that have changed since. It is cut off at maxNoted.
	fields []heap.Address
}

func (r *sparseRegion) bounds() (from, to heap.Address) {
	return heap.Address(r.number << regionShift), heap.Address((r.number + 1) << regionShift)
}

func timeToMove(live uint64) time.Duration { return time.Duration(live>>10+1) * timePerKiB }

func (e *evacuation) forget() {
	for _, r := range e.regions {
		e.indexes[r.number] = 0
	}
	e.regions = nil
}

// consider reports whether a region that has just been swept is chosen.
func (e *evacuation) consider(number, live uint64) bool {
	if live > sparseBytes && !e.takesAll || timeToMove(live) > e.time || regionSize-live > e.room {
		return false
	}
	e.time, e.room = e.time-timeToMove(live), e.room-(regionSize-live)
	e.regions = append(e.regions, sparseRegion{number: number})
	e.indexes[number] = int32(len(e.regions))
	return true
}

func (e *evacuation) note(slot heap.Address, r heap.Ref) {
	if i := e.indexes[regionOf(r.Address())]; i != 0 && len(e.regions[i-1].fields) < maxNoted {
		e.regions[i-1].fields = append(e.regions[i-1].fields, slot)
	}
}

// An evacuator moves marked objects, and leaves where each has gone in its old header.
type evacuator struct {
	*Collector
	placer *placer
	chunk  heap.Space
	copies []heap.Ref
}

// evacuate comes after the references of a cycle have been processed. Eden is empty.
func (c *Collector) evacuate(roots Roots, allowed time.Duration) {
	e := &c.cycle.evacuation
	v := &evacuator{Collector: c, placer: newPlacer(&c.generations, false)}
	chosen := slices.DeleteFunc(slices.Clone(e.regions), func(r sparseRegion) bool {
		from, to := r.bounds()
		cost := timeToMove(c.marks.bytesIn(from, to)) + time.Duration(len(r.fields))*timePerField
		if len(r.fields) == maxNoted || cost > allowed {
			return true
		}
		allowed -= cost
		return false
	})
	for _, r := range chosen {
		from, to := r.bounds()
		c.marks.eachMarkedRun(c.starts, from, to, v.moveRun)
	}
	v.placer.finish(&v.chunk)
	if len(v.copies) > 0 {
		v.updateAll(roots, chosen)
	}
	c.evacuated += v.placer.placed
	e.forget()
}

// moveRun leaves an object that starts in an earlier region, is large, or finds no room.
func (v *evacuator) moveRun(start, from, to heap.Address) {
	m := v.memory
	for start < to {
		size := m.SizeOf(start.Ref())
		if start >= from && size <= maxEvacuated {
			v.move(start, size)
		}
		start += heap.Address(size)
	}
}

func (v *evacuator) move(from heap.Address, size uint64) {
	var to heap.Address
	if size <= v.chunk.Free() {
		to = v.chunk.Take(size)
	} else if to = v.placer.take(&v.chunk, size); to == 0 {
		return
	}
	m, length := v.memory, heap.Address(size)
	copy(m.Bytes(to, to+length), m.Bytes(from, from+length))
	v.starts.record(to, to+length)
	v.marks.cover(to.Ref(), size)
	v.marks.uncover(from.Ref(), size)
	m.Header(from.Ref()).Forward(to.Ref())
	v.copies = append(v.copies, to.Ref())
}

func (v *evacuator) update(slot *heap.Ref) {
	r := *slot
	isInRegion := r != heap.Null && r < v.old.End.Ref() && v.cycle.evacuation.indexes[regionOf(r.Address())] != 0
	if isInRegion && v.memory.Header(r).Mark.State() == heap.Forwarded {
		*slot = v.memory.Header(r).Forwardee()
	}
}

func (v *evacuator) updateField(slot heap.Address) { v.update(v.memory.Slot(slot)) }

func (v *evacuator) updateAll(roots Roots, regions []sparseRegion) {
	m := v.memory
	v.visitStrongRoots(roots, v.update)
	roots.VisitWeak(v.update)
	for _, r := range regions {
		for _, slot := range r.fields {
			if v.marks.has(slot.Ref()) { // or else its object has moved
				v.updateField(slot)
			}
		}
	}
	for _, r := range v.copies {
		v.eachField(r, func(slot heap.Address) {
			v.updateField(slot)
			if v.IsYoung(*m.Slot(slot)) {
				m.Dirty(slot)
			}
		})
	}
	for r := range v.objectsIn(v.survivors) {
		v.eachField(r, v.updateField)
	}
	// Processing has linked these after the marker had seen them.
	for r := v.PendingReferences(); r != heap.Null; r = m.GetRef(r, v.references.fields.Discovered) {
		v.eachField(r, v.updateField)
	}
}
