package ir

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A path is one way through the code, translated up to some instruction.
//
// An instruction that computes a value emits a Set of its stack slot at once.
// The instruction that consumes the value takes that statement back if it is
// still the last one, so trees grow without ever changing the order of effects.
// Loads and constants emit nothing: their stack slots stay pending.
type path struct {
	*Translator
	block  *Block
	method *method
	bci    int
	// slots describes the frame from slot first up to the top of the operand stack.
	slots []slotState
	first int32
	// frequency estimates how often the path runs for each call of the outermost method.
	frequency float32
	only      [1]*path // the memory of alone
}

type slotState struct {
	// copy is a leaf with the same value, or nil. If it is a slot, it is a local or lies below this one.
	copy  *Node
	facts facts
	// pending says that the value is only in copy. The second slot of a long is pending with no copy.
	pending bool
	isRef   bool
	// shared says that more than one instruction reads the slot, so its Set must stay.
	shared bool
}

func (p *path) top() int32 { return p.first + int32(len(p.slots)) }

func (p *path) at(slot int32) *slotState { return &p.slots[slot-p.first] }

// fork returns a path with the same knowledge that goes on in a new block.
func (p *path) fork() *path {
	other := *p
	other.block, other.slots = p.newBlock(), slices.Clone(p.slots)
	return &other
}

// node makes a node of the current instruction.
func (p *path) node(op Op, t classfile.Type, operands ...*Node) *Node {
	n := p.newNode()
	n.Op, n.Type, n.Scope, n.BCI = op, t, p.method.scope, int32(p.bci)
	copy(n.Args[:], operands)
	n.measure()
	n.safe = op.IsRaw() && operands[0].facts.nonNull
	if !p.optimizing && n.own()&safepoint != 0 {
		n.Refs = p.stackRefs()
	}
	return n
}

// emit adds a statement.
func (p *path) emit(op Op, operands ...*Node) *Node {
	n := p.node(op, classfile.Void, operands...)
	p.block.Statements = append(p.block.Statements, n)
	return n
}

func (p *path) constant(t classfile.Type, bits int64) *Node {
	n := p.node(Const, t)
	n.A = bits
	if t.Slots() == 1 {
		n.A = int64(int32(bits))
	}
	return n
}

func (p *path) intConstant(value int) *Node { return p.constant(classfile.Int, int64(value)) }

// read returns a leaf for the value of a slot.
func (p *path) read(slot int32, t classfile.Type) *Node {
	if slot >= p.first {
		if s := p.at(slot); s.copy != nil {
			if s.copy.Op != Slot {
				return s.copy
			}
			slot = s.copy.slot()
		}
	}
	n := p.node(Slot, t)
	n.A = int64(slot)
	if slot >= p.first {
		n.facts = p.at(slot).facts
	}
	return n
}

// readStack is read for a slot whose type the instruction does not say.
func (p *path) readStack(slot int32) *Node {
	if p.at(slot).isRef {
		return p.read(slot, classfile.Reference)
	}
	return p.read(slot, classfile.Long)
}

func (p *path) set(slot int32, value *Node) {
	if value.Op != Slot || value.slot() != slot {
		p.emit(Set, value).A = int64(slot)
	}
}

// push puts a value on the operand stack.
func (p *path) push(value *Node) { p.pushAs(value, value.Type) }

func (p *path) pushAs(value *Node, t classfile.Type) {
	s := slotState{isRef: t == classfile.Reference, facts: value.facts}
	if value.isLeaf() && (value.Op != Slot || value.slot() < p.top()) {
		s.copy, s.pending = value, true
		if value.Op == Slot && value.slot() >= p.first {
			p.at(value.slot()).shared = true
		}
	} else {
		// A slot that is already in place may have been read before.
		s.shared = value.Op == Slot && value.slot() == p.top()
		p.set(p.top(), value)
	}
	p.slots = append(p.slots, s)
	if t.Slots() == 2 {
		p.slots = append(p.slots, slotState{pending: true})
	}
}

// pop takes operands of the given types, deepest first. They must go into one statement, which is emitted next.
func (p *path) pop(types string) [MaxDepth]*Node { return p.popAbove(0, types) }

// popAbove is pop for operands that are evaluated while held other values are.
func (p *path) popAbove(held uint8, types string) (operands [MaxDepth]*Node) {
	for i := len(types) - 1; i >= 0; i-- {
		t := classfile.Type(types[i])
		slot := p.top() - int32(t.Slots())
		operands[i] = p.takeBack(slot, MaxDepth-held-uint8(i))
		if operands[i] == nil {
			operands[i] = p.read(slot, t)
		}
		p.slots = p.slots[:slot-p.first]
	}
	return operands
}

func (p *path) popOne(t classfile.Type) *Node {
	letter := [1]byte{byte(t.Computational())}
	return p.pop(string(letter[:]))[0]
}

// takeBack removes the last statement and returns its value, if it is the Set of slot and nothing else needs it.
func (p *path) takeBack(slot int32, maxDepth uint8) *Node {
	s, last := p.at(slot), len(p.block.Statements)-1
	if s.copy != nil || s.shared || last < 0 {
		return nil
	}
	set := p.block.Statements[last]
	if set.Op != Set || set.slot() != slot || set.Args[0].depth > maxDepth || set.Args[0].own()&safepoint != 0 {
		return nil
	}
	p.block.Statements = p.block.Statements[:last]
	return set.Args[0]
}

// peek returns a leaf for a value that stays on the stack.
func (p *path) peek(slot int32) *Node {
	p.at(slot).shared = true
	return p.readStack(slot)
}

// drop pops slots whose values nothing needs.
func (p *path) drop(slots int32) { p.slots = p.slots[:len(p.slots)-int(slots)] }

// discard evaluates a popped value only for what else it does.
func (p *path) discard(value *Node) {
	if value.all()&(throws|writes) != 0 {
		p.emit(Discard, value)
	}
}

// settle puts a pending value in its slot.
func (p *path) settle(slot int32) {
	if s := p.at(slot); s.pending && s.copy != nil {
		s.pending = false
		p.set(slot, s.copy)
	}
}

func (p *path) settleFrom(slot int32) {
	for ; slot < p.top(); slot++ {
		p.settle(slot)
	}
}

func (p *path) settleStack() { p.settleFrom(p.method.stackBase()) }

// stackRefs returns the stack slots that hold references now.
func (p *path) stackRefs() rt.RefMap {
	p.scratch = p.scratch[:0]
	for i := range p.slots {
		if s := &p.slots[i]; s.isRef && !s.pending {
			p.scratch = rt.AddSlot(p.scratch, p.first+int32(i))
		}
	}
	return rt.RefMap(p.scratch)
}

// store sets a local of the current method.
func (p *path) store(local int, value *Node, t classfile.Type) {
	slot := p.method.scope.Base + int32(local)
	if value.Op == Slot && value.slot() == slot {
		return
	}
	p.forget(slot)
	if t.Slots() == 2 {
		p.forget(slot + 1)
	}
	p.set(slot, value)
	if slot >= p.first {
		s := slotState{isRef: t == classfile.Reference, facts: value.facts}
		overwritten := t.Slots() == 2 && value.slot() == slot+1
		if value.isLeaf() && (value.Op != Slot || value.slot() < p.method.stackBase() && !overwritten) {
			s.copy = value
		}
		*p.at(slot) = s
	}
}

// forget prepares for a slot to change: whatever is a copy of it gets a value of its own.
func (p *path) forget(slot int32) {
	for i := range p.slots {
		if s := &p.slots[i]; s.copy != nil && s.copy.Op == Slot && s.copy.slot() == slot {
			p.settle(p.first + int32(i))
			s.copy = nil
			if slot >= p.first {
				s.facts = p.at(slot).facts
			}
		}
	}
	if slot >= p.first {
		*p.at(slot) = slotState{}
	}
}

// shuffle is the instructions from pop to swap.
func (p *path) shuffle(op classfile.Opcode) {
	pops, order := op.Shuffle()
	base := p.top() - int32(pops)
	var old [4]slotState
	copy(old[:], p.slots[base-p.first:])
	p.drop(int32(pops))

	// A value that is in one of these slots moves to the lowest place that wants it, and is copied to the others.
	home := [4]int32{-1, -1, -1, -1}
	var moves [][2]*Node
	for _, letter := range []byte(order) {
		from := int32(letter - '0')
		s, slot := old[from], p.top()
		if s.copy != nil && s.copy.Op == Slot && s.copy.slot() >= base {
			from = s.copy.slot() - base
			s = old[from]
		}
		t := classfile.Long
		if s.isRef {
			t = classfile.Reference
		}
		switch {
		case s.pending || s.copy != nil:
			s.pending = true
		case home[from] >= 0:
			s.copy, s.pending = p.slotNode(home[from], t), true
		default:
			home[from], s.shared = slot, true
			if slot != base+from {
				moves = append(moves, [2]*Node{p.slotNode(slot, t), p.slotNode(base+from, t)})
			}
		}
		p.slots = append(p.slots, s)
	}
	if len(moves) > 1 { // they may overlap, so go by way of spare slots
		for i, move := range moves {
			spare := p.slotNode(p.top()+int32(i), move[1].Type)
			p.set(spare.slot(), move[1])
			moves[i][1] = spare
		}
	}
	for _, move := range moves {
		p.set(move[0].slot(), move[1])
	}
}

func (p *path) slotNode(slot int32, t classfile.Type) *Node {
	n := p.node(Slot, t)
	n.A = int64(slot)
	return n
}

// learn records facts about the value of a leaf, which has just passed a test.
func (p *path) learn(leaf *Node, learned facts) {
	if leaf.Op != Slot || leaf.slot() < p.first || leaf.slot() >= p.top() {
		return
	}
	known := &p.at(leaf.slot()).facts
	known.nonNull = known.nonNull || learned.nonNull
	if learned.class != nil && !known.exact {
		known.class, known.exact = learned.class, learned.exact
	}
}
