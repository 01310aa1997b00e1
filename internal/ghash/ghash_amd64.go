package ghash

import "github.com/klauspost/cpuid/v2"

var (
	hasCarrylessMultiply = cpuid.CPU.Supports(cpuid.CLMUL, cpuid.AVX)
	hasWideMultiply      = cpuid.CPU.Supports(cpuid.VPCLMULQDQ, cpuid.AVX2)
)

// Update returns the sum after the whole blocks of data.
func Update(sum, key Element, data []byte) Element {
	if !hasCarrylessMultiply {
		return updatePortably(sum, key, data)
	}
	// GHASH is POLYVAL on reversed blocks, with the key multiplied by x (RFC 8452, appendix A).
	overflow := -(key.High >> 63)
	key = Element{High: (key.High<<1 | key.Low>>63) ^ 0xC2<<56&overflow, Low: key.Low<<1 ^ 1&overflow}
	const pair, fourPairs, worthPairs = 2 * BlockSize, 8 * BlockSize, 24 * BlockSize
	if hasWideMultiply && len(data) >= worthPairs {
		size := pair + (len(data)-pair)&^(fourPairs-1)
		polyvalInPairs(&sum, &key, data[:size])
		data = data[size:]
	}
	polyvalReversed(&sum, &key, data)
	return sum
}

//go:noescape
func polyvalReversed(sum, key *Element, data []byte)

// polyvalInPairs is polyvalReversed for two blocks and a positive multiple of eight.
//
//go:noescape
func polyvalInPairs(sum, key *Element, data []byte)
