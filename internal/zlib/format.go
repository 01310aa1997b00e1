package zlib

import (
	"encoding/binary"
	"math/bits"
)

// This file holds the facts of the two formats that both directions need.

// The zlib header (RFC 1950 §2.2), as a big-endian 16-bit number.
const (
	methodDeflate    = 8
	maxWindowCode    = 7
	headerDictionary = 1 << 5
	headerDivisor    = 31
)

const (
	windowSize = 1 << 15 // the farthest a match can reach back
	minMatch   = 3
	maxMatch   = 258
	maxStored  = 1<<16 - 1 // bytes in a stored block
)

// Block types (RFC 1951 §3.2.3).
const (
	blockStored = iota
	blockFixed
	blockDynamic
)

// A block uses two Huffman codes: one for literals, the end of the block and match
// lengths, the other for match distances.
const (
	endOfBlock        = 256
	firstLengthSymbol = 257
	literalSymbols    = 286
	distanceSymbols   = 30
	maxCodeLength     = 15

	// The fixed codes each have two more symbols, which must not occur.
	fixedLiteralSymbols  = 288
	fixedDistanceSymbols = 32
	fixedDistanceLength  = 5
)

// A dynamic block gives the lengths of those codes in a third, the precode. Its
// symbols are the lengths 0 to 15 and three kinds of run (RFC 1951 §3.2.7).
const (
	repeatPrevious   = 16
	repeatZeroShort  = 17
	repeatZeroLong   = 18
	precodeSymbols   = 19
	maxPrecodeLength = 7

	// precodeOrder is the order in which a header lists the precode's own lengths.
	precodeOrder = "\x10\x11\x12\x00\x08\x07\x09\x06\x0a\x05\x0b\x04\x0c\x03\x0d\x02\x0e\x01\x0f"
)

// repeatRange returns the shortest run that a precode symbol stands for, and the
// number of extra bits that add to it.
func repeatRange(symbol int) (base int, extra uint) {
	switch symbol {
	case repeatPrevious:
		return 3, 2
	case repeatZeroShort:
		return 3, 3
	case repeatZeroLong:
		return 11, 7
	}
	return 1, 0
}

// lengthRange is repeatRange for match lengths: four symbols to each power of two.
func lengthRange(symbol int) (base int, extra uint) {
	index := symbol - firstLengthSymbol
	switch {
	case index < 8:
		return minMatch + index, 0
	case symbol == literalSymbols-1:
		return maxMatch, 0
	}
	extra = uint(index/4 - 1)
	return minMatch + (4+index%4)<<extra, extra
}

// lengthSymbol is the inverse of lengthRange.
func lengthSymbol(length int) int {
	if length == maxMatch {
		return literalSymbols - 1
	}
	offset := uint(length - minMatch)
	extra := bits.Len(offset >> 3)
	return firstLengthSymbol + 4*extra + int(offset>>extra)
}

// distanceRange is repeatRange for distances: two symbols to each power of two.
func distanceRange(symbol int) (base int, extra uint) {
	if symbol < 4 {
		return 1 + symbol, 0
	}
	extra = uint(symbol/2 - 1)
	return 1 + (2+symbol%2)<<extra, extra
}

// distanceSymbol is the inverse of distanceRange.
func distanceSymbol(distance int) int {
	offset := uint(distance - 1)
	extra := bits.Len(offset >> 2)
	return 2*extra + int(offset>>extra)
}

// fixedLiteralLength returns a symbol's length in the fixed code (RFC 1951 §3.2.6).
func fixedLiteralLength(symbol int) uint8 {
	switch {
	case symbol < 144 || symbol >= 280:
		return 8
	case symbol < endOfBlock:
		return 9
	}
	return 7
}

// reverseCode turns a Huffman code into stream order, where its first bit is lowest.
func reverseCode(code, length int) int {
	return int(bits.Reverse16(uint16(code)) >> (16 - length))
}

func lowBits(word uint64, n uint) uint64 { return word & (1<<(n&63) - 1) }

func load16(b []byte, i int) uint16     { return binary.LittleEndian.Uint16(b[i : i+2]) }
func load64(b []byte, i int) uint64     { return binary.LittleEndian.Uint64(b[i : i+8 : i+8]) }
func store64(b []byte, i int, v uint64) { binary.LittleEndian.PutUint64(b[i:i+8:i+8], v) }
