package ir

import (
	"math/bits"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// A slotSet holds the slots whose values are still needed. Each slot has two
// bits, for being needed as a primitive and as a reference. Its length is fixed.
type slotSet []uint64

const slotsPerWord = 32

func slotSetWords(slots int32) int { return int(slots)/slotsPerWord + 1 }

func (s slotSet) add(slot int32, isRef bool) {
	bit := uint64(1)
	if isRef {
		bit = 2
	}
	s[slot/slotsPerWord] |= bit << (slot % slotsPerWord * 2)
}

func (s slotSet) remove(slot int32) { s[slot/slotsPerWord] &^= 3 << (slot % slotsPerWord * 2) }

func (s slotSet) has(slot int32) bool { return s[slot/slotsPerWord]>>(slot%slotsPerWord*2)&3 != 0 }

func (s slotSet) hasRef(slot int32) bool { return s[slot/slotsPerWord]>>(slot%slotsPerWord*2)&2 != 0 }

// addAll adds the slots of a set that is no longer than s, and reports whether any was new.
func (s slotSet) addAll(other slotSet) (changed bool) {
	for i, word := range other {
		changed = changed || word&^s[i] != 0
		s[i] |= word
	}
	return changed
}

// appendRefs adds the slots that are needed as references to the bytes of a RefMap.
func (s slotSet) appendRefs(refs []byte) []byte {
	for i, word := range s {
		for word &= 0xAAAAAAAAAAAAAAAA; word != 0; word &= word - 1 {
			refs = rt.AddSlot(refs, int32(i*slotsPerWord+bits.TrailingZeros64(word)/2))
		}
	}
	return refs
}
