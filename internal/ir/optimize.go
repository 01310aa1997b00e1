package ir

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// loopWeight is how many times a loop is taken to run.
const loopWeight = 10

// Optimize translates a hot method, to be entered at MethodEntry or at the header of
// a loop with an empty operand stack. The profile must have a Flow, and no collection may run meanwhile.
// The translation's cells go in arena, which must be pinned, and which comes to need every class that the code names.
func (tr *Translator) Optimize(vm *rt.VM, profile *feedback.Profile, entry int, arena *heap.Arena) *Translation {
	g := profile.Flow()
	tr.start(vm, rt.NewScope(profile.Method, nil), true)
	tr.arena = arena
	tr.need(profile.Method.Class)
	p := &path{Translator: tr, block: tr.newBlock(), frequency: 1}
	if entry == MethodEntry {
		tr.root = p.enter(profile, tr.out.Scope, g.FromEntry())
		p.assumeArguments()
		p.lockMethod()
		entry = 0
	} else {
		tr.root = p.enter(profile, tr.out.Scope, g.OrderFrom(g.BlockOf(entry), profile.Method.Locals))
		tr.out.Pinned = PinnedLocals(profile, entry)
	}
	p.arrive(entry)
	tr.root.translate()
	tr.simplify()
	return &tr.out
}

// need records a class that optimized code has from a profile or a method handle. Any
// other is kept by the class whose constant pool names it, or by a constant in a cell.
func (tr *Translator) need(c *loader.Class) { tr.arena.Need(c.Arena) }

// enter makes the path's current method one whose arguments are on top of the stack.
func (p *path) enter(profile *feedback.Profile, scope *rt.Scope, o *flow.Order) *method {
	g := profile.Flow()
	m := &method{Method: profile.Method, scope: scope, profile: profile, caller: p.method, graph: g, order: o,
		arrivals: make([][]*path, len(g.Blocks)), started: make([]bool, len(g.Blocks)), headers: make([]*Block, len(g.Blocks))}
	p.method, p.bci, p.out.Scopes = m, 0, append(p.out.Scopes, scope)
	for p.top() < m.stackBase() {
		p.slots = append(p.slots, slotState{})
	}
	scope.Body.Slots = max(scope.Body.Slots, m.stackBase()+int32(m.Code().MaxStack)+spareSlots)
	return m
}

func (p *path) assumeArguments() {
	m, slot := p.method, int32(0)
	if !m.IsStatic() {
		p.at(0).facts = declared(m.Class)
		p.at(0).facts.nonNull = true
		slot++
	}
	for parameter := range classfile.Parameters(m.Descriptor) {
		p.at(slot).facts = p.declaredBy(m.Class, parameter)
		slot += int32(classfile.TypeOf(parameter).Slots())
	}
}

// PinnedLocals returns those in which the code for a loop keeps alive what the frame held when that became hot.
// An object in a variable that is still in scope should not vanish half-way through a method.
func PinnedLocals(profile *feedback.Profile, entry int) rt.RefMap {
	m, graph := profile.Method, profile.Flow()
	stored := flow.NewSlotSet(m.Locals)
	for _, b := range graph.OrderFrom(graph.BlockOf(entry), m.Locals).Blocks {
		graph.AddStored(b, stored)
	}
	held := InferLocals(m)(entry)
	var pinned []byte
	for local := range m.Locals {
		if held.Has(local) && !stored.Has(local) {
			pinned = rt.AddSlot(pinned, local)
		}
	}
	return rt.RefMap(pinned)
}

func (p *path) startsBlock(bci int) bool { return p.optimizing && p.method.graph.StartsBlock(bci) }

// translate goes through the method's basic blocks, each after all that lead to it.
func (m *method) translate() {
	for _, b := range m.order.Blocks {
		m.started[b] = true
		if len(m.arrivals[b]) == 0 {
			continue
		}
		p := merge(m.arrivals[b])
		if changes := m.order.Loops[b]; changes != nil {
			m.headers[b] = p.startLoop(changes)
		}
		bci := p.instruction(m.graph.Blocks[b].Start)
		for bci != ended && !p.startsBlock(bci) {
			bci = p.instruction(bci)
		}
		if bci != ended {
			p.arrive(bci)
		}
	}
}

// arrive ends the path at the start of a basic block.
func (p *path) arrive(bci int) {
	m := p.method
	b := m.graph.BlockOf(bci)
	switch {
	case m.headers[b] != nil:
		p.settleStack()
		leave := p.exit(bci) // for when the code is evicted
		p.emit(Poll).Target = leave
		p.block.Next = m.headers[b]
	case m.started[b]:
		p.block.Next = p.exit(bci) // a loop whose only way in so far is through its middle
	case m.order.Loops[b] != nil || !p.passesThrough(bci):
		m.arrivals[b] = append(m.arrivals[b], p)
	}
}

// passesThrough translates the instruction at bci for this path alone, if that decides or returns the value
// on the stack. So the 0 or 1 that a condition or an inlined test yields turns back into a branch.
func (p *path) passesThrough(bci int) bool {
	if p.top() == p.method.stackBase() {
		return false
	}
	switch op := classfile.Decode(p.method.Code().Bytes, bci).Op; {
	case op == classfile.Ifeq, op == classfile.Ifne, op == classfile.Ifnull, op == classfile.Ifnonnull,
		op >= classfile.Ireturn && op <= classfile.Areturn:
		p.instruction(bci)
		return true
	}
	return false
}

// merge joins paths that have reached one instruction, and keeps what all of them know.
func merge(paths []*path) *path {
	p := paths[0]
	if len(paths) == 1 {
		return p
	}
	merged := slices.Clone(p.slots)
	for i := range merged {
		s, slot := &merged[i], p.first+int32(i)
		for _, other := range paths {
			o := other.at(slot)
			if !s.copy.sameLeaf(o.copy) {
				s.copy = nil
			}
			s.pending = s.pending && o.pending
			s.facts = s.facts.meet(other.factsOf(slot))
		}
		if s.copy == nil && p.at(slot).copy != nil {
			s.pending = false
		}
		s.shared = true
		if !s.pending {
			for _, other := range paths {
				other.settle(slot)
			}
		}
	}
	block := p.newBlock()
	for _, other := range paths {
		other.block.Next = block
		if other != p {
			p.frequency += other.frequency
		}
	}
	p.block, p.slots = block, merged
	return p
}

func (p *path) factsOf(slot int32) facts {
	s := p.at(slot)
	switch {
	case s.copy == nil:
		return s.facts
	case s.copy.Op == Slot:
		return p.at(s.copy.slot()).facts
	}
	return s.copy.facts
}

// startLoop forgets what a loop may change, and returns the block that its later iterations jump to.
func (p *path) startLoop(changes flow.SlotSet) *Block {
	m := p.method
	p.settleStack()
	for local := range m.Locals {
		if changes.Has(local) {
			p.forget(m.scope.Base + local)
		}
	}
	for slot := m.stackBase(); slot < p.top(); slot++ {
		s := p.at(slot)
		*s = slotState{isRef: s.isRef, pending: s.pending}
	}
	p.block.Next = p.newBlock()
	p.block = p.block.Next
	p.frequency *= loopWeight
	return p.block
}

// inScope reports how many activations of callee the path is inside.
func (m *method) inScope(callee *loader.Method) (count int) {
	for ; m != nil; m = m.caller {
		if m.Method == callee {
			count++
		}
	}
	return count
}
