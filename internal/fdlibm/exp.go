package fdlibm

import "math"

const (
	// ln2Head is short enough that its product with any exponent is exact.
	ln2Head = 0x1.62e42feep-1
	ln2Tail = 0x1.a39ef35793c76p-33

	halfLn2      = 0x1.62e43p-2 // rounded up
	expOverflow  = 0x1.62e42fefa39efp9
	expUnderflow = -0x1.74910d52d3051p9
)

// reduceByLn2 writes x as k*ln2 + (rest - excess), where the last part is at most
// about ln2/2 in size.
func reduceByLn2(x float64) (k int, rest, excess float64) {
	if math.Abs(x) < halfLn2 {
		return 0, x, 0
	}
	k = int(mul(math.Log2E, x) + math.Copysign(0.5, x))
	return k, x - mul(float64(k), ln2Head), mul(float64(k), ln2Tail)
}

// expCurve returns e^r - 1 - r, for a reduced r.
func expCurve(r float64) float64 {
	square := mul(r, r)
	c := r - mul(square, polynomial(square, 0x1.555555555553ep-3, -0x1.6c16c16bebd93p-9,
		0x1.1566aaf25de2cp-14, -0x1.bbd41c5d26bf1p-20, 0x1.6376972bea4d0p-25))
	return r * c / (2 - c)
}

// Exp returns e^x.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x) || math.Abs(x) < 0x1p-28:
		return 1 + x
	case x > expOverflow:
		return math.Inf(1)
	case x < expUnderflow:
		return 0
	}
	k, rest, excess := reduceByLn2(x)
	return scale(1-((excess-expCurve(rest-excess))-rest), k)
}

// Expm1 returns e^x - 1, accurately even for x near 0.
func Expm1(x float64) float64 {
	switch {
	case math.IsNaN(x) || math.Abs(x) < 0x1p-54:
		return x
	case x > expOverflow:
		return math.Inf(1)
	case x <= -0x1.3687ap5: // e^x is below 2^-56
		return -1
	}
	k, rest, excess := reduceByLn2(x)
	r := rest - excess
	half := mul(0.5, r)
	halfSquare := mul(r, half)
	series := polynomial(halfSquare, 1, -0x1.11111111110f4p-5, 0x1.a01a019fe5585p-10,
		-0x1.4ce199eaadbb7p-14, 0x1.0cfca86e65239p-18, -0x1.afdb76e09c32dp-23)
	t := 3 - mul(series, half)
	higher := mul(halfSquare, (series-t)/(6-mul(r, t)))
	if k == 0 {
		return r - (mul(r, higher) - halfSquare)
	}
	lost := (rest - r) - excess // in rounding r
	return scaleExpm1(r, (mul(r, higher-lost)-lost)-halfSquare, k)
}

// scaleExpm1 returns 2^k * (1 + r - deficit) - 1. It takes the 1 away at the point
// where that loses least, which depends on k.
func scaleExpm1(r, deficit float64, k int) float64 {
	switch {
	case k == -1:
		return mul(0.5, r-deficit) - 0.5
	case k == 1 && r < -0.25:
		return mul(2, (r+0.5)-deficit)
	case k == 1:
		return 1 + mul(2, r-deficit)
	case k < 0 || k > 56:
		return addToExponent(1-(deficit-r), k) - 1
	case k < 20:
		return addToExponent((1-addToExponent(1, -k))-(deficit-r), k)
	}
	return addToExponent((r-(deficit+addToExponent(1, -k)))+1, k)
}
