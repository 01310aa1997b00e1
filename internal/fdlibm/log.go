package fdlibm

import "math"

// The logarithms write their argument as 2^k * (1+f), with 1+f between √2/2 and √2.
// With s = f/(2+f), log(1+f) = 2 atanh(s) = 2s + s*(c1*s² + c2*s⁴ + ...).
const (
	atanh1 = 0x1.5555555555593p-1
	atanh2 = 0x1.999999997fa04p-2
	atanh3 = 0x1.2492494229359p-2
	atanh4 = 0x1.c71c51d8e78afp-3
	atanh5 = 0x1.7466496cb03dep-3
	atanh6 = 0x1.39a09d078c69fp-3
	atanh7 = 0x1.2f112df3e5244p-3
)

// logAtEdge returns the logarithm, to any base, of an x that is not positive and finite.
func logAtEdge(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return invalid(x)
	}
	return x
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if x <= 0 || !isFinite(x) {
		return logAtEdge(x)
	}
	m, k := decompose(x)
	isFarFromOne := m >= 0x1.6147ap0 && m < 0x1.6b852p0
	if m >= 0x1.6a09cp0 {
		m, k = addToExponent(m, -1), k+1
	}
	f := m - 1
	head, tail := mul(float64(k), ln2Head), mul(float64(k), ln2Tail)
	if f >= -0x1p-20 && f < 0x1p-20 {
		return head - ((mul(f*f, 0.5-mul(1.0/3, f)) - tail) - f)
	}
	s := f / (2 + f)
	square := mul(s, s)
	fourth := mul(square, square)
	series := mul(square, polynomial(fourth, atanh1, atanh3, atanh5, atanh7)) +
		mul(fourth, polynomial(fourth, atanh2, atanh4, atanh6))
	if isFarFromOne {
		halfSquare := mul(0.5*f, f)
		return head - ((halfSquare - (mul(s, halfSquare+series) + tail)) - f)
	}
	return head - ((mul(s, f-series) - tail) - f)
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	const log2Head, log2Tail = 0x1.34413509f6p-2, 0x1.9fef311f12b36p-42
	if x <= 0 || !isFinite(x) {
		return logAtEdge(x)
	}
	m, k := decompose(x)
	if k < 0 { // give both parts the same sign, so that they cannot cancel
		m, k = addToExponent(m, -1), k+1
	}
	return (mul(float64(k), log2Tail) + mul(math.Log10E, Log(m))) + mul(float64(k), log2Head)
}

// Log1p returns log(1+x), accurately even for x near 0.
func Log1p(x float64) float64 {
	switch abs := math.Abs(x); {
	case x <= -1 || !isFinite(x):
		return logAtEdge(1 + x)
	case abs < 0x1p-54:
		return x
	case abs < 0x1p-29:
		return x - mul(x*x, 0.5)
	case x > -0x1.2bec4p-2 && x < 0x1.a827ap-2:
		return reducedLog1p(x, 0, 0)
	}

	// The correction is the effect of rounding 1+x.
	sum, correction := 1+x, 0.0
	switch {
	case x >= 0x1p53:
		sum = x
	case sum >= 2:
		correction = (1 - (sum - x)) / sum
	default:
		correction = (x - (sum - 1)) / sum
	}
	m, k := decompose(sum)
	if m >= 0x1.6a09ep0 {
		m, k = addToExponent(m, -1), k+1
	}
	f := m - 1
	if k == 0 {
		return reducedLog1p(f, 0, 0)
	}
	head, tail := mul(float64(k), ln2Head), mul(float64(k), ln2Tail)+correction
	if f >= -0x3p-21 && f < 0x1p-20 {
		return head - ((mul(0.5*f*f, 1-mul(2.0/3, f)) - tail) - f)
	}
	return reducedLog1p(f, head, tail)
}

// reducedLog1p returns head + tail + log(1+f).
func reducedLog1p(f, head, tail float64) float64 {
	s := f / (2 + f)
	square, halfSquare := mul(s, s), mul(0.5*f, f)
	series := mul(square, polynomial(square, atanh1, atanh2, atanh3, atanh4, atanh5, atanh6, atanh7))
	return head - ((halfSquare - (mul(s, halfSquare+series) + tail)) - f)
}
