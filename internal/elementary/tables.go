// Package elementary has the functions of java.lang.Math that HotSpot does not take from StrictMath.
//
// HotSpot's results are nearly always the correctly rounded ones, and StrictMath's often are not. So that
// programs print the same digits here, each function works in pairs of float64 and rounds once, at the
// end. It looks up the nearest point of a table and covers the short rest with a Taylor series.
// Special values and extreme arguments go to fdlibm.
//
// A call takes as long as its longest chain of dependent operations, so series are summed by Estrin's scheme.
package elementary

import "math"

// Each constant is the sum of its parts.
const (
	ln2High, ln2Low       = 0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56
	log10EHigh, log10ELow = 0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57
	piHigh, piMid, piLow  = 0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109
)

const (
	expSteps  = 64  // for each doubling
	logSteps  = 256 // for each doubling
	sineSteps = 256 // for a full turn
)

// The points for logarithms go from 3/4 to 3/2. It is their bits that are evenly spaced, which is quicker to look up.
const firstLogPoint, logStep = 0.75, 1 << 52 / logSteps

func logPointAt(step float64) float64 {
	return math.Float64frombits(math.Float64bits(firstLogPoint) + uint64(step*logStep))
}

// Tables hold the functions' values at evenly spaced points.
type Tables struct {
	powersOfTwo [expSteps]pair
	logarithms  [logSteps + 1]logPoint
	sines       [sineSteps]pair
}

// A logPoint is exactly one over its reciprocal, which moves it a little from the even spacing.
type logPoint struct {
	reciprocal float64
	log        pair
}

// NewTables computes the tables from the functions' series.
func NewTables() *Tables {
	t := new(Tables)
	for i := range t.powersOfTwo {
		x := pair{ln2High, ln2Low}.times(exactly(float64(i) / expSteps))
		t.powersOfTwo[i] = series(exactly(1), x, func(n float64) (float64, float64) { return 1, n })
	}
	for i := range t.logarithms {
		// log x = 2 atanh((x-1) / (x+1))
		reciprocal := 1 / logPointAt(float64(i))
		z := exactly(1 - reciprocal).over(sum(1, reciprocal))
		log := series(z.plus(z), z.times(z), func(n float64) (float64, float64) { return 2*n - 1, 2*n + 1 })
		t.logarithms[i] = logPoint{reciprocal, log}
	}
	const half = sineSteps / 2
	for i := range half / 2 {
		x := pair{piHigh, piMid}.times(exactly(float64(i) / half))
		t.sines[i] = series(x, x.times(x), func(n float64) (float64, float64) { return -1, 2 * n * (2*n + 1) })
		t.sines[half-i] = t.sines[i]
	}
	t.sines[half/2] = exactly(1)
	for i := range half {
		t.sines[half+i] = t.sines[i].negated()
	}
	return t
}

// series adds up terms of which the nth is the one before it times x and a fraction.
func series(term, x pair, fraction func(n float64) (numerator, denominator float64)) pair {
	total := term
	for n := 1.0; term.high*term.high > 0x1p-200; n++ {
		numerator, denominator := fraction(n)
		term = term.times(x).times(exactly(numerator)).over(exactly(denominator))
		total = total.plus(term)
	}
	return total
}

// nearest rounds a number of magnitude below 2⁵¹ to an integer.
func nearest(x float64) float64 { return (float64(x) + 0x1.8p52) - 0x1.8p52 }
