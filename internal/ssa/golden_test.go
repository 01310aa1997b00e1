package ssa_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/javatest/golden"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

// printOptimized returns a method's graph after the last pass, and what that assumes.
func printOptimized(t *rt.Thread, m *loader.Method, arena *heap.Arena) string {
	var compiler golden.Compiler
	compiler.NoUnrolling = !strings.HasPrefix(m.Name, "unroll") // which would hide what the other passes have done
	graph, builder, err := compiler.Optimize(t, m, arena)
	if err != nil {
		return err.Error()
	}
	printer := ssa.Printer{Graph: graph}
	text := printer.String()
	for _, assumption := range builder.Assumptions {
		text += fmt.Sprintln("invalid once", assumption)
	}
	return text
}

func TestGoldenOptimized(t *testing.T) { golden.Check(t, "testdata/Optimized.java", printOptimized) }

func TestGoldenArenas(t *testing.T) {
	if javatest.JDK(t).Feature != 25 {
		t.Skip("the file holds inlined code of JDK 25")
	}
	golden.Check(t, "testdata/Arenas.java", printOptimized)
}
