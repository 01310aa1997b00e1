package verify

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A subroutine that is under way knows which locals it has touched. The others keep,
// across the call, the types that they had at each jsr (JVMS §4.10.2.5).
type subroutine struct {
	start   int
	touched *big.Int // frames share it, so it never changes
}

func (f *frame) depthOf(start int) int {
	return slices.IndexFunc(f.subroutines, func(s subroutine) bool { return s.start == start })
}

func (v *verifier) touch(local int) {
	for i, s := range v.subroutines {
		v.spend(1)
		if s.touched.Bit(local) == 0 {
			v.spend(stepsToKeep*stepsToKeep + max(local, s.touched.BitLen())/4)
			v.subroutines[i].touched, v.handlersAreStale = new(big.Int).SetBit(s.touched, local, 1), true
		}
	}
}

// forgetUninitialized keeps new objects from passing into or out of a subroutine.
func (v *verifier) forgetUninitialized() {
	for _, slots := range [][]vtype{v.locals, v.stack} {
		for i, t := range slots {
			if t.kind() == uninitialized {
				slots[i] = top
			}
		}
	}
}

func (v *verifier) enterSubroutine(start int) {
	if v.depthOf(start) >= 0 {
		v.fail("Recursive call to jsr entry", "")
	}
	v.forgetUninitialized()
	v.push(returnAddress.with(start))
	v.subroutines = append(v.subroutines, subroutine{start, new(big.Int)})
	if ret, known := v.returns[start]; known {
		v.revisit(ret)
	}
}

func (v *verifier) leaveSubroutine(local int) {
	address := v.local(local)
	if address.kind() != returnAddress {
		v.clash(fmt.Sprintf("Register %d contains wrong type", local), address, v.describe(returnAddress))
	}
	start := address.index()
	if ret, known := v.returns[start]; known && ret != v.bci {
		v.fail("Multiple returns to single jsr", "")
	}
	depth := v.depthOf(start)
	if depth < 0 {
		v.fail("Illegal return from subroutine", "")
	}
	v.returns[start] = v.bci
	v.forgetUninitialized()
	touched := v.subroutines[depth].touched
	after := frame{stack: v.stack, mustConstruct: v.mustConstruct, subroutines: v.subroutines[:depth]}
	v.spend(len(v.callers[start]))
	for _, jsr := range v.callers[start] {
		before := v.frames[jsr]
		if before == nil {
			continue
		}
		after.locals = after.locals[:0]
		for i := range max(len(before.locals), len(v.locals)) {
			t := before.local(i)
			if touched.Bit(i) != 0 {
				t = v.local(i)
			}
			after.locals = append(after.locals, t)
		}
		v.spend(after.size())
		next := classfile.Decode(v.code.Bytes, jsr).Next
		v.checkNotEnd(next)
		v.merge(&after, next)
	}
}

// mergeSubroutines leaves in old those that are under way in f too, and reports whether that changed it.
func (v *verifier) mergeSubroutines(old, f *frame) (changed bool) {
	common, rest := old.subroutines[:0], frame{subroutines: f.subroutines}
	for _, s := range old.subroutines {
		v.spend(len(rest.subroutines))
		depth := rest.depthOf(s.start)
		if depth < 0 {
			changed = true
			continue
		}
		if other := rest.subroutines[depth].touched; other != s.touched {
			v.spend(stepsToKeep*stepsToKeep + max(other.BitLen(), s.touched.BitLen())/4)
			if union := new(big.Int).Or(s.touched, other); union.Cmp(s.touched) != 0 {
				s.touched, changed = union, true
			}
		}
		common, rest.subroutines = append(common, s), rest.subroutines[depth+1:]
	}
	old.subroutines = common
	return changed
}
