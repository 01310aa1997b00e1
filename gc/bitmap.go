package gc

import (
	"math/bits"

	"github.com/fastjvm/fastjvm/heap"
)

// A bitmap has a bit for each 8 bytes of the heap, so a Ref is a bit's index and a word covers a card.
type bitmap []uint64

const allBits = ^uint64(0)

func (b bitmap) has(r heap.Ref) bool { return b[r/64]&(1<<(r%64)) != 0 }

func (b bitmap) set(r heap.Ref) { b[r/64] |= 1 << (r % 64) }

// cover sets the bits of size bytes from r on.
func (b bitmap) cover(r heap.Ref, size uint64) {
	word, last := r/64, r+heap.Ref(size/heap.Alignment)-1
	mask := allBits << (r % 64)
	for ; word < last/64; word++ {
		b[word] |= mask
		mask = allBits
	}
	b[word] |= mask & (allBits >> (63 - last%64))
}

// uncover undoes cover.
func (b bitmap) uncover(r heap.Ref, size uint64) {
	word, last := r/64, r+heap.Ref(size/heap.Alignment)-1
	mask := allBits << (r % 64)
	for ; word < last/64; word++ {
		b[word] &^= mask
		mask = allBits
	}
	b[word] &^= mask & (allBits >> (63 - last%64))
}

// countBefore returns the number of bits set before r's in the same word.
func (b bitmap) countBefore(r heap.Ref) heap.Ref {
	return heap.Ref(bits.OnesCount64(b[r/64] & (1<<(r%64) - 1)))
}

// nextSet returns the first address from a on whose bit is set, or else limit.
func (b bitmap) nextSet(a, limit heap.Address) heap.Address { return b.next(a, limit, 0) }

// nextClear returns the first address from a on whose bit is clear, or else limit.
func (b bitmap) nextClear(a, limit heap.Address) heap.Address { return b.next(a, limit, allBits) }

func (b bitmap) next(a, limit heap.Address, invert uint64) heap.Address {
	for ; a < limit; a = cardStart(cardOf(a) + 1) {
		if word := (b[cardOf(a)] ^ invert) >> (a.Ref() % 64); word != 0 {
			return min(a+heap.Address(bits.TrailingZeros64(word))*heap.Alignment, limit)
		}
	}
	return limit
}

// clear clears the words that cover a range.
func (b bitmap) clear(from, to heap.Address) { reset(b[cardOf(from):cardsBelow(to)]) }

// maxKeptEntries is the most of a side table that stays resident between collections.
const maxKeptEntries = 128 << 10

// reset zeroes part of a side table.
func reset[T heap.Primitive](part []T) {
	if len(part) > maxKeptEntries {
		heap.Discard(part)
	} else {
		clear(part)
	}
}
