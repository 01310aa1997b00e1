package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/internal/ir"
)

// Learning picks the superinstructions as a tokenizer picks its vocabulary: cover each
// counted run with the fewest known patterns, then add the neighbours that are most worth
// joining, and go round again. A pattern is worth what it saves in all programs but the
// one that gains most, so that none is chosen for the sake of a single program.
const (
	patternsPerRound = 50
	maxPatternSteps  = 16
	// damping evens out the runs of a program. What is lukewarm in one program is hot in another.
	damping = 0.6
)

// A run is a sequence of Ops, a byte each, with its share of its program's weight.
type run struct {
	ops    string
	weight float64
}

func toOps(run string) []ir.Op {
	ops := make([]ir.Op, len(run))
	for i := range ops {
		ops[i] = ir.Op(run[i])
	}
	return ops
}

func fromOps(ops []ir.Op) string {
	run := make([]byte, len(ops))
	for i, op := range ops {
		run[i] = byte(op)
	}
	return string(run)
}

// readCensus reads what fastjvm --census wrote for one program.
func readCensus(path string, exponent float64) ([]run, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	counts := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		number, names, _ := strings.Cut(line, " ")
		count, err := strconv.ParseFloat(number, 64)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		ops, err := parseOps(strings.Fields(names))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		counts[fromOps(ops)] += count
	}
	var runs []run
	var total float64
	for _, ops := range slices.Sorted(maps.Keys(counts)) {
		runs = append(runs, run{ops, math.Pow(counts[ops], exponent)})
		total += runs[len(runs)-1].weight * float64(len(ops))
	}
	for i := range runs {
		runs[i].weight /= total
	}
	return runs, nil
}

// A vocabulary maps each pattern to true, and each other prefix of one to false.
type vocabulary map[string]bool

func (v vocabulary) add(pattern string) {
	for end := 1; end < len(pattern); end++ {
		if prefix := pattern[:end]; !v[prefix] {
			v[prefix] = false
		}
	}
	v[pattern] = true
}

// costs returns the fewest closures that cover each prefix and each suffix of a run, by the place where it ends or starts.
func (v vocabulary) costs(ops string) (prefix, suffix []int) {
	prefix, suffix = make([]int, len(ops)+1), make([]int, len(ops)+1)
	var spans [][2]int
	for start := range len(ops) {
		prefix[start+1], suffix[start] = math.MaxInt, math.MaxInt
		spans = append(spans, [2]int{start, start + 1})
		for end := start + 2; end <= len(ops); end++ {
			isPattern, isPrefix := v[ops[start:end]]
			if !isPrefix {
				break
			}
			if isPattern {
				spans = append(spans, [2]int{start, end})
			}
		}
	}
	for _, s := range spans {
		prefix[s[1]] = min(prefix[s[1]], prefix[s[0]]+1)
	}
	for _, s := range slices.Backward(spans) {
		suffix[s[0]] = min(suffix[s[0]], suffix[s[1]]+1)
	}
	return prefix, suffix
}

// A worth sums what a candidate would save over programs.
type worth struct {
	total, most, current float64
	program              int
}

func (w *worth) add(program int, saved float64) {
	if w.program != program {
		w.program, w.current = program, 0
	}
	w.current += saved
	w.total += saved
	w.most = max(w.most, w.current)
}

// candidates returns the worth of every sequence that would save a closure in some run.
func (v vocabulary) candidates(programs [][]run) map[string]*worth {
	found := map[string]*worth{}
	for program, runs := range programs {
		for _, r := range runs {
			prefix, suffix := v.costs(r.ops)
			for start := range len(r.ops) {
				for end := start + 2; end <= min(len(r.ops), start+maxPatternSteps); end++ {
					// Counting one closure only, where more are saved, makes the short and general patterns come first.
					if saved := suffix[0] - (prefix[start] + 1 + suffix[end]); saved == 1 {
						w := found[r.ops[start:end]]
						if w == nil {
							w = &worth{}
							found[r.ops[start:end]] = w
						}
						w.add(program, r.weight)
					}
				}
			}
		}
	}
	return found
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
	v, chosen := vocabulary{}, []string{}
	for len(chosen) < budget {
		round := bestOf(v.candidates(programs), min(budget-len(chosen), 4+len(chosen)/8, patternsPerRound))
		if len(round) == 0 {
			break
		}
		for _, pattern := range round {
			v.add(pattern)
			chosen = append(chosen, spell(toOps(pattern)))
		}
	}
	return os.WriteFile(patternsFile, []byte("# The sequences of Ops that are one closure each, the most useful first. Written by gen -learn.\n"+
		strings.Join(chosen, "\n")+"\n"), 0o644)
}

// bestOf returns the most valuable candidates. It passes over one that overlaps a better one, as they may save the same closures.
func bestOf(candidates map[string]*worth, count int) (best []string) {
	value := func(pattern string) float64 { return candidates[pattern].total - candidates[pattern].most }
	maps.DeleteFunc(candidates, func(pattern string, _ *worth) bool { return value(pattern) < 1e-12 })
	for _, pattern := range slices.SortedFunc(maps.Keys(candidates), func(a, b string) int {
		return cmp.Or(cmp.Compare(value(b), value(a)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	}) {
		if len(best) == count {
			break
		}
		if !slices.ContainsFunc(best, func(other string) bool { return overlap(pattern, other) || overlap(other, pattern) }) && fusible(toOps(pattern)) {
			best = append(best, pattern)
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

// score prints how many steps a closure does on average in each program, with the present superinstructions.
func score(paths []string) error {
	patterns, err := readPatterns()
	if err != nil {
		return err
	}
	v := vocabulary{}
	for _, pattern := range patterns {
		v.add(fromOps(pattern))
	}
	var logSum float64
	for _, path := range paths {
		runs, err := readCensus(path, 1)
		if err != nil {
			return err
		}
		var closures, perRun float64
		for _, r := range runs {
			_, suffix := v.costs(r.ops)
			closures += r.weight * float64(suffix[0])
			perRun += r.weight
		}
		logSum -= math.Log(closures)
		fmt.Printf("%5.2f steps a closure, %5.1f a run  %s\n", 1/closures, 1/perRun, path)
	}
	fmt.Printf("%5.2f in the geometric mean\n", math.Exp(logSum/float64(len(paths))))
	return nil
}
