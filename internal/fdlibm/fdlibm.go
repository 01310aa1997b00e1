// Package fdlibm computes the elementary functions exactly as java.lang.StrictMath
// must: with the roundings of the fdlibm 5.3 algorithms. Go's math package is about
// as accurate, but often differs in the last bits.
//
// So every threshold, coefficient and order of operations here is part of the
// result, and an algebraically equal formula is not a valid replacement. For the same
// reason, a product that may reach an addition goes through mul, since Go would
// otherwise fuse the two on some processors.
//
// Which NaN a function returns is up to the processor, as in Java.
package fdlibm

import "math"

const (
	fractionBits = 52
	exponentBias = 1023
)

// mul returns the rounded product. The conversion forbids a fused multiply-add.
func mul(a, b float64) float64 { return float64(a * b) }

// polynomial returns c[0] + x*(c[1] + x*(c[2] + ...)).
func polynomial(x float64, c ...float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = c[i] + mul(x, sum)
	}
	return sum
}

// wide is the unevaluated sum head + tail, which is more precise than one float64.
type wide struct{ head, tail float64 }

func (w wide) negated() wide { return wide{-w.head, -w.tail} }

// shorten keeps the leading 21 bits of x, so that a product of two such is exact.
func shorten(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ (1<<32 - 1)) }

// shortSum returns large + small with a shortened head.
func shortSum(large, small float64) wide {
	head := shorten(large + small)
	return wide{head, small - (head - large)}
}

// exponentOf returns e such that 2^e <= |x| < 2^(e+1), for a normal x.
func exponentOf(x float64) int { return int(math.Float64bits(x)>>fractionBits&0x7FF) - exponentBias }

// decompose writes a positive finite x as m * 2^e, with m in [1, 2).
func decompose(x float64) (m float64, e int) {
	if x < 0x1p-1022 {
		x, e = mul(x, 0x1p54), -54
	}
	return addToExponent(x, -exponentOf(x)), e + exponentOf(x)
}

// addToExponent returns x * 2^n where both x and the result are normal.
func addToExponent(x float64, n int) float64 {
	return math.Float64frombits(math.Float64bits(x) + uint64(n)<<fractionBits)
}

// scale returns x * 2^n for x near 1. A subnormal result is rounded only once.
func scale(x float64, n int) float64 {
	if n < -1021 {
		return mul(addToExponent(x, n+1000), 0x1p-1000)
	}
	return addToExponent(x, n)
}

// invalid returns the NaN for an argument outside a function's domain. The one from
// math.NaN has a payload that a Java program could see.
func invalid(x float64) float64 { return (x - x) / (x - x) }

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
