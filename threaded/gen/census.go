package main

import (
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/internal/ir"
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

// fewestClosures returns the fewest closures that cover a run.
func fewestClosures(ops string, isPattern map[string]bool) int {
	costs := make([]int, len(ops)+1)
	for start := len(ops) - 1; start >= 0; start-- {
		costs[start] = 1 + costs[start+1]
		for end := start + 2; end <= min(len(ops), start+maxPatternSteps); end++ {
			if isPattern[ops[start:end]] {
				costs[start] = min(costs[start], 1+costs[end])
			}
		}
	}
	return costs[0]
}

// score prints how many steps a closure does on average in each program, with the present superinstructions.
func score(paths []string) error {
	patterns, err := readPatterns()
	if err != nil {
		return err
	}
	isPattern := map[string]bool{}
	for _, pattern := range patterns {
		isPattern[fromOps(pattern)] = true
	}
	var logSum float64
	for _, path := range paths {
		runs, err := readCensus(path, 1)
		if err != nil {
			return err
		}
		var closures, perRun float64
		for _, r := range runs {
			closures += r.weight * float64(fewestClosures(r.ops, isPattern))
			perRun += r.weight
		}
		logSum -= math.Log(closures)
		fmt.Printf("%5.2f steps a closure, %5.1f a run  %s\n", 1/closures, 1/perRun, path)
	}
	fmt.Printf("%5.2f in the geometric mean\n", math.Exp(logSum/float64(len(paths))))
	return nil
}
