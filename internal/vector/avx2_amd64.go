package vector

import "github.com/klauspost/cpuid/v2"

var hasAVX2 = cpuid.CPU.Supports(cpuid.AVX2)

// Each routine needs at least one block, and returns the number of elements that it has dealt with.

// hashBytesAVX2 does lanes[i] = lanes[i]*31¹⁶ + block[i] for each block.
//
//go:noescape
func hashBytesAVX2(lanes *[block]int32, s []byte) int

//go:noescape
func hashCharsAVX2(lanes *[block]int32, s []uint16) int

//go:noescape
func widenAVX2(to []uint16, from []byte) int

// narrowAVX2 stops before the first block in which a char has a forbidden bit.
//
//go:noescape
func narrowAVX2(to []byte, from []uint16, forbidden uint16) int

// skipOthersAVX2 stops before the first block that has c.
//
//go:noescape
func skipOthersAVX2(s []uint16, c uint16) int
