package ssa_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/javatest/golden"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/internal/ssa/build"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// world is a processor that has every operation, so that the files hold on any machine.
type world struct{}

func (world) ProfileOf(m *loader.Method) *feedback.Profile { return threaded.ProfileOf(m) }

func (world) RunsInGo(m *loader.Method) bool { return threaded.RunsInGo(m) }

func (world) Supports(ssa.Op) bool { return true }

func (world) KeepsStoresInOrder() bool { return true }

// printOptimized returns a method's graph after the last pass, and what that assumes.
func printOptimized(t *rt.Thread, m *loader.Method, arena *heap.Arena) string {
	var graph ssa.Graph
	var builder build.Builder
	graph.Reset(t.Memory)
	request := build.Request{
		World: world{}, VM: t.VM, Profile: threaded.ProfileOf(m), Entry: ssa.MethodEntry, Arena: arena, Yield: func() {},
	}
	if err := builder.Build(&graph, request); err != nil {
		return err.Error()
	}
	optimizer := ssa.Optimizer{Checks: true}
	optimizer.NoUnrolling = !strings.HasPrefix(m.Name, "unroll") // which would hide what the other passes have done
	optimizer.Optimize(&graph)
	printer := ssa.Printer{Graph: &graph}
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
