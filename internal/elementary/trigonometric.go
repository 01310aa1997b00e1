package elementary

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/fdlibm"
)

// Three parts of π reduce angles below maxAngle. Below minAngle fdlibm is correctly rounded, and keeps the sign of zero.
const minAngle, maxAngle = 0x1p-27, 0x1p30

func isOrdinaryAngle(x float64) bool { return math.Abs(x) >= minAngle && math.Abs(x) < maxAngle }

// Sin is Math.sin.
func (t *Tables) Sin(x float64) float64 {
	if isOrdinaryAngle(x) {
		return t.sine(reduce(x)).high
	}
	return fdlibm.Sin(x)
}

// Cos is Math.cos.
func (t *Tables) Cos(x float64) float64 {
	if isOrdinaryAngle(x) {
		steps, rest := reduce(x)
		return t.sine(steps+sineSteps/4, rest).high
	}
	return fdlibm.Cos(x)
}

// Tan is Math.tan.
func (t *Tables) Tan(x float64) float64 {
	if isOrdinaryAngle(x) {
		steps, rest := reduce(x)
		return t.sine(steps, rest).over(t.sine(steps+sineSteps/4, rest)).round()
	}
	return fdlibm.Tan(x)
}

// reduce splits an angle into whole steps of the table and the rest.
func reduce(x float64) (steps int, rest pair) {
	const half = sineSteps / 2
	n := nearest(x * (half / math.Pi))
	middle := product(-n, piMid/half)
	rest = sum(math.FMA(-n, piHigh/half, x), middle.high)
	return int(n), pair{rest.high, rest.low + (middle.low - n*(piLow/half))}
}

// sine uses sin(a + r) = sin a cos r + cos a sin r.
func (t *Tables) sine(steps int, rest pair) pair {
	sin, cos := t.sines[steps&(sineSteps-1)], t.sines[(steps+sineSteps/4)&(sineSteps-1)]
	r := rest.high
	square := r * r
	fourth := square * square
	sinTail := rest.low + r*square*((-1.0/6+square*(1.0/120))+fourth*(-1.0/5040))
	cosTail := (square*(-1.0/2) - r*rest.low) + fourth*((1.0/24+square*(-1.0/720))+fourth*(1.0/40320))
	linear := product(cos.high, r)
	s := orderedSum(sin.high, linear.high)
	lows := (s.low + linear.low) + (sin.low + cos.low*r)
	return orderedSum(s.high, lows+(cos.high*sinTail+sin.high*cosTail))
}
