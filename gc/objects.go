package gc

import (
	"iter"

	"github.com/fastjvm/fastjvm/heap"
)

// markGap lets a walk step over memory that holds no object. It writes a header with no class,
// whose mark counts the words that follow. So a zero word is a gap too.
func markGap(m heap.Memory, from, to heap.Address) {
	if from < to {
		*m.Header(from.Ref()) = heap.Header{Mark: heap.Mark((to-from)/heap.Alignment - 1)}
	}
}

func gapSize(m heap.Memory, r heap.Ref) uint64 {
	return (1 + uint64(m.Header(r).Mark)) * heap.Alignment
}

// sizeAt returns that of an object or of a gap.
func sizeAt(m heap.Memory, r heap.Ref) uint64 {
	if m.ClassOf(r) == 0 {
		return gapSize(m, r)
	}
	return m.SizeOf(r)
}

// Objects yields every object, also those that have died since they were last collected. The world must be stopped.
func (c *Collector) Objects() iter.Seq[heap.Ref] {
	c.mu.Lock()
	c.suspend()
	c.sweepFor(func() bool { return false })
	c.resume()
	c.mu.Unlock()
	return func(yield func(heap.Ref) bool) {
		for _, space := range c.occupied() {
			for r := range c.objectsIn(space) {
				if !yield(r) {
					return
				}
			}
		}
	}
}

func (g *generations) objectsIn(space heap.Space) iter.Seq[heap.Ref] {
	return func(yield func(heap.Ref) bool) {
		for at := space.Start; at < space.Top; at += heap.Address(sizeAt(g.memory, at.Ref())) {
			if g.memory.ClassOf(at.Ref()) != 0 && !yield(at.Ref()) {
				return
			}
		}
	}
}

// eachField passes every field of an object that holds a reference, a referent included.
func (c *Collector) eachField(r heap.Ref, visit func(slot heap.Address)) {
	shape := c.memory.ShapeOf(r)
	for _, offset := range shape.RefOffsets() {
		visit(r.Address() + heap.Address(offset))
	}
	if isReference(shape.Kind) {
		visit(c.references.referent(r))
	} else if shape.Kind == heap.RefArray {
		for i := range c.memory.Length(r) {
			visit(heap.ElementAddress(r, i))
		}
	}
}
