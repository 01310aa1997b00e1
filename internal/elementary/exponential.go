package elementary

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/fdlibm"
)

// maxExponent keeps the exponential a normal number.
const maxExponent = 708

// Exp is Math.exp.
func (t *Tables) Exp(x float64) float64 {
	if math.Abs(x) < maxExponent {
		return t.exp(exactly(x))
	}
	return fdlibm.Exp(x)
}

func (t *Tables) exp(x pair) float64 {
	steps := nearest(x.high * (expSteps / math.Ln2))
	rest := pair{math.FMA(-steps, ln2High/expSteps, x.high), x.low - steps*(ln2Low/expSteps)}
	r, base := rest.round(), t.powersOfTwo[int(steps)&(expSteps-1)]
	square := r * r
	tail := (rest.low + square*(1.0/2+r*(1.0/6))) + square*square*((1.0/24+r*(1.0/120))+square*(1.0/720+r*(1.0/5040)))
	linear := product(base.high, rest.high)
	s := orderedSum(base.high, linear.high)
	doublings := int(steps) &^ (expSteps - 1) / expSteps
	return (s.high + (s.low + linear.low + base.low*(1+r) + base.high*tail)) * math.Float64frombits(uint64(1023+doublings)<<52)
}

func isPositiveNormal(x float64) bool { return x >= 0x1p-1022 && x <= math.MaxFloat64 }

// Log is Math.log.
func (t *Tables) Log(x float64) float64 {
	if isPositiveNormal(x) {
		return t.log(x).high
	}
	return fdlibm.Log(x)
}

// Log10 is Math.log10.
func (t *Tables) Log10(x float64) float64 {
	if isPositiveNormal(x) {
		return t.log(x).times(pair{log10EHigh, log10ELow}).round()
	}
	return fdlibm.Log10(x)
}

func (t *Tables) log(x float64) pair {
	// x is m * 2^exponent, with m from 3/4 to 3/2, so that nothing cancels near 1.
	offset := math.Float64bits(x) - math.Float64bits(firstLogPoint)
	exponent := int64(offset) >> 52
	m := math.Float64frombits(math.Float64bits(x) - uint64(exponent)<<52)
	point := &t.logarithms[(offset%(1<<52)+logStep/2)/logStep]
	// m / point is 1 + r + ratio.low.
	ratio := product(m, point.reciprocal)
	r := ratio.high - 1
	square := product(r, r)
	q := square.high
	tail := q*r*((1.0/3-r*(1.0/4))+q*((1.0/5-r*(1.0/6))+q*(1.0/7-r*(1.0/8)))) + (ratio.low*(1-r+q) - square.low/2)
	whole := product(float64(exponent), ln2High)
	known := orderedSum(whole.high, point.log.high)
	leading := orderedSum(r, -q/2)
	total := orderedSum(known.high, leading.high)
	lows := (known.low + whole.low) + (float64(exponent)*ln2Low + point.log.low)
	return orderedSum(total.high, (total.low+leading.low)+(lows+tail))
}

// Pow is Math.pow.
func (t *Tables) Pow(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	if y == 0.5 && x > 0 {
		return math.Sqrt(x)
	}
	if isPositiveNormal(math.Abs(x)) && (x > 0 || y == math.Trunc(y)) {
		if exponent := t.log(math.Abs(x)).times(exactly(y)); math.Abs(exponent.high) < maxExponent {
			if x < 0 && y/2 != math.Trunc(y/2) {
				return -t.exp(exponent)
			}
			return t.exp(exponent)
		}
	}
	return fdlibm.Pow(x, y)
}
