package gc

import (
	"math/bits"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	// discardRun is how much empty memory goes back to the system at a time. It is several huge pages.
	discardRun = 8 << 20
	// clearStep is the part of the heap whose marks one step clears.
	clearStep = 16 << 20
)

// A sweep turns what is unmarked into free space, a region at a time, and then clears the marks. It reads
// only the bitmap, since a dead object's class may be gone. Until it has passed, so must whoever walks the old space.
type sweep struct {
	// unswept goes from its Top to its End. The marks below cleared are gone.
	unswept heap.Space
	cleared heap.Address
	// empty is a run of empty regions that is not yet a span.
	empty heap.Space
	// found counts the free bytes so far. The pages of empty regions beyond the wanted bytes go back to the system.
	found, wanted uint64
}

func (s *sweep) remains() bool { return s.unswept.Free() > 0 }

// sweepStep reports false if nothing was left to do.
func (c *Collector) sweepStep() bool {
	s := &c.cycle.sweep
	switch {
	case s.remains():
		from := s.unswept.Top
		to := min(heap.Address(regionOf(from)+1)<<regionShift, s.unswept.End)
		c.sweepRegion(from, to)
		s.unswept.Top = to
		if !s.remains() {
			c.endEmptyRun()
		}
	case s.cleared < s.unswept.End:
		to := min(s.cleared+clearStep, s.unswept.End)
		c.marks.clear(s.cleared, to)
		s.cleared = to
	default:
		return false
	}
	return true
}

func (c *Collector) sweepRegion(from, to heap.Address) {
	s, live := &c.cycle.sweep, c.marks.bytesIn(from, to)
	if live == 0 {
		c.cleanCards(from, to)
		if s.empty.End != from {
			s.empty = heap.NewSpace(from, 0)
		}
		s.empty.End = to
		if s.empty.Free() >= discardRun {
			c.endEmptyRun()
		}
		return
	}
	c.endEmptyRun()
	// The holes of a region that is to be evacuated stay empty.
	isWithheld := to-from == regionSize && c.cycle.evacuation.consider(regionOf(from), live)
	var first, last holeLists
	var size uint64
	for start := c.marks.nextClear(from, to); start < to; {
		end := c.marks.nextSet(start, to)
		c.cleanCards(start, end)
		c.writeGap(start, end)
		if length := uint64(end - start); length >= minHole && !isWithheld {
			h, class := hole(start.Ref()), classOfHole(length)
			*h.next(c.memory) = 0
			if first[class] == 0 {
				first[class] = h
			} else {
				*last[class].next(c.memory) = h
			}
			last[class] = h
			size += length
		}
		start = c.marks.nextClear(end, to)
	}
	c.free.addLists(&first, size)
	s.found += size
}

// cleanCards cleans those that lie wholly in dead memory, where no thread can be writing.
func (c *Collector) cleanCards(from, to heap.Address) {
	if first, end := cardsBelow(from), cardOf(to); first < end {
		clear(c.memory.Cards()[first:end])
	}
}

func (c *Collector) endEmptyRun() {
	s := &c.cycle.sweep
	from, to := s.empty.Start, s.empty.End
	if from == to {
		return
	}
	if c.stress != nil {
		poison(c.memory, from, to)
	} else if s.found >= s.wanted && to-from >= minTrim {
		heap.Discard(c.memory.Bytes(from, to))
	}
	c.addSpan(from, to)
	s.found += uint64(to - from)
	s.empty = heap.Space{}
}

// bytesIn counts the marked bytes of the cards that a range touches.
func (b bitmap) bytesIn(from, to heap.Address) (size uint64) {
	for _, word := range b[cardOf(from):cardsBelow(to)] {
		size += uint64(bits.OnesCount64(word)) * heap.Alignment
	}
	return size
}

// eachMarkedRun passes the marked parts of some cards of the old space, each with the object that covers its first byte.
func (b bitmap) eachMarkedRun(starts objectStarts, from, to heap.Address, visit func(start, from, to heap.Address)) {
	for at := b.nextSet(from, to); at < to; {
		start, end := at, b.nextClear(at, to)
		if at == from {
			start = starts[cardOf(at)].Address()
		}
		visit(start, at, end)
		at = b.nextSet(end, to)
	}
}

// lowerTop takes away a span that ends at the top of the old space.
func (g *generations) lowerTop() {
	f := &g.free
	f.mu.Lock()
	defer f.mu.Unlock()
	if last := len(f.spans) - 1; last >= 0 && f.spans[last].End == g.old.Top {
		span := f.spans[last]
		f.spans, f.size, g.unused = f.spans[:last], f.size-span.Free(), g.unused-span.Free()
		g.setOldTop(span.Top)
	}
}
