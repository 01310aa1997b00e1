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
		for _, b := range loop.Blocks {
			if b.Loop != loop || b.Frequency < loop.Preheader().Frequency/2 {
				continue
			}
			guess := loop.guessFor(b, h.entry, feedback.Hoisting)
			b.filter(func(v *Value) bool { return !h.hoist(v, guess) })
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

// hoist reports whether it has moved a value. guess is what moving a guard would be.
func (h *hoister) hoist(v *Value, guess feedback.Failure) bool {
	if slices.ContainsFunc(v.Args, h.Defines) {
		return false
	}
	switch {
	case v.Op == Guard:
		if guess == 0 {
			return false
		}
		v.guardLoopEntry(h.entry, guess)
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
