package gc

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	// A region is the unit of sweeping and of evacuation. Objects may cross its ends.
	regionShift = 18
	regionSize  = 1 << regionShift
	// minHole is the least that is worth a cache miss to fill. A smaller gap waits for its neighbours to die.
	minHoleShift = 5
	minHole      = 1 << minHoleShift
	// There are two classes of hole for each power of two.
	holeClasses = 2 * (regionShift - minHoleShift)
)

func regionOf(a heap.Address) uint64 { return uint64(a >> regionShift) }

// classOfHole returns the class whose holes are as large as size, give or take half of that.
func classOfHole(size uint64) int {
	power := bits.Len64(max(size, minHole)) - 1
	return min(2*(power-minHoleShift)+int(max(size, minHole)>>(power-1)&1), holeClasses-1)
}

// A hole is a gap in a list. The word after its header has the next.
type hole heap.Ref

func (h hole) next(m heap.Memory) *hole { return heap.Field[hole](m, heap.Ref(h), heap.HeaderSize) }

func (h hole) size(m heap.Memory) uint64 { return gapSize(m, heap.Ref(h)) }

// holeLists has the first hole of each class.
type holeLists [holeClasses]hole

// freeSpace is the part of the old space below its top that a sweep has found empty.
type freeSpace struct {
	mu sync.Mutex
	// lists has, for each class, the lists that regions have given, lowest first. A worker takes one whole.
	lists [holeClasses][]hole
	// spans are runs of empty regions, lowest first. Each is a gap from its Top on.
	spans []heap.Space
	// size is the bytes in both, and in the lists that workers have.
	size uint64
}

func (f *freeSpace) reset() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.lists, f.spans, f.size = [holeClasses][]hole{}, nil, 0
}

func (f *freeSpace) bytes() uint64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.size
}

func (f *freeSpace) addLists(lists *holeLists, size uint64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for class, first := range lists {
		if first != 0 {
			f.lists[class] = append(f.lists[class], first)
		}
	}
	f.size += size
}

// addSpan takes memory above that of every other span.
func (g *generations) addSpan(from, to heap.Address) {
	f := &g.free
	f.mu.Lock()
	defer f.mu.Unlock()
	f.size += uint64(to - from)
	if last := len(f.spans) - 1; last >= 0 && f.spans[last].End == from {
		f.spans[last].End, from = to, f.spans[last].Top
	} else {
		f.spans = append(f.spans, heap.Space{Start: from, Top: from, End: to})
	}
	g.writeGap(from, to)
}

// takeFromSpan returns at least size bytes, and up to wanted, or else an empty space. The caller holds the lock.
func (g *generations) takeFromSpan(size, wanted uint64) heap.Space {
	f := &g.free
	i := slices.IndexFunc(f.spans, func(s heap.Space) bool { return s.Free() >= size })
	if i < 0 {
		return heap.Space{}
	}
	span := &f.spans[i]
	length := min(wanted, span.Free())
	taken := heap.NewSpace(span.Take(length), length)
	f.size -= length
	g.writeGap(span.Top, span.End)
	if span.Free() == 0 && i == 0 {
		f.spans = f.spans[1:]
	} else if span.Free() == 0 {
		f.spans = slices.Delete(f.spans, i, i+1)
	}
	return taken
}

func (f *freeSpace) hasSpan(size uint64) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.ContainsFunc(f.spans, func(s heap.Space) bool { return s.Free() >= size })
}

// writeGap makes part of the old space a gap that a walk can step over. The cards inside
// a larger gap than a chunk are clean, so no walk starts there and their starts may be stale.
func (g *generations) writeGap(from, to heap.Address) {
	if from == to {
		return
	}
	markGap(g.memory, from, to)
	for card := cardsBelow(max(from, to-min(to, 2*maxChunk))); cardStart(card) < to; card++ {
		g.starts[card] = from.Ref()
	}
}
