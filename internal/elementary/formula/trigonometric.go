package formula

import "math"

const (
	piHigh, piMid, piLow = 0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109
	// Those three parts of π reduce angles below maxAngle. Below minAngle, a series' second term is lost in rounding.
	minAngle, maxAngle = 0x1p-27, 0x1p30

	halfTurn, quarterTurn = SineSteps / 2, SineSteps / 4
)

// An angle is a row of the table and a short rest.
type angle struct {
	row word
	// The rest's sine is r + sinTail, and its cosine 1 + cosTail.
	r, sinTail, cosTail number
}

// reduce splits the angle x, turned on by some steps. If x is tiny, the function's result is the one given.
func (w *writer) reduce(x number, turn float64, ifTiny number) angle {
	size := w.magnitude(x)
	w.ifBelow(size, w.bitsOf(minAngle))
	w.result(ifTiny)
	w.requireBelow(size, w.bitsOf(maxAngle))
	rounded := w.linear(rounder+turn, halfTurn/math.Pi, x)
	steps := w.sub(rounded, w.constant(rounder+turn))
	middle := w.product(steps, w.constant(-piMid/halfTurn))
	rest := w.sum(w.subMul(x, steps, w.constant(piHigh/halfTurn)), middle.high)
	r, low := rest.high, w.add(rest.low, w.subMul(middle.low, steps, w.constant(piLow/halfTurn)))
	square := w.mul(r, r)
	odd := w.mulAdd(square, w.linear(1.0/120, -1.0/5040, square), w.constant(-1.0/6))
	even := w.mulAdd(square, w.linear(1.0/24, -1.0/720, square), w.constant(-1.0/2))
	row := w.and(w.bits(rounded), w.integer(SineSteps-1))
	return angle{row, r, w.mulAdd(w.mul(square, r), odd, low), w.mul(square, even)}
}

// point returns the sine at a row, or some steps further on.
func (w *writer) point(row word, further uint64) pair {
	return pair{w.lookup(SineHigh+further, row), w.lookup(SineLow+further, row)}
}

// rotate returns a cos r + b sin r, or a cos r - b sin r if op is SubtractProduct.
func (w *writer) rotate(by angle, a pair, op Op, b pair) pair {
	high := w.fused(op, b.high, by.r, a.high)
	lost := w.fused(op, b.high, by.r, w.sub(a.high, high))
	tails := w.fused(op, b.high, by.sinTail, w.mulAdd(a.high, by.cosTail, w.fused(op, b.low, by.r, a.low)))
	return pair{high, w.add(lost, tails)}
}

func (w *writer) sine(of angle) number {
	y := w.rotate(of, w.point(of.row, 0), MultiplyAdd, w.point(of.row, quarterTurn))
	return w.add(y.high, y.low)
}

func sin(w *writer) {
	x := w.argument()
	w.result(w.sine(w.reduce(x, 0, x)))
}

func cos(w *writer) { w.result(w.sine(w.reduce(w.argument(), quarterTurn, w.constant(1)))) }

func tan(w *writer) {
	x := w.argument()
	a := w.reduce(x, 0, x)
	sinPoint, cosPoint := w.point(a.row, 0), w.point(a.row, quarterTurn)
	sin, cos := w.rotate(a, sinPoint, MultiplyAdd, cosPoint), w.rotate(a, cosPoint, SubtractProduct, sinPoint)
	w.result(w.quotient(w.sum(sin.high, sin.low), w.sum(cos.high, cos.low)))
}
