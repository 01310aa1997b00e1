package ir

import (
	"maps"
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// The limits on hoisting. A loop that mostly ends within four iterations would not earn back its prologue.
const (
	minRepeats   = 0.75
	maxLoopNodes = 800
	maxHoisted   = 48
	// Finding a loop takes a walk over the rest of the method.
	maxLoops = 100
)

// A hoister makes a second version of a loop, without the loads, arithmetic and checks that are the same in
// every iteration. A prologue does those once, into slots above the frame, which is why that version makes no calls.
//
// The prologue changes nothing else, so if any of it fails, even something that the loop would
// never have reached, control goes to the original. That then throws or exits at the right moment.
type hoister struct {
	*Translator
	*loop
	prologue []*Node
	original *Block
	// hoisted gives the slot of each value that the prologue has computed. They count from firstSlot.
	hoisted   map[value]*Node
	firstSlot int32
	// typeTests are the hoisted tests of an object's class. Once the loop branches on one, narrowed
	// is set: an object may have a field only on that side, so the prologue must not load it.
	typeTests []*Node
	narrowed  bool

	copies map[*Block]*Block
	// known has, for each block of the body, the slots that hold a loop-invariant value on every way in.
	known map[*Block]invariantSlots
	// mayEnd says that some way out of the loop depends on what the loop does.
	mayEnd bool
}

type invariantSlots map[int32]*Node

type leaf struct {
	op Op
	a  int64
}

// A value names an operation on leaves.
type value struct {
	op       Op
	a, b     int64
	t        classfile.Type
	operands [2]leaf
}

func (tr *Translator) hoistFromLoops() {
	body := tr.out.Scope.Body
	frameSlots, loops := body.Slots, 0
	for _, b := range tr.out.Blocks {
		if b.iterations == 0 {
			continue
		}
		loops++
		if loops > maxLoops {
			return
		}
		if l := tr.findLoop(b, frameSlots); l.repeats >= minRepeats && len(l.body) > 0 && l.size <= maxLoopNodes {
			h := hoister{Translator: tr, loop: l, original: tr.newBlock(), firstSlot: frameSlots, hoisted: map[value]*Node{},
				copies: map[*Block]*Block{}, known: map[*Block]invariantSlots{b: {}}}
			h.run()
			body.Slots = max(body.Slots, frameSlots+int32(len(h.hoisted)))
		}
	}
}

func (h *hoister) run() {
	made := len(h.out.Blocks) - 1
	for _, b := range h.body {
		h.copies[b] = h.newBlock()
	}
	for _, b := range h.body {
		h.copyBlock(b)
	}
	// A loop that only another thread can end must go on reading memory.
	if len(h.prologue) == 0 || !h.mayEnd {
		h.out.Blocks = h.out.Blocks[:made]
		return
	}
	header := h.header
	h.original.Statements, h.original.Next = header.Statements, header.Next
	header.Statements, header.Next = h.prologue, h.copies[header]
	// After a detour the prologue runs again. Otherwise only its failure leads to the original, for good.
	for _, b := range append(h.body, h.original) {
		if !h.detours && b.Next == header && b.hasBackEdge() {
			b.Next = h.original
		}
	}
}

func (h *hoister) copyBlock(b *Block) {
	known, copied := h.known[b], h.copies[b]
	for _, statement := range b.Statements {
		n, invariant := h.copyNode(statement, known)
		leavesLoop := n.Target != nil && h.copies[n.Target] == nil
		switch {
		case n.Op == Set && invariant:
			known[n.slot()] = n.Args[0]
		case n.Op == Set:
			delete(known, n.slot())
		case invariant && (n.Op == CheckNull || n.Op == CheckInterface || n.Op == Discard || n.Op.IsBranch() && leavesLoop):
			h.speculate(n)
			continue
		case n.Target != nil:
			h.narrowed = h.narrowed || slices.Contains(h.typeTests, n.Args[0])
			h.mayEnd = h.mayEnd || !invariant && (leavesLoop || n.Cases != nil || b.Next != nil && h.copies[b.Next] == nil)
			n.Target = h.edgeTo(n.Target, known)
		}
		if cases := n.Cases; cases != nil {
			n.Cases = &Cases{Keys: cases.Keys}
			for _, target := range cases.Targets {
				n.Cases.Targets = append(n.Cases.Targets, h.edgeTo(target, known))
			}
		}
		copied.Statements = append(copied.Statements, n)
	}
	if b.Next != nil {
		copied.Next = h.edgeTo(b.Next, known)
	}
}

// copyNode copies a tree, with a leaf for each invariant part. For a statement, invariant says that its operands are.
func (h *hoister) copyNode(from *Node, known invariantSlots) (n *Node, invariant bool) {
	if from.Op == Slot && known[from.slot()] != nil {
		return known[from.slot()], true
	}
	n, invariant = h.newNode(), from.Op != Slot || !h.slots.Has(from.slot())
	*n = *from
	for i, operand := range from.Operands() {
		var operandIsInvariant bool
		n.Args[i], operandIsInvariant = h.copyNode(operand, known)
		invariant = invariant && operandIsInvariant
	}
	n.measure()
	loadsMember := n.Op.accessesObject() || n.Op.Family() == ElementLoad
	switch {
	case !invariant || n.Op.IsStatement() || n.Op == Slot || n.Op == Const:
		return n, invariant
	case !h.isInvariant(n) || loadsMember && h.narrowed:
		return n, false
	}
	return h.hoist(n)
}

// hoist has the prologue compute a node whose operands are leaves, unless it has no more room.
func (h *hoister) hoist(n *Node) (result *Node, hoisted bool) {
	v := value{op: n.Op, a: n.A, b: n.B, t: n.Type}
	for i, operand := range n.Operands() {
		v.operands[i] = leaf{operand.Op, operand.A}
	}
	if h.hoisted[v] == nil {
		if len(h.hoisted) == maxHoisted {
			h.narrowed = true // this may have been a cast
			return n, false
		}
		slot, set := h.newNode(), h.newNode()
		*slot = Node{Op: Slot, Type: n.Type, A: int64(h.firstSlot) + int64(len(h.hoisted)), depth: 1, Scope: n.Scope}
		*set = Node{Op: Set, Type: classfile.Void, A: slot.A, Args: [MaxDepth]*Node{n}, Scope: n.Scope, BCI: n.BCI}
		set.measure()
		if n.Op.NeedsSite() {
			n.safe, n.Target = false, h.original
		}
		if n.Op.Family() == ClassQuery || n.Op.Family() == TypeTest {
			h.typeTests = append(h.typeTests, slot)
		}
		h.prologue, h.hoisted[v] = append(h.prologue, set), slot
	}
	return h.hoisted[v], true
}

func (h *hoister) speculate(check *Node) {
	if check.Op != Discard {
		check.safe, check.Target = false, h.original
		h.prologue = append(h.prologue, check)
	}
}

// edgeTo returns the block that the copy goes to in place of target.
func (h *hoister) edgeTo(target *Block, known invariantSlots) *Block {
	if target.Exit != nil {
		return h.copyExit(target, known)
	}
	copied := h.copies[target]
	if copied == nil {
		return target
	}
	if before, seen := h.known[target]; !seen {
		h.known[target] = maps.Clone(known)
	} else if target != h.header {
		maps.DeleteFunc(before, func(slot int32, value *Node) bool { return !value.sameLeaf(known[slot]) })
	}
	return copied
}

// copyExit returns an exit that fills in the invariant slots itself, so that the loop need not.
func (h *hoister) copyExit(from *Block, known invariantSlots) *Block {
	e, b := *from.Exit, h.newBlock()
	b.Exit, b.liveIn, e.moves = &e, flow.NewSlotSet(h.firstSlot+int32(len(h.hoisted))), nil
	b.liveIn.AddAll(from.liveIn)
	for _, slot := range slices.Sorted(maps.Keys(known)) {
		if value := known[slot]; slot < e.Top && from.liveIn.Has(slot) && (value.Op == Const || value.slot() >= h.firstSlot) {
			e.moves = append(e.moves, move{slot, value.Op, value.A})
			b.liveIn.Remove(slot)
			if value.Op == Slot {
				b.liveIn.Add(value.slot(), from.liveIn.HasRef(slot))
			}
		}
	}
	e.moves = append(e.moves, from.Exit.moves...)
	return b
}
