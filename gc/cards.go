package gc

import (
	"bytes"

	"github.com/fastjvm/fastjvm/heap"
)

const (
	cardSize = 1 << heap.CardShift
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

// scanCards evacuates what the old objects below top refer to, and leaves
// dirty only the cards that still refer to young objects.
func (s *scavenger) scanCards(top heap.Address) {
	cards := s.memory.Cards()[:cardsBelow(top)]
	for card := cardOf(s.old.Start); ; {
		clean := bytes.IndexByte(cards[card:], heap.CardDirty)
		if clean < 0 {
			break
		}
		first := card + uint64(clean)
		limit := min(first+maxCardRun, uint64(len(cards)))
		for card = first; card < limit && cards[card] == heap.CardDirty; card++ {
			cards[card] = 0
		}
		s.pushRange(s.starts[first].Address(), cardStart(first), min(cardStart(card), top))
		s.drain()
	}
	if top%cardSize != 0 && s.old.Top > top {
		// Objects promoted onto the last card may have dirtied it before it was cleaned.
		s.memory.Dirty(top)
	}
}

// pushRange pushes the young fields between two addresses. The object at start covers the first.
func (s *scavenger) pushRange(start, from, to heap.Address) {
	m := s.memory
	for start < to {
		r := start.Ref()
		shape := m.ShapeOf(r)
		if shape.IsArray() {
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
