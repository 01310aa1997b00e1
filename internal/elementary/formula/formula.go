// Package formula defines the functions of package elementary, as lists of steps on 64-bit values.
//
// The Go code and the compiler's stubs are both written from these lists, so every tier rounds in the same places.
// A formula covers the ordinary arguments of its function, and refuses the rest.
package formula

import "math"

// An Op is what a Step does with its arguments a, b and c, and its number N.
type Op uint8

// The operations. Those before Integer give a float64, and those before Require a uint64.
const (
	Argument Op = iota // the Nth
	Constant           // whose bits are N
	Add
	Subtract
	Multiply
	Divide
	// These three round once.
	MultiplyAdd      // a*b + c
	MultiplySubtract // a*b - c
	SubtractProduct  // c - a*b
	SquareRoot
	FromBits
	FromSigned
	Lookup // the table's element a + N

	Integer // N
	Bits
	Minus
	And
	Or
	ShiftLeft  // by N
	ShiftRight // by N, with the sign

	Require // refuses the arguments unless a < b
	If      // skips past the next Return unless a < b
	Return
)

// GivesFloat reports whether the result is a float64.
func (op Op) GivesFloat() bool { return op < Integer }

// HasResult reports whether there is one.
func (op Op) HasResult() bool { return op < Require }

// A Step is one operation. Its arguments are the results of earlier steps, by index.
type Step struct {
	Op    Op
	Arity uint8
	Args  [3]uint8
	N     uint64
}

// A Function is a method of java.lang.Math.
type Function struct {
	Name   string
	define func(w *writer)
}

// Functions are all that have a formula.
var Functions = [...]Function{
	{"exp", exp}, {"log", log}, {"log10", log10}, {"pow", pow}, {"cbrt", cbrt}, {"tanh", tanh}, {"sin", sin}, {"cos", cos}, {"tan", tan},
}

// Steps returns the formula. It starts with the arguments.
func (f Function) Steps() []Step {
	w := writer{steps: make([]Step, 0, 128)}
	f.define(&w)
	return w.steps
}

// A number is a step that gives a float64, and a word one that gives a uint64.
type (
	number uint8
	word   uint8
)

// A pair is the number high + low, which has about twice the precision of a float64.
type pair struct{ high, low number }

type writer struct{ steps []Step }

func (w *writer) step(op Op, n uint64, args ...uint8) uint8 {
	if len(w.steps) > math.MaxUint8 {
		panic("a formula has too many steps")
	}
	s := Step{Op: op, Arity: uint8(len(args)), N: n}
	copy(s.Args[:], args)
	w.steps = append(w.steps, s)
	return uint8(len(w.steps) - 1)
}

func (w *writer) argument() number          { return number(w.step(Argument, uint64(len(w.steps)))) }
func (w *writer) constant(x float64) number { return number(w.step(Constant, math.Float64bits(x))) }
func (w *writer) add(a, b number) number    { return number(w.step(Add, 0, uint8(a), uint8(b))) }
func (w *writer) sub(a, b number) number    { return number(w.step(Subtract, 0, uint8(a), uint8(b))) }
func (w *writer) mul(a, b number) number    { return number(w.step(Multiply, 0, uint8(a), uint8(b))) }
func (w *writer) div(a, b number) number    { return number(w.step(Divide, 0, uint8(a), uint8(b))) }
func (w *writer) sqrt(a number) number      { return number(w.step(SquareRoot, 0, uint8(a))) }
func (w *writer) fromBits(a word) number    { return number(w.step(FromBits, 0, uint8(a))) }
func (w *writer) fromSigned(a word) number  { return number(w.step(FromSigned, 0, uint8(a))) }

func (w *writer) fused(op Op, a, b, c number) number {
	return number(w.step(op, 0, uint8(a), uint8(b), uint8(c)))
}

func (w *writer) mulAdd(a, b, c number) number { return w.fused(MultiplyAdd, a, b, c) }
func (w *writer) mulSub(a, b, c number) number { return w.fused(MultiplySubtract, a, b, c) }

// subMul is c - a*b.
func (w *writer) subMul(c, a, b number) number { return w.fused(SubtractProduct, a, b, c) }

func (w *writer) lookup(column uint64, row word) number {
	return number(w.step(Lookup, column, uint8(row)))
}

func (w *writer) integer(n uint64) word            { return word(w.step(Integer, n)) }
func (w *writer) bitsOf(x float64) word            { return w.integer(math.Float64bits(x)) }
func (w *writer) bits(a number) word               { return word(w.step(Bits, 0, uint8(a))) }
func (w *writer) minus(a, b word) word             { return word(w.step(Minus, 0, uint8(a), uint8(b))) }
func (w *writer) and(a, b word) word               { return word(w.step(And, 0, uint8(a), uint8(b))) }
func (w *writer) or(a, b word) word                { return word(w.step(Or, 0, uint8(a), uint8(b))) }
func (w *writer) shiftLeft(a word, n uint64) word  { return word(w.step(ShiftLeft, n, uint8(a))) }
func (w *writer) shiftRight(a word, n uint64) word { return word(w.step(ShiftRight, n, uint8(a))) }

func (w *writer) requireBelow(a, b word) { w.step(Require, 0, uint8(a), uint8(b)) }
func (w *writer) ifBelow(a, b word)      { w.step(If, 0, uint8(a), uint8(b)) }
func (w *writer) ifEqual(a, b word)      { w.ifBelow(w.minus(a, b), w.integer(1)) }
func (w *writer) result(a number)        { w.step(Return, 0, uint8(a)) }

// magnitude returns the bits of |x|, which are in the order of the numbers. NaN comes last.
func (w *writer) magnitude(x number) word { return w.and(w.bits(x), w.integer(math.MaxInt64)) }

func (w *writer) sign(x number) word { return w.and(w.bits(x), w.integer(1<<63)) }

// linear is a + b*x.
func (w *writer) linear(a, b float64, x number) number {
	return w.mulAdd(x, w.constant(b), w.constant(a))
}

// sum is exact if a is no smaller than b, or is a multiple of b's last place.
func (w *writer) sum(a, b number) pair {
	high := w.add(a, b)
	return pair{high, w.add(w.sub(a, high), b)}
}

// product is exact.
func (w *writer) product(a, b number) pair {
	high := w.mul(a, b)
	return pair{high, w.mulSub(a, b, high)}
}

// quotient rounds once, in effect. Each low part must be within the last place of its high part.
func (w *writer) quotient(a, b pair) number {
	inverse := w.div(w.constant(1), b.high)
	q := w.mul(a.high, inverse)
	return w.mulAdd(w.add(w.subMul(a.high, q, b.high), w.subMul(a.low, q, b.low)), inverse, q)
}

// rounder, added to a number of magnitude below 2⁵¹, leaves the nearest integer in the low bits of the sum.
const rounder = 0x1.8p52
