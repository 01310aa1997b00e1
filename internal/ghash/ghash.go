// Package ghash is GCM's hash function (NIST SP 800-38D), which Go's library has only inside a whole cipher.
// Its time depends on neither the key nor the data.
package ghash

import "encoding/binary"

// BlockSize is the size of a block in bytes.
const BlockSize = 16

// An Element is a block read as a big-endian number.
type Element struct{ Low, High uint64 }

func updatePortably(sum, key Element, data []byte) Element {
	for ; len(data) >= BlockSize; data = data[BlockSize:] {
		sum.High ^= binary.BigEndian.Uint64(data)
		sum.Low ^= binary.BigEndian.Uint64(data[8:])
		sum = multiply(sum, key)
	}
	return sum
}

// multiply is the standard's algorithm 1. Masks stand for its conditions.
func multiply(x, y Element) (product Element) {
	const reduction = 0xE1 << 56
	for _, word := range [...]uint64{x.High, x.Low} {
		for range 64 {
			chosen := -(word >> 63)
			product.High ^= y.High & chosen
			product.Low ^= y.Low & chosen
			y = Element{High: y.High>>1 ^ reduction&-(y.Low&1), Low: y.Low>>1 | y.High<<63}
			word <<= 1
		}
	}
	return product
}
