package fdlibm

import "math"

// Sin returns the sine of x.
func Sin(x float64) float64 {
	switch abs := math.Abs(x); {
	case abs < 0x1p-27:
		return x
	case abs < reducedLimit:
		square := mul(x, x)
		return x + mul(mul(square, x), sinCubic+mul(square, sinHigherTerms(square)))
	case !isFinite(x):
		return invalid(x)
	}
	return sinInQuadrant(reduce(x))
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !isFinite(x) {
		return invalid(x)
	}
	quadrant, angle := reduce(x)
	return sinInQuadrant(quadrant+1, angle)
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if !isFinite(x) {
		return invalid(x)
	}
	quadrant, angle := reduce(x)
	isOdd := quadrant&1 != 0 // tan(a + π/2) = -1/tan(a)
	switch abs := math.Abs(angle.head); {
	case abs >= 0x1.59428p-1:
		return tanNearDiagonal(angle, isOdd)
	case abs >= 0x1p-28:
		angle.tail = tanExcess(angle)
	case !isOdd:
		return angle.head
	}
	if isOdd {
		return negativeReciprocal(angle)
	}
	return angle.head + angle.tail
}

// sinInQuadrant returns sin(quadrant*π/2 + angle).
func sinInQuadrant(quadrant int, angle wide) float64 {
	switch quadrant & 3 {
	case 0:
		return reducedSin(angle)
	case 1:
		return reducedCos(angle)
	case 2:
		return -reducedSin(angle)
	}
	return -reducedCos(angle)
}

// sinCubic is the coefficient of x³ in the sine, and sinHigherTerms the rest over x⁵.
const sinCubic = -0x1.5555555555549p-3

func sinHigherTerms(square float64) float64 {
	return polynomial(square, 0x1.111111110f8a6p-7, -0x1.a01a019c161d5p-13, 0x1.71de357b1fe7dp-19,
		-0x1.ae5e68a2b9cebp-26, 0x1.5d93a5acfd57cp-33)
}

func reducedSin(angle wide) float64 {
	x, tail := angle.head, angle.tail
	if math.Abs(x) < 0x1p-27 {
		return x
	}
	square := mul(x, x)
	cube := mul(square, x)
	small := mul(square, mul(0.5, tail)-mul(cube, sinHigherTerms(square))) - tail
	return x - (small - mul(cube, sinCubic))
}

func reducedCos(angle wide) float64 {
	// Taking the same short number from both 1 and x²/2 is exact, and leaves less to round.
	var shift float64
	switch abs := math.Abs(angle.head); {
	case abs < 0x1p-27:
		return 1
	case abs >= 0x1.90001p-1:
		shift = 0.28125
	case abs >= 0x1.33333p-2:
		shift = shorten(abs / 4)
	}
	square := mul(angle.head, angle.head)
	higher := mul(square, polynomial(square, 0x1.555555555554cp-5, -0x1.6c16c16c15177p-10, 0x1.a01a019cb159p-16,
		-0x1.27e4f809c52adp-22, 0x1.1ee9ebdb4b1c4p-29, -0x1.8fae9be8838d4p-37))
	small := mul(square, higher) - mul(angle.head, angle.tail)
	return (1 - shift) - ((mul(0.5, square) - shift) - small)
}

// tanExcess returns tan(angle) - angle.head, for an angle below about 0.67.
func tanExcess(angle wide) float64 {
	square := mul(angle.head, angle.head)
	cube, fourth := mul(square, angle.head), mul(square, square)
	even := polynomial(fourth, 0x1.111111110fe7ap-3, 0x1.664f48406d637p-6, 0x1.d6d22c9560328p-9,
		0x1.344d8f2f26501p-11, 0x1.47e88a03792a6p-14, -0x1.375cbdb605373p-16)
	odd := mul(square, polynomial(fourth, 0x1.ba1ba1bb341fep-5, 0x1.226e3e96e8493p-7, 0x1.7dbc8fee08315p-10,
		0x1.026f71a8d1068p-12, 0x1.2b80f32f0a7e9p-14, 0x1.b2a7074bf7ad4p-16))
	small := angle.tail + mul(square, mul(cube, even+odd)+angle.tail)
	return small + mul(0x1.5555555555563p-2, cube)
}

// tanNearDiagonal works from the distance d to π/4, where the series converges well:
// tan(π/4 - d) = 1 - 2(t - t²/(1+t)) with t = tan(d). With -1 for 1, it is -1/tan.
func tanNearDiagonal(angle wide, isOdd bool) float64 {
	if angle.head < 0 {
		return -tanNearDiagonal(angle.negated(), isOdd)
	}
	one := 1.0
	if isOdd {
		one = -1
	}
	distance := (halfPi/2 - angle.head) + (halfPiTail/2 - angle.tail)
	excess := tanExcess(wide{head: distance})
	t := distance + excess
	return one - mul(2, distance-(t*t/(t+one)-excess))
}

// negativeReciprocal returns -1/w, refined by one Newton step.
func negativeReciprocal(w wide) float64 {
	estimate := -1 / (w.head + w.tail)
	short, divisor := shorten(estimate), shortSum(w.head, w.tail)
	residual := (1 + mul(short, divisor.head)) + mul(short, divisor.tail)
	return short + mul(estimate, residual)
}
