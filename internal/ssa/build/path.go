package build

import (
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A path is one way through the code that has been put aside, with its block still open.
type path struct {
	block *ssa.Block
	known ssa.Memory
	// values are the locals and the operand stack or, for a path out of a call, only its result.
	values []*ssa.Value
}

// leaveWith ends the current path, and returns it with some values.
func (b *Builder) leaveWith(values ...*ssa.Value) path {
	p := path{b.Block, b.Known, b.List(len(values))}
	for i, v := range values {
		if v != nil && v.Type == ssa.Ref {
			v = b.Refined(v)
		}
		p.values[i] = v
	}
	b.Block = nil
	return p
}

// leaveFor is leaveWith for the values that the instruction at bci needs.
func (b *Builder) leaveFor(bci int) path {
	p := b.leaveWith(b.values[:b.top]...)
	b.dropDead(p.values, bci)
	return p
}

func (b *Builder) dropDead(values []*ssa.Value, bci int) {
	live := b.flow.At(bci)
	for local := range b.method.Locals {
		if !live.Has(local) && (b.caller != nil || !b.Pinned.Has(local)) {
			values[local] = nil
		}
	}
}

// resume makes a path from leaveFor the current one.
func (b *Builder) resume(p path) {
	b.Enter(p.block, p.known)
	b.top = copy(b.values, p.values)
}

// merge joins paths that have reached one instruction, and keeps what all of them know.
func (b *Builder) merge(paths []path) path {
	merged := paths[0]
	if len(paths) == 1 {
		return merged
	}
	merged.block = b.NewBlock(0)
	for i, p := range paths {
		b.Block = p.block
		b.Terminate(ssa.Jump)
		p.block.AddEdge(merged.block)
		merged.block.Frequency += p.block.Frequency
		if i > 0 {
			merged.known.Intersect(p.known)
		}
	}
	b.Enter(merged.block, merged.known)
	incoming := b.List(len(paths))
	for slot := range merged.values {
		for i, p := range paths {
			incoming[i] = p.values[slot]
		}
		merged.values[slot] = b.mergeValues(incoming)
	}
	return merged
}

func (b *Builder) mergeValues(incoming []*ssa.Value) *ssa.Value {
	first, areIdentical, haveOneOrigin := incoming[0], true, true
	for _, v := range incoming {
		if v == nil || v.Type != first.Type {
			return nil
		}
		areIdentical = areIdentical && v == first
		haveOneOrigin = haveOneOrigin && v.Origin() == first.Origin()
	}
	switch {
	case areIdentical:
		return first
	case haveOneOrigin && first.Type == ssa.Ref:
		return b.Learn(first.Origin(), ssa.Join(incoming), b.Pin())
	}
	phi := b.NewPhi(b.Block, first.Type, incoming...)
	phi.Position, phi.Facts = b.At, ssa.Join(incoming)
	return phi
}

// follow ends the path at one of the current block's successors.
func (b *Builder) follow(successor int) { b.arrive(b.nest.Nodes[b.node].Next[successor]) }

func (b *Builder) arrive(node int) {
	start := b.startOf(node)
	switch {
	case b.loops[node] != nil:
		b.loops[node].latches = append(b.loops[node].latches, b.leaveFor(start))
	case b.nest.Nodes[node].Header != node && b.decidesAlone(start):
		saved := b.cursor
		b.node = node
		b.instruction(start, classfile.Decode(b.method.Code().Bytes, start))
		b.restore(saved)
	default:
		b.arrivals[node] = b.paths.Append(b.arrivals[node], b.leaveFor(start))
	}
}

// decidesAlone reports whether the instruction at bci tests or returns the value on the stack, and so is better
// translated for each path that gets there. That turns the 0 or 1 of a condition back into a branch.
func (b *Builder) decidesAlone(bci int) bool {
	switch op := classfile.Opcode(b.method.Code().Bytes[bci]); op {
	case classfile.Ifeq, classfile.Ifne, classfile.Ifnull, classfile.Ifnonnull:
		return true
	default:
		return op.IsReturn()
	}
}

// A fork is a path that has been put aside at a branch, with a copy of the frame.
type fork struct {
	path
	cursor    cursor
	top       int
	condition ssa.Condition
}

const leastFrequency = 1e-9

// split branches on a normalized condition, and goes on where that holds. It returns the other side.
func (b *Builder) split(c ssa.Condition, probability float32) fork {
	b.Terminate(ssa.If, c.X, c.Y).Cond = c.Cond
	holds := b.NewBlock(max(b.Block.Frequency*probability, leastFrequency))
	b.Block.AddEdge(holds)
	other := b.forkTo(b.Block.Frequency * (1 - probability))
	other.condition = c.Negated()
	b.Enter(holds, b.Known)
	b.assume(c)
	return other
}

// takeOther goes on with the other side of a split.
func (b *Builder) takeOther(f fork) {
	b.resume(f.path)
	b.top = f.top
	b.restore(f.cursor)
	if f.condition.X != nil {
		b.assume(f.condition)
	}
}

func (b *Builder) restore(c cursor) {
	b.cursor = c
	b.At = ssa.Position{Scope: c.frames, BCI: int32(max(c.bci, 0))}
}

// forkTo returns a copy of the current path that goes on in a new successor.
func (b *Builder) forkTo(frequency float32) fork {
	next := b.NewBlock(max(frequency, leastFrequency))
	b.Block.AddEdge(next)
	// An instruction that has popped its operands may still need them for its state.
	values := b.List(len(b.values))
	copy(values, b.values)
	return fork{path: path{next, b.CloneMemory(b.Known), values}, cursor: b.cursor, top: b.top}
}

func (b *Builder) assume(c ssa.Condition) {
	b.Assume(c, nil)
	b.LearnFrom(c, b.Pin)
}

// A loop is a header whose back edges are still to come.
type loop struct {
	header *ssa.Block
	// phis has, for each slot, its phi or nil.
	phis    []*ssa.Value
	latches []path
}

func (b *Builder) startLoop() {
	entry := b.Emit(ssa.LoopEntry, ssa.Void)
	entry.State, entry.Failure = b.state(), b.profile.FailuresAt(b.bci)
	preheader := b.Block
	l := &loop{header: b.NewBlock(preheader.Frequency * b.iterations[b.node]), phis: b.List(b.top)}
	b.Terminate(ssa.Jump)
	preheader.AddEdge(l.header)
	b.Known.Synchronize()
	if b.method.IsConstructor() { // which may set a final field in the loop
		b.Known = nil
	}
	b.Enter(l.header, b.Known)
	stored := b.nest.Nodes[b.node].Stored
	for slot, v := range b.values[:b.top] {
		if v != nil && (slot >= int(b.method.Locals) || stored.Has(int32(slot))) {
			l.phis[slot] = b.NewPhi(l.header, v.Type, v)
			l.phis[slot].Position = b.At
			b.values[slot] = l.phis[slot]
		}
	}
	b.loops[b.node] = l
}

// closeLoop joins the back edges into one, which polls.
func (b *Builder) closeLoop(node int, l *loop) {
	if len(l.latches) == 0 {
		return
	}
	b.At.BCI = int32(b.startOf(node))
	b.resume(b.merge(l.latches))
	b.moveTo(b.startOf(node))
	b.Emit(ssa.Poll, ssa.Void).State = b.state()
	b.Terminate(ssa.Jump)
	b.Block.AddEdge(l.header)
	for slot, phi := range l.phis {
		if phi != nil {
			phi.Args = append(phi.Args, b.values[slot])
		}
	}
}
