package ssa

import "slices"

// removeDeadCode removes the values that have no effect and that nothing needs, and counts the uses of the others.
func (o *Optimizer) removeDeadCode() {
	live, work := o.NewStamp(), o.scratch[:0]
	need := func(v *Value) {
		if v.mark != live {
			v.mark, v.Uses = live, 0
			work = append(work, v)
		}
	}
	use := func(v *Value) {
		need(v)
		v.Uses++
	}
	for _, b := range o.Blocks {
		for _, v := range b.Values {
			if !v.isRemovable() {
				need(v)
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		for _, arg := range v.Args {
			use(arg)
		}
		v.State.EachUnmarked(live, use)
	}
	o.scratch = work
	for _, b := range o.Blocks {
		b.Phis = slices.DeleteFunc(b.Phis, func(phi *Value) bool { return phi.mark != live })
		b.filter(func(v *Value) bool { return v.mark == live })
	}
}

// EachUnmarked is Each, but passes over the states that have been visited with the same stamp.
func (s *FrameState) EachUnmarked(stamp int32, visit func(*Value)) {
	for ; s != nil && s.mark != stamp; s = s.Caller {
		s.mark = stamp
		for _, object := range s.Objects {
			for _, field := range object.Args[1:] {
				visit(field)
			}
		}
		for _, v := range s.Values {
			if v != nil {
				visit(v)
			}
		}
	}
}
