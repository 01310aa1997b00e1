package ir

import (
	"bytes"
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// InferLocals returns a function that gives the locals of m that hold a reference just before the
// instruction at bci. A local counts if it does so on every path, whether or not it is used again.
// The object that a synchronized method has locked always counts.
//
// Nothing is analysed until the function is first called. Calls must not overlap.
func InferLocals(m *loader.Method) func(bci int) rt.RefMap { return flowOnDemand(m, false) }

// InferFrame is InferLocals with the operand stack too.
func InferFrame(m *loader.Method) func(bci int) rt.RefMap { return flowOnDemand(m, true) }

func flowOnDemand(m *loader.Method, withStack bool) func(bci int) rt.RefMap {
	var graph *flowGraph
	return func(bci int) rt.RefMap {
		if graph == nil {
			graph = flowAnalyse(m)
		}
		refs, known := graph.answers[bci]
		if !known {
			refs = graph.refsBefore(bci, withStack)
			graph.answers[bci] = refs
		}
		return refs
	}
}

// flowBlockLimit bounds the bytes of a block, and so the work of answering for one instruction.
const flowBlockLimit = 256

// A flowGraph holds the state at the start of each block of a method.
type flowGraph struct {
	method *loader.Method
	// locals lists, ascending, the locals that ever hold a reference. Only those have a bit in a state.
	locals  []int
	starts  []int // of each block, and then the end of the code
	blocks  []flowBlock
	pending []byte // 1 for each block whose state has changed since it was last followed
	answers map[int]rt.RefMap
}

type flowBlock struct {
	entry    flowState // without bits until the block is reached
	handlers []int32   // blocks
}

// A flowState has a bit for each of the graph's locals and then for each slot of the operand stack.
type flowState struct {
	bits []byte
	size int // the bits in use; the others are clear
}

func (s *flowState) has(i int) bool { return s.bits[i/8]>>(i%8)&1 != 0 }

func (s *flowState) set(i int, isRef bool) {
	if s.bits[i/8] &^= 1 << (i % 8); isRef {
		s.bits[i/8] |= 1 << (i % 8)
	}
}

func (s *flowState) push(isRef bool) {
	if s.size/8 == len(s.bits) {
		s.bits = append(s.bits, 0)
	}
	s.set(s.size, isRef)
	s.size++
}

func (s *flowState) pop() (isRef bool) {
	s.size--
	isRef = s.has(s.size)
	s.set(s.size, false)
	return isRef
}

func (s *flowState) clone() flowState {
	bits := make([]byte, s.size/8+1)
	copy(bits, s.bits)
	return flowState{bits, s.size}
}

func flowAnalyse(m *loader.Method) *flowGraph {
	g := &flowGraph{method: m, answers: map[int]rt.RefMap{}}
	m.ArgumentTypes(func(slot int, t classfile.Type) {
		if t == classfile.Reference {
			g.locals = append(g.locals, slot)
		}
	})
	arguments := slices.Clone(g.locals)
	g.split()
	var entry flowState
	for _, local := range g.locals {
		_, isArgument := slices.BinarySearch(arguments, local)
		entry.push(isArgument)
	}
	g.merge(0, &entry)
	// Sweeping in the order of the code needs about one pass for each level of nested loops.
	for from := 0; ; {
		if next := bytes.IndexByte(g.pending[from:], 1); next >= 0 {
			g.follow(from + next)
			from += next + 1
		} else if from == 0 {
			return g
		} else {
			from = 0
		}
	}
}

// split finds the blocks, their handlers, and the locals that references are stored into.
func (g *flowGraph) split() {
	code := &g.method.Code
	g.starts = []int{0, len(code.Bytes)}
	latest := 0
	for bci, in := range classfile.Instructions(code.Bytes) {
		if in.Op == classfile.Astore {
			g.locals = append(g.locals, in.A)
		}
		before := len(g.starts)
		g.starts = slices.AppendSeq(g.starts, in.Targets(code.Bytes, bci))
		if len(g.starts) > before || !in.Op.FallsThrough() || in.Next-latest >= flowBlockLimit {
			g.starts, latest = append(g.starts, in.Next), in.Next
		}
	}
	for _, h := range code.Handlers {
		g.starts = append(g.starts, int(h.Start), int(h.End), int(h.Target))
	}
	slices.Sort(g.starts)
	slices.Sort(g.locals)
	g.starts, g.locals = slices.Compact(g.starts), slices.Compact(g.locals)
	g.blocks, g.pending = make([]flowBlock, len(g.starts)-1), make([]byte, len(g.starts)-1)
	for _, h := range code.Handlers {
		target := int32(g.blockOf(int(h.Target)))
		for b := g.blockOf(int(h.Start)); g.starts[b] < int(h.End); b++ {
			g.blocks[b].handlers = append(g.blocks[b].handlers, target)
		}
	}
}

func (g *flowGraph) blockOf(bci int) int {
	b, isStart := slices.BinarySearch(g.starts, bci)
	if !isStart {
		b--
	}
	return b
}

// follow passes a block's state on to its successors and its handlers.
func (g *flowGraph) follow(b int) {
	g.pending[b] = 0
	code, block, end := g.method.Code.Bytes, &g.blocks[b], g.starts[b+1]
	// caught keeps the locals that hold a reference before every instruction of the block.
	state, caught := block.entry.clone(), block.entry.clone()
	bci := g.starts[b]
	in := classfile.Decode(code, bci)
	for ; in.Next < end; bci, in = in.Next, classfile.Decode(code, in.Next) {
		g.step(&state, in)
		if in.Stores() != classfile.Reference {
			g.store(&caught, in)
		}
	}
	g.step(&state, in)
	for target := range in.Targets(code, bci) {
		g.merge(g.blockOf(target), &state)
	}
	if in.Op.FallsThrough() && end < len(code) {
		g.merge(b+1, &state)
	}
	for caught.size > len(g.locals) {
		caught.pop()
	}
	caught.push(true)
	for _, handler := range block.handlers {
		g.merge(int(handler), &caught)
	}
}

func (g *flowGraph) merge(b int, state *flowState) {
	entry := &g.blocks[b].entry
	if entry.bits == nil {
		*entry, g.pending[b] = state.clone(), 1
		return
	}
	for i := range min(len(entry.bits), len(state.bits)) {
		if entry.bits[i]&^state.bits[i] != 0 {
			entry.bits[i] &= state.bits[i]
			g.pending[b] = 1
		}
	}
}

func (g *flowGraph) step(s *flowState, in classfile.Instruction) {
	if in.Op.IsShuffle() {
		var popped [4]bool
		pops, order := in.Op.Shuffle()
		for i := pops - 1; i >= 0; i-- {
			popped[i] = s.pop()
		}
		for _, which := range order {
			s.push(popped[which-'0'])
		}
		return
	}
	pops, pushes := in.StackEffect(g.method.Class.Pool())
	for range pops {
		s.pop()
	}
	for range pushes.Slots() {
		s.push(pushes == classfile.Reference)
	}
	g.store(s, in)
}

func (g *flowGraph) store(s *flowState, in classfile.Instruction) {
	stored := in.Stores()
	for half := range stored.Slots() {
		if i, tracked := slices.BinarySearch(g.locals, in.A+half); tracked {
			s.set(i, stored == classfile.Reference)
		}
	}
}

func (g *flowGraph) refsBefore(bci int, withStack bool) rt.RefMap {
	m, b := g.method, g.blockOf(bci)
	var refs []byte
	if m.IsSynchronized() {
		refs = rt.AddSlot(refs, m.Locals-1)
	}
	if g.blocks[b].entry.bits == nil {
		return rt.RefMap(refs) // unreachable code
	}
	state := g.blocks[b].entry.clone()
	for at := g.starts[b]; at < bci; {
		in := classfile.Decode(m.Code.Bytes, at)
		g.step(&state, in)
		at = in.Next
	}
	for i := range state.size {
		switch {
		case !state.has(i):
		case i < len(g.locals):
			refs = rt.AddSlot(refs, int32(g.locals[i]))
		case withStack:
			refs = rt.AddSlot(refs, m.Locals+rt.HeaderSlots+int32(i-len(g.locals)))
		}
	}
	return rt.RefMap(refs)
}
