package elementary

import "math"

// A pair is the number high + low, which has about twice the precision of a float64.
type pair struct{ high, low float64 }

func (a pair) round() float64 { return a.high + a.low }

// sum is exact.
func sum(a, b float64) pair {
	high := a + b
	fromB := high - a
	return pair{high, (a - (high - fromB)) + (b - fromB)}
}

// orderedSum is a quicker sum, for an a that is zero or not much smaller than b: its exponent must be at least b's.
func orderedSum(a, b float64) pair {
	high := a + b
	return pair{high, b - (high - a)}
}

// product is exact. The conversion keeps Go from fusing the multiplication with a later addition.
func product(a, b float64) pair {
	high := float64(a * b)
	return pair{high, math.FMA(a, b, -high)}
}

func (a pair) plus(b pair) pair {
	s := sum(a.high, b.high)
	return sum(s.high, s.low+a.low+b.low)
}

func (a pair) times(b pair) pair {
	p := product(a.high, b.high)
	return pair{p.high, p.low + (a.high*b.low + a.low*b.high)}
}

func (a pair) over(b pair) pair {
	q := a.high / b.high
	return pair{q, (math.FMA(-q, b.high, a.high) + (a.low - q*b.low)) / b.high}
}

func (a pair) negated() pair { return pair{-a.high, -a.low} }

func exactly(x float64) pair { return pair{x, 0} }
