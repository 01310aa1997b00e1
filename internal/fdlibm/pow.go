package fdlibm

import "math"

// Pow returns x^y. Unlike in C and Go, 1^NaN and (±1)^±∞ are NaN.
func Pow(x, y float64) float64 {
	switch {
	case y == 0:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return x + y
	case y == 1:
		return x
	case y == -1:
		return 1 / x
	case y == 2:
		return mul(x, x)
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case !math.Signbit(x):
		return powOfPositive(x, y)
	}
	isInteger := y == math.Trunc(y)
	switch {
	case isInteger && math.Abs(y) < 0x1p53 && int64(y)&1 != 0:
		return -powOfPositive(-x, y)
	case isInteger || x == 0 || !isFinite(x):
		return powOfPositive(-x, y)
	}
	return invalid(x)
}

// powOfPositive returns 2^(y * log2(x)), for x from +0 to +∞.
func powOfPositive(x, y float64) float64 {
	isHuge := math.Abs(y) >= 0x1.00001p31
	var log wide
	switch {
	case x == 1 && !isFinite(y):
		return invalid(y)
	case x == 1:
		return 1
	case x == 0 || !isFinite(x) || !isFinite(y) || isHuge && (x < 0x1.fffffp-1 || x >= 0x1.00001p0):
		if (x > 1) == (y > 0) {
			return math.Inf(1)
		}
		return 0
	case isHuge:
		log = log2NearOne(x - 1)
	default:
		log = log2(x)
	}
	short := shorten(y)
	return exp2(wide{mul(short, log.head), mul(y-short, log.head) + mul(y, log.tail)})
}

// log2NearOne returns log2(1+t) with a shortened head, for |t| up to 2^-20.
func log2NearOne(t float64) wide {
	const log2EHead, log2ETail = 0x1.715476p0, 0x1.4ae0bf85ddf44p-26
	deficit := mul(t*t, polynomial(t, 0.5, -1.0/3, 0.25))
	return shortSum(mul(log2EHead, t), mul(t, log2ETail)-mul(deficit, math.Log2E))
}

// log2 returns the binary logarithm of a positive finite x, with a shortened head.
func log2(x float64) wide {
	// Measure m from the nearer of 1 and 3/2.
	m, k := decompose(x)
	center, logOfCenter := 1.0, wide{}
	switch {
	case m >= 0x1.bb67ap0: // √3
		m, k = addToExponent(m, -1), k+1
	case m >= 0x1.3988fp0: // √(3/2)
		center, logOfCenter = 1.5, wide{0x1.2b8034p-1, 0x1.cfdeb43cfd006p-27}
	}

	// The factor is 2/(3 ln2).
	const factor, factorHead, factorTail = 0x1.ec709dc3a03fdp-1, 0x1.ec709ep-1, -0x1.e2fe0145b01f5p-28
	series := threeHalvesLog(m, center)
	large := mul(factorHead, series.head)
	small := (mul(factorTail, series.head) + mul(series.tail, factor)) + logOfCenter.tail
	head := shorten(((large + small) + logOfCenter.head) + float64(k))
	return wide{head, small - (((head - float64(k)) - logOfCenter.head) - large)}
}

// threeHalvesLog returns 3/2 log(m/center), which is s * (3 + s² + 3/5 s⁴ + ...) with
// s = (m-center) / (m+center).
func threeHalvesLog(m, center float64) wide {
	difference, reciprocal := m-center, 1/(m+center)
	s := mul(difference, reciprocal)
	sumHead := shorten(shorten(m) + center)
	sumTail := m - (sumHead - center)
	sHead := shorten(s)
	sTail := mul(reciprocal, (difference-mul(sHead, sumHead))-mul(sHead, sumTail))

	square, headSquare := mul(s, s), mul(sHead, sHead)
	rest := mul(square*square, polynomial(square, 0x1.3333333333303p-1, 0x1.b6db6db6fabffp-2, 0x1.55555518f264dp-2,
		0x1.17460a91d4101p-2, 0x1.d864a93c9db65p-3, 0x1.a7e284a454eefp-3))
	rest += mul(sTail, sHead+s)
	seriesHead := shorten((3 + headSquare) + rest)
	seriesTail := rest - ((seriesHead - 3) - headSquare)
	return shortSum(mul(sHead, seriesHead), mul(sTail, seriesHead)+mul(seriesTail, s))
}

// exp2 returns 2^p.
func exp2(p wide) float64 {
	// overflowMargin is how far below 1024 a power still rounds to infinity.
	const overflowMargin = 8.0085662595372944372e-17
	k := 0
	switch sum := p.head + p.tail; {
	case sum > 1024 || sum == 1024 && p.tail+overflowMargin > sum-p.head:
		return math.Inf(1)
	case sum < -1075 || sum == -1075 && p.tail <= sum-p.head:
		return 0
	case math.Abs(sum) >= 0x1.00001p-1:
		k = int(math.Round(sum))
	}

	// What is left, times ln2, is an argument for the exponential.
	const shortLn2, shortLn2Tail = 0x1.62e43p-1, -0x1.05c610ca86c39p-29
	left := shortSum(p.head-float64(k), p.tail)
	large, small := mul(left.head, shortLn2), mul(left.tail, math.Ln2)+mul(left.head, shortLn2Tail)
	r := large + small
	lost := small - (r - large)
	return scale(1+((expCurve(r)+(lost+mul(r, lost)))+r), k)
}
