package fdlibm

import "math"

// This file is Payne and Hanek's reduction. It multiplies x by 2/π in base 2^24,
// using only the digits of 2/π that affect the quadrant and the fraction after it.

const (
	digitBits = 24
	digitMask = 1<<digitBits - 1

	// keptDigits is how many significant digits of the fraction are computed.
	keptDigits = 5
	// maxDigits leaves room for leading zeros: no float64 comes within 2^-62 of a
	// multiple of π/2.
	maxDigits = 12
)

// twoOverPi is the fraction of 2/π, in big-endian bytes.
const twoOverPi = "" +
	"\xa2\xf9\x83\x6e\x4e\x44\x15\x29\xfc\x27\x57\xd1\xf5\x34\xdd\xc0\xdb\x62" +
	"\x95\x99\x3c\x43\x90\x41\xfe\x51\x63\xab\xde\xbb\xc5\x61\xb7\x24\x6e\x3a" +
	"\x42\x4d\xd2\xe0\x06\x49\x2e\xea\x09\xd1\x92\x1c\xfe\x1d\xeb\x1c\xb1\x29" +
	"\xa7\x3e\xe8\x82\x35\xf5\x2e\xbb\x44\x84\xe9\x9c\x70\x26\xb4\x5f\x7e\x41" +
	"\x39\x91\xd6\x39\x83\x53\x39\xf4\x9c\x84\x5f\x8b\xbd\xf9\x28\x3b\x1f\xf8" +
	"\x97\xff\xde\x05\x98\x0f\xef\x2f\x11\x8b\x5a\x0a\x6d\x1f\x6d\x36\x7e\xcf" +
	"\x27\xcb\x09\xb7\x4f\x46\x3f\x66\x9e\x5f\xea\x2d\x75\x27\xba\xc7\xeb\xe5" +
	"\xf1\x7b\x3d\x07\x39\xf7\x8a\x52\x92\xea\x6b\xfb\x5f\xb1\x1f\x8d\x5d\x08" +
	"\x56\x03\x30\x46\xfc\x7b\x6b\xab\xf0\xcf\xbc\x20\x9a\xf4\x36\x1d\xa9\xe3" +
	"\x91\x61\x5e\xe6\x1b\x08\x65\x99\x85\x5f\x14\xa0\x68\x40\x8d\xff\xd8\x80"

// twoOverPiDigit returns the digit that has the weight 2^(-24(i+1)).
func twoOverPiDigit(i int) int64 {
	if i < 0 {
		return 0
	}
	return int64(twoOverPi[3*i])<<16 | int64(twoOverPi[3*i+1])<<8 | int64(twoOverPi[3*i+2])
}

// A fraction is the sum of digits[i] * 2^(exponent - 24i). Its first digit may be
// up to three bits wider than the others.
type fraction struct {
	digits   [maxDigits]int64
	length   int
	exponent int
	negative bool
}

// reduceHuge is reduce for a positive x of at least 2^20.
func reduceHuge(x float64) (quadrant int, angle wide) {
	var f fraction
	for length := keptDigits; ; {
		quadrant, f = countQuadrants(x, length)
		zeros := f.leadingZeros()
		if length-zeros >= keptDigits {
			return quadrant, f.timesHalfPi()
		}
		length = zeros + keptDigits
	}
}

// countQuadrants returns x * 2/π, computed to the given number of digits, as the low
// bits of the nearest integer and the difference from that.
func countQuadrants(x float64, length int) (quadrant int, f fraction) {
	// x is the sum of parts[j] * 2^(unit - 24j).
	unit := exponentOf(x) - (digitBits - 1)
	significand := int64(math.Float64bits(x)&(1<<fractionBits-1) | 1<<fractionBits)
	parts := [...]int64{significand >> 29, significand >> 5 & digitMask, significand << 19 & digitMask}

	// Earlier digits of 2/π add only whole turns.
	skipped := max((unit-3)/digitBits, 0)
	f = fraction{length: length, exponent: unit - digitBits*(skipped+1)}
	for i := range length {
		for j, part := range parts {
			f.digits[i] += part * twoOverPiDigit(skipped+i-j)
		}
	}
	f.carry()

	// Find the digit that holds the binary point, and round there.
	point, bitsAfterPoint := 0, -f.exponent
	if f.exponent >= 0 {
		point, bitsAfterPoint = 1, digitBits-f.exponent
		f.digits[0], f.digits[1] = 0, f.digits[0]&7<<digitBits|f.digits[1]
	}
	nearest := (f.digits[point] + 1<<(bitsAfterPoint-1)) >> bitsAfterPoint
	f.digits[point] -= nearest << bitsAfterPoint
	if f.negative = f.digits[point] < 0; f.negative {
		for i := range length {
			f.digits[i] = -f.digits[i]
		}
		f.carry()
	}
	return int(nearest & 3), f
}

// carry brings all digits but the first into range.
func (f *fraction) carry() {
	for i := f.length - 1; i > 0; i-- {
		f.digits[i-1] += f.digits[i] >> digitBits
		f.digits[i] &= digitMask
	}
}

func (f *fraction) leadingZeros() int {
	zeros := 0
	for zeros < f.length && f.digits[zeros] == 0 {
		zeros++
	}
	return zeros
}

// timesHalfPi turns a fraction of a quadrant into an angle.
func (f *fraction) timesHalfPi() wide {
	// Terms and pieces have at most 24 bits, so their products are exact.
	pieces := [...]float64{0x1.921fb4p0, 0x1.4442dp-24, 0x1.846988p-48, 0x1.8cc516p-72, 0x1.01b838p-96}
	terms := make([]float64, 0, maxDigits+1)
	addTerm := func(digit int64, position int) {
		if digit != 0 || len(terms) > 0 {
			terms = append(terms, float64(digit)*addToExponent(1, f.exponent-digitBits*position))
		}
	}
	addTerm(f.digits[0]>>digitBits, -1)
	for i, digit := range f.digits[:f.length] {
		addTerm(digit&digitMask, i)
	}

	var columns [maxDigits + 1]float64
	var angle wide
	for i := len(terms) - 1; i >= 0; i-- {
		for k, piece := range pieces[:min(i+1, len(pieces))] {
			columns[i] += mul(piece, terms[i-k])
		}
		angle.head += columns[i]
	}
	angle.tail = -angle.head
	for _, column := range columns[:len(terms)] {
		angle.tail += column
	}
	if f.negative {
		return angle.negated()
	}
	return angle
}
