package flow

import "math/bits"

// A SlotSet holds the slots whose values are still needed. Each slot has two
// bits, for being needed as a primitive and as a reference. Its length is fixed.
type SlotSet []uint64

const slotsPerWord = 32

// SlotSetWords returns the length of a set with room for that many slots.
func SlotSetWords(slots int32) int { return int(slots)/slotsPerWord + 1 }

// NewSlotSet returns an empty set with room for that many slots.
func NewSlotSet(slots int32) SlotSet { return make(SlotSet, SlotSetWords(slots)) }

// Add adds a slot.
func (s SlotSet) Add(slot int32, isRef bool) {
	bit := uint64(1)
	if isRef {
		bit = 2
	}
	s[slot/slotsPerWord] |= bit << (slot % slotsPerWord * 2)
}

// Remove removes a slot.
func (s SlotSet) Remove(slot int32) { s[slot/slotsPerWord] &^= 3 << (slot % slotsPerWord * 2) }

// Has reports whether a slot is needed at all.
func (s SlotSet) Has(slot int32) bool { return s[slot/slotsPerWord]>>(slot%slotsPerWord*2)&3 != 0 }

// HasRef reports whether a slot is needed as a reference.
func (s SlotSet) HasRef(slot int32) bool { return s[slot/slotsPerWord]>>(slot%slotsPerWord*2)&2 != 0 }

// AddAll adds the slots of a set that is no longer than s, and reports whether any was new.
func (s SlotSet) AddAll(other SlotSet) (changed bool) {
	for i, word := range other {
		changed = changed || word&^s[i] != 0
		s[i] |= word
	}
	return changed
}

// Refs yields the slots that are needed as references.
func (s SlotSet) Refs(yield func(slot int32) bool) {
	for i, word := range s {
		for word &= 0xAAAAAAAAAAAAAAAA; word != 0; word &= word - 1 {
			if !yield(int32(i*slotsPerWord + bits.TrailingZeros64(word)/2)) {
				return
			}
		}
	}
}
