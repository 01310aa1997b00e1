package main

import (
	"math"
	"math/big"

	"github.com/fastjvm/fastjvm/internal/elementary/formula"
)

const precision = 200

func precise(x float64) *big.Float { return big.NewFloat(x).SetPrec(precision) }

func times(a, b *big.Float) *big.Float { return precise(0).Mul(a, b) }

// series adds up terms of which the nth is the one before it times x and a fraction.
func series(term, x *big.Float, fraction func(n float64) (numerator, denominator float64)) *big.Float {
	total := precise(0)
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > -precision; n++ {
		total.Add(total, term)
		numerator, denominator := fraction(n)
		term = times(times(term, x), precise(numerator))
		term.Quo(term, precise(denominator))
	}
	return total
}

// logOfInverse uses log(1/x) = 2 atanh((1-x) / (1+x)).
func logOfInverse(x float64) *big.Float {
	z := precise(0).Quo(precise(1-x), precise(1+x))
	return series(times(z, precise(2)), times(z, z), func(n float64) (float64, float64) { return 2*n - 1, 2*n + 1 })
}

func nearest(x *big.Float) float64 {
	rounded, _ := x.Float64()
	return rounded
}

func computeTable() (table [formula.TableSize]float64) {
	set := func(highAt, lowAt int, x *big.Float, high float64) {
		table[highAt], table[lowAt] = high, nearest(precise(0).Sub(x, precise(high)))
	}
	ln2 := logOfInverse(0.5)
	for i := range formula.ExpSteps {
		x := times(ln2, precise(float64(i)/formula.ExpSteps))
		power := series(precise(1), x, func(n float64) (float64, float64) { return 1, n })
		set(formula.PowerHigh+i, formula.PowerLow+i, power, nearest(power))
	}
	for i := range formula.LogSteps {
		reciprocal := nearest(big.NewFloat(1 / formula.LogPoint(float64(i))).SetPrec(formula.ReciprocalBits))
		log := logOfInverse(reciprocal)
		table[formula.Reciprocal+i] = reciprocal
		set(formula.LogHigh+i, formula.LogLow+i, log, math.Round(nearest(log)/formula.LogUnit)*formula.LogUnit)
	}
	// π = 6 asin(1/2)
	pi := series(precise(3), precise(0.25), func(n float64) (float64, float64) { return (2*n - 1) * (2*n - 1), 2 * n * (2*n + 1) })
	for i := range formula.SineRows {
		x := times(pi, precise(2*float64(i)/formula.SineSteps))
		sine := series(x, times(x, x), func(n float64) (float64, float64) { return -1, 2 * n * (2*n + 1) })
		if i%(formula.SineSteps/4) == 0 { // 0, 1 or -1
			sine = precise(math.Round(nearest(sine)))
		}
		set(formula.SineHigh+i, formula.SineLow+i, sine, nearest(sine))
	}
	return table
}
