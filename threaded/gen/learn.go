package main

import (
	"cmp"
	"math"
	"os"
	"slices"
	"strings"
)

// Learning picks the superinstructions as a tokenizer picks its vocabulary: cover each
// counted run with the fewest known patterns, then add the sequences that would save the
// most closures, and repeat. A sequence is worth what it saves in all programs but
// the one that gains most, so that none is chosen for the sake of a single program.
const (
	maxPatternsPerBatch = 250
	maxPatternSteps     = 16
	// damping evens out the runs of a program. What is lukewarm in one program is hot in another.
	damping = 0.6
)

// A sequence is a part of some run.
type sequence struct {
	ops    string
	chosen bool
	// total is what it would save in all programs, most in one, and current in the program last seen.
	total, most, current float32
	program              int32
}

func (s *sequence) credit(program int32, saved float32) {
	if s.program != program {
		s.program, s.current = program, 0
	}
	s.current += saved
	s.total += saved
	s.most = max(s.most, s.current)
}

func (s *sequence) worth() float32 { return s.total - s.most }

// An example is a run to learn from.
type example struct {
	weight  float32
	program int32
	// from has, for each place in the run, the sequences that start there: of two Ops, of three, and so on.
	from [][]*sequence
}

// examplesOf indexes runs by the sequences that two programs or more have.
func examplesOf(programs [][]run) (examples []example, sequences []*sequence) {
	for program, runs := range programs {
		for _, r := range runs {
			examples = append(examples, example{float32(r.weight), int32(program), make([][]*sequence, len(r.ops))})
		}
	}
	for length := 2; length <= maxPatternSteps; length++ {
		found := map[string]*sequence{}
		each := func(do func(e *example, start int, ops string)) {
			next := examples
			for _, runs := range programs {
				for _, r := range runs {
					for start := 0; start+length <= len(r.ops); start++ {
						if len(next[0].from[start]) == length-2 {
							do(&next[0], start, r.ops[start:start+length])
						}
					}
					next = next[1:]
				}
			}
		}
		each(func(e *example, _ int, ops string) {
			if found[ops] == nil {
				found[ops] = &sequence{ops: ops}
			}
			found[ops].credit(e.program, 1)
		})
		for ops, s := range found {
			if s.worth() > 0 && fusible(toOps(ops)) {
				sequences = append(sequences, s)
			} else {
				delete(found, ops)
			}
		}
		each(func(e *example, start int, ops string) {
			if s := found[ops]; s != nil {
				e.from[start] = append(e.from[start], s)
			}
		})
	}
	return examples, sequences
}

// credit tells each sequence whether choosing it would save a closure here.
func (e *example) credit() {
	// The fewest closures that cover the run before and after each place.
	n := len(e.from)
	before, after := slices.Repeat([]int{math.MaxInt}, n+1), make([]int, n+1)
	before[0] = 0
	for start, sequences := range e.from {
		before[start+1] = min(before[start+1], before[start]+1)
		for i, s := range sequences {
			if s.chosen {
				before[start+2+i] = min(before[start+2+i], before[start]+1)
			}
		}
	}
	for start, sequences := range slices.Backward(e.from) {
		after[start] = after[start+1] + 1
		for i, s := range sequences {
			if s.chosen {
				after[start] = min(after[start], after[start+2+i]+1)
			} else if before[n]-(before[start]+1+after[start+2+i]) == 1 {
				// Leaving out those that save more makes the short and general ones come first.
				s.credit(e.program, e.weight)
			}
		}
	}
}

// learn rewrites the list of superinstructions from census files, one for each program.
func learn(budget int, paths []string) error {
	var programs [][]run
	for _, path := range paths {
		runs, err := readCensus(path, damping)
		if err != nil {
			return err
		}
		programs = append(programs, runs)
	}
	examples, sequences := examplesOf(append(programs, imagine(programs)...))
	var chosen []string
	for len(chosen) < budget {
		for _, s := range sequences {
			s.total, s.most, s.current = 0, 0, 0
		}
		for i := range examples {
			examples[i].credit()
		}
		batch := bestOf(sequences, min(budget-len(chosen), 4+len(chosen)/8, maxPatternsPerBatch))
		if len(batch) == 0 {
			break
		}
		for _, s := range batch {
			s.chosen, chosen = true, append(chosen, spell(toOps(s.ops)))
		}
	}
	const heading = "# The sequences of Ops that are one closure each, the most useful first. Written by gen -learn.\n"
	return os.WriteFile(patternsFile, []byte(heading+strings.Join(chosen, "\n")+"\n"), 0o644)
}

// bestOf returns the most valuable sequences. It passes over one that overlaps a better one, as they may save the same closures.
func bestOf(sequences []*sequence, count int) (best []*sequence) {
	candidates := slices.DeleteFunc(slices.Clone(sequences), func(s *sequence) bool { return s.worth() < 1e-9 })
	slices.SortFunc(candidates, func(a, b *sequence) int {
		return cmp.Or(cmp.Compare(b.worth(), a.worth()), cmp.Compare(len(a.ops), len(b.ops)), cmp.Compare(a.ops, b.ops))
	})
	for _, s := range candidates[:min(len(candidates), 20*count)] {
		if len(best) == count {
			break
		}
		if !slices.ContainsFunc(best, func(other *sequence) bool { return overlap(s.ops, other.ops) || overlap(other.ops, s.ops) }) {
			best = append(best, s)
		}
	}
	return best
}

// overlap reports whether b is part of a, or most of the shorter one is both the end of a and the start of b.
func overlap(a, b string) bool {
	shorter := min(len(a), len(b))
	for shared := shorter; shared > shorter*2/3; shared-- {
		if a[len(a)-shared:] == b[:shared] {
			return true
		}
	}
	return strings.Contains(a, b)
}
