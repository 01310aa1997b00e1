package ssa

import (
	"math"

	"github.com/fastjvm/fastjvm/loader"
)

// Normalize returns a condition in its simplest form, with any constant last.
func (r *Reducer) Normalize(c Condition) Condition {
	if c.X.IsConstant() && !c.Y.IsConstant() {
		c = c.swapped()
	}
	x, y := c.X.Origin(), c.Y.Origin()
	isEquality := c.Cond == Equal || c.Cond == NotEqual
	switch {
	case x.Op == Compare3 && y.Is(0) && c.Cond.isSigned():
		cond := c.Cond
		if x.Args[0].Type.IsFloat() && cond&compareRanges(x.Aux, x.Aux, 0, 0) != 0 {
			cond |= Unordered
		}
		return r.Normalize(Condition{cond, x.Args[0], x.Args[1]})
	case x.Op == Compare && isEquality && (y.Is(0) || y.Is(1)):
		if (c.Cond == Equal) == y.Is(1) {
			return x.Condition()
		}
		return x.Condition().Negated()
	case x.Op == Convert && x.Type == Long && x.Args[0].Type == Int && r.asInt(y) != nil:
		return r.Normalize(Condition{c.Cond, x.Args[0], r.asInt(y)})
	case isEquality && y.Is(0) && maskOfRemainder(x) != 0:
		return Condition{c.Cond, r.With(And, x.Args[0], maskOfRemainder(x)), y}
	case x.Op == MirrorOf && y.Op == MirrorOf && isEquality:
		return r.Normalize(Condition{c.Cond, x.Args[0], y.Args[0]})
	case x.Op == MirrorOf && y.Op == Object && y.Class != nil && isEquality:
		return r.Normalize(Condition{c.Cond, x.Args[0], r.ClassID(y.Class)})
	}
	return c
}

// asInt returns the int that a long has been widened from, or nil.
func (r *Reducer) asInt(v *Value) *Value {
	switch {
	case v.Op == Convert && v.Args[0].Type == Int:
		return v.Args[0]
	case v.Op == Const && v.Aux == int64(int32(v.Aux)):
		return r.Int(v.Aux)
	}
	return nil
}

// Bounds returns the range of an int or a long.
func (v *Value) Bounds() (low, high int64) {
	switch {
	case v.Op == Const:
		return v.Aux, v.Aux
	case v.Type == Long && !v.Facts.isBounded():
		return math.MinInt64, math.MaxInt64
	}
	return int64(v.Facts.Low), int64(v.Facts.High)
}

// compareFacts returns the ways in which two values can compare, wherever they are available.
func (g *Graph) compareFacts(x, y *Value) Cond {
	switch {
	case x.Type.IsFloat():
		return compareFloats(x, y)
	case x.Origin() == y.Origin():
		return Equal
	case x.Type == Ref:
		if y.IsNull() && x.Facts.NonNull || areDistinct(x.Origin(), y.Origin()) {
			return NotEqual
		}
		return Ordered
	case x.Op == ClassOf && y.Op == Const && y.Aux != 0 && x.Args[0].Facts.excludes(g.classWithID(y)):
		return NotEqual
	}
	xLow, xHigh := x.Bounds()
	yLow, yHigh := y.Bounds()
	return compareRanges(xLow, xHigh, yLow, yHigh) & compareSums(x, y)
}

// compareSums knows the order of two sums of one value and a constant, if neither can overflow.
func compareSums(x, y *Value) Cond {
	base, xTerm := splitSum(x)
	other, yTerm := splitSum(y)
	if base == nil || base != other || !base.Facts.isBounded() {
		return Ordered
	}
	low, high := base.Bounds()
	switch {
	case min(xTerm, yTerm) < math.MinInt32-low || max(xTerm, yTerm) > math.MaxInt32-high:
		return Ordered
	case xTerm < yTerm:
		return Less
	case xTerm > yTerm:
		return Greater
	}
	return Equal
}

// excludes reports whether the value cannot be of exactly class c.
func (f Facts) excludes(c *loader.Class) bool {
	return f.Class != nil && (!c.IsSubtypeOf(f.Class) || f.Exact && c != f.Class)
}

func compareFloats(x, y *Value) Cond {
	if x.Op != Const || y.Op != Const {
		return Ordered | Unordered
	}
	switch a, b := x.float(), y.float(); {
	case a < b:
		return Less
	case a > b:
		return Greater
	case a == b:
		return Equal
	}
	return Unordered
}

// conditionHash is the same for the operands in either order.
func conditionHash(x, y *Value) uint32 { return mix(0, int64(x.ID)) + mix(0, int64(y.ID)) }

// Assume records a condition that holds from here on. guard is what shows it, or nil for the branch to this block.
func (r *Reducer) Assume(c Condition, guard *Value) {
	c.X, c.Y = c.X.Origin(), c.Y.Origin()
	r.insert(conditionHash(c.X, c.Y), entry{value: guard, condition: c, block: r.Block})
}

// recall returns the ways in which the checks made so far let two values compare, and the latest of those checks.
func (r *Reducer) recall(x, y *Value) (possible Cond, latest *entry) {
	x, y = x.Origin(), y.Origin()
	possible = outcomes(x.Type)
	for at, probes := r.buckets[conditionHash(x, y)%bucketCount], 0; at != 0 && probes < maxProbes; probes++ {
		e := &r.entries[at-1]
		at = e.next
		known := e.condition
		if known.X == y {
			known = known.swapped()
		}
		if known.X != x || known.Y != y || !r.isDominatedBy(e.block) {
			continue
		}
		possible &= known.Cond
		if latest == nil {
			latest = e
		}
	}
	return possible, latest
}

// Decide returns the outcome of a normalized condition, if that is known. proof then stands for the reason.
func (r *Reducer) Decide(c Condition) (holds, isKnown bool, proof *Value) {
	decided := func(possible Cond) bool {
		holds = possible&^c.Cond == 0
		return holds || possible&c.Cond == 0
	}
	possible := r.compareFacts(c.X, c.Y)
	if decided(possible) {
		return holds, true, r.proofOfFacts(c)
	}
	recalled, latest := r.recall(c.X, c.Y)
	if latest == nil {
		return false, false, nil
	}
	if decided(latest.holdsFor(c)) {
		if latest.value != nil {
			return holds, true, latest.value
		}
		return holds, true, r.Anchor(latest.block)
	}
	possible &= recalled
	if c.X.Type == Int && r.isNotNegative(c.X) && r.isNotNegative(c.Y) {
		possible &= Equal | lessAndBelow | greaterAndAbove
	}
	if decided(possible) {
		return holds, true, r.Pin()
	}
	return false, false, nil
}

// holdsFor returns the entry's condition with its operands in the order of c's.
func (e *entry) holdsFor(c Condition) Cond {
	if e.condition.X == c.X.Origin() {
		return e.condition.Cond
	}
	return e.condition.Cond.Swapped()
}

// proofOfFacts is the proof of a condition that the facts of its operands decide.
// Those of a refined operand hold only after its check, which what depends on the proof may not have as an argument.
func (r *Reducer) proofOfFacts(c Condition) *Value {
	if c.X.Op == Refine || c.Y.Op == Refine {
		return r.Pin()
	}
	return r.Anchor(r.Blocks[0])
}

// Pin returns a proof that keeps what depends on it from moving above this point.
func (r *Reducer) Pin() *Value { return r.Anchor(r.Block) }

func (r *Reducer) isNotNegative(v *Value) bool {
	if v.Facts.Low >= 0 {
		return true
	}
	possible, _ := r.recall(v, r.Int(0))
	return possible&Less == 0
}

// AddGuard appends a guard, whose condition is normalized and not decided.
func (r *Reducer) AddGuard(guard *Value) {
	r.Block.Append(guard)
	r.Assume(guard.Condition(), guard)
}

// LearnFrom records what a condition says of references, now that a check has shown it.
func (r *Reducer) LearnFrom(c Condition, check func() *Value) {
	x := c.X.Origin()
	switch {
	case c.Cond == NotEqual && c.Y.IsNull():
		r.Learn(c.X, Facts{NonNull: true}, check())
	case c.Cond == NotEqual && c.Y.Is(0) && (x.Op == IsInstance || x.Op == CanCast):
		r.Learn(x.Args[0], Facts{Class: x.Class, Exact: x.IsLeafClass, NonNull: x.Op == IsInstance}, check())
	case c.Cond == Equal && x.Op == ClassOf && c.Y.Op == Const && c.Y.Aux != 0:
		r.Learn(x.Args[0], Instance(r.classWithID(c.Y)), check())
	}
}

// TestType returns an IsInstance or a CanCast. exact says that the class has no subtypes.
func (r *Reducer) TestType(op Op, object *Value, c *loader.Class, exact bool) *Value {
	v := r.NewValue(op, Int, object)
	v.Class, v.IsLeafClass = c, exact
	return r.Add(v)
}
