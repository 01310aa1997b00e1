package zlib

// adlerOfNothing is the checksum of no bytes.
const adlerOfNothing = 1

// UpdateAdler32 extends an Adler-32 checksum, which starts at 1, over data.
// Package hash/adler32 cannot resume from a bare value.
func UpdateAdler32(adler uint32, data []byte) uint32 {
	const (
		modulus = 65521
		stretch = 1 << 20 // bytes that cannot overflow the 64-bit sums
	)
	sum, sumOfSums := uint64(adler&0xFFFF), uint64(adler>>16)
	for len(data) > 0 {
		part := data[:min(len(data), stretch)]
		data = data[len(part):]
		for ; len(part) >= 8; part = part[8:] {
			// Multiplying adds up four 16-bit lanes, each with a weight, in the top lane.
			const lanes = 0x00FF_00FF_00FF_00FF
			word := load64(part, 0)
			even, odd := word&lanes, word>>8&lanes
			sumOfSums += 8*sum + (even*0x0008_0006_0004_0002+odd*0x0007_0005_0003_0001)>>48
			sum += (even + odd) * 0x0001_0001_0001_0001 >> 48
		}
		for _, b := range part {
			sum += uint64(b)
			sumOfSums += sum
		}
		sum %= modulus
		sumOfSums %= modulus
	}
	return uint32(sumOfSums<<16 | sum)
}
