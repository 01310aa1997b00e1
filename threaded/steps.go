package threaded

import (
	"github.com/fastjvm/fastjvm/internal/ir"
)

// A step is one node of the IR, in the order in which nodes run.
type step struct {
	op   ir.Op
	node *ir.Node
	// immediate holds A, B and C, and the address of a switch's table.
	immediate [4]int64
	// next is the step that follows, or a block that has none: a Place, or nothing at all.
	next target
	// exit is set for the Leave step that stands for an Exit.
	exit  *ir.Exit
	place place

	// pattern is the best superinstruction to start here, and cost the closures from here to the end of the path.
	pattern int16
	cost    int32
	// closure is where that superinstruction is in the translation, in words, or unplaced.
	closure int32
}

const unplaced = -1

// A target is the index of a step or, if negative, the complement of the index of a block.
type target int32

const nowhere target = -1 << 31

func (t target) isStep() bool { return t >= 0 }

// flatten makes the steps of a translation.
func (a *assembler) flatten(code *ir.Translation) {
	a.blocks, a.steps, a.starts = code.Blocks, a.steps[:0], a.starts[:0]
	for _, b := range code.Blocks {
		a.blockStart = len(a.steps)
		for _, statement := range b.Statements {
			a.addNode(statement, statement)
		}
		if b.Exit != nil {
			leave := a.addStep(ir.Leave, nil)
			leave.exit, leave.place = b.Exit, placeOf(b.Exit.Scope, b.Exit.BCI)
		}
		a.starts = append(a.starts, nowhere)
		if len(a.steps) > a.blockStart {
			a.starts[b.Index] = target(a.blockStart)
			a.steps[len(a.steps)-1].next = nowhere
			a.ends = append(a.ends, blockEnd{len(a.steps) - 1, b.Next})
		}
	}
	for _, end := range a.ends {
		a.steps[end.step].next = a.targetOf(end.next)
	}
	for _, end := range a.ends {
		a.carry(end)
	}
	a.ends = a.ends[:0]
}

// carry passes a value from the end of a block into the next in a register, instead of through a slot.
func (a *assembler) carry(end blockEnd) {
	set := &a.steps[end.step]
	if set.op != ir.Set || !set.next.isStep() {
		return
	}
	first, next := &a.steps[set.next], end.next
	if first.op != ir.Slot || first.immediate[0] != set.immediate[0] {
		return
	}
	for len(next.Statements) == 0 {
		next = next.Next
	}
	if before := &a.steps[end.step-1]; next.Consumes == first.node && before.op != ir.Keep {
		before.next = first.next
	} else {
		set.op, set.next = ir.Keep, first.next
	}
}

type blockEnd struct {
	step int
	next *ir.Block
}

// targetOf returns where a jump to a block lands.
func (a *assembler) targetOf(b *ir.Block) target {
	for ; b != nil; b = b.Next {
		if b.Place != nil {
			return ^target(b.Index)
		}
		if start := a.starts[b.Index]; start != nowhere {
			return start
		}
	}
	return nowhere
}

func (a *assembler) addStep(op ir.Op, n *ir.Node) *step {
	// A step is filled in where it lies, since copying what has just been written stalls the processor.
	a.steps = append(a.steps, step{})
	s := &a.steps[len(a.steps)-1]
	s.op, s.node, s.next, s.closure = op, n, target(len(a.steps)), unplaced
	if n != nil {
		s.immediate[0], s.immediate[1], s.immediate[2] = n.A, n.B, n.C
	}
	return s
}

// addNode adds the steps of a tree. A leaf may be shared, so it takes the place of the node that uses it.
func (a *assembler) addNode(n, user *ir.Node) {
	op := n.Op
	if op.Family() != ir.Leaf {
		user = n
	}
	if by, ok := increment(n); ok {
		s := a.addStep(ir.Increment, n)
		s.immediate[1], s.place = by, placeOf(n.Scope, n.BCI)
		return
	}
	for _, operand := range n.Operands() {
		a.addNode(operand, user)
	}
	last := len(a.steps) - 1
	followsItsStore := op == ir.Slot && last >= a.blockStart && a.steps[last].op == ir.Set && a.steps[last].immediate[0] == n.A
	switch {
	case op == ir.Retype:
		return
	case op == ir.Const && n.A != int64(int32(n.A)):
		op = ir.WideConst
	case followsItsStore:
		a.steps[last].op = ir.Keep
		return
	}
	a.addStep(op, n).place = placeOf(user.Scope, user.BCI)
}

// increment recognises a statement that adds a small constant to a slot.
func increment(n *ir.Node) (by int64, ok bool) {
	if n.Op != ir.Set || n.Args[0].Op != ir.Add {
		return 0, false
	}
	x, y := n.Args[0].Args[0], n.Args[0].Args[1]
	return y.A, x.Op == ir.Slot && x.A == n.A && y.Op == ir.Const && y.A == int64(int32(y.A))
}
