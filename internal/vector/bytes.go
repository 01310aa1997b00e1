package vector

import (
	"encoding/binary"
	"math/bits"
)

// MaxSummed is the most bytes that Sums takes. More could overflow its lanes.
const MaxSummed = 1 << 20

// Sums returns the sum of the bytes, and the sum of the values that it has after each byte.
func Sums(s []byte) (sum, sumOfSums uint64) {
	if hasAVX2 && len(s) >= 2*wideBlock {
		var lanes sumLanes
		s = s[sumsAVX2(&lanes, s):]
		for i := range lanes.sum {
			sum += lanes.sum[i]
			sumOfSums += wideBlock*lanes.earlierSums[i] + uint64(lanes.weighted[2*i]) + uint64(lanes.weighted[2*i+1])
		}
	}
	for ; len(s) >= 8; s = s[8:] {
		// Multiplying adds up four 16-bit lanes, each with a weight, in the top lane.
		const lanes = 0x00FF_00FF_00FF_00FF
		word := binary.LittleEndian.Uint64(s)
		even, odd := word&lanes, word>>8&lanes
		sumOfSums += 8*sum + (even*0x0008_0006_0004_0002+odd*0x0007_0005_0003_0001)>>48
		sum += (even + odd) * 0x0001_0001_0001_0001 >> 48
	}
	for _, b := range s {
		sum += uint64(b)
		sumOfSums += sum
	}
	return sum, sumOfSums
}

type sumLanes struct {
	sum         [4]uint64
	earlierSums [4]uint64 // the values of sum before each block
	weighted    [8]uint32 // each byte times its distance from the end of its block
}

// Translate maps the bytes from first to last, in order, to those from newFirst on.
func Translate(s []byte, first, last, newFirst byte) {
	if hasAVX2 && len(s) >= wideBlock {
		s = s[translateAVX2(s, first, last-first, newFirst-first):]
	}
	for i, c := range s {
		if c-first <= last-first {
			s[i] = c - first + newFirst
		}
	}
}

// SwapBytes reverses the bytes of each element. The size of an element is 2, 4 or 8.
func SwapBytes(s []byte, size int) {
	if hasAVX2 && len(s) >= wideBlock {
		s = s[swapBytesAVX2(s, byte(size-1)):]
	}
	order := binary.LittleEndian
	for ; len(s) >= size; s = s[size:] {
		switch size {
		case 2:
			order.PutUint16(s, bits.ReverseBytes16(order.Uint16(s)))
		case 4:
			order.PutUint32(s, bits.ReverseBytes32(order.Uint32(s)))
		default:
			order.PutUint64(s, bits.ReverseBytes64(order.Uint64(s)))
		}
	}
}
