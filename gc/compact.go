package gc

import (
	"math/bits"

	"github.com/fastjvm/fastjvm/heap"
)

// maxSlide bounds a run of objects, so that it is still cached when it moves.
const maxSlide = 16 << 10

// A compactor is the second phase of a full collection. An object's new place is the
// count of live words before it, read from a table and the bitmap. Headers hold no
// forwarding address, so marks survive, and one pass both updates and moves.
type compactor struct {
	memory       heap.Memory
	marks        bitmap
	destinations []heap.Ref // for each card, where its first live word goes
	starts       objectStarts
	references   *references
	firstMoved   heap.Ref // all below is live, or null, and stays where it is
}

// compact slides the marked objects of the spaces to the bottom of the heap, and returns their end.
func (c *Collector) compact(roots Roots, spaces []heap.Space) heap.Address {
	k := &compactor{
		memory: c.memory, marks: c.marks, destinations: c.destinations, starts: c.starts, references: &c.references,
		firstMoved: c.marks.nextClear(c.old.Start, c.old.Top).Ref(),
	}
	c.log.enter(planningPhase)
	k.plan(spaces)
	c.log.enter(adjustingPhase)
	c.visitStrongRoots(roots, k.update)
	roots.VisitWeak(func(root *heap.Ref) {
		if *root != heap.Null && !k.marks.has(*root) {
			*root = heap.Null
		}
		k.update(root)
	})
	c.log.enter(movingPhase)
	top := heap.FirstAddress
	for _, space := range spaces {
		top = k.slide(space, top)
	}

	for _, space := range spaces {
		c.marks.clear(space.Start, space.Top)
		reset(c.destinations[cardOf(space.Start):cardsBelow(space.Top)])
	}
	// Nothing is young now.
	clear(c.memory.Cards()[cardOf(heap.FirstAddress):cardsBelow(top)])
	c.visitCellBlocks(func(block *heap.CellBlock) { block.Dirty = 0 })
	return top
}

func (k *compactor) plan(spaces []heap.Space) {
	next := heap.FirstAddress.Ref()
	for _, space := range spaces {
		first := cardOf(space.Start)
		for i, word := range k.marks[first:cardsBelow(space.Top)] {
			if word != 0 {
				k.destinations[first+uint64(i)] = next
				next += heap.Ref(bits.OnesCount64(word))
			}
		}
	}
}

func (k *compactor) update(slot *heap.Ref) {
	if r := *slot; r >= k.firstMoved {
		*slot = k.destinations[r/64] + k.marks.countBefore(r)
	}
}

// slide moves the live objects of a space down to an address, and returns their new end.
func (k *compactor) slide(space heap.Space, to heap.Address) heap.Address {
	for from := k.marks.nextSet(space.Start, space.Top); from < space.Top; {
		end := k.updateRun(from, k.marks.nextClear(from, min(from+maxSlide, space.Top)), from-to)
		if to != from {
			copy(k.memory.Bytes(to, to+end-from), k.memory.Bytes(from, end))
		}
		to += end - from
		from = k.marks.nextSet(end, space.Top)
	}
	return to
}

// updateRun prepares the adjacent objects that start before limit to move down by distance. It returns their end.
func (k *compactor) updateRun(at, limit, distance heap.Address) heap.Address {
	m := k.memory
	for at < limit {
		r := at.Ref()
		shape := m.ShapeOf(r)
		end := at + heap.Address(shape.Size)
		if shape.IsArray() {
			length := m.Length(r)
			end = at + heap.Address(heap.ArraySize(length, shape.ElementShift))
			if shape.Kind == heap.RefArray {
				slots := m.Slots(heap.ElementAddress(r, 0), heap.ElementAddress(r, length))
				for i := range slots {
					k.update(&slots[i])
				}
			}
		} else {
			for _, offset := range shape.RefOffsets() {
				k.update(m.Slot(at + heap.Address(offset)))
			}
			if shape.Kind != heap.Instance {
				k.update(m.Slot(k.references.referent(r)))
			}
		}
		k.starts.record(at-distance, end-distance)
		at = end
	}
	return at
}
