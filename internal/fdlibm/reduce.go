package fdlibm

import "math"

const (
	halfPi     = 0x1.921fb54442d18p0
	halfPiTail = 0x1.1a62633145c07p-54 // π/2 - halfPi

	reducedLimit  = 0x1.921fcp-1 // just over π/4
	moderateLimit = 0x1.921fcp20 // just over 2^20 quadrants
)

// reduce writes a finite x as quadrant*π/2 + angle, with |angle| at most about π/4.
// Only the low two bits of quadrant are meaningful.
func reduce(x float64) (quadrant int, angle wide) {
	switch abs := math.Abs(x); {
	case abs < reducedLimit:
		return 0, wide{head: x}
	case abs < moderateLimit:
		quadrant, angle = reduceModerate(abs)
	default:
		quadrant, angle = reduceHuge(abs)
	}
	if x < 0 {
		return -quadrant, angle.negated()
	}
	return quadrant, angle
}

// reduceModerate is Cody and Waite's method. It subtracts π/2 in pieces of 33 bits,
// whose multiples are exact, and takes another piece if too many bits cancelled.
func reduceModerate(x float64) (quadrant int, angle wide) {
	quadrant = int(mul(x, 2/math.Pi) + 0.5)
	n := float64(quadrant)

	// The angle is rest - excess.
	rest, excess := x-mul(n, 0x1.921fb544p0), mul(n, 0x1.0b4611a626331p-34)
	cancelledBits := func() int { return exponentOf(x) - exponentOf(rest-excess) }
	subtract := func(piece, beyond float64) {
		before, product := rest, mul(n, piece)
		rest -= product
		excess = mul(n, beyond) - ((before - rest) - product)
	}
	// In the first quadrants, only an x that starts like n*π/2 is examined.
	if (quadrant >= 32 || shorten(x) == shorten(n*halfPi)) && cancelledBits() > 16 {
		subtract(0x1.0b4611a6p-34, 0x1.3198a2e037073p-69)
		if quadrant > 1 && cancelledBits() > 49 {
			subtract(0x1.3198a2ep-69, 0x1.b839a252049c1p-104)
		}
	}
	head := rest - excess
	return quadrant, wide{head, (rest - head) - excess}
}
