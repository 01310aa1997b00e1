package formula

import "math"

// Each constant is the sum of its parts.
const (
	ln2High, ln2Low       = 0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56
	log10EHigh, log10ELow = 0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57
	// ln2Units is a multiple of LogUnit.
	ln2Units, ln2Rest = 0x1.62e42fefa38p-1, math.Ln2 - ln2Units
)

// maxExponent keeps the exponential a normal number.
const maxExponent = 708

func exp(w *writer) {
	x := w.argument()
	steps, whole, rest := w.splitExponent(x)
	power, scale := w.exponential(steps, w.subMul(rest, whole, w.constant(ln2Low/ExpSteps)))
	w.result(w.mul(power, w.fromBits(scale)))
}

// splitExponent takes whole steps of ln2High/ExpSteps from x. The word has their number, plus the bias of a float64's exponent.
func (w *writer) splitExponent(x number) (steps word, whole, rest number) {
	w.requireBelow(w.magnitude(x), w.bitsOf(maxExponent))
	const biased = rounder + 1023*ExpSteps
	rounded := w.linear(biased, ExpSteps/math.Ln2, x)
	whole = w.sub(rounded, w.constant(biased))
	return w.bits(rounded), whole, w.subMul(x, whole, w.constant(ln2High/ExpSteps))
}

// exponential returns that of some steps and a rest r, as a number and the bits of a power of two to multiply it by.
func (w *writer) exponential(steps word, r number) (power number, scale word) {
	row, square := w.and(steps, w.integer(ExpSteps-1)), w.mul(r, r)
	tail := w.mulAdd(square, w.linear(1.0/24, 1.0/120, r), w.linear(1.0/2, 1.0/6, r))
	base := w.lookup(PowerHigh, row)
	growth := w.mulAdd(base, w.mulAdd(square, tail, r), w.lookup(PowerLow, row))
	return w.add(base, growth), w.scale(steps)
}

func (w *writer) scale(steps word) word { return w.shiftLeft(w.shiftRight(steps, expBits), 52) }

// splitLogarithm returns two parts of a number's logarithm: known + log(1+r). known has r in it, as the series' first term.
func (w *writer) splitLogarithm(x word) (known pair, r number) {
	least := math.Float64bits(0x1p-1022)
	w.requireBelow(w.minus(x, w.integer(least)), w.integer(math.Float64bits(math.Inf(1))-least))
	offset := w.minus(x, w.bitsOf(LogPoint(-0.5)))
	row, doublings := w.and(w.shiftRight(offset, 52-logBits), w.integer(LogSteps-1)), w.shiftRight(offset, 52)
	mantissa, exponent := w.fromBits(w.minus(x, w.shiftLeft(doublings, 52))), w.fromSigned(doublings)
	r = w.mulSub(mantissa, w.lookup(Reciprocal, row), w.constant(1))
	known = w.sum(w.mulAdd(exponent, w.constant(ln2Units), w.lookup(LogHigh, row)), r)
	return pair{known.high, w.add(known.low, w.mulAdd(exponent, w.constant(ln2Rest), w.lookup(LogLow, row)))}, r
}

func (w *writer) logarithm(x number) pair {
	known, r := w.splitLogarithm(w.bits(x))
	square := w.mul(r, r)
	tail := w.mulAdd(square, w.linear(-1.0/6, 1.0/7, r), w.linear(-1.0/4, 1.0/5, r))
	tail = w.mulAdd(square, tail, w.linear(-1.0/2, 1.0/3, r))
	return pair{known.high, w.mulAdd(square, tail, known.low)}
}

// preciseLogarithm has the ten more bits that a power of up to e to the maxExponent needs.
func (w *writer) preciseLogarithm(x word) pair {
	known, r := w.splitLogarithm(x)
	square, second := w.mul(r, r), w.product(r, w.mul(r, w.constant(-1.0/2)))
	tail := w.mulAdd(square, w.linear(1.0/7, -1.0/8, r), w.linear(1.0/5, -1.0/6, r))
	tail = w.mulAdd(square, tail, w.linear(1.0/3, -1.0/4, r))
	total := w.sum(known.high, second.high)
	return w.sum(total.high, w.mulAdd(w.mul(square, r), tail, w.add(w.add(known.low, second.low), total.low)))
}

func log(w *writer) {
	y := w.logarithm(w.argument())
	w.result(w.add(y.high, y.low))
}

func log10(w *writer) {
	y, factor := w.logarithm(w.argument()), w.constant(log10EHigh)
	w.result(w.mulAdd(y.high, factor, w.mulAdd(y.low, factor, w.mul(y.high, w.constant(log10ELow)))))
}

func pow(w *writer) {
	x, y := w.argument(), w.argument()
	xBits, yBits := w.bits(x), w.bits(y)
	w.ifEqual(yBits, w.bitsOf(2))
	w.result(w.mul(x, x))
	isNegative := w.shiftRight(xBits, 63)
	w.ifEqual(w.or(yBits, isNegative), w.bitsOf(0.5))
	w.result(w.sqrt(x))

	// A negative x needs an integer y, whose last bit is the sign of the result.
	w.requireBelow(w.and(yBits, w.integer(math.MaxInt64)), w.bitsOf(0x1p51))
	rounded := w.add(y, w.constant(rounder))
	fraction := w.sub(w.sub(rounded, w.constant(rounder)), y)
	w.requireBelow(w.and(w.bits(fraction), isNegative), w.integer(1))
	sign := w.and(w.shiftLeft(w.bits(rounded), 63), isNegative)

	log := w.preciseLogarithm(w.and(xBits, w.integer(math.MaxInt64)))
	exponent := w.product(y, log.high)
	steps, whole, rest := w.splitExponent(exponent.high)
	low := w.subMul(w.mulAdd(y, log.low, exponent.low), whole, w.constant(ln2Low/ExpSteps))
	power, scale := w.exponential(steps, w.add(rest, low))
	w.result(w.mul(power, w.fromBits(w.or(scale, sign))))
}

// tanh is m / (m + 2), where m is the exponential of 2|x|, minus 1.
func tanh(w *writer) {
	const saturated = 22
	x := w.argument()
	size, sign := w.magnitude(x), w.sign(x)
	w.ifBelow(size, w.bitsOf(minAngle))
	w.result(x)
	least := math.Float64bits(saturated)
	w.ifBelow(w.minus(size, w.integer(least)), w.integer(math.Float64bits(math.Inf(1))-least))
	w.result(w.fromBits(w.or(sign, w.bitsOf(1))))

	steps, whole, r := w.splitExponent(w.mul(w.fromBits(size), w.constant(2)))
	row, scale, square := w.and(steps, w.integer(ExpSteps-1)), w.fromBits(w.scale(steps)), w.mul(r, r)
	base := pair{w.mul(w.lookup(PowerHigh, row), scale), w.mul(w.lookup(PowerLow, row), scale)}
	tail := w.mulAdd(square, w.mulAdd(square, w.constant(1.0/720), w.linear(1.0/24, 1.0/120, r)), w.linear(1.0/2, 1.0/6, r))
	tail = w.mulAdd(square, tail, w.mul(whole, w.constant(-ln2Low/ExpSteps)))
	start := w.sub(base.high, w.constant(1))
	high := w.mulAdd(base.high, r, start)
	m := w.sum(high, w.add(w.mulAdd(base.high, r, w.sub(start, high)), w.mulAdd(base.high, tail, w.mulAdd(base.low, r, base.low))))

	// Either term of this sum may be the larger.
	divisor := w.add(m.high, w.constant(2))
	two := w.sub(divisor, m.high)
	lost := w.add(w.sub(m.high, w.sub(divisor, two)), w.sub(w.constant(2), two))
	w.result(w.fromBits(w.or(w.bits(w.quotient(m, pair{divisor, w.add(lost, m.low)})), sign)))
}
