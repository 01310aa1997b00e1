package ssa

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
)

// hoistInvariants moves what is the same in every iteration of a loop to its preheader.
//
// That is a guess for a guard, which the loop might never have reached. If a hoisted one fails, the frame
// deoptimizes before the loop, and the next compilation leaves that loop's guards where they are.
func (o *Optimizer) hoistInvariants() {
	if o.NoHoisting {
		return
	}
	for _, loop := range slices.Backward(o.Loops) {
		h := hoister{Loop: loop, effects: loop.effects(o.Graph), entry: loop.entry()}
		always := o.NewStamp()
		for b := loop.Latch(); b != loop.Preheader(); b = b.Dominator {
			b.mark = always
		}
		for _, b := range loop.Blocks {
			if b.Loop != loop || b.Frequency < loop.Preheader().Frequency/2 {
				continue
			}
			b.filter(func(v *Value) bool { return !h.hoist(v, b.mark == always) })
		}
		o.changed = o.changed || h.hasHoisted
	}
}

type hoister struct {
	*Loop
	effects    effects
	entry      *Value
	hasHoisted bool
}

// hoist reports whether it has moved a value. always says that every complete iteration runs it.
func (h *hoister) hoist(v *Value, always bool) bool {
	if slices.ContainsFunc(v.Args, h.Defines) {
		return false
	}
	switch {
	case v.Op == Guard:
		if !always || h.entry.Failure&feedback.Hoisting != 0 {
			return false
		}
		v.guardLoopEntry(h.entry, feedback.Hoisting)
	case v.Op.has(reads) && isTracked(v):
		if place := placeOf(v); h.effects.mayChange(&place) {
			return false
		}
	case !v.Op.has(pure) || v.Op == IdentityHash:
		return false
	}
	h.Preheader().InsertBeforeEnd(v)
	h.hasHoisted = true
	return true
}

// guardLoopEntry makes a guard deoptimize to just before a loop.
func (v *Value) guardLoopEntry(entry *Value, failure feedback.Failure) {
	v.State, v.Position, v.Failure, v.Aux = entry.State, entry.Position, failure, 0
}
