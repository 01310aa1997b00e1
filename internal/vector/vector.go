// Package vector has the loops over bytes and chars that Go's library lacks.
//
// Where the processor has AVX2, an assembly routine does the whole blocks, mostly of 16 elements, at the
// start of a slice, and the portable loop does the rest. Elsewhere that loop does everything.
package vector

import (
	"encoding/binary"
	"math/bits"
)

// block is how many elements an assembly routine takes at a time.
const block = 16

// wideBlock takes its place in the routines that work on bytes alone.
const wideBlock = 32

// Hash continues Java's polynomial hash, h = 31*h + element.
func Hash[T int8 | uint8 | int16 | uint16 | int32](h int32, s []T) int32 {
	for ; len(s) >= 4; s = s[4:] {
		h = h*(31*31*31*31) + (int32(s[0])*(31*31*31) + int32(s[1])*(31*31) + int32(s[2])*31 + int32(s[3]))
	}
	for _, element := range s {
		h = 31*h + int32(element)
	}
	return h
}

// HashBytes is a faster Hash.
func HashBytes(h int32, s []byte) int32 {
	if hasAVX2 && len(s) >= 3*block {
		lanes := [block]int32{block - 1: h}
		s = s[hashBytesAVX2(&lanes, s):]
		h = Hash(0, lanes[:])
	}
	return Hash(h, s)
}

// HashChars is a faster Hash.
func HashChars(h int32, s []uint16) int32 {
	if hasAVX2 && len(s) >= 3*block {
		lanes := [block]int32{block - 1: h}
		s = s[hashCharsAVX2(&lanes, s):]
		h = Hash(0, lanes[:])
	}
	return Hash(h, s)
}

// HashSignedBytes is a faster Hash.
func HashSignedBytes(h int32, s []int8) int32 {
	if hasAVX2 && len(s) >= 3*block {
		lanes := [block]int32{block - 1: h}
		s = s[hashSignedBytesAVX2(&lanes, s):]
		h = Hash(0, lanes[:])
	}
	return Hash(h, s)
}

// HashInts is a faster Hash.
func HashInts(h int32, s []int32) int32 {
	if hasAVX2 && len(s) >= 3*block {
		lanes := [block]int32{block - 1: h}
		s = s[hashIntsAVX2(&lanes, s):]
		h = Hash(0, lanes[:])
	}
	return Hash(h, s)
}

// Widen copies bytes to chars. to must not be the shorter.
func Widen(to []uint16, from []byte) {
	to = to[:len(from)]
	done := 0
	if hasAVX2 && len(from) >= block {
		done = widenAVX2(to, from)
	}
	widen(to[done:], from[done:])
}

func widen(to []uint16, from []byte) {
	for i, c := range from {
		to[i] = uint16(c)
	}
}

// Narrow copies chars to bytes up to the first that is above highest, which is 0x7F or 0xFF,
// and returns how many it has copied. to must not be the shorter.
func Narrow(to []byte, from []uint16, highest uint16) int {
	to = to[:len(from)]
	done := 0
	if hasAVX2 && len(from) >= block {
		done = narrowAVX2(to, from, ^highest)
	}
	return done + narrow(to[done:], from[done:], highest)
}

func narrow(to []byte, from []uint16, highest uint16) int {
	for i, c := range from {
		if c > highest {
			return i
		}
		to[i] = byte(c)
	}
	return len(from)
}

// IndexChar returns the index of the first c, or -1.
func IndexChar(s []uint16, c uint16) int {
	i := 0
	if hasAVX2 && len(s) >= block {
		i = skipOthersAVX2(s, c)
	}
	for ; i < len(s); i++ {
		if s[i] == c {
			return i
		}
	}
	return -1
}

// CountASCII returns how many bytes at the start are below 0x80.
func CountASCII(s []byte) int {
	i := 0
	if hasAVX2 && len(s) >= wideBlock {
		i = skipASCIIAVX2(s)
	}
	for i+8 <= len(s) && binary.LittleEndian.Uint64(s[i:])&0x8080808080808080 == 0 {
		i += 8
	}
	for i < len(s) && s[i] < 0x80 {
		i++
	}
	return i
}

// CountEqual returns the length of the longest common prefix.
func CountEqual(a, b []byte) int {
	i, n := 0, min(len(a), len(b))
	// Go's comparison is vectorised, but does not say where the difference is.
	const stretch = 256
	for i+stretch <= n && string(a[i:i+stretch]) == string(b[i:i+stretch]) {
		i += stretch
	}
	for ; i+8 <= n; i += 8 {
		if difference := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:]); difference != 0 {
			return i + bits.TrailingZeros64(difference)/8
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

// Fill sets every element.
func Fill[T any](s []T, value T) {
	const stretch = 32
	if len(s) >= 4*stretch {
		// The pattern is not part of s, so that another thread's write to s cannot spread.
		var pattern [stretch]T
		for i := range pattern {
			pattern[i] = value
		}
		for ; len(s) >= stretch; s = s[stretch:] {
			*(*[stretch]T)(s) = pattern
		}
	}
	for i := range s {
		s[i] = value
	}
}
