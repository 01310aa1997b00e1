package ssa

import "fmt"

// Options switch optimizations off, to measure what they are worth.
type Options struct {
	NoHoisting        bool
	NoRangeChecks     bool
	NoEscapeAnalysis  bool
	NoConditionalMove bool
	NoVectors         bool
	NoUnrolling       bool
}

// An Optimizer runs the passes on one graph after another, and reuses its memory.
type Optimizer struct {
	Options
	// Checks has Check run after every pass, and panic at a fault.
	Checks bool
	// AfterPass, if not nil, is called with the name of each pass that has run.
	AfterPass func(name string)

	*Graph
	reducer Reducer
	// changed says that values may have become redundant since they were last numbered.
	changed bool
	scratch []*Value
}

// passes are in the order in which they run. Each leaves the graph ordered, and with no value replaced.
var passes = []struct {
	name string
	run  func(*Optimizer)
}{
	{"order", (*Optimizer).Order},
	{"phis", (*Optimizer).removeTrivialPhis},
	{"facts", (*Optimizer).inferLoopFacts},
	{"number", (*Optimizer).numberValues},
	{"escape", (*Optimizer).replaceScalars},
	{"locks", (*Optimizer).removeLocks},
	{"select", (*Optimizer).convertBranches},
	{"hoist", (*Optimizer).hoistInvariants},
	{"ranges", (*Optimizer).predicateRanges},
	{"number again", (*Optimizer).numberValues},
	{"carry", (*Optimizer).carryPlaces},
	{"vectors", (*Optimizer).vectorizeLoops},
	{"unroll", (*Optimizer).unrollLoops},
	{"polls", (*Optimizer).thinPolls},
	{"lower", (*Optimizer).lower},
	{"dead code", (*Optimizer).removeDeadCode},
	{"barriers", (*Optimizer).removeBarriers},
}

// Optimize improves a graph from the front end, and readies it for a back end.
func (o *Optimizer) Optimize(g *Graph) {
	o.Graph, o.changed = g, g.HasDeadCode
	for _, pass := range passes {
		pass.run(o)
		if o.AfterPass != nil {
			o.AfterPass(pass.name)
		}
		if !o.Checks {
			continue
		}
		if err := g.Check(); err != nil {
			panic(fmt.Sprintf("after the pass %q: %v", pass.name, err))
		}
	}
}

// filter keeps the values of a block for which keep is true.
func (b *Block) filter(keep func(*Value) bool) {
	kept := b.Values[:0]
	for _, v := range b.Values {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	b.Values = kept
}
