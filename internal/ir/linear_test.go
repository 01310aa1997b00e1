package ir_test

import (
	"slices"
	"testing"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader"
	cf "github.com/fastjvm/fastjvm/loader/classfile"
)

type subject struct {
	*feedback.Profile
	vm *rt.VM
}

// repeating returns the profile of a method of (int[] a, int x, int i) that has a piece of code many times,
// and whose loops have each run as often as the optimizer expects.
func repeating(t *testing.T, times int, piece []cf.Opcode) subject {
	collector, err := gc.New(gc.Config{MaxSize: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = collector.Close() })
	definer := &loader.Loader{Registry: &loader.Registry{Heap: collector.Heap()}}
	class := &loader.Class{Edition: loader.Edition{File: &cf.File{}}, Arena: collector.Heap().NewArena(), Loader: definer}
	member := cf.Member{Descriptor: "([III)I", Flags: cf.Static}
	m := &loader.Method{Class: class, Locals: 3, ArgumentSlots: 3, Result: cf.Int, Member: member}
	code := m.Code()
	*code = cf.Code{MaxLocals: 3, MaxStack: 3}
	for _, op := range append(slices.Repeat(piece, times), cf.Iload1, cf.Ireturn) {
		code.Bytes = append(code.Bytes, byte(op))
	}
	p := new(feedback.Profile)
	if err := p.Init(m); err != nil {
		t.Fatal(err)
	}
	for bci, in := range cf.Instructions(code.Bytes) {
		if in.Op.IsConditional() {
			*p.Count(p.TakenCounter(bci)), *p.Count(p.NotTakenCounter(bci)) = 9, 1
		}
	}
	return subject{p, &rt.VM{Options: rt.Options{Collector: collector}}}
}

func optimized(t *testing.T, p subject) *ir.Translation {
	if p.Flow() == nil {
		t.Fatal("the method is too large to test anything")
	}
	arena := p.Method.Class.Loader.Registry.Heap.NewArenaFor(heap.Dependent)
	arena.Pin()
	return new(ir.Translator).Optimize(p.vm, p.Profile, ir.MethodEntry, arena)
}

func treeSize(n *ir.Node) int {
	size := 1
	for _, operand := range n.Operands() {
		size += treeSize(operand)
	}
	return size
}

// Each statement that is absorbed takes a walk over the tree so far.
func TestTreesDoNotGrowWithAChain(t *testing.T) {
	step := []cf.Opcode{cf.Iload1, cf.Bipush, 31, cf.Imul, cf.Aload0, cf.Iload2, cf.Iaload, cf.Iadd, cf.Istore1} // x = x*31 + a[i]
	largest := func(steps int) (size int) {
		for _, b := range optimized(t, repeating(t, steps, step)).Blocks {
			for _, n := range b.Statements {
				size = max(size, treeSize(n))
			}
		}
		return size
	}
	if short, long := largest(200), largest(2000); long > short {
		t.Errorf("the largest tree has %d nodes for 200 steps, and %d for 2000", short, long)
	}
}

// summing is do { x += a.length; } while (++i < x).
func summing() []cf.Opcode {
	return []cf.Opcode{
		cf.Iload1, cf.Aload0, cf.Arraylength, cf.Iadd, cf.Istore1,
		cf.Iinc, 2, 1,
		cf.Iload2, cf.Iload1, cf.IfIcmplt, 0xFF, 0xF6,
	}
}

// A translation from the header of a loop covers the rest of the method, and each loop may get one.
func TestLoopsEarnTheirTranslations(t *testing.T) {
	nodesPerIteration := func(loops int) float64 {
		p, nodes := repeating(t, loops, summing()), 0
		for _, b := range optimized(t, p).Blocks {
			for _, n := range b.Statements {
				nodes += treeSize(n)
			}
		}
		return float64(nodes) / float64(tier.New(tier.Options{HotThreshold: 100, NoRetranslation: true}).HotIterations(p.Method))
	}
	if short, long := nodesPerIteration(100), nodesPerIteration(2000); long > 2*short {
		t.Errorf("each iteration pays for %.2f nodes among 100 loops, and %.2f among 2000", short, long)
	}
}
