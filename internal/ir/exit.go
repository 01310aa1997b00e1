package ir

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// An Exit is a side exit: it leaves optimized code for a path that is not there. It holds what is needed to turn
// the one optimized frame into a plain frame for each inlined method.
type Exit struct {
	// Scope and BCI are the instruction to go on with.
	Scope *rt.Scope
	BCI   int32
	// Top is the first slot above the innermost operand stack, and Refs are the slots with references.
	Top  int32
	Refs rt.RefMap

	// valid are the slots that the frames need. Any other local may hold a stale reference.
	valid rt.RefMap
	moves []move
	// counter, if not zero, is the profile word of the branch that leads here.
	counter heap.Word
}

// A move gives a slot the value of a leaf.
type move struct {
	slot  int32
	op    Op
	value int64
}

// exit returns a block that goes on, in segments, with the instruction at bci. It leaves the path as it is.
func (p *path) exit(bci int) *Block { return p.exitThrough(bci, 0) }

func (p *path) exitThrough(bci int, counter heap.Word) *Block {
	e := &Exit{Scope: p.method.scope, BCI: int32(bci), Top: p.top(), counter: counter}
	b := p.newBlock()
	b.Exit, b.liveIn = e, flow.NewSlotSet(p.top())
	var buffers [2][32]byte
	valid, refs := append(buffers[0][:0], p.out.Pinned...), buffers[1][:0]
	need := func(slot int32, isRef bool) {
		valid = rt.AddSlot(valid, slot)
		if isRef {
			refs = rt.AddSlot(refs, slot)
		}
		switch s := p.at(slot); {
		case s.copy != nil:
			e.moves = append(e.moves, move{slot, s.copy.Op, s.copy.A})
			if s.copy.Op == Slot {
				b.liveIn.Add(s.copy.slot(), isRef)
			}
		case !s.pending:
			b.liveIn.Add(slot, isRef)
		}
	}
	for m, top := p.method, p.top(); m != nil; m, top, bci = m.caller, m.scope.Base, int(m.scope.CallerBCI) {
		live := m.graph.At(bci)
		for local := range m.Locals {
			if live.Has(local) {
				need(m.scope.Base+local, live.HasRef(local))
			}
		}
		for slot := m.stackBase(); slot < top; slot++ {
			need(slot, p.at(slot).isRef)
		}
	}
	e.valid, e.Refs = rt.RefMap(valid), rt.RefMap(refs)
	return b
}

// Restore puts every value of frame f in the slot where segments expect it, and tells the profile
// of the path that was missing. The headers of inlined methods are left to the engine.
func (e *Exit) Restore(memory heap.Memory, f rt.Frame) {
	if e.counter != 0 {
		*memory.Word(e.counter)++
	}
	for _, m := range e.moves {
		switch m.op {
		case Slot:
			*f.Slot(m.slot) = *f.Slot(int32(m.value))
		case Cell:
			*f.Slot(m.slot) = rt.Value(*memory.Cell(heap.Cell(m.value)))
		default:
			*f.Slot(m.slot) = rt.Value(m.value)
		}
	}
	for scope := e.Scope; scope != nil; scope = scope.Caller {
		for slot := scope.Base; slot < scope.Base+scope.Method.Locals; slot++ {
			if !e.valid.Has(slot) {
				*f.Slot(slot) = 0
			}
		}
	}
}

// RestoreForHandler is Restore for an optimized frame whose method is about to run the handler at bci.
func RestoreForHandler(p *feedback.Profile, f rt.Frame, bci int, pinned rt.RefMap) {
	live := p.Flow().At(bci)
	for local := range p.Method.Locals {
		if !live.Has(local) && !pinned.Has(local) {
			*f.Slot(local) = 0
		}
	}
}
