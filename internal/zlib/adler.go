package zlib

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/vector"
)

// adlerOfNothing is the checksum of no bytes.
const adlerOfNothing = 1

// UpdateAdler32 extends an Adler-32 checksum, which starts at 1, over data.
// Package hash/adler32 cannot resume from a bare value.
func UpdateAdler32(adler uint32, data []byte) uint32 {
	const modulus = 65521
	sum, sumOfSums := uint64(adler&0xFFFF), uint64(adler>>16)
	for part := range slices.Chunk(data, vector.MaxSummed) {
		partSum, partSumOfSums := vector.Sums(part)
		sumOfSums = (sumOfSums + uint64(len(part))*sum + partSumOfSums) % modulus
		sum = (sum + partSum) % modulus
	}
	return uint32(sumOfSums<<16 | sum)
}
