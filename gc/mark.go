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
}

type elements struct{ from, to heap.Address }

func (c *Collector) mark(roots Roots, clearSoft bool) {
	k := &marker{memory: c.memory, marks: c.marks, references: &c.references}
	c.references.begin(clearSoft)
	c.visitStrongRoots(roots, func(root *heap.Ref) { k.keepAlive(*root) })
	c.references.process(k)
}

func (k *marker) survivor(r heap.Ref) heap.Ref {
	if k.marks.has(r) {
		return r
	}
	return heap.Null
}

func (k *marker) keepAlive(r heap.Ref) heap.Ref {
	k.push(r)
	k.drain()
	for len(k.arrays) > 0 {
		rest := k.arrays[len(k.arrays)-1]
		k.arrays = k.arrays[:len(k.arrays)-1]
		k.pushElements(rest)
		k.drain()
	}
	return r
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
