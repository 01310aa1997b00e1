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

//go:noescape
func hashSignedBytesAVX2(lanes *[block]int32, s []int8) int

//go:noescape
func hashIntsAVX2(lanes *[block]int32, s []int32) int

// skipASCIIAVX2 stops before the first block that has a byte above 0x7F.
//
//go:noescape
func skipASCIIAVX2(s []byte) int

//go:noescape
func sumsAVX2(lanes *sumLanes, s []byte) int

// translateAVX2 adds offset to the bytes from first to first+span.
//
//go:noescape
func translateAVX2(s []byte, first, span, offset byte) int

// swapBytesAVX2 moves the byte at each index i to i^mask.
//
//go:noescape
func swapBytesAVX2(s []byte, mask byte) int

// encodeBase64AVX2 fills to, and reads four bytes more than it encodes.
//
//go:noescape
func encodeBase64AVX2(to, from []byte, offsets *[16]byte) int

// decodeBase64AVX2 stops before the first block that is not all digits.
//
//go:noescape
func decodeBase64AVX2(to, from []byte, values *[256]byte) int
