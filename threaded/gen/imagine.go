package main

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/fastjvm/fastjvm/internal/ir"
)

// Patterns learned from real runs alone fit those runs too well. So learning also sees imagined programs,
// whose runs follow a real one for a while and then cross over to another that is in the same state.
const (
	imaginedPrograms = 100
	runsPerProgram   = 1500
	crossing         = 0.3 // the chance at each step
	sharedOps        = 2
)

// A state is the last Ops of a run so far, and how many values it holds.
type state struct {
	ops   string
	depth int
}

// A lottery draws the rest of a run, in proportion to its weight.
type lottery struct {
	rests []string
	sums  []float64
	total float64
}

func (l *lottery) add(rest string, weight float64) {
	l.total += weight
	l.rests, l.sums = append(l.rests, rest), append(l.sums, l.total)
}

func (l *lottery) draw(random *rand.Rand) string {
	return l.rests[sort.SearchFloat64s(l.sums, random.Float64()*l.total)]
}

func (s state) after(op byte) state {
	f := table[ir.Op(op)]
	ops := s.ops + string([]byte{op})
	return state{ops[max(0, len(ops)-sharedOps):], s.depth - len(f.in) + len(f.out)}
}

func imagine(programs [][]run) (imagined [][]run) {
	byState := map[state]*lottery{}
	for _, r := range slices.Concat(programs...) {
		var at state
		for i := 0; i <= len(r.ops); i++ {
			if i > 0 {
				at = at.after(r.ops[i-1])
			}
			if byState[at] == nil {
				byState[at] = &lottery{}
			}
			byState[at].add(r.ops[i:], r.weight)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range imaginedPrograms {
		counts := map[string]float64{}
		for range runsPerProgram {
			var at state
			var ops []byte
			for rest := byState[at].draw(random); rest != ""; {
				ops, at, rest = append(ops, rest[0]), at.after(rest[0]), rest[1:]
				if random.Float64() < crossing {
					rest = byState[at].draw(random)
				}
			}
			counts[string(ops)]++
		}
		var runs []run
		for _, ops := range slices.Sorted(maps.Keys(counts)) {
			runs = append(runs, run{ops, counts[ops] * byState[state{}].total / float64(len(programs)*runsPerProgram)})
		}
		imagined = append(imagined, runs)
	}
	return imagined
}
