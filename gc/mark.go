package gc

import (
	"math"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	// arraySlice is how much of an array is scanned at a time, which keeps the stack short.
	arraySlice = 2 << 10
	// markBatch is how many objects a marker waits for memory for at once.
	markBatch = 8
	// objectWork is the cost of finding an object, in bytes scanned.
	objectWork = 32
)

// A marker sets a bit for every word of each object that it reaches. It serves both a full collection and a cycle.
//
// Beside the program it reads only objects and shapes. What needs a stopped world it lists, for a closure (closure.go) to decide.
type marker struct {
	memory     heap.Memory
	marks      bitmap
	references *references
	// boundary is where the objects start that it leaves alone: the young ones in a cycle, and none otherwise.
	boundary heap.Ref
	// evacuation, unless nil, is told of the fields that refer to its regions.
	evacuation *evacuation
	// isShared says that other markers are setting bits too.
	isShared bool

	objects []heap.Ref // found, and perhaps marked since
	arrays  []elements // scanned in part
	findings
	touched heap.ClassID // keeps the loads that fetch a batch

	_ [128]byte // keeps markers off each other's cache lines
}

// findings are what a marker has learnt beside the bits.
type findings struct {
	// marked counts the objects' bytes, and work what it took to find them.
	marked, work uint64
	// weak has the reference objects whose referents it has not followed, some twice.
	// naming has the objects whose fields keep arenas.
	weak, naming []heap.Ref
	// homes has the arenas of the objects' classes.
	homes    map[*heap.Arena]struct{}
	lastHome *heap.Arena
	keptSoft bool
}

type elements struct{ from, to heap.Address }

const noBoundary heap.Ref = math.MaxUint32

func (c *Collector) newMarker(boundary heap.Ref) *marker {
	k := &marker{memory: c.memory, marks: c.marks, references: &c.references, boundary: boundary}
	k.homes = map[*heap.Arena]struct{}{}
	return k
}

// isUnmarked is false for null, and for what lies beyond the boundary.
func (k *marker) isUnmarked(r heap.Ref) bool { return r-1 < k.boundary-1 && !k.marks.has(r) }

func (k *marker) push(r heap.Ref) {
	if k.isUnmarked(r) {
		k.objects = append(k.objects, r)
	}
}

// visit reads a field once, since the program may be changing it.
func (k *marker) visit(slot heap.Address) {
	r := *k.memory.Slot(slot)
	if r-1 >= k.boundary-1 {
		return
	}
	if k.evacuation != nil {
		k.evacuation.note(slot, r)
	}
	if !k.marks.has(r) {
		k.objects = append(k.objects, r)
	}
}

func (k *marker) visitElements(e elements) {
	if e.to-e.from > arraySlice {
		k.arrays = append(k.arrays, elements{e.from + arraySlice, e.to})
		e.to = e.from + arraySlice
	}
	k.work += uint64(e.to - e.from)
	for slot := e.to - heap.RefSize; slot >= e.from; slot -= heap.RefSize {
		k.visit(slot)
	}
}

func (k *marker) isDrained() bool { return len(k.objects)+len(k.arrays) == 0 }

// drain does about that much work, or less if nothing is left.
func (k *marker) drain(work uint64) {
	for end := k.work + work; k.work < end && !k.isDrained(); {
		rest := len(k.objects) - min(len(k.objects), markBatch)
		if rest == len(k.objects) {
			last := len(k.arrays) - 1
			next := k.arrays[last]
			k.arrays = k.arrays[:last]
			k.visitElements(next)
			continue
		}
		var batch [markBatch]heap.Ref
		count := len(k.objects) - rest
		for i, r := range k.objects[rest:] {
			batch[i] = r
			k.touched += k.memory.ClassOf(r)
		}
		k.objects = k.objects[:rest]
		for _, r := range batch[:count] {
			k.scan(r)
		}
	}
}

// scan marks an object and follows its fields, unless it is marked. They are pushed last first, so they are followed in their order.
func (k *marker) scan(r heap.Ref) {
	m := k.memory
	shape := m.ShapeOf(r)
	size := uint64(shape.Size)
	if shape.IsArray() {
		size = heap.ArraySize(m.Length(r), shape.ElementShift)
	}
	if !k.claim(r, size) {
		return
	}
	k.marked += size
	k.work += objectWork + uint64(shape.Size)
	if shape.KeepsArenas() {
		k.noteArenas(r, shape)
	}
	offsets := shape.RefOffsets()
	for i := len(offsets) - 1; i >= 0; i-- {
		k.visit(r.Address() + heap.Address(offsets[i]))
	}
	if shape.Kind == heap.RefArray {
		k.visitElements(elements{heap.ElementAddress(r, 0), heap.ElementAddress(r, m.Length(r))})
	} else if isReference(shape.Kind) {
		k.scanReferent(r, shape.Kind)
	}
}

// claim marks an object, and reports false if that has been done.
func (k *marker) claim(r heap.Ref, size uint64) bool {
	if k.marks.has(r) {
		return false
	}
	if !k.isShared {
		k.marks.cover(r, size)
		return true
	}
	word, last := r/64, r+heap.Ref(size/heap.Alignment)-1
	mask := allBits << (r % 64)
	if word == last/64 {
		mask &= allBits >> (63 - last%64)
	}
	if atomic.OrUint64(&k.marks[word], mask)&(1<<(r%64)) != 0 {
		return false
	}
	for word++; word < last/64; word++ {
		k.marks[word] = allBits
	}
	if word == last/64 {
		atomic.OrUint64(&k.marks[word], allBits>>(63-last%64))
	}
	return true
}

func (k *marker) noteArenas(r heap.Ref, shape *heap.Shape) {
	if home := shape.Arena(); home != nil && home != k.lastHome {
		k.homes[home], k.lastHome = struct{}{}, home
	}
	if shape.NamesArenas {
		k.naming = append(k.naming, r)
	}
}

func (k *marker) scanReferent(reference heap.Ref, kind heap.Kind) {
	slot := k.references.referent(reference)
	referent := *k.memory.Slot(slot)
	switch {
	case referent == heap.Null:
	case k.references.isStrong(reference, kind):
		k.keptSoft = k.keptSoft || kind == heap.SoftReference
		k.visit(slot)
	case referent < k.boundary:
		if k.evacuation != nil {
			k.evacuation.note(slot, referent)
		}
		if !k.marks.has(referent) {
			k.weak = append(k.weak, reference)
		}
	}
}

// rescan follows the fields between two addresses again. The marked object at start covers the first.
func (k *marker) rescan(start, from, to heap.Address) {
	m := k.memory
	for start < to {
		r := start.Ref()
		shape := m.ShapeOf(r)
		for _, offset := range shape.RefOffsets() {
			if slot := start + heap.Address(offset); from <= slot && slot < to {
				k.visit(slot)
			}
		}
		if shape.Kind == heap.RefArray {
			first := max(from, start+heap.ArrayBase)
			k.visitElements(elements{first, max(first, min(to, heap.ElementAddress(r, m.Length(r))))})
		} else if slot := k.references.referent(r); isReference(shape.Kind) && from <= slot && slot < to {
			k.scanReferent(r, shape.Kind) // it may have been marked before its constructor ran
		}
		start += heap.Address(m.SizeOf(r))
		k.work += objectWork
	}
}
