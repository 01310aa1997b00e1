package threaded

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/ir"
)

// tiled returns the runs of Ops, a byte each, that the closures of straight code do.
func tiled(e *Engine, ops string, optimized bool) (runs []string) {
	a := &assembler{engine: e, optimized: optimized}
	for _, op := range []byte(ops) {
		a.addStep(ir.Op(op), nil)
	}
	a.steps[len(ops)-1].next = nowhere
	a.layOut(0)
	for at := 0; at < len(ops); at += len(runs[len(runs)-1]) {
		runs = append(runs, e.patternsByCode()[e.codeOf(a.steps[at].pattern)].ops)
	}
	return runs
}

// fewest tries every way to cut ops into known runs.
func fewest(ops string, known map[string]bool) int {
	upTo := make([]int, len(ops)+1)
	for end := 1; end <= len(ops); end++ {
		upTo[end] = end
		for start := range end {
			if known[ops[start:end]] {
				upTo[end] = min(upTo[end], upTo[start]+1)
			}
		}
	}
	return upTo[len(ops)]
}

func TestOptimizedCodeGetsTheFewestClosures(t *testing.T) {
	e, known := New(Options{}, nil), map[string]bool{}
	endsClosure := func(op byte) bool { return ir.Op(op).IsFinal() || ir.Op(op) == ir.Poll }
	for _, p := range e.patternsByCode() {
		run := p.ops
		if !slices.ContainsFunc([]byte(run), endsClosure) {
			known[run] = true
		}
	}
	runs, random := slices.Sorted(maps.Keys(known)), rand.New(rand.NewPCG(1, 2))
	beatsLongestFirst := false
	for range 2000 {
		ops := ""
		for range 4 {
			ops += runs[random.IntN(len(runs))]
		}
		got := tiled(e, ops, true)
		if want := fewest(ops, known); len(got) != want || strings.Join(got, "") != ops {
			t.Fatalf("%q became %q; want the same steps in %d closures", ops, got, want)
		}
		beatsLongestFirst = beatsLongestFirst || len(got) < len(tiled(e, ops, false))
	}
	if !beatsLongestFirst {
		t.Error("no sequence needed a look ahead")
	}
}
