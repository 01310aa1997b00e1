package ssa

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
)

// A Loop is a header and the blocks from which its back edge can be reached.
type Loop struct {
	Header *Block
	Parent *Loop
	// Blocks include those of inner loops.
	Blocks   []*Block
	HasInner bool

	ready []*Block // while the blocks are sorted
}

// Preheader returns the block that leads into the loop, and nowhere else.
func (l *Loop) Preheader() *Block { return l.Header.Preds[0] }

// Latch returns the block with the back edge.
func (l *Loop) Latch() *Block { return l.Header.Preds[1] }

// Contains reports whether a block is in the loop, or in one inside it.
func (l *Loop) Contains(b *Block) bool { return uint32(b.Index-l.Header.Index) < uint32(len(l.Blocks)) }

// Defines reports whether a value is computed inside the loop.
func (l *Loop) Defines(v *Value) bool { return v.Block != nil && l.Contains(v.Block) }

// Iterations estimates how often the header runs each time that the loop is entered.
func (l *Loop) Iterations() float32 { return l.Header.Frequency / l.Preheader().Frequency }

func (l *Loop) outermost() *Loop {
	for l.Parent != nil {
		l = l.Parent
	}
	return l
}

// entry returns the loop's LoopEntry.
func (l *Loop) entry() *Value {
	values := l.Preheader().Values
	return values[slices.IndexFunc(values, func(v *Value) bool { return v.Op == LoopEntry })]
}

// emitBefore puts a new value at the end of the preheader.
func (l *Loop) emitBefore(g *Graph, op Op, t Type, args ...*Value) *Value {
	v := g.NewValue(op, t, args...)
	v.Position = l.Preheader().Terminator().Position
	l.Preheader().InsertBeforeEnd(v)
	return v
}

// guessFor returns the kind of guess that moves a guard from one of the loop's blocks to its entry, or 0 if none is to be made.
// certain is the kind for a block that every complete iteration runs.
func (l *Loop) guessFor(b *Block, entry *Value, certain feedback.Failure) feedback.Failure {
	const minShare = 0.1
	switch {
	case entry.Failure&certain != 0:
		return 0
	case b.Dominates(l.Latch()):
		return certain
	case b.Frequency < minShare*l.Header.Frequency || b.Frequency < minPredicatedIterations*l.Preheader().Frequency:
		return 0
	}
	return feedback.Speculation &^ entry.Failure
}

// effects are what one iteration of a loop may do to memory.
type effects struct {
	writes []Alias
	// synchronizes is set too if the loop may be waiting for another thread, although the memory model would let it wait for ever.
	synchronizes bool
}

func (l *Loop) effects(g *Graph) (e effects) {
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			e.synchronizes = e.synchronizes || v.synchronizes()
			if v.Op.has(writes) && !slices.Contains(e.writes, v.Alias) {
				e.writes = append(e.writes, v.Alias)
			}
		}
	}
	e.synchronizes = e.synchronizes || !l.mayEndByItself(g, &e)
	return e
}

func (e *effects) write(alias Alias) bool {
	return slices.ContainsFunc(e.writes, func(written Alias) bool { return written.covers(alias) })
}

// mayChange reports whether a place may hold something else in the next iteration.
func (e *effects) mayChange(place *content) bool {
	isShared := e.synchronizes || place.isFlag
	return isShared && !place.isConstant || e.write(place.alias)
}

// mayEndByItself reports whether some way out of the loop depends on what the loop does.
func (l *Loop) mayEndByItself(g *Graph, e *effects) bool {
	varies := g.NewStamp()
	for _, b := range l.Blocks {
		for _, phi := range b.Phis {
			phi.mark = varies
		}
		for _, v := range b.Values {
			isLoad := v.Op == LoadField || v.Op == LoadElement
			if isLoad && e.write(v.Alias) || slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg.resolved().mark == varies }) {
				v.mark = varies
			}
			if v.mark == varies && l.mayLeaveAt(v) {
				return true
			}
		}
	}
	return false
}

// mayLeaveAt reports whether a value is a branch of the program's that may leave the loop.
func (l *Loop) mayLeaveAt(v *Value) bool {
	if v.Op == Guard {
		return v.Aux != 0
	}
	return v.Op.has(terminates) && slices.ContainsFunc(v.Block.Succs, func(next *Block) bool { return !l.Contains(next) })
}
