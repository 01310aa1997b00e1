package nullmessage

import (
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// several stands for the producer of a slot that no one instruction pushed.
const several = -1

// A slot is the top of an immutable operand stack. States share what lies below.
type slot struct {
	producer int
	below    *slot
}

// A state is what is known before an instruction.
type state struct {
	stack *slot
	// written has a bit for each of the first 64 locals that some path has stored into.
	written uint64
}

// hasWritten takes every local beyond the first 64 as written, as HotSpot does.
func (s *state) hasWritten(local int) bool { return local >= 64 || s.written>>local&1 != 0 }

func (s *state) push(producer int) { s.stack = &slot{producer, s.stack} }

func (s *state) pop() (producer int) {
	if s.stack == nil {
		return several
	}
	producer, s.stack = s.stack.producer, s.stack.below
	return producer
}

// A tracer finds the instruction that pushed each operand.
type tracer struct {
	method  *loader.Method
	graph   *flow.Graph
	before  []*state // by bci
	pending flow.Worklist
}

// trace sweeps through the code until it arrives at goal. Like HotSpot it stops there, so what the
// rest of a loop does has no say, and it starts each handler as if no local had been written.
func trace(m *loader.Method, goal int) *tracer {
	g := flow.New(m.Code())
	t := &tracer{m, g, make([]*state, len(m.Code().Bytes)), g.NewWorklist()}
	t.merge(0, state{})
	for _, h := range m.Code().Handlers {
		t.merge(g.BlockOf(int(h.Target)), state{stack: &slot{producer: several}})
	}
	for block := range t.pending.Drain {
		s := *t.before[g.Blocks[block].Start]
		for bci, in := range g.Instructions(block) {
			t.before[bci] = new(s)
			if bci == goal {
				return t
			}
			t.step(&s, bci, in)
		}
		for _, next := range g.Blocks[block].Successors {
			t.merge(next, s)
		}
	}
	return t
}

func (t *tracer) step(s *state, bci int, in classfile.Instruction) {
	switch {
	case in.Op == classfile.Checkcast: // the value is still the one that was cast
	case in.Op.IsShuffle():
		var popped [4]int
		pops, order := in.Op.Shuffle()
		for i := pops - 1; i >= 0; i-- {
			popped[i] = s.pop()
		}
		for _, which := range order {
			s.push(popped[which-'0'])
		}
	default:
		pops, pushes := in.StackEffect(t.method.Pool())
		for range pops {
			s.pop()
		}
		for range pushes.Slots() {
			s.push(bci)
		}
		for half := range in.Stores().Slots() {
			s.written |= 1 << (in.A + half)
		}
	}
}

func (t *tracer) merge(block int, s state) {
	bci := t.graph.Blocks[block].Start
	if old := t.before[bci]; old != nil {
		s = state{mergeStacks(old.stack, s.stack), old.written | s.written}
		if s == *old {
			return
		}
	}
	t.before[bci] = &s
	t.pending.Add(block)
}

// mergeStacks returns old itself if other adds nothing to it.
func mergeStacks(old, other *slot) *slot {
	if old == other || old == nil || other == nil {
		return old
	}
	merged := slot{old.producer, mergeStacks(old.below, other.below)}
	if old.producer != other.producer {
		merged.producer = several
	}
	if merged == *old {
		return old
	}
	return &merged
}

// producer returns the instruction that pushed a slot of the stack before bci. The top is at depth 1.
func (t *tracer) producer(bci, depth int) int {
	if t.before[bci] == nil {
		return several
	}
	s := *t.before[bci]
	for range depth - 1 {
		s.pop()
	}
	return s.pop()
}
