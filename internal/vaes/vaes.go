// Package vaes encrypts with AES in 256-bit vectors, from round keys that the caller already has.
// Go's library would expand the key again, and allocate for each stream. Its time depends on neither the key nor the data.
package vaes

import (
	"encoding/binary"
	"math/bits"
)

// BlockSize is the size of a block in bytes.
const BlockSize = 16

// A Block is one block of data, or a counter.
type Block = [BlockSize]byte

// A Schedule is the words of an expanded key (FIPS 197, §5.2), each with its first byte highest.
type Schedule []uint32

// IsUsable reports whether the processor has the instructions, and the schedule is that of 10, 12 or 14 rounds.
// The other methods need both.
func (s Schedule) IsUsable() bool {
	return isSupported && (len(s) == 44 || len(s) == 52 || len(s) == 60)
}

// Encrypt encrypts one block.
func (s Schedule) Encrypt(to, from *Block) {
	var zeros Block
	counter := *from
	s.CryptBlocks(&counter, to[:], zeros[:])
}

// CryptBlocks takes the whole blocks of from through counter mode, and advances the counter, which is big-endian.
// to and from are the same memory, or apart.
func (s Schedule) CryptBlocks(counter *Block, to, from []byte) {
	high, low := binary.BigEndian.Uint64(counter[:]), binary.BigEndian.Uint64(counter[8:])
	for len(from) >= BlockSize {
		// The assembly counts only in the lower half.
		blocks := min(uint64(len(from)/BlockSize-1), ^low) + 1
		size := blocks * BlockSize
		cryptCounting(s, high, low, to[:size], from[:size])
		to, from = to[size:], from[size:]
		var carry uint64
		low, carry = bits.Add64(low, blocks, 0)
		high += carry
	}
	binary.BigEndian.PutUint64(counter[:], high)
	binary.BigEndian.PutUint64(counter[8:], low)
}
