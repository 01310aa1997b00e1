package ssa

import "slices"

// thinPolls makes an innermost loop with an induction variable poll only once in many iterations:
// when some bits of that variable are zero. The test for that costs less than a poll. A loop that ends sooner needs none.
func (o *Optimizer) thinPolls() {
	// A loop does about this many operations between two polls.
	const work = 1 << 15
	for _, loop := range o.Loops {
		size, isBounded := loop.boundedWork()
		latch := loop.Latch()
		at := slices.IndexFunc(latch.Values, func(v *Value) bool { return v.Op == Poll })
		if !isBounded || at < 0 {
			continue
		}
		poll := latch.Values[at]
		iterations := int64(2)
		for iterations*int64(size) < work {
			iterations *= 2
		}
		for _, phi := range loop.Header.Phis {
			i, isInduction := inductionOf(phi)
			if isInduction && phi.Facts.isBounded() && int64(phi.Facts.High)-int64(phi.Facts.Low) <= iterations {
				latch.Values = slices.Delete(latch.Values, at, at+1)
				break
			}
			if isInduction && len(poll.Args) == 0 {
				poll.Args, poll.Aux = append(poll.Args, i.next()), (iterations-1)<<log2(i.stride)
			}
		}
	}
}

// boundedWork returns the number of values in a loop, unless one iteration can take any time.
func (l *Loop) boundedWork() (size int, isBounded bool) {
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if v.Op.IsCall() || v.Op == ArrayCopy || v.Op == SameBytes {
				return 0, false
			}
		}
		size += len(b.Values)
	}
	return size, !l.HasInner
}
