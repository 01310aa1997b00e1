package fdlibm

import "math"

// IEEERemainder returns x - n*y, where n is x/y rounded to nearest, ties to even.
func IEEERemainder(x, y float64) float64 {
	switch {
	case math.IsNaN(y):
		return y
	case y == 0 || !isFinite(x):
		return invalid(x)
	}
	return math.Remainder(x, y) // exact, so there is no rounding to differ in
}
