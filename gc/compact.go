package gc

import (
	"math/bits"
	"runtime"
	"sort"
	"sync/atomic"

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
	top := k.plan(spaces)
	c.log.enter(adjustingPhase)
	c.visitStrongRoots(roots, k.update)
	roots.VisitWeak(func(root *heap.Ref) {
		if *root != heap.Null && !k.marks.has(*root) {
			*root = heap.Null
		}
		k.update(root)
	})
	c.log.enter(movingPhase)
	pieces := k.cut(c.old, spaces)
	var next atomic.Int64
	c.teamwork.together(c.fullWorkers(), func(int) {
		for i := next.Add(1) - 1; i < int64(len(pieces)); i = next.Add(1) - 1 {
			k.slideInTurn(pieces, int(i))
		}
	})

	for _, space := range spaces {
		c.marks.clear(space.Start, space.Top)
		reset(c.destinations[cardOf(space.Start):cardsBelow(space.Top)])
	}
	// Nothing is young now.
	clear(c.memory.Cards()[cardOf(heap.FirstAddress):cardsBelow(top)])
	c.visitCellBlocks(func(block *heap.CellBlock) { block.Dirty = 0 })
	return top
}

// plan returns where the objects will end.
func (k *compactor) plan(spaces []heap.Space) heap.Address {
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
	return next.Address()
}

func (k *compactor) destination(r heap.Ref) heap.Ref {
	return k.destinations[r/64] + k.marks.countBefore(r)
}

func (k *compactor) update(slot *heap.Ref) {
	if r := *slot; r >= k.firstMoved {
		*slot = k.destination(r)
	}
}

// A piece is the objects that one worker moves. It starts with a live one, and ends between two.
type piece struct {
	from, to heap.Address
	isMoved  atomic.Bool
}

// cut makes a piece of each region of the old space, and of each young space.
func (k *compactor) cut(old heap.Space, spaces []heap.Space) (pieces []*piece) {
	for _, space := range spaces {
		for from := k.marks.nextSet(space.Start, space.Top); from < space.Top; {
			to := space.Top
			if space == old {
				to = min(heap.Address(regionOf(from)+1)<<regionShift, space.Top)
			}
			if to < space.Top && k.marks.has(to.Ref()) {
				if crossing := k.starts[cardOf(to)]; crossing.Address() < to {
					to = crossing.Address() + heap.Address(k.memory.SizeOf(crossing))
				}
			}
			pieces = append(pieces, &piece{from: from, to: to})
			from = k.marks.nextSet(to, space.Top)
		}
	}
	return pieces
}

// slideInTurn moves a piece once those whose place it takes have moved. If it has to wait, it updates its fields meanwhile.
func (k *compactor) slideInTurn(pieces []*piece, i int) {
	p := pieces[i]
	to := k.destination(p.from.Ref()).Address()
	first := sort.Search(i, func(j int) bool { return pieces[j].to > to })
	isInTheWay := func() bool {
		for _, earlier := range pieces[first:i] {
			if earlier.from >= to+(p.to-p.from) {
				break
			} else if !earlier.isMoved.Load() {
				return true
			}
		}
		return false
	}
	if isInTheWay() {
		k.slide(p, to, true, false)
		for isInTheWay() {
			runtime.Gosched()
		}
		k.slide(p, to, false, true)
	} else {
		k.slide(p, to, true, true)
	}
	p.isMoved.Store(true)
}

// slide updates the live objects of a piece, moves them down to an address, or both.
func (k *compactor) slide(p *piece, to heap.Address, updates, moves bool) {
	for from := p.from; from < p.to; {
		var end heap.Address
		if updates {
			end = k.updateRun(from, k.marks.nextClear(from, min(from+maxSlide, p.to)), from-to)
		} else {
			end = k.marks.nextClear(from, p.to)
		}
		if moves && to != from {
			copy(k.memory.Bytes(to, to+end-from), k.memory.Bytes(from, end))
		}
		to += end - from
		from = k.marks.nextSet(end, p.to)
	}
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
