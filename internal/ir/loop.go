package ir

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// A loop is the part of a loop that calls nothing and has no loop inside.
type loop struct {
	header *Block
	// body has each block after all that lead to it.
	body []*Block
	// detours says that some paths leave the body and yet start another iteration.
	detours bool
	// repeats estimates how often an iteration ends in the body, for each that starts.
	repeats float32
	size    int

	// What the body changes. If it synchronizes, any field that is not constant may change.
	slots        flow.SlotSet
	fields       []*loader.Field
	elements     [PutElementRef - PutElement8 + 1]bool
	synchronizes bool
}

// hasBackEdge reports whether a block jumps back to the header of a loop.
func (b *Block) hasBackEdge() bool {
	return len(b.Statements) > 0 && b.Statements[len(b.Statements)-1].Op == Poll
}

// successors yields the blocks that may follow b within one iteration of a loop.
func (b *Block) successors(yield func(*Block) bool) {
	for _, n := range b.Statements {
		if n.Target != nil && !yield(n.Target) {
			return
		}
		if n.Cases != nil && slices.ContainsFunc(n.Cases.Targets, func(target *Block) bool { return !yield(target) }) {
			return
		}
	}
	if b.Next != nil && !b.hasBackEdge() {
		yield(b.Next)
	}
}

// findLoop returns the loop that starts with a block. Its body is empty if every iteration calls something.
func (tr *Translator) findLoop(header *Block, frameSlots int32) *loop {
	const unseen, leaves, comesBack, visited = 0, 1, 2, 3
	state := make([]uint8, len(tr.out.Blocks))
	var classify func(b *Block) uint8
	classify = func(b *Block) uint8 {
		if state[b.Index] == unseen {
			state[b.Index] = leaves
			if b.Next == header && b.hasBackEdge() {
				state[b.Index] = comesBack
			}
			for next := range b.successors {
				state[b.Index] = max(state[b.Index], classify(next))
			}
		}
		return state[b.Index]
	}
	l := &loop{header: header, slots: flow.NewSlotSet(frameSlots)}
	var visit func(b *Block)
	visit = func(b *Block) {
		if state[b.Index] != comesBack {
			return
		}
		state[b.Index] = visited
		if call := slices.IndexFunc(b.Statements, func(n *Node) bool { return n.Op.IsCall() || n.Op == Initialize }); call >= 0 {
			l.detours, l.repeats = true, l.repeats-b.Statements[call].frequency
			return
		}
		if b != header && b.iterations > 0 {
			l.detours, l.repeats = true, l.repeats-b.iterations/loopWeight
			return
		}
		for next := range b.successors {
			visit(next)
		}
		l.add(b)
	}
	classify(header)
	visit(header)
	slices.Reverse(l.body)
	l.repeats /= header.iterations
	return l
}

func (l *loop) add(b *Block) {
	l.body = append(l.body, b)
	for _, n := range b.Statements {
		l.noteEffects(n)
		if n.Op == Poll && b.Next == l.header {
			l.repeats += n.frequency
		}
	}
}

func (l *loop) noteEffects(n *Node) {
	l.size++
	switch {
	case n.Op == Set:
		l.slots.Add(n.slot(), false)
	case n.Op.Family() == FieldStore:
		l.fields = append(l.fields, n.Field)
	case n.Op.Family() == ElementStore:
		l.elements[n.Op-PutElement8] = true
	case n.Op != Poll && n.Op != New && n.Op != NewArray && n.own()&(writes|safepoint) != 0:
		l.synchronizes = true
	}
	for _, operand := range n.Operands() {
		l.noteEffects(operand)
	}
}

// isInvariant reports whether a node gives the same result in every iteration if its operands do.
func (l *loop) isInvariant(n *Node) bool {
	switch n.Op.Family() {
	case FieldLoad:
		if n.Field.Is(loader.ChangedByVM) || slices.Contains(l.fields, n.Field) {
			return false
		}
		// The memory model would allow a boolean too, but one is often a flag that another thread sets.
		isShared := l.synchronizes || n.Field.Type == classfile.Boolean
		return !isShared || n.Field.IsConstant()
	case ElementLoad:
		store := [...]Op{PutElement8, PutElement16, PutElement16, PutElement32, PutElement64}[n.Op-GetElement8]
		if n.Type == classfile.Reference {
			store = PutElementRef
		}
		return !l.synchronizes && !l.elements[store-PutElement8]
	}
	return ops[n.Op].traits&(reads|writes|safepoint) == 0
}
