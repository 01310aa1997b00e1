package ssa

// An induction is a phi of a loop's header that grows or shrinks by a constant in each iteration.
type induction struct {
	phi    *Value
	stride int64
}

func (i induction) initial() *Value { return i.phi.Args[0] }

func (i induction) next() *Value { return i.phi.Args[1].Origin() }

// maxStride keeps sums of strides far from overflow.
const maxStride = 1 << 16

func inductionOf(phi *Value) (_ induction, ok bool) {
	if phi.Type != Int && phi.Type != Long {
		return induction{}, false
	}
	base, stride := splitSum(phi.Args[1])
	return induction{phi, stride}, base == phi && stride != 0 && max(stride, -stride) <= maxStride
}

// A counter is an int induction that a test in each iteration keeps short of a limit, which is loop-invariant.
type counter struct {
	induction
	limit *Value
	// isInclusive says that the limit itself passes the test.
	isInclusive bool
	// testsNext says that the test is of the next iteration's value, so the first has none.
	testsNext bool
	// test is the If or the Guard, and passed is the block from which on it has passed, or nil for a guard.
	test   *Value
	passed *Block
}

// counter finds what counts the loop's iterations.
func (l *Loop) counter() (found counter, ok bool) {
	for b, after := l.Latch(), (*Block)(nil); b != l.Preheader(); b, after = b.Dominator, b {
		if b.Loop != l {
			continue
		}
		for _, v := range b.Values {
			var c counter
			var matches bool
			switch {
			case v.Op == Guard && v.Aux != 0: // a branch out of the loop that has never been taken
				c, matches = l.matchCounter(v.Condition())
			case v.Op == If && l.mayLeaveAt(v) && len(after.Preds) == 1:
				c, matches = l.matchCounter(v.ConditionFor(after))
				c.passed = after
			}
			// Prefer the earliest real exit.
			if matches && (!ok || found.passed == nil && found.test.Block != b || c.passed != nil) {
				found, ok = c, true
				found.test = v
			}
		}
	}
	return found, ok
}

// matchCounter takes the condition for staying in the loop.
func (l *Loop) matchCounter(stays Condition) (c counter, ok bool) {
	if l.Defines(stays.Y) {
		stays = stays.swapped()
	}
	base, offset := splitSum(stays.X)
	if l.Defines(stays.Y) || base == nil || base.Op != Phi || base.Block != l.Header || base.Type != Int {
		return c, false
	}
	if c.induction, ok = inductionOf(base); !ok || offset != 0 && offset != c.stride {
		return c, false
	}
	c.limit, c.testsNext, c.isInclusive = stays.Y, offset != 0, stays.Cond&Equal != 0
	if c.stride > 0 {
		return c, stays.Cond&^Equal == Less
	}
	return c, stays.Cond&^Equal == Greater
}
