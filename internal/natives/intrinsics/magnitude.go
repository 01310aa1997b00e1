package intrinsics

import (
	"math/big"
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A magnitude is an unsigned number as java.math keeps it, with the most significant word first.
type magnitude []uint32

// magnitudeOf reads null as zero.
func magnitudeOf(array rt.Handle) magnitude { return rt.Elements[uint32](array) }

// limbs returns the last words, two at a time. A limb has the less significant one in its upper half.
func (m magnitude) limbs(count int) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(m[len(m)-2*count:]))), count)
}

// swapHalves turns a limb into a number, and back.
func swapHalves(limb uint64) uint64 { return bits.RotateLeft64(limb, 32) }

// into sets z, whose memory it uses again, and returns it.
func (m magnitude) into(z *big.Int) *big.Int {
	limbs := m.limbs(len(m) / 2)
	words := slices.Grow(z.Bits()[:0], len(limbs)+1)[:len(limbs)]
	for i, limb := range limbs {
		words[len(limbs)-1-i] = big.Word(swapHalves(limb))
	}
	if len(m)%2 == 1 {
		words = append(words, big.Word(m[0]))
	}
	return z.SetBits(words)
}

// set writes z, which must fit, with zeros before it.
func (m magnitude) set(z *big.Int) {
	words := z.Bits()
	limbs := m.limbs(min(len(words), len(m)/2))
	for i := range limbs {
		limbs[i] = swapHalves(uint64(words[len(limbs)-1-i]))
	}
	clear(m[:len(m)-2*len(limbs)])
	if len(words) > len(limbs) {
		m[0] = uint32(words[len(limbs)])
	}
}

// setSum writes x + sign*y in as many words as x has, and returns what is left over: -1, 0 or 1. y is no longer than x.
func (m magnitude) setSum(x, y magnitude, sign int64) (carry int64) {
	// Several additions in a row pass their carry in a flag. A difference is the sum with the complement, and 1.
	const step = 4
	count, flip := len(y)/(2*step)*step, uint64(sign>>1)
	xs, ys, sums, c := x.limbs(count), y.limbs(count), m.limbs(count), flip&1
	for i := count - step; i >= 0; i -= step {
		a, b, sum := (*[step]uint64)(xs[i:]), (*[step]uint64)(ys[i:]), (*[step]uint64)(sums[i:])
		var s0, s1, s2, s3 uint64
		s3, c = bits.Add64(swapHalves(a[3]), swapHalves(b[3])^flip, c)
		s2, c = bits.Add64(swapHalves(a[2]), swapHalves(b[2])^flip, c)
		s1, c = bits.Add64(swapHalves(a[1]), swapHalves(b[1])^flip, c)
		s0, c = bits.Add64(swapHalves(a[0]), swapHalves(b[0])^flip, c)
		sum[0], sum[1], sum[2], sum[3] = swapHalves(s0), swapHalves(s1), swapHalves(s2), swapHalves(s3)
	}
	carry = int64(c - flip&1)
	i, extra := len(x)-2*count-1, len(x)-len(y)
	for ; i >= extra; i-- {
		carry += int64(x[i]) + sign*int64(y[i-extra])
		m[i], carry = uint32(carry), carry>>32
	}
	for ; i >= 0 && carry != 0; i-- {
		carry += int64(x[i])
		m[i], carry = uint32(carry), carry>>32
	}
	copy(m, x[:i+1])
	return carry
}

// setProduct writes x*factor + addend in as many words as x has, and returns the word that is left over.
func (m magnitude) setProduct(x magnitude, factor, addend uint32) uint32 {
	carry, limbs := uint64(addend), x.limbs(len(x)/2)
	products := m.limbs(len(limbs))
	for i := len(limbs) - 1; i >= 0; i-- {
		high, low := bits.Mul64(swapHalves(limbs[i]), uint64(factor))
		low, c := bits.Add64(low, carry, 0)
		carry, _ = bits.Add64(high, 0, c)
		products[i] = swapHalves(low)
	}
	if len(x)%2 == 1 {
		carry += uint64(x[0]) * uint64(factor)
		m[0], carry = uint32(carry), carry>>32
	}
	return uint32(carry)
}

// setQuotient writes x/divisor in as many words as x has, and returns the remainder.
func (m magnitude) setQuotient(x magnitude, divisor uint32) uint32 {
	var remainder uint64
	if len(x)%2 == 1 {
		m[0], remainder = x[0]/divisor, uint64(x[0]%divisor)
	}
	limbs := x.limbs(len(x) / 2)
	quotients := m[:len(x)].limbs(len(limbs))
	for i, limb := range limbs {
		var quotient uint64
		quotient, remainder = bits.Div64(remainder, swapHalves(limb), uint64(divisor))
		quotients[i] = swapHalves(quotient)
	}
	return uint32(remainder)
}

func wordsIn(z *big.Int) int { return (z.BitLen() + 31) / 32 }

// atLeast returns an int[] if it has some length, and otherwise a new one.
func atLeast(t *rt.Thread, array rt.Handle, length int) (rt.Handle, error) {
	if !array.IsNull() && int(array.Length()) >= length {
		return array, nil
	}
	return newArray(t, classfile.Int, length)
}

// A scratch holds the operands and results of math/big, so that an operation allocates nothing in Go.
type scratch struct{ x, y, result, remainder big.Int }

func newScratchPool() *sync.Pool { return &sync.Pool{New: func() any { return new(scratch) }} }
