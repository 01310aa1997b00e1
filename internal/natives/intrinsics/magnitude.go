package intrinsics

import (
	"math/big"
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A magnitude is an unsigned number as java.math keeps it, with the most significant word first.
type magnitude []uint32

// magnitudeOf reads null as zero.
func magnitudeOf(array rt.Handle) magnitude { return rt.Elements[uint32](array) }

// into sets z, whose memory it uses again, and returns it.
func (m magnitude) into(z *big.Int) *big.Int {
	words := z.Bits()[:0]
	for ; len(m) >= 2; m = m[:len(m)-2] {
		words = append(words, big.Word(m[len(m)-2])<<32|big.Word(m[len(m)-1]))
	}
	if len(m) == 1 {
		words = append(words, big.Word(m[0]))
	}
	return z.SetBits(words)
}

// set writes z, which must fit, with zeros before it.
func (m magnitude) set(z *big.Int) {
	for _, word := range z.Bits() {
		if len(m) == 1 {
			m[0] = uint32(word)
			return
		}
		m[len(m)-2], m[len(m)-1] = uint32(word>>32), uint32(word)
		m = m[:len(m)-2]
	}
	clear(m)
}

// setProduct writes x*factor + addend in as many words as x has, and returns the word that is left over.
func (m magnitude) setProduct(x magnitude, factor, addend uint32) uint32 {
	carry := uint64(addend)
	for i := len(x) - 1; i >= 0; i-- {
		carry += uint64(x[i]) * uint64(factor)
		m[i], carry = uint32(carry), carry>>32
	}
	return uint32(carry)
}

// setQuotient writes x/divisor in as many words as x has, and returns the remainder.
func (m magnitude) setQuotient(x magnitude, divisor uint32) (remainder uint32) {
	for i, word := range x {
		both := uint64(remainder)<<32 | uint64(word)
		m[i], remainder = uint32(both/uint64(divisor)), uint32(both%uint64(divisor))
	}
	return remainder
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
