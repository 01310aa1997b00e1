package gc

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	cardSize = 1 << heap.CardShift
	deckSize = 1 << heap.DeckShift
	// maxCardRun bounds the fields that wait on the stack, so that they are still cached when their turn comes.
	maxCardRun = 16
	// maxKeptRuns of that length are scanned in about a millisecond.
	maxKeptRuns = 512
)

func cardOf(a heap.Address) uint64 { return uint64(a >> heap.CardShift) }

// cardsBelow returns the number of cards that start below an address.
func cardsBelow(a heap.Address) uint64 { return cardOf(a + cardSize - 1) }

func cardStart(card uint64) heap.Address { return heap.Address(card << heap.CardShift) }

func wholeCards(size uint64) uint64 { return size &^ (cardSize - 1) }

// DirtyNeededCards is heap.Memory.DirtyRange for many elements of an array. It reads them, so that no pause has to.
func (c *Collector) DirtyNeededCards(from, to heap.Address) {
	if c.cycle.phase == marking { // the marker needs old objects too
		c.memory.DirtyRange(from, uint64(to-from))
		return
	}
	for from < to && !c.IsYoung(from.Ref()) {
		end := min(cardStart(cardOf(from)+1), to)
		if c.IsYoung(slices.Max(unsafe.Slice(c.memory.Slot(from), (end-from)/heap.RefSize))) {
			c.memory.Dirty(from)
		}
		from = end
	}
}

// objectStarts holds, for each card of the old space, the object that covers its first byte.
type objectStarts []heap.Ref

func (s objectStarts) record(start, end heap.Address) {
	for card := cardsBelow(start); cardStart(card) < end; card++ {
		s[card] = start.Ref()
	}
}

// A deckCursor hands out the dirty decks of the old space, each once. It reads 8 KiB for each GiB.
type deckCursor struct {
	decks []byte
	top   heap.Address // of the old space when the collection began
	next  atomic.Uint64
	// arrays are handed out too. They are the long runs of elements that gatherCards has left for later.
	arrays    []elements
	nextArray atomic.Uint64
}

func newDeckCursor(m heap.Memory, old heap.Space) *deckCursor {
	return &deckCursor{decks: m.Decks()[:(old.Top+deckSize-1)/deckSize], top: old.Top}
}

// remain reports whether claim or claimElements may find anything.
func (d *deckCursor) remain() bool {
	return d.next.Load() < uint64(len(d.decks)) || d.nextArray.Load() < uint64(len(d.arrays))
}

func (d *deckCursor) claimElements() (run elements, found bool) {
	if i := d.nextArray.Add(1) - 1; i < uint64(len(d.arrays)) {
		return d.arrays[i], true
	}
	return elements{}, false
}

func (d *deckCursor) claim() (deck uint64, found bool) {
	for {
		next := d.next.Load()
		clean := bytes.IndexByte(d.decks[next:], heap.CardDirty)
		if clean < 0 {
			d.next.Store(uint64(len(d.decks)))
			return 0, false
		}
		if deck = next + uint64(clean); d.next.CompareAndSwap(next, deck+1) {
			return deck, true
		}
	}
}

// gatherCards pushes the young fields of all dirty cards before anything is copied. That is for an old space
// with holes, where a walk of a card could otherwise meet an object that is being promoted.
func (s *scavenger) gatherCards() {
	s.gathers = true
	// Most collections have too few cards to share.
	s.gatherWhile(func() bool { return s.workers == 1 || s.scanned < s.after/4 })
	if s.decks.remain() {
		s.gatherInTeam()
	}
	s.gathers, s.decks.arrays = false, s.longRuns
	if len(s.longRuns) > maxKeptRuns {
		s.tenuring = 0 // or the same cards would be scanned at each age
	}
}

func (s *scavenger) gatherInTeam() {
	gatherers := make([]scavenger, s.workers)
	var discovering sync.Mutex
	s.together(s.workers, func(number int) {
		g := &gatherers[number]
		*g = *s
		g.slots, g.longRuns, g.scanned, g.discovering = nil, nil, 0, &discovering
		g.gatherWhile(func() bool { return true })
	})
	for i := range gatherers {
		s.slots, s.scanned = append(s.slots, gatherers[i].slots...), s.scanned+gatherers[i].scanned
		s.longRuns = append(s.longRuns, gatherers[i].longRuns...)
	}
}

// A cardRun is neighbouring dirty cards.
type cardRun struct{ first, end uint64 }

func (s *scavenger) gatherWhile(goesOn func() bool) {
	const batch = 16
	runs := make([]cardRun, 0, batch)
	gather := func() {
		s.preload(runs)
		for _, run := range runs {
			s.gatherRun(run.first, run.end)
		}
		runs = runs[:0]
	}
	add := func(first, end uint64) {
		if runs = append(runs, cardRun{first, end}); len(runs) == batch {
			gather()
		}
	}
	for s.decks.remain() && goesOn() {
		if deck, found := s.decks.claim(); found {
			s.scanDeck(deck, add)
		}
	}
	gather()
}

// preload reads what the walks of some cards will. A walk waits for one cache miss after another, and these overlap.
func (s *scavenger) preload(runs []cardRun) {
	const cacheLine = 64
	var sum heap.Ref
	for _, run := range runs {
		sum += s.starts[run.first]
	}
	for _, run := range runs {
		start := cardStart(run.first)
		for at := start; at < min(start+cardSize, s.decks.top); at += cacheLine {
			sum += *s.memory.Slot(at)
		}
		sum += *s.memory.Slot(s.starts[run.first].Address())
	}
	s.preloaded = sum
}

// gatherRun keeps to the marked objects where the sweep has yet to come. A deck does not cross the sweep's cursor.
func (s *scavenger) gatherRun(first, end uint64) {
	if s.changed != nil {
		s.changed.cover(heap.Ref(first), (end-first)*heap.Alignment)
	}
	from, to := cardStart(first), min(cardStart(end), s.decks.top)
	start := s.starts[first].Address()
	if s.unswept.Top <= from && from < s.unswept.End {
		s.marks.eachMarkedRun(s.starts, from, min(to, s.unswept.End), s.pushRange)
		start, from = s.unswept.End, s.unswept.End
	}
	s.pushRange(start, from, to)
}

// pushOrLeave keeps the stack short when much of a large array has changed. Elements need no walk, and so can wait.
func (s *scavenger) pushOrLeave(run elements) {
	if s.gathers && run.to == run.from+maxCardRun*cardSize {
		s.longRuns = append(s.longRuns, run)
	} else {
		s.pushElements(run.from, run.to)
	}
}

// evacuateRun evacuates what the objects on some cards refer to. That dirties those again that still refer to young objects.
func (s *scavenger) evacuateRun(first, end uint64) {
	s.pushRange(s.starts[first].Address(), cardStart(first), min(cardStart(end), s.decks.top))
	s.drainAfterCards(int(end - first))
}

func (s *scavenger) drainAfterCards(scanned int) {
	s.countdown -= scanned
	if s.countdown <= 0 {
		s.cooperate()
	}
	s.drain()
}

// scanDeck cleans a deck, and passes each run of cards that was dirty.
func (s *scavenger) scanDeck(deck uint64, scan func(first, end uint64)) {
	start, top := heap.Address(deck*deckSize), s.decks.top
	if start+deckSize <= top { // or else it has cards that are not scanned
		s.decks.decks[deck] = 0
	}
	cards := s.memory.Cards()[:cardsBelow(min(start+deckSize, top))]
	for card := cardOf(start); ; {
		clean := bytes.IndexByte(cards[card:], heap.CardDirty)
		if clean < 0 {
			return
		}
		first := card + uint64(clean)
		limit := min(first+maxCardRun, uint64(len(cards)))
		for card = first; card < limit && cards[card] == heap.CardDirty; card++ {
			cards[card] = 0
		}
		s.scanned += (card - first) * cardSize
		scan(first, card)
	}
}

// pushRange pushes the young fields between two addresses. The object at start covers the first.
func (s *scavenger) pushRange(start, from, to heap.Address) {
	m := s.memory
	for start < to {
		r := start.Ref()
		shape := m.ShapeOf(r)
		if shape.IsArray() {
			if shape.Kind == heap.Instance { // class 0: a gap
				start += heap.Address(gapSize(m, r))
				continue
			}
			length := m.Length(r)
			if shape.Kind == heap.RefArray {
				s.pushOrLeave(elements{max(from, start+heap.ArrayBase), min(to, heap.ElementAddress(r, length))})
			}
			start += heap.Address(heap.ArraySize(length, shape.ElementShift))
			continue
		}
		for _, offset := range shape.RefOffsets() {
			if slot := start + heap.Address(offset); *m.Slot(slot) >= s.boundary && from <= slot && slot < to {
				s.slots = append(s.slots, slot)
			}
		}
		if shape.Kind != heap.Instance {
			if slot := s.references.referent(r); from <= slot && slot < to {
				s.pushReferent(r, shape.Kind)
			}
		}
		start += heap.Address(shape.Size)
	}
}
