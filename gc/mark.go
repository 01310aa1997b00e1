package gc

import "github.com/fastjvm/fastjvm/heap"

// arraySlice is how much of an array is scanned at a time, which keeps the stack short.
const arraySlice = 2 << 10

// A marker is the first phase of a full collection. It sets an object's first bit on
// finding it and the others on scanning it, and ends with a bit for every live word.
type marker struct {
	memory     heap.Memory
	marks      bitmap
	references *references
	objects    []heap.Ref // found but not scanned
	arrays     []elements // scanned in part
	arenas     arenaMarker
}

type elements struct{ from, to heap.Address }

func (c *Collector) mark(roots Roots, clearSoft bool) {
	k := &marker{memory: c.memory, marks: c.marks, references: &c.references}
	c.references.begin(clearSoft)
	k.arenas.begin(c.heap.Arenas(), c.classes)
	keep := func(root *heap.Ref) { k.keepAlive(*root) }
	roots.VisitStrong(keep)
	c.references.visitPending(keep)
	k.markDependents(c.heap.Arenas())
	c.references.process(k)
	c.unload()
}

func (k *marker) survivor(r heap.Ref) heap.Ref {
	if k.marks.has(r) {
		return r
	}
	return heap.Null
}

func (k *marker) keepAlive(r heap.Ref) heap.Ref {
	k.push(r)
	for {
		k.drain()
		if last := len(k.arrays) - 1; last >= 0 {
			rest := k.arrays[last]
			k.arrays = k.arrays[:last]
			k.pushElements(rest)
		} else if !k.scanArena() {
			return r
		}
	}
}

func (k *marker) push(r heap.Ref) {
	if r != heap.Null && !k.marks.has(r) {
		k.marks.set(r)
		k.objects = append(k.objects, r)
	}
}

func (k *marker) pushElements(e elements) {
	if e.to-e.from > arraySlice {
		k.arrays = append(k.arrays, elements{e.from + arraySlice, e.to})
		e.to = e.from + arraySlice
	}
	slots := k.memory.Slots(e.from, e.to)
	for i := len(slots) - 1; i >= 0; i-- {
		k.push(slots[i])
	}
}

// drain follows fields in the scavenger's order, so it reads promoted objects by ascending address.
func (k *marker) drain() {
	m := k.memory
	for len(k.objects) > 0 {
		last := len(k.objects) - 1
		r := k.objects[last]
		k.objects = k.objects[:last]
		shape := m.ShapeOf(r)
		if shape.KeepsArenas() {
			k.arenas.reachFrom(r, shape)
		}
		if shape.IsArray() {
			length := m.Length(r)
			k.marks.cover(r, heap.ArraySize(length, shape.ElementShift))
			if shape.Kind == heap.RefArray {
				k.pushElements(elements{heap.ElementAddress(r, 0), heap.ElementAddress(r, length)})
			}
			continue
		}
		k.marks.cover(r, uint64(shape.Size))
		offsets := shape.RefOffsets()
		for i := len(offsets) - 1; i >= 0; i-- {
			k.push(m.GetRef(r, offsets[i]))
		}
		if shape.Kind != heap.Instance {
			if referent := *m.Slot(k.references.referent(r)); referent != heap.Null && !k.references.discover(r, shape.Kind) {
				k.push(referent)
			}
		}
	}
}
