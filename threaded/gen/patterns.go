package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/ir"
)

// patternsFile lists the superinstructions, one sequence of Ops to a line.
const patternsFile = "gen/superinstructions.txt"

// parseOps reads a sequence of Ops by name.
func parseOps(names []string) ([]ir.Op, error) {
	ops := make([]ir.Op, len(names))
	for i, name := range names {
		for int(ops[i]) < ir.OpCount && ops[i].String() != name {
			ops[i]++
		}
		if int(ops[i]) == ir.OpCount {
			return nil, fmt.Errorf("there is no Op %s", name)
		}
	}
	return ops, nil
}

func spell(pattern []ir.Op) string { return strings.Trim(fmt.Sprintf("%v", pattern), "[]") }

// fusible reports whether a sequence that the engine can meet may be one closure.
func fusible(pattern []ir.Op) bool {
	for i, op := range pattern {
		if table[op].alone || i < len(pattern)-1 && (op.IsFinal() || op == ir.Poll) {
			return false
		}
	}
	return true
}

// readPatterns returns each Op by itself and the superinstructions, sorted.
func readPatterns() ([][]ir.Op, error) {
	text, err := os.ReadFile(patternsFile)
	if err != nil {
		return nil, err
	}
	var patterns [][]ir.Op
	for op := range ir.OpCount {
		patterns = append(patterns, []ir.Op{ir.Op(op)})
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		pattern, err := parseOps(strings.Fields(line))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", patternsFile, err)
		}
		if len(pattern) < 2 || !fusible(pattern) {
			return nil, fmt.Errorf("%s: %q cannot be one closure", patternsFile, spell(pattern))
		}
		patterns = append(patterns, pattern)
	}
	slices.SortFunc(patterns, slices.Compare)
	return slices.CompactFunc(patterns, slices.Equal), nil
}
