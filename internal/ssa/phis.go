package ssa

import "slices"

// removeTrivialPhis replaces each phi that has only one value besides itself. The front end makes those
// for the locals that a loop could change, but does not on the paths that have run.
func (o *Optimizer) removeTrivialPhis() {
	for again := true; again; {
		again = false
		for _, b := range o.Blocks {
			again = o.simplifyPhis(b) || again
		}
		o.changed = o.changed || again
	}
	o.changed = o.changed || len(o.Loops) > 0 // the front end does not know what a loop does to memory
	o.Resolve()
}

// simplifyPhis reports whether it has removed any.
func (g *Graph) simplifyPhis(b *Block) bool {
	before := len(b.Phis)
	b.Phis = slices.DeleteFunc(b.Phis, func(phi *Value) bool {
		resolveAll(phi.Args)
		only := g.onlyValueOf(phi)
		if only != nil {
			phi.Replace(only)
		}
		return only != nil
	})
	return len(b.Phis) < before
}

// onlyValueOf returns the value that a phi always has, or nil.
func (g *Graph) onlyValueOf(phi *Value) *Value {
	first, areIdentical := phi.Args[0], true
	for _, arg := range phi.Args[1:] {
		switch {
		case arg == first || arg.Origin() == phi:
		case arg.Origin() == first.Origin():
			areIdentical = areIdentical && phi.Block.IsHeader() && arg.refines(first)
		default:
			return nil
		}
	}
	if areIdentical {
		return first
	}
	// Each way here has made checks of its own, so what relies on them must stay below the join.
	refinement := g.NewValue(Refine, phi.Type, first.Origin(), g.Anchor(phi.Block))
	refinement.Facts, refinement.Block, refinement.Position = phi.Facts, phi.Block, phi.Block.Terminator().Position
	phi.Block.Values = slices.Insert(phi.Block.Values, 0, refinement)
	return refinement
}

// inferLoopFacts gives a reference that goes round a loop what is known of all the values that it can be.
// The front end has seen only the first of them.
func (o *Optimizer) inferLoopFacts() {
	const maxPhis = 16
	for _, loop := range o.Loops {
		for _, phi := range loop.Header.Phis {
			if phi.Type != Ref {
				continue
			}
			phis, sources := []*Value{phi}, o.scratch[:0]
			for i := 0; i < len(phis); i++ {
				for _, arg := range phis[i].Args {
					switch origin := arg.Origin(); {
					case slices.Contains(phis, origin):
					case origin.Op == Phi && loop.Defines(origin) && len(phis) < maxPhis:
						phis = append(phis, origin)
					default:
						sources = append(sources, arg)
					}
				}
			}
			phi.Facts, o.scratch = Join(sources), sources
		}
	}
}
