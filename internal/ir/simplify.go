package ir

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// A simplifier works backwards through optimized code, knowing which slots are still needed.
// It removes the Sets that nothing reads, moves a value that is read once into
// the statement that reads it, and gives each site its references.
type simplifier struct {
	*Translator
	live flow.SlotSet
	// caught is what the handlers of the current statement need.
	caught flow.SlotSet
}

// maxAbsorbed bounds how many statements become one, since each takes a walk over the tree so far.
const maxAbsorbed = 24

func (tr *Translator) simplify() {
	words := flow.SlotSetWords(tr.out.Scope.Body.Slots)
	sets := make(flow.SlotSet, words*(len(tr.out.Blocks)+2))
	s := simplifier{Translator: tr, live: sets[:words], caught: sets[words : 2*words]}
	for i, b := range tr.out.Blocks {
		if b.Exit == nil {
			b.liveIn = sets[(i+2)*words:][:words]
		}
	}
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(tr.out.Blocks) {
			if b.Exit == nil {
				s.leave(b)
				for _, n := range slices.Backward(b.Statements) {
					if !s.isDead(n) {
						s.pass(n)
					}
				}
				changed = b.liveIn.AddAll(s.live) || changed
			}
		}
	}
	for _, b := range tr.out.Blocks {
		s.rewrite(b)
	}
}

// leave makes live what is needed at the end of a block.
func (s *simplifier) leave(b *Block) {
	clear(s.live)
	if b.Next != nil {
		s.live.AddAll(b.Next.liveIn)
	}
}

func (s *simplifier) isDead(n *Node) bool {
	return n.Op == Set && !s.live.Has(n.slot()) && n.Args[0].all()&(throws|writes) == 0
}

// pass turns live from what is needed after a statement into what is needed before it.
func (s *simplifier) pass(n *Node) {
	s.passEffect(n)
	s.passOperands(n)
}

// passEffect is the part of pass for what a statement does once it has its operands.
func (s *simplifier) passEffect(n *Node) {
	if n.Op == Set || n.Op.IsCall() {
		s.live.Remove(n.slot())
	}
	if n.Target != nil {
		s.live.AddAll(n.Target.liveIn)
	}
	if n.Cases != nil {
		for _, target := range n.Cases.Targets {
			s.live.AddAll(target.liveIn)
		}
	}
	clear(s.caught)
	s.findCaught(n)
	s.live.AddAll(s.caught)
}

func (s *simplifier) findCaught(n *Node) {
	if n.own()&throws != 0 {
		scope, bci := n.Scope, n.BCI
		for ; scope.Caller != nil; scope, bci = scope.Caller, scope.CallerBCI {
			if m := scope.Method; m.IsSynchronized() {
				s.caught.Add(scope.Base+m.Locals-1, true)
			}
		}
		s.root.graph.AddCaught(int(bci), s.caught)
	}
	for _, operand := range n.Operands() {
		s.findCaught(operand)
	}
}

func (s *simplifier) passOperands(n *Node) {
	switch {
	case n.Op == Slot:
		s.live.Add(n.slot(), n.Type == classfile.Reference)
	case n.Op == NewMultiArray:
		for i := range int32(n.C) {
			s.live.Add(int32(n.B)+i, false)
		}
	case n.Op.IsCall():
		n.Method.ArgumentTypes(func(slot int, t classfile.Type) { s.live.Add(n.slot()+int32(slot), t == classfile.Reference) })
	}
	for _, operand := range n.Operands() {
		s.passOperands(operand)
	}
}

func (s *simplifier) rewrite(b *Block) {
	s.leave(b)
	rest, kept := b.Statements, len(b.Statements)
	for len(rest) > 0 {
		n := rest[len(rest)-1]
		rest = rest[:len(rest)-1]
		if s.isDead(n) {
			continue
		}
		if n.Op == Set && !s.live.Has(n.slot()) && n.Args[0].own()&safepoint == 0 {
			n.Op = Discard
		}
		s.passEffect(n)
		for absorbed := 0; absorbed < maxAbsorbed && len(rest) > 0 && s.absorb(n, rest[len(rest)-1]); absorbed++ {
			rest = rest[:len(rest)-1]
		}
		b.Consumes = s.consumed(n)
		s.giveRefs(n)
		s.passOperands(n)
		kept--
		b.Statements[kept] = n
	}
	b.Statements = b.Statements[:copy(b.Statements, b.Statements[kept:])]
}

// consumed returns the first leaf of a statement, if it is the last reading of a slot.
func (s *simplifier) consumed(statement *Node) *Node {
	first := statement
	for first.Op.Operands() > 0 {
		first = first.Args[0]
	}
	if first.Op != Slot || s.live.Has(first.slot()) || statement.Op.IsCall() {
		return nil
	}
	reader := search{slot: first.slot()}
	reader.visit(statement, 0)
	if reader.count > 1 {
		return nil
	}
	return first
}

// absorb makes statement n do the work of the one before it, or finds that it has none, and reports whether it did.
func (s *simplifier) absorb(n, before *Node) bool {
	if before.Op == CheckNull {
		return s.absorbNullCheck(n, before)
	}
	mayReadInPlace := n.Op.IsCall() && before.slot() >= n.slot() || n.Op == Set && n.Args[0].Op == NewMultiArray
	if before.Op != Set || s.live.Has(before.slot()) || mayReadInPlace {
		return false
	}
	value, reader := before.Args[0], search{slot: before.slot()}
	reader.visit(n, 0)
	does := value.all()
	switch {
	case reader.count == 0:
		return does&(throws|writes) == 0
	case reader.count > 1 || reader.held+value.depth > MaxDepth || conflicts(does, reader.before):
		return false
	case does&safepoint != 0 && (n.Op != Set || reader.place != &n.Args[0]):
		return false
	}
	*reader.place = value
	remeasure(n)
	s.findCaught(value)
	s.live.AddAll(s.caught)
	return true
}

// absorbNullCheck lets a field access, if it is the first thing that n does, throw in the check's name.
func (s *simplifier) absorbNullCheck(n, check *Node) bool {
	first := firstEffect(n)
	if first == nil || !first.Op.accessesObject() || !first.Args[0].sameLeaf(check.Args[0]) || check.Args[0].Op != Slot {
		return false
	}
	first.safe, first.Scope, first.BCI = false, check.Scope, check.BCI
	s.findCaught(first)
	s.live.AddAll(s.caught)
	return true
}

func firstEffect(n *Node) *Node {
	for _, operand := range n.Operands() {
		if first := firstEffect(operand); first != nil {
			return first
		}
	}
	if ops[n.Op].traits&(reads|writes|throws|safepoint) != 0 {
		return n
	}
	return nil
}

// conflicts reports whether doing two things in the other order could be noticed.
func conflicts(a, b traits) bool {
	const effects = reads | writes | throws
	return a&writes != 0 && b&effects != 0 || b&writes != 0 && a&effects != 0 || a&throws != 0 && b&throws != 0 ||
		// An access that cannot throw may owe that to a check in the other.
		a&throws != 0 && b&reads != 0
}

// A search finds where a statement reads a slot.
type search struct {
	slot  int32
	count int
	// place is the first reading, held the values held by then, and before what has been done by then.
	place  **Node
	held   uint8
	before traits
}

func (r *search) visit(n *Node, held uint8) {
	for i, operand := range n.Operands() {
		if operand.Op != Slot || operand.slot() != r.slot {
			r.visit(operand, held+uint8(i))
			continue
		}
		r.count++
		if r.count == 1 {
			r.place, r.held = &n.Args[i], held+uint8(i)
		}
	}
	if r.count == 0 {
		r.before |= ops[n.Op].traits
	}
}

func remeasure(n *Node) {
	for _, operand := range n.Operands() {
		remeasure(operand)
	}
	n.measure()
}

// giveRefs sets Refs throughout a statement, when live is what is needed once it has its operands.
func (s *simplifier) giveRefs(n *Node) {
	if n.Op.NeedsSite() && !n.safe {
		needed := s.caught
		if n.own()&safepoint != 0 {
			needed = s.live
		}
		s.scratch = append(s.scratch[:0], s.out.Pinned...)
		for slot := range needed.Refs {
			s.scratch = rt.AddSlot(s.scratch, slot)
		}
		n.Refs = rt.RefMap(s.scratch)
	}
	for _, operand := range n.Operands() {
		s.giveRefs(operand)
	}
}
