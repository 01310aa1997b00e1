package intrinsics

import (
	"encoding/binary"
	"math/bits"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// The library keeps a number modulo p = 2^130 - 5 in signed limbs.
const (
	polyLimbs     = 5
	polyLimbBits  = 26
	polyLimbMask  = 1<<polyLimbBits - 1
	polyBlockSize = 16
)

func poly1305Intrinsics() rt.Natives {
	return rt.Natives{"processMultipleBlocks([BII[J[J)V": rt.Proc6(authenticateBlocks)}
}

// authenticateBlocks is the loop of RFC 8439 §2.5, without a branch on the key or the sum.
func authenticateBlocks(_ *rt.Thread, _, input rt.Handle, offset, length int32, sumLimbs, keyLimbs rt.Handle) error {
	data, dataOK := span[byte](input, offset, length)
	sum, sumOK := span[int64](sumLimbs, 0, polyLimbs)
	key, keyOK := span[int64](keyLimbs, 0, polyLimbs)
	if !dataOK || !sumOK || !keyOK {
		return rt.ErrDeclined
	}
	r0, r1, _ := joinLimbs([polyLimbs]int64(key)) // below 2^124, and r1 is a multiple of 4
	// A multiple of p brings the sum to between about 2^130 and 2^131: not negative, and small enough that products with h2 fit a word.
	positive := [polyLimbs]int64(sum)
	excess := positive[4]>>polyLimbBits - 1
	positive[4] -= excess << polyLimbBits
	positive[0] += 5 * excess
	h0, h1, h2 := joinLimbs(positive)
	wrapped := r1 + r1>>2 // r1 * 2^128 modulo p
	for ; len(data) >= polyBlockSize; data = data[polyBlockSize:] {
		var carry uint64
		h0, carry = bits.Add64(h0, binary.LittleEndian.Uint64(data), 0)
		h1, carry = bits.Add64(h1, binary.LittleEndian.Uint64(data[8:]), carry)
		h2, _ = bits.Add64(h2, 1, carry)

		lowCarry, low := sumOfProducts(h0, r0, h1, wrapped)
		high, middle := sumOfProducts(h0, r1, h1, r0)
		middle, carry = bits.Add64(middle, lowCarry, 0)
		high, _ = bits.Add64(high, h2*r0, carry)
		middle, carry = bits.Add64(middle, h2*wrapped, 0)
		high, _ = bits.Add64(high, 0, carry)

		h0, carry = bits.Add64(low, high>>2*5, 0)
		h1, carry = bits.Add64(middle, 0, carry)
		h2, _ = bits.Add64(high&3, 0, carry)
	}
	// Leave the limbs as small as the library's, however often this is called.
	sum[0] = int64(h0&polyLimbMask + h2>>2*5)
	sum[1] = int64(h0 >> 26 & polyLimbMask)
	sum[2] = int64((h0>>52 | h1<<12) & polyLimbMask)
	sum[3] = int64(h1 >> 14 & polyLimbMask)
	sum[4] = int64(h1>>40 | h2&3<<24)
	return nil
}

func sumOfProducts(a, b, c, d uint64) (high, low uint64) {
	firstHigh, firstLow := bits.Mul64(a, b)
	secondHigh, secondLow := bits.Mul64(c, d)
	low, carry := bits.Add64(firstLow, secondLow, 0)
	high, _ = bits.Add64(firstHigh, secondHigh, carry)
	return high, low
}

// joinLimbs returns the words of a number that is not negative, the lowest first.
func joinLimbs(limbs [polyLimbs]int64) (w0, w1, w2 uint64) {
	for i := range polyLimbs - 1 {
		limbs[i+1] += limbs[i] >> polyLimbBits
		limbs[i] &= polyLimbMask
	}
	return uint64(limbs[0] | limbs[1]<<26 | limbs[2]<<52), uint64(limbs[2]>>12 | limbs[3]<<14 | limbs[4]<<40), uint64(limbs[4] >> 24)
}
