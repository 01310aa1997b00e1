// Package ssa is the compiler's form of a method, and the passes that improve it.
//
// A Graph is basic blocks of typed values in static single assignment form. Package build makes one from bytecode and
// feedback, Optimize runs the passes that pass.go lists, and package machine turns the result into machine code.
//
// A graph has only the paths that have run. Whatever it takes for granted is checked by a Guard, which has a
// FrameState: all that is needed to deoptimize, that is, to rebuild the frames of closures and go on in those.
//
// Invariants, which Check tests:
//
//   - A block's values run in order. Phis come first and a terminator last, and a value's arguments dominate it.
//   - No edge leads from a block with several successors to one with several predecessors.
//   - Every loop has one header, whose first predecessor is the way in and whose second is the back edge.
//   - A value that is safe only after a check has that check among its arguments, directly or through a Refine.
//     So a pass may move a value wherever its arguments are available, if memory allows.
//   - Constants are in no block.
package ssa

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/slab"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Graph is one compilation. Reset makes it ready for the next, and reuses its memory.
type Graph struct {
	// Blocks start with the entry. After Order, each comes after its dominator, and a loop's are adjacent.
	Blocks []*Block
	// Loops are set by Order. Each comes before those inside it.
	Loops []*Loop
	// Root is the scope of the outermost method, and Entry the bytecode index at which it is entered, or MethodEntry.
	Root  *rt.Scope
	Entry int32
	// HasDeadCode says that the front end has gone on after a check that always fails.
	HasDeadCode bool
	// Memory gives the shapes of classes. A pass must not read objects through it.
	Memory heap.Memory

	values      slab.Values[Value]
	blocks      slab.Values[Block]
	states      slab.Values[FrameState]
	contents    slab.Values[content]
	lists       slab.Lists[*Value]
	blockLists  slab.Lists[*Block]
	memoryLists slab.Lists[Memory]
	memories    slab.Lists[*content]

	constants map[constantKey]*Value
	aliases   map[*loader.Field]Alias
	// stamp is the latest mark that a pass has put on values, blocks or states.
	stamp int32
}

// MethodEntry is the bytecode index of a call that has its arguments, and not yet the lock of a synchronized method.
const MethodEntry = -1

// A Block is a run of values that is entered only at its start.
type Block struct {
	ID int32
	// Index is the block's place in Graph.Blocks.
	Index        int32
	Phis, Values []*Value
	// Preds are in the order of each phi's arguments.
	Preds, Succs []*Block
	// Frequency estimates how often the block runs for each entry of the graph.
	Frequency float32
	// Loop is the innermost loop that the block is in, or nil.
	Loop *Loop

	// Dominator is the nearest block that every way here passes, and depth is how many such there are.
	Dominator *Block
	depth     int32
	graph     *Graph
	anchor    *Value
	mark      int32
	// isUnrolled is set for the header of a main loop.
	isUnrolled bool
}

// A FrameState is the frame of one method at an instruction, as closures would have it.
type FrameState struct {
	Position
	// Caller is the state of the method that this one is inlined into, in the middle of the call, or nil.
	Caller *FrameState
	// Values are the locals and then the operand stack. A dead local is nil, and so is the second slot of a long or a double.
	Values []*Value
	// Objects describe the allocations that have been removed, for this state and its callers. Each is a Snapshot.
	Objects []*Value
	mark    int32
}

// A Position is an instruction of a method, which may be inlined.
type Position struct {
	Scope *rt.Scope
	BCI   int32
}

// Reset empties the graph.
func (g *Graph) Reset(memory heap.Memory) {
	g.Blocks, g.Loops, g.Root = g.Blocks[:0], nil, nil
	g.Memory, g.HasDeadCode = memory, false
	g.values.Reset()
	g.blocks.Reset()
	g.states.Reset()
	g.contents.Reset()
	g.lists.Reset()
	g.blockLists.Reset()
	g.memories.Reset()
	g.memoryLists.Reset()
	if g.constants == nil {
		g.constants, g.aliases = map[constantKey]*Value{}, map[*loader.Field]Alias{}
	}
	clear(g.constants)
	clear(g.aliases)
}

// ValueCount is above the ID of every value. It also measures the graph's size.
func (g *Graph) ValueCount() int { return g.values.Count() }

// BlockCount is above the ID of every block.
func (g *Graph) BlockCount() int { return g.blocks.Count() }

// NewValue returns a value that is in no block yet.
func (g *Graph) NewValue(op Op, t Type, args ...*Value) *Value {
	v := g.values.New()
	v.ID = int32(g.values.Count() - 1)
	v.Op, v.Type, v.Facts = op, t, anything
	v.Args = g.lists.Clone(args)
	return v
}

// List returns room for that many values, all nil, which lasts as long as the graph.
func (g *Graph) List(length int) []*Value { return g.lists.Make(length) }

// BlockList is List for blocks.
func (g *Graph) BlockList(length int) []*Block { return g.blockLists.Make(length) }

// NewBlock adds an empty block.
func (g *Graph) NewBlock(frequency float32) *Block {
	b := g.blocks.New()
	b.ID, b.Frequency = int32(g.blocks.Count()-1), frequency
	const typicalEdges = 2
	b.graph, b.Preds, b.Succs = g, g.BlockList(typicalEdges)[:0], g.BlockList(typicalEdges)[:0]
	g.Blocks = append(g.Blocks, b)
	return b
}

// NewState returns a state with room for that many values.
func (g *Graph) NewState(at Position, caller *FrameState, values int) *FrameState {
	s := g.states.New()
	s.Position, s.Caller, s.Values = at, caller, g.List(values)
	return s
}

// NewPhi adds a phi to a block.
func (g *Graph) NewPhi(b *Block, t Type, args ...*Value) *Value {
	phi := g.NewValue(Phi, t, args...)
	phi.Block = b
	b.Phis = g.lists.Append(b.Phis, phi)
	return phi
}

// NewStamp returns a mark that nothing bears yet.
func (g *Graph) NewStamp() int32 {
	g.stamp++
	return g.stamp
}

// Anchor returns the value that stands for having reached the block, and so for the branches that lead there.
func (g *Graph) Anchor(b *Block) *Value {
	if b.anchor == nil {
		b.anchor = g.NewValue(Anchor, Void)
		b.anchor.Block = b
	}
	return b.anchor
}

// Append puts a value at the end of the block.
func (b *Block) Append(v *Value) {
	v.Block = b
	b.Values = b.graph.lists.Append(b.Values, v)
}

// InsertBeforeEnd puts a value just before the block's terminator.
func (b *Block) InsertBeforeEnd(v *Value) {
	last := len(b.Values) - 1
	b.Append(b.Values[last])
	b.Values[last], v.Block = v, b
}

// InsertBefore puts a value just before another.
func (b *Block) InsertBefore(other, v *Value) {
	v.Block = b
	b.Values = slices.Insert(b.Values, slices.Index(b.Values, other), v)
}

// Terminator returns the block's last value.
func (b *Block) Terminator() *Value { return b.Values[len(b.Values)-1] }

// AddEdge makes next a successor of the block. Forward edges keep its dominator right.
func (b *Block) AddEdge(next *Block) {
	b.Succs = append(b.Succs, next)
	next.Preds = append(next.Preds, b)
	if len(next.Preds) == 1 {
		next.setDominator(b)
	} else if common := commonDominator(next.Dominator, b); common != next.Dominator {
		next.setDominator(common)
	}
}

func (b *Block) setDominator(d *Block) { b.Dominator, b.depth = d, d.depth+1 }

func commonDominator(a, b *Block) *Block {
	for a != b {
		if a.depth > b.depth {
			a = a.Dominator
		} else {
			b = b.Dominator
		}
	}
	return a
}

// Dominates reports whether every way to another block passes this one. It takes time in proportion to their distance.
func (b *Block) Dominates(other *Block) bool {
	for other.depth > b.depth {
		other = other.Dominator
	}
	return other == b
}

// IsHeader reports whether the block starts a loop.
func (b *Block) IsHeader() bool { return b.Loop != nil && b.Loop.Header == b }

// Each calls visit with every value that the state and its callers need. A removed allocation is among them.
func (s *FrameState) Each(visit func(*Value)) {
	for _, object := range s.Objects {
		for _, field := range object.Args[1:] {
			visit(field)
		}
	}
	for ; s != nil; s = s.Caller {
		for _, v := range s.Values {
			if v != nil {
				visit(v)
			}
		}
	}
}

// CatchesAny reports whether an exception at the position would find a handler, or a lock to release, in any of its scopes.
func (p Position) CatchesAny() bool {
	for scope, bci := p.Scope, p.BCI; scope != nil; scope, bci = scope.Caller, scope.CallerBCI {
		covers := func(h classfile.Handler) bool { return h.Covers(int(bci)) }
		if scope.Method.IsSynchronized() || slices.ContainsFunc(scope.Method.Code().Handlers, covers) {
			return true
		}
	}
	return false
}
