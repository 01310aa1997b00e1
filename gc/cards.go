package gc

import (
	"bytes"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	cardSize = 1 << heap.CardShift
	deckSize = 1 << heap.DeckShift
	// maxCardRun bounds the fields that wait on the stack, so that they are still cached when their turn comes.
	maxCardRun = 16
)

func cardOf(a heap.Address) uint64 { return uint64(a >> heap.CardShift) }

// cardsBelow returns the number of cards that start below an address.
func cardsBelow(a heap.Address) uint64 { return cardOf(a + cardSize - 1) }

func cardStart(card uint64) heap.Address { return heap.Address(card << heap.CardShift) }

func wholeCards(size uint64) uint64 { return size &^ (cardSize - 1) }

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
}

func newDeckCursor(m heap.Memory, old heap.Space) *deckCursor {
	return &deckCursor{decks: m.Decks()[:(old.Top+deckSize-1)/deckSize], top: old.Top}
}

// remain reports whether claim may find anything.
func (d *deckCursor) remain() bool { return d.next.Load() < uint64(len(d.decks)) }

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

// scanDeck evacuates what the old objects of a deck refer to, and leaves
// dirty only the cards that still refer to young objects.
func (s *scavenger) scanDeck(deck uint64) {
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
		s.pushRange(s.starts[first].Address(), cardStart(first), min(cardStart(card), top))
		s.scanned += (card - first) * cardSize
		s.countdown -= int(card - first)
		if s.countdown <= 0 {
			s.cooperate()
		}
		s.drain()
	}
}

// pushRange pushes the young fields between two addresses. The object at start covers the first.
func (s *scavenger) pushRange(start, from, to heap.Address) {
	m := s.memory
	for start < to {
		r := start.Ref()
		shape := m.ShapeOf(r)
		if shape.IsArray() {
			if shape.Kind == heap.Instance { // class 0: a word of a gap
				start += heap.Alignment
				continue
			}
			length := m.Length(r)
			if shape.Kind == heap.RefArray {
				s.pushElements(max(from, start+heap.ArrayBase), min(to, heap.ElementAddress(r, length)))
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
