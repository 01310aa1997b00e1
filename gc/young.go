package gc

import (
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/heap"
)

// maxWordCopy is the largest object that a loop copies faster than a call of memmove.
const maxWordCopy = 64

// A scavenger is a worker of a young collection, and until that proves large the only one
// (team.go). It copies depth first, which keeps an object near those it refers to.
//
// An object that fits nowhere is stranded: it stays where it is, marked in the
// bitmap. The collection still finishes with every reference valid, and the
// full collection that follows needs no more than that.
type scavenger struct {
	memory     heap.Memory
	boundary   heap.Ref // references from here up are young
	tenuring   uint32
	old, to    heap.Space     // in a team or with a placer, this worker's chunks of them
	slots      []heap.Address // fields that refer to young objects and are yet to be updated
	starts     objectStarts
	marks      bitmap
	references *references
	decks      *deckCursor
	// placer is nil unless the old space has holes or a cycle is under way. changed and unswept are that cycle's.
	placer  *placer
	changed bitmap
	unswept heap.Space
	// gathers is set during gatherCards, which leaves longRuns for later.
	gathers  bool
	longRuns []elements
	// preloaded keeps the compiler from leaving out loads.
	preloaded heap.Ref
	youngResult

	teamwork
	team        *team
	discovering *sync.Mutex    // guards the discovery of references, if there are other workers
	countdown   int            // to the next call of cooperate
	contended   bool           // other workers may be copying
	spareTo     uint64         // the most that the team's survivor space can have free
	postponed   []heap.Address // fields whose objects found no room in the team's spaces

	_ [128]byte // keeps workers off each other's cache lines
}

func (c *Collector) scavenge(roots Roots) youngResult {
	s := &scavenger{
		memory: c.memory, boundary: c.old.End.Ref(), tenuring: c.policy.tenuring, old: c.old, to: c.reserve,
		slots: c.slots, starts: c.starts, marks: c.marks, references: &c.references,
		decks: newDeckCursor(c.memory, c.old), teamwork: c.teamwork.next(), countdown: c.teamwork.stride,
	}
	start, before := time.Now(), c.old
	c.references.begin(false)
	if y := &c.cycle; y.phase != idle || c.free.bytes() > 0 || c.policy.prefersCycles() {
		s.old, s.unswept = heap.Space{}, y.sweep.unswept
		s.placer = newPlacer(&c.generations, y.phase == marking || c.checks.objects != nil)
		if y.phase == marking {
			s.changed, y.cursor = y.changed, 0
		}
		s.gatherCards()
	}
	placer := s.placer
	s.timeRoots(func() {
		roots.VisitStrong(s.visitRoot)
		c.references.visitPending(s.visitRoot)
		c.visitCellBlocks(s.visitCells)
	})
	s.finishTrace()
	c.references.process(s)
	s.timeRoots(func() {
		roots.VisitWeak(func(root *heap.Ref) {
			s.roots++
			*root = s.survivor(*root)
		})
	})
	if s.failed() {
		c.marks.clear(c.old.End, c.end)
	}
	if placer == nil {
		s.promoted = s.old.Used() - c.old.Used()
		c.setOldTop(s.old.Top)
	} else {
		placer.finish(&s.old)
		s.promoted, c.hasGaps = placer.placed, true
		c.notePromoted(placer.filled)
	}
	s.atTop, s.edenUsed, s.copyTime = c.old.Used()-before.Used(), c.eden.Used(), time.Since(start)-s.rootTime
	c.reserve, c.slots = s.to, s.slots
	if uint64(cap(c.slots)) > c.nursery.eden/64 {
		c.slots = nil
	}
	return s.youngResult
}

func (c *Collector) notePromoted(objects []heap.Space) {
	c.checks.noteFilled(objects...)
	if y := &c.cycle; y.phase == marking {
		y.fresh = append(y.fresh, objects...)
	}
}

func (s *scavenger) timeRoots(visit func()) {
	start := time.Now()
	visit()
	s.rootTime += time.Since(start)
}

func (s *scavenger) visitRoot(root *heap.Ref) {
	s.roots++
	if *root >= s.boundary {
		*root = s.evacuate(*root)
	}
}

func (s *scavenger) visitCells(block *heap.CellBlock) {
	if block.Dirty == 0 {
		return
	}
	block.Dirty = 0
	for i := range block.Cells {
		if cell := &block.Cells[i]; *cell >= s.boundary {
			if *cell = s.evacuate(*cell); *cell >= s.boundary {
				block.Dirty = 1
			}
		}
	}
}

// finishTrace copies all that the roots' objects and the dirty cards lead to, with help if that is much.
func (s *scavenger) finishTrace() {
	s.trace()
	s.workers = 1
	if s.team != nil {
		s.disband()
		s.trace()
	}
	if top := s.decks.top; top%cardSize != 0 && s.placer == nil && s.old.Top > top {
		// Objects promoted onto the last card may have dirtied it before it was cleaned.
		s.memory.Dirty(top)
	}
}

// trace works until the stack is empty and no cards are left to claim.
func (s *scavenger) trace() {
	s.drain()
	for s.wantsCards() {
		if deck, found := s.decks.claim(); found {
			s.scanDeck(deck, s.evacuateRun)
		} else if run, found := s.decks.claimElements(); found {
			s.pushElements(run.from, run.to)
			s.drainAfterCards(maxCardRun)
		}
	}
}

func (s *scavenger) wantsCards() bool { return len(s.postponed) == 0 && s.decks.remain() }

func (s *scavenger) keepAlive(r heap.Ref) heap.Ref {
	r = s.evacuate(r)
	s.drain()
	return r
}

func (s *scavenger) survivor(r heap.Ref) heap.Ref {
	if r < s.boundary {
		return r
	}
	if header := s.memory.Header(r); header.Mark.State() == heap.Forwarded {
		return header.Forwardee()
	}
	if s.failed() && s.marks.has(r) {
		return r
	}
	return heap.Null
}

// drain updates the fields on the stack, and those of all that they lead to.
func (s *scavenger) drain() {
	for len(s.slots) > 0 {
		last := len(s.slots) - 1
		slot := s.slots[last]
		s.slots = s.slots[:last]
		field := s.memory.Slot(slot)
		moved := s.evacuate(*field)
		if moved == heap.Null {
			s.postponed = append(s.postponed, slot)
			continue
		}
		*field = moved
		if moved >= s.boundary && slot < s.boundary.Address() {
			s.memory.Dirty(slot)
		}
		s.countdown--
		if s.countdown <= 0 {
			s.cooperate()
		}
	}
}

// evacuate returns the new place of a young object. The first time, it copies the object and
// pushes its fields. In a team it returns Null if there is no room.
func (s *scavenger) evacuate(r heap.Ref) heap.Ref {
	m := s.memory
	header := m.Header(r).Load()
	if header.Mark.State() == heap.Forwarded {
		return header.Forwardee()
	}
	shape := m.Shape(header.Class)
	size := uint64(shape.Size)
	if shape.IsArray() {
		size = heap.ArraySize(m.Length(r), shape.ElementShift)
	}

	var at heap.Address
	age := header.Mark.Age()
	switch young := age < s.tenuring; {
	case young && size <= s.to.Free():
		at = s.to.Take(size)
	case size <= s.old.Free() && (!young || size > s.spareTo):
		at = s.old.Take(size)
	case s.team != nil:
		if at = s.takeInTeam(size, young); at == 0 {
			return heap.Null
		}
	default:
		if s.placer == nil || s.failed() {
			return s.strand(r, size)
		} else if at = s.placer.take(&s.old, size); at == 0 {
			return s.strand(r, size)
		}
	}
	moved := at.Ref()
	if !s.contended {
		m.Header(r).Forward(moved)
	} else if !m.Header(r).TryForward(header, moved) {
		s.giveBack(at, size)
		return m.Header(r).Load().Forwardee()
	}
	if moved >= s.boundary {
		header.Mark = header.Mark.WithAge(age + 1)
		s.ages[(age+1)&heap.MaxAge] += size
	} else {
		s.starts.record(at, at+heap.Address(size))
		if age < s.tenuring {
			s.overflowed += size
		}
	}
	*m.Header(moved) = header
	if size <= maxWordCopy {
		for offset := uint32(heap.HeaderSize); offset < uint32(size); offset += heap.Alignment {
			*(*uint64)(m.At(moved, offset)) = *(*uint64)(m.At(r, offset))
		}
	} else {
		from, end := r.Address(), heap.Address(size)
		copy(m.Bytes(at+heap.HeaderSize, at+end), m.Bytes(from+heap.HeaderSize, from+end))
	}

	// Fields are pushed last first, so that they are followed in their order.
	offsets := shape.RefOffsets()
	for i := len(offsets) - 1; i >= 0; i-- {
		if slot := at + heap.Address(offsets[i]); *m.Slot(slot) >= s.boundary {
			s.slots = append(s.slots, slot)
		}
	}
	switch kind := shape.Kind; {
	case kind == heap.RefArray:
		s.pushElements(at+heap.ArrayBase, heap.ElementAddress(moved, m.Length(moved)))
	case isReference(kind):
		s.pushReferent(moved, kind)
	}
	return moved
}

// strand leaves an object in place. Spaces only fill, so each later visit to it ends here too.
func (s *scavenger) strand(r heap.Ref, size uint64) heap.Ref {
	if !s.marks.has(r) {
		s.marks.set(r)
		s.stranded += size
		s.pushRange(r.Address(), r.Address(), r.Address()+heap.Address(size))
	}
	return r
}

func (s *scavenger) pushElements(from, to heap.Address) {
	m, boundary := s.memory, s.boundary
	for slot := to - heap.RefSize; slot >= from; slot -= heap.RefSize {
		if *m.Slot(slot) >= boundary {
			s.slots = append(s.slots, slot)
		}
	}
}

func (s *scavenger) pushReferent(reference heap.Ref, kind heap.Kind) {
	slot := s.references.referent(reference)
	if *s.memory.Slot(slot) < s.boundary {
		return
	}
	if s.discovering != nil {
		s.discovering.Lock()
		defer s.discovering.Unlock()
	}
	if !s.references.discover(reference, kind) {
		s.slots = append(s.slots, slot)
	}
}
