// Package build is the compiler's front end. It turns a method's bytecode and feedback into an ssa.Graph.
//
// It interprets the bytecode once, in the order of a flow.Nest, with values in place of data. It follows only the paths
// that have run, and translates a call that is worth inlining in place. Every value goes through an ssa.Reducer,
// so what a caller knows of its arguments folds the callee's code while that is being read.
//
// It needs no Java thread, and loads and links nothing. It reads objects only between two calls of Request.Yield,
// and names them through cells.
package build

import (
	"errors"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/slab"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// Options switch optimizations off, to measure what they are worth.
type Options struct{ NoInlining, NoIntrinsics, NoFolding bool }

// A World is what the front end needs to know of the engine and the processor.
type World interface {
	// ProfileOf returns the profile of a method that may be inlined, or nil.
	ProfileOf(m *loader.Method) *feedback.Profile
	// RunsInGo reports whether a call of the method runs Go code instead of bytecode.
	RunsInGo(m *loader.Method) bool
	// Supports reports whether the back end has an operation.
	Supports(op ssa.Op) bool
	// KeepsStoresInOrder reports whether that needs no fence between two stores.
	KeepsStoresInOrder() bool
}

// A Request is one method to compile.
type Request struct {
	Options
	World   World
	VM      *rt.VM
	Profile *feedback.Profile
	// Entry is ssa.MethodEntry, or the header of a loop with an empty operand stack.
	Entry int32
	// Pinned are the locals that stay references throughout, although nothing reads them.
	Pinned rt.RefMap
	// Arena gets the cells, and comes to need every class that the code names. It must be pinned.
	Arena *heap.Arena
	// Yield lets a collection run.
	Yield func()
	// IsCautious has the paths that have not run compiled too, as far as they are linked.
	IsCautious bool
	// MayRedefine has the code assume that the methods in it are not replaced.
	MayRedefine bool
	// Stress adds guards that fail at random, to test deoptimization.
	Stress bool
}

// A Builder builds one graph after another, and reuses its memory.
type Builder struct {
	ssa.Reducer
	Request
	slabs
	// Assumptions are those that the latest graph relies on.
	Assumptions []Assumption

	cursor
	// values are the locals of the current method and then its operand stack, which ends below top.
	values []*ssa.Value
	top    int

	objects []*ssa.Value
	statics map[*loader.Class]*ssa.Value
	// stable has the number of array dimensions of each constant whose elements never change once they are set.
	stable map[*ssa.Value]int
}

// slabs hold what is needed only while a graph is built.
type slabs struct {
	scopes    slab.Values[scope]
	paths     slab.Lists[path]
	pathLists slab.Lists[[]path]
	loopLists slab.Lists[*loop]
}

func (s *slabs) reset() {
	s.scopes.Reset()
	s.paths.Reset()
	s.pathLists.Reset()
	s.loopLists.Reset()
}

// A cursor is the instruction that is being translated.
type cursor struct {
	*scope
	node int
	bci  int
	// startTop is the top of the operand stack before the instruction, and before is the state then, once it is needed.
	startTop int
	before   *ssa.FrameState
}

// A scope is the outermost method, or one call of an inlined one.
type scope struct {
	frames  *rt.Scope
	method  *loader.Method
	profile *feedback.Profile
	flow    *feedback.Flow
	nest    *flow.Nest
	// caller and callerState are nil for the outermost.
	caller      *scope
	callerState *ssa.FrameState
	depth       int

	// arrivals has the paths that wait at each node, and loops the header that each has started, if any.
	arrivals [][]path
	loops    []*loop
	// iterations has an estimate for each header.
	iterations      []float32
	returns, throws []path
}

// maxValues bounds a graph, and so the time that it takes.
const maxValues = 40_000

// The reasons for which a method is not compiled.
var (
	ErrTooLarge = errors.New("too large")
	ErrLoops    = errors.New("its loops are nested too deeply, or have too many entries")
)

// giveUp is the panic that abandons a graph.
type giveUp struct{ reason error }

// Build fills in an empty graph. No collection may run meanwhile, except in Request.Yield.
func (b *Builder) Build(g *ssa.Graph, request Request) (err error) {
	*b = Builder{Reducer: b.Reducer, Request: request, slabs: b.slabs}
	b.statics, b.stable = map[*loader.Class]*ssa.Value{}, map[*ssa.Value]int{}
	b.Start(g)
	defer func() {
		b.Request, b.cursor = Request{}, cursor{}
		b.reset()
		switch problem := recover().(type) {
		case nil:
		case giveUp:
			err = problem.reason
		default:
			panic(problem)
		}
	}()
	m, analyses := request.Profile.Method, request.Profile.Flow()
	b.need(m.Class)
	g.Root, g.Entry = &rt.Scope{Method: m, Body: &rt.Body{}}, request.Entry
	b.Enter(g.NewBlock(1), nil)
	nest := analyses.Nest()
	if request.Entry != ssa.MethodEntry {
		nest = analyses.NestFrom(analyses.BlockOf(int(request.Entry)), m.Locals)
	}
	if nest == nil {
		return ErrLoops
	}
	root := b.scopes.New()
	*root = scope{frames: g.Root, method: m, profile: request.Profile, flow: analyses, nest: nest}
	b.enter(root)
	if request.Entry == ssa.MethodEntry {
		b.relyOn(m)
		b.takeArguments()
	} else {
		b.takeLocals()
	}
	b.translate()
	return nil
}

// enter makes a scope the current one, with no values yet.
func (b *Builder) enter(s *scope) {
	s.arrivals, s.loops = b.pathLists.Make(len(s.nest.Nodes)), b.loopLists.Make(len(s.nest.Nodes))
	s.iterations = estimateIterations(s.nest, s.flow.Graph, s.profile)
	b.cursor = cursor{scope: s}
	b.top = int(s.method.Locals)
	const appendix = 1
	b.values = b.List(b.top + int(s.method.Code().MaxStack) + appendix)
	b.moveTo(ssa.MethodEntry)
}

func (b *Builder) moveTo(bci int) {
	b.bci, b.startTop, b.before = bci, b.top, nil
	b.At = ssa.Position{Scope: b.frames, BCI: int32(max(bci, 0))}
}

func (b *Builder) param(slot int, t classfile.Type) *ssa.Value {
	param := b.NewValue(ssa.Param, ssa.TypeOf(t))
	param.Aux = int64(slot)
	b.values[slot] = b.Add(param)
	return param
}

func (b *Builder) takeArguments() {
	m, slot := b.method, 0
	if !m.IsStatic() {
		this := b.param(0, classfile.Reference)
		this.Facts = ssa.Declared(m.Class)
		this.Facts.NonNull = true
		slot++
	}
	for parameter := range classfile.Parameters(m.Descriptor) {
		t := classfile.TypeOf(parameter)
		param := b.param(slot, t)
		if t == classfile.Reference {
			param.Facts = declaredBy(m.Class, parameter)
		}
		slot += t.Slots()
	}
	b.Emit(ssa.Poll, ssa.Void).State = b.state()
	b.lockMethod()
}

// takeLocals starts in the middle of a method that has been running as closures.
func (b *Builder) takeLocals() {
	b.moveTo(int(b.Entry))
	live := b.flow.At(b.bci)
	for local := range b.method.Locals {
		if live.HasRef(local) || b.Pinned.Has(local) {
			b.param(int(local), classfile.Reference)
		} else if live.Has(local) {
			b.param(int(local), b.flow.TypeOfLocal(b.flow.BlockOf(b.bci), local))
		}
	}
	b.Emit(ssa.Poll, ssa.Void).State = b.state()
}

// translate goes through the current method, each node after all that lead to it.
func (b *Builder) translate() {
	s := b.scope
	s.arrivals[0] = b.paths.Append(s.arrivals[0], b.leaveFor(s.startOf(0)))
	b.translateNodes(0, len(s.nest.Nodes)-1, flow.NoNode)
	b.Block = nil
}

// translateNodes translates those in a range that are in the loop of a header, unless that is flow.NoNode.
func (b *Builder) translateNodes(first, last, header int) {
	s := b.scope
	isInside := func(node int) bool { return header == flow.NoNode || s.nest.InLoop(node, header) }
	for node := first; node <= last; node++ {
		if isInside(node) {
			b.translateNode(node)
		}
	}
	for node := first; node <= last; node++ {
		if l := s.loops[node]; l != nil && isInside(node) {
			b.closeLoop(node, l)
			s.loops[node] = nil
		}
	}
}

// translateNode goes round again for as long as the node is the header of a loop that is being unrolled.
func (b *Builder) translateNode(node int) {
	s := b.scope
	u := unrolling{start: b.ValueCount()}
	for ; len(s.arrivals[node]) > 0; u.iterations++ {
		if b.ValueCount() > maxValues {
			panic(giveUp{ErrTooLarge})
		}
		b.Yield()
		b.node = node
		b.resume(b.merge(s.arrivals[node]))
		s.arrivals[node] = nil
		b.moveTo(s.startOf(node))
		isHeader := s.nest.Nodes[node].Header == node
		unrolls := isHeader && b.unrolls(u)
		if isHeader && !unrolls {
			b.startLoop()
		}
		b.translateBlock()
		if unrolls {
			b.translateNodes(node+1, s.nest.Nodes[node].Last, node)
		}
	}
}

func (s *scope) startOf(node int) int { return s.flow.Blocks[s.nest.Nodes[node].Block].Start }

func (b *Builder) translateBlock() {
	for bci, in := range b.flow.Instructions(b.nest.Nodes[b.node].Block) {
		b.instruction(bci, in)
		if b.Block == nil {
			return
		}
	}
	b.follow(0)
}

// need records a class that the code has from a profile or a constant. Any other is kept by the class that names it.
func (b *Builder) need(c *loader.Class) { b.Arena.Need(c.Arena) }

func (b *Builder) push(v *ssa.Value) {
	b.values[b.top] = v
	b.top++
	if v.Type.IsWide() {
		b.values[b.top] = nil
		b.top++
	}
}

// pop returns the value on top of the stack, with all that is known of it here.
func (b *Builder) pop() *ssa.Value {
	b.top--
	if b.values[b.top] == nil {
		b.top--
	}
	v := b.values[b.top]
	if v.Type == ssa.Ref {
		return b.Refined(v)
	}
	return v
}
