package golden

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/internal/ssa/build"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// A Compiler makes graphs for a processor that has every operation, so that the files hold on any machine.
type Compiler struct {
	ssa.Options
	ReordersStores bool
}

// ProfileOf implements build.World.
func (Compiler) ProfileOf(m *loader.Method) *feedback.Profile { return threaded.ProfileOf(m) }

// RunsInGo implements build.World.
func (Compiler) RunsInGo(m *loader.Method) bool { return threaded.RunsInGo(m) }

// Supports implements build.World.
func (Compiler) Supports(ssa.Op) bool { return true }

// KeepsStoresInOrder implements build.World.
func (c Compiler) KeepsStoresInOrder() bool { return !c.ReordersStores }

// Optimize returns a method's graph after the last pass, and the builder, which has what that assumes.
func (c Compiler) Optimize(t *rt.Thread, m *loader.Method, arena *heap.Arena) (*ssa.Graph, *build.Builder, error) {
	graph, builder := new(ssa.Graph), new(build.Builder)
	graph.Reset(t.Memory)
	request := build.Request{World: c, VM: t.VM, Profile: threaded.ProfileOf(m), Entry: ssa.MethodEntry, Arena: arena, Yield: func() {}}
	if err := builder.Build(graph, request); err != nil {
		return nil, nil, err
	}
	optimizer := ssa.Optimizer{Options: c.Options, Checks: true}
	optimizer.Optimize(graph)
	return graph, builder, nil
}
