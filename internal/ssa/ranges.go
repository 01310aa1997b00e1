package ssa

import (
	"cmp"
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
)

// minPredicatedIterations is how long a loop must run to earn back the guards before it.
const minPredicatedIterations = 3

// predicateRanges replaces a guard on a linear function of a loop's counter, such as a bounds check,
// by guards before the loop on the first and the last value. Like hoisting, that is a guess.
func (o *Optimizer) predicateRanges() {
	if o.NoRangeChecks {
		return
	}
	for _, loop := range slices.Backward(o.Loops) {
		c, isCounted := loop.counter()
		if !isCounted {
			continue
		}
		p := predicator{Graph: o.Graph, loop: loop, counter: c, entry: loop.entry()}
		p.boundCounter()
		o.changed = true
		if loop.Iterations() < minPredicatedIterations {
			continue
		}
		p.predicateGuards()
	}
	o.Resolve()
}

type predicator struct {
	*Graph
	loop *Loop
	counter
	entry *Value
	// guess is the kind of the guards for the current block.
	guess feedback.Failure
	// first and last are the counter's values, as longs, in the first and the last iteration. They are made on demand.
	first, last *Value
}

// overshoot is how far beyond its limit the counter can get.
func (c *counter) overshoot() int64 {
	switch {
	case c.isInclusive:
		return c.stride
	case c.stride > 0:
		return c.stride - 1
	}
	return c.stride + 1
}

// boundCounter gives the counter a range, if it plainly cannot overflow.
func (p *predicator) boundCounter() {
	initialLow, initialHigh := p.initial().Bounds()
	limitLow, limitHigh := p.limit.Bounds()
	low, high := initialLow, max(initialHigh, limitHigh+p.overshoot())
	if p.stride < 0 {
		low, high = min(initialLow, limitLow+p.overshoot()), initialHigh
	}
	if p.testsNext {
		low, high = min(low, initialLow+p.stride), max(high, initialHigh+p.stride)
	}
	p.phi.Facts = Between(low, high)
}

func (p *predicator) predicateGuards() {
	for _, b := range p.loop.Blocks {
		p.guess = p.loop.guessFor(b, p.entry, feedback.Predication)
		if b.Loop != p.loop || p.guess == 0 {
			continue
		}
		hasPassed := p.testsNext || b != p.test.Block && cmp.Or(p.passed, p.test.Block).Dominates(b)
		b.filter(func(v *Value) bool {
			if v == p.test {
				hasPassed = hasPassed || v.Op == Guard
				return true
			}
			return v.Op != Guard || !hasPassed || !p.predicate(v)
		})
	}
}

// predicate reports whether it has replaced the guard.
func (p *predicator) predicate(guard *Value) bool {
	c := guard.Condition()
	if p.loop.Defines(c.Y) {
		c = c.swapped()
	}
	factor, isLinear := p.factorOf(c.X, maxLinearDepth)
	if c.X.Type == Long {
		factor, isLinear = p.factorOfLong(c.X)
	}
	if c.X.Type.IsFloat() || p.loop.Defines(c.Y) || !isLinear || factor == 0 {
		return false
	}
	// These are the conditions on the least and the greatest value, which also rule out any overflow.
	lowest := int64(math.MinInt64) >> (64 - c.X.Type.Bits())
	least := Condition{Cond: GreaterOrEqual, Y: p.Constant(Long, lowest)}
	greatest := Condition{Cond: LessOrEqual, Y: p.Constant(Long, ^lowest)}
	switch c.Cond {
	case Below:
		least.Y, greatest = p.Constant(Long, 0), Condition{Cond: Less, Y: p.widen(c.Y)}
	case Less, LessOrEqual:
		greatest = Condition{Cond: c.Cond, Y: p.widen(c.Y)}
	case Greater, GreaterOrEqual:
		least = Condition{Cond: c.Cond, Y: p.widen(c.Y)}
	default:
		return false
	}
	p.findEnds()
	least.X, greatest.X = p.evaluate(c.X, p.first), p.evaluate(c.X, p.last)
	if (factor > 0) != (p.stride > 0) {
		least.X, greatest.X = greatest.X, least.X
	}
	p.require(least)
	p.require(greatest)
	guard.Replace(p.Anchor(guard.Block))
	return true
}

// The limits on a linear function keep its value far inside a long.
const (
	maxLinearDepth = 4
	maxFactor      = 1 << 6
)

// factorOf returns a if an int is a*counter + b, where b is loop-invariant.
func (p *predicator) factorOf(v *Value, depth int) (factor int64, isLinear bool) {
	switch {
	case !p.loop.Defines(v):
		return 0, true
	case v.Origin() == p.phi:
		return 1, true
	case depth == 0 || v.Op != Add && v.Op != Sub && v.Op != Mul && v.Op != Shl:
		return 0, false
	}
	x, xIsLinear := p.factorOf(v.Args[0], depth-1)
	y, yIsLinear := p.factorOf(v.Args[1], depth-1)
	switch by := v.Args[1]; {
	case v.Op == Add:
		return x + y, xIsLinear && yIsLinear
	case v.Op == Sub:
		return x - y, xIsLinear && yIsLinear
	case by.Op != Const:
		return 0, false
	case v.Op == Shl:
		return x << by.Aux, xIsLinear && 1<<by.Aux <= maxFactor
	default:
		return x * by.Aux, xIsLinear && max(by.Aux, -by.Aux) <= maxFactor
	}
}

// factorOfLong returns a if a long is a*counter, as the offset of an element in a memory segment is.
func (p *predicator) factorOfLong(v *Value) (factor int64, isLinear bool) {
	factor = 1
	if v.Op == Shl && v.Args[1].Op == Const && v.Args[1].Aux <= log2(maxFactor) {
		v, factor = v.Args[0], 1<<v.Args[1].Aux
	}
	return factor, v.Op == Convert && v.Args[0].Origin() == p.phi
}

// evaluate computes a linear function before the loop, in longs, for one value of the counter.
func (p *predicator) evaluate(v, counter *Value) *Value {
	switch {
	case !p.loop.Defines(v):
		return p.widen(v)
	case v.Origin() == p.phi || v.Op == Convert:
		return counter
	case v.Op == Shl:
		return p.emit(Shl, p.evaluate(v.Args[0], counter), v.Args[1])
	}
	return p.emit(v.Op, p.evaluate(v.Args[0], counter), p.evaluate(v.Args[1], counter))
}

func (p *predicator) findEnds() {
	if p.first != nil {
		return
	}
	long := func(n int64) *Value { return p.Constant(Long, n) }
	p.first = p.widen(p.initial())
	limit := p.widen(p.limit)
	p.last = p.emit(Add, limit, long(p.overshoot()-p.stride))
	if step := max(p.stride, -p.stride); isPowerOfTwo(step) && step > 1 {
		// Go back to a value that the counter takes.
		if p.stride > 0 {
			p.last = p.emit(Add, p.first, p.emit(And, p.emit(Sub, p.last, p.first), long(-step)))
		} else {
			p.last = p.emit(Sub, p.first, p.emit(And, p.emit(Sub, p.first, p.last), long(-step)))
		}
	}
	further, staysInside := Max, Condition{Cond: LessOrEqual, Y: long(math.MaxInt32 - p.stride)}
	if p.stride < 0 {
		further, staysInside = Min, Condition{Cond: GreaterOrEqual, Y: long(math.MinInt32 - p.stride)}
	}
	if p.testsNext {
		p.last = p.emit(further, p.first, p.last)
	}
	if p.testsNext || p.overshoot() != 0 {
		staysInside.X = p.last
		p.require(staysInside)
	}
}

func (p *predicator) widen(v *Value) *Value {
	if v.Type == Long {
		return v
	}
	return p.emit(Convert, v)
}

func (p *predicator) emit(op Op, args ...*Value) *Value {
	return p.loop.emitBefore(p.Graph, op, Long, args...)
}

func (p *predicator) require(c Condition) {
	guard := p.emit(Guard, c.X, c.Y)
	guard.Type, guard.Cond = Void, c.Cond
	guard.guardLoopEntry(p.entry, p.guess)
}
