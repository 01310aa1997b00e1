package formula

import "math"

// cbrt refines a guess at the inverse of the root, which needs no division, and corrects the root by its exact residue.
func cbrt(w *writer) {
	x := w.argument()
	size := w.magnitude(x)
	// Zero wraps round, and so joins infinity and NaN.
	w.ifBelow(w.integer(math.Float64bits(math.MaxFloat64)-1), w.minus(size, w.integer(1)))
	w.result(x)
	w.requireBelow(w.bitsOf(minCube), size)

	// The upper half of a number's bits is nearly its logarithm. With this offset, the guess is within 3.5 %.
	const offset = 0x553EF0FF
	guess := w.shiftLeft(w.bits(w.linear(rounder+offset, -1.0/3, w.fromSigned(w.shiftRight(size, 32)))), 32)
	r := w.fromBits(w.or(guess, w.sign(x)))
	// If x r³ is 1 - e, the inverse is r times the series of (1 - e) to the power -1/3.
	for range 2 {
		e := w.subMul(w.constant(1), w.mul(x, r), w.mul(r, r))
		r = w.mulAdd(w.mul(r, e), w.mulAdd(w.linear(2.0/9, 14.0/81, e), e, w.constant(1.0/3)), r)
	}
	inverseSquare := w.mul(r, r)
	root := w.mul(x, inverseSquare)
	square := w.product(root, root)
	residue := w.subMul(w.subMul(x, square.high, root), square.low, root)
	w.result(w.mulAdd(residue, w.mul(inverseSquare, w.constant(1.0/3)), root))
}

// Up to minCube, the residue could underflow.
const minCube = 0x1p-900
