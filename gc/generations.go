package gc

import (
	"cmp"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
)

// minTrim is the least memory that is worth giving back.
const minTrim = 1 << 20

// generations says where the spaces lie. The boundary between old and young is old.End.
type generations struct {
	memory  heap.Memory
	end     heap.Address
	nursery nursery
	// edenSize is the part of eden that is used.
	edenSize uint64

	old, eden heap.Space
	survivors heap.Space // of the last young collection
	reserve   heap.Space // for those of the next; empty unless promotion has just failed
	starts    objectStarts
	stranded  bool // promotion failed, and the full collection is yet to come
	hasGaps   bool // parallel workers or a sweep have run since the last full collection
	// hasDeadObjects is set if a sweep has been abandoned, until the full collection that follows.
	hasDeadObjects bool
	free           freeSpace
	// unused is the bytes below the old space's top that the last cycle found dead, and that are still not in use.
	unused uint64

	// Memory from untouchedStart up to untouchedEnd is zero and takes no pages.
	untouchedStart, untouchedEnd heap.Address
	hugePages                    bool
	// adopted is the size of the objects that the heap has started with.
	adopted  uint64
	prefault prefaulter
}

func (g *generations) initSpaces(h *heap.Heap, n nursery) {
	g.memory = h.Memory
	g.old = heap.NewSpace(heap.FirstAddress, h.Size())
	g.end = g.old.End
	g.untouchedStart, g.untouchedEnd = g.old.Start, g.end
	g.placeNursery(n)
}

func (g *generations) youngUsed() uint64 {
	return g.eden.Used() + g.survivors.Used() + g.reserve.Used()
}

func (g *generations) oldUsed() uint64 { return g.old.Used() - g.unused }

func (g *generations) used() uint64 { return g.oldUsed() + g.youngUsed() }

func (g *generations) oldSpace() oldSpace { return oldSpace{g.oldUsed(), g.old.Used(), g.free.bytes()} }

func (g *generations) setOldTop(top heap.Address) {
	g.old.Top, g.untouchedStart = top, max(g.untouchedStart, top)
}

// occupied returns the spaces in the order of their addresses. No two share a card.
func (g *generations) occupied() []heap.Space {
	spaces := []heap.Space{g.old, g.eden, g.survivors, g.reserve}
	spaces = slices.DeleteFunc(spaces, func(s heap.Space) bool { return s.Used() == 0 })
	slices.SortFunc(spaces, func(a, b heap.Space) int { return cmp.Compare(a.Start, b.Start) })
	return spaces
}

// layOut returns the empty spaces of a nursery.
func (g *generations) layOut(n nursery) (eden, low, high heap.Space) {
	eden = heap.NewSpace(g.end-heap.Address(n.size()), n.eden)
	low = heap.NewSpace(eden.End, n.survivor)
	return eden, low, heap.NewSpace(low.End, n.survivor)
}

// placeNursery makes an empty nursery, and moves the boundary to it.
func (g *generations) placeNursery(n nursery) {
	g.nursery, g.edenSize, g.stranded = n, n.eden, false
	g.eden, g.survivors, g.reserve = g.layOut(n)
	g.old.End = g.eden.Start
	g.prefault.due = g.eden.Start + heap.Address(n.eden/4)
	g.untouchedEnd = min(g.untouchedEnd, g.old.End)
}

// narrowNursery leaves the rest of eden and of the next survivor space unused. Unlike their places, that can change at any collection.
func (g *generations) narrowNursery(n nursery) {
	g.eden.End = min(g.eden.End, g.eden.Start+heap.Address(n.eden))
	g.reserve.End = min(g.reserve.End, g.reserve.Start+heap.Address(n.survivor))
	g.prefault.due = g.eden.Start + heap.Address(g.eden.Free()/4)
	g.edenSize = n.eden
}

// turnNursery ends a young collection: eden is empty and the survivor spaces swap roles.
// The nursery takes the wanted sizes if that leaves the survivors inside one survivor
// space, which is so at least every other time. It returns the sizes taken.
func (g *generations) turnNursery(wanted nursery, poisoned bool) nursery {
	if poisoned {
		poison(g.memory, g.eden.Start, g.eden.Top)
		poison(g.memory, g.survivors.Start, g.survivors.Top)
	}
	previous, spent, kept := g.nursery, g.eden, g.reserve
	_, low, high := g.layOut(wanted)
	if kept.Used() > 0 && !encloses(low, kept) && !encloses(high, kept) {
		wanted = previous
	}
	g.placeNursery(wanted)
	if kept.Used() > 0 {
		if encloses(g.reserve, kept) {
			g.survivors, g.reserve = g.reserve, g.survivors
		}
		g.survivors.Start, g.survivors.Top = kept.Start, kept.Top
	}
	if poisoned && wanted == previous && spent.Free() > wanted.eden/2 {
		// New objects go behind the poison, so that a stale reference keeps pointing at it.
		g.eden.Start, g.eden.Top = spent.Top, spent.Top
	}
	return wanted
}

func encloses(s, objects heap.Space) bool { return s.Start <= objects.Start && objects.Top <= s.End }

// trim gives back the pages between the old space's capacity and the nursery.
func (g *generations) trim(oldCapacity uint64) {
	from, to := max(g.old.Top, g.old.Start+heap.Address(oldCapacity)), g.old.End
	if from+minTrim > to || g.untouchedStart < from+minTrim && to < g.untouchedEnd+minTrim {
		return
	}
	g.prefault.halt()
	heap.Discard(g.memory.Bytes(from, to))
	heap.Discard(g.memory.Cards()[cardsBelow(from):cardOf(to)])
	heap.Discard(g.starts[cardsBelow(from):cardOf(to)])
	if g.untouchedStart > from || g.untouchedEnd < from {
		g.untouchedStart = from
	}
	g.untouchedEnd = to
}
