package ir

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// InferLocals returns a function that gives the locals of m that hold a reference just before the
// instruction at bci. A local counts if it does so on every path, whether or not it is used again.
// The object that a synchronized method has locked always counts.
//
// Nothing is analysed until the function is first called. Calls must not overlap.
func InferLocals(m *loader.Method) func(bci int) rt.RefMap { return refsOnDemand(m, false) }

// InferFrame is InferLocals with the operand stack too.
func InferFrame(m *loader.Method) func(bci int) rt.RefMap { return refsOnDemand(m, true) }

func refsOnDemand(m *loader.Method, withStack bool) func(bci int) rt.RefMap {
	var graph *refAnalysis
	return func(bci int) rt.RefMap {
		if graph == nil {
			graph = analyzeRefs(m)
		}
		refs, known := graph.answers[bci]
		if !known {
			refs = graph.refsBefore(bci, withStack)
			graph.answers[bci] = refs
		}
		return refs
	}
}

// A refAnalysis holds the state at the start of each block of a method.
type refAnalysis struct {
	*flow.Graph
	method *loader.Method
	// locals lists, ascending, the locals that ever hold a reference. Only those have a bit in a state.
	locals  []int
	entries []refState // without bits until the block is reached
	pending flow.Worklist
	answers map[int]rt.RefMap
}

// A refState has a bit for each of the analysis's locals and then for each slot of the operand stack.
type refState struct {
	bits []byte
	size int // the bits in use; the others are clear
}

func (s *refState) has(i int) bool { return s.bits[i/8]>>(i%8)&1 != 0 }

func (s *refState) set(i int, isRef bool) {
	s.bits[i/8] &^= 1 << (i % 8)
	if isRef {
		s.bits[i/8] |= 1 << (i % 8)
	}
}

func (s *refState) push(isRef bool) {
	if s.size/8 == len(s.bits) {
		s.bits = append(s.bits, 0)
	}
	s.set(s.size, isRef)
	s.size++
}

func (s *refState) pop() (isRef bool) {
	s.size--
	isRef = s.has(s.size)
	s.set(s.size, false)
	return isRef
}

func (s *refState) clone() refState {
	bits := make([]byte, s.size/8+1)
	copy(bits, s.bits)
	return refState{bits, s.size}
}

func analyzeRefs(m *loader.Method) *refAnalysis {
	g := &refAnalysis{Graph: flow.New(m.Code()), method: m, answers: map[int]rt.RefMap{}}
	g.entries, g.pending = make([]refState, len(g.Blocks)), g.NewWorklist()
	var arguments []int
	m.ArgumentTypes(func(slot int, t classfile.Type) {
		if t == classfile.Reference {
			arguments = append(arguments, slot)
		}
	})
	g.locals = slices.Clone(arguments)
	for _, in := range classfile.Instructions(m.Code().Bytes) {
		if in.Op == classfile.Astore {
			g.locals = append(g.locals, in.A)
		}
	}
	slices.Sort(g.locals)
	g.locals = slices.Compact(g.locals)

	var entry refState
	for _, local := range g.locals {
		_, isArgument := slices.BinarySearch(arguments, local)
		entry.push(isArgument)
	}
	g.merge(0, &entry)
	for block := range g.pending.Drain {
		g.follow(block)
	}
	return g
}

// follow passes a block's state on to its successors and its handlers.
func (g *refAnalysis) follow(block int) {
	// caught keeps the locals that hold a reference before every instruction of the block.
	state, caught := g.entries[block].clone(), g.entries[block].clone()
	for bci, in := range g.Instructions(block) {
		g.step(&state, in)
		if bci != g.Blocks[block].Last && in.Stores() != classfile.Reference {
			g.store(&caught, in)
		}
	}
	for _, next := range g.Blocks[block].Successors {
		g.merge(next, &state)
	}
	for caught.size > len(g.locals) {
		caught.pop()
	}
	caught.push(true)
	for _, h := range g.Handlers(block) {
		g.merge(g.BlockOf(int(h.Target)), &caught)
	}
}

func (g *refAnalysis) merge(block int, state *refState) {
	entry := &g.entries[block]
	if entry.bits == nil {
		*entry = state.clone()
		g.pending.Add(block)
		return
	}
	for i := range min(len(entry.bits), len(state.bits)) {
		if entry.bits[i]&^state.bits[i] != 0 {
			entry.bits[i] &= state.bits[i]
			g.pending.Add(block)
		}
	}
}

func (g *refAnalysis) step(s *refState, in classfile.Instruction) {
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
	pops, pushes := in.StackEffect(g.method.Pool())
	for range pops {
		s.pop()
	}
	for range pushes.Slots() {
		s.push(pushes == classfile.Reference)
	}
	g.store(s, in)
}

func (g *refAnalysis) store(s *refState, in classfile.Instruction) {
	stored := in.Stores()
	for half := range stored.Slots() {
		if i, tracked := slices.BinarySearch(g.locals, in.A+half); tracked {
			s.set(i, stored == classfile.Reference)
		}
	}
}

func (g *refAnalysis) refsBefore(bci int, withStack bool) rt.RefMap {
	m, b := g.method, g.BlockOf(bci)
	var refs []byte
	if m.IsSynchronized() {
		refs = rt.AddSlot(refs, m.Locals-1)
	}
	if g.entries[b].bits == nil {
		return rt.RefMap(refs) // unreachable code
	}
	state := g.entries[b].clone()
	for at := g.Blocks[b].Start; at < bci; {
		in := classfile.Decode(m.Code().Bytes, at)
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
