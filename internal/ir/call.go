package ir

import (
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// invoke is the invoke instructions. It reports whether the path goes on at resume.
func (p *path) invoke(operand linking.Operand, resume int) bool {
	callee := operand.Method
	if operand.Cell != 0 {
		p.push(p.object(operand.Cell))
	}
	var ends []*path
	base := p.top() - callee.ArgumentSlots
	switch {
	case callee.IsStatic():
		ends = p.callExactly(callee, resume)
	case operand.Dispatch:
		ends = p.dispatch(callee, operand.Class, resume)
	default:
		p.checkInterface(base, operand.Class)
		if callee.Name != "<init>" { // only an object from new can be constructed
			p.checkNull(p.peek(base))
		}
		ends = p.callExactly(callee, resume)
	}
	if len(ends) == 0 {
		return false
	}
	if merged := merge(ends); merged != p {
		*p = *merged
	}
	return true
}

// alone returns the path as the only one that goes on after a call.
func (p *path) alone() []*path {
	p.only[0] = p
	return p.only[:]
}

// checkHandle checks the receiver of a signature polymorphic call, which has been linked to a static method.
func (p *path) checkHandle(in classfile.Instruction) {
	_, _, descriptor := p.method.Pool().Member(uint16(in.A))
	slots, _, _ := classfile.ParseSignature(descriptor)
	p.checkNull(p.peek(p.top() - int32(slots) - 1))
}

func (p *path) checkInterface(receiverSlot int32, wanted *loader.Class) {
	if wanted == nil {
		return
	}
	receiver := p.peek(receiverSlot)
	if known := receiver.facts; known.class == nil || !known.class.IsSubtypeOf(wanted) {
		check := p.emit(CheckInterface, receiver)
		check.Class, check.A, check.B = wanted, int64(wanted.ID), int64(wanted.ID.Hash())
		p.learn(receiver, facts{nonNull: true})
	}
}

// dispatch calls the method that the receiver selects, and returns the paths that go on afterwards.
func (p *path) dispatch(callee *loader.Method, wanted *loader.Class, resume int) []*path {
	if p.optimizing && !p.NoInlining {
		if ends, ok := p.devirtualize(callee, wanted, resume); ok {
			return ends
		}
	}
	base := p.top() - callee.ArgumentSlots
	p.checkInterface(base, wanted)
	p.settleFrom(base)
	receiver := p.slotNode(base, classfile.Reference)
	if p.optimizing {
		receiver = p.peek(base)
	} else if seen := p.method.profile.WatchReceivers(p.bci); seen != 0 {
		receiver = p.node(NoteReceiver, classfile.Reference, receiver)
		receiver.A = int64(seen)
	}
	if c := callee.Class; c.IsInterface() {
		call := p.call(CallInterface, callee, receiver)
		call.B, call.C = int64(c.ID), int64(c.ID.Hash())|int64(callee.TableIndex)<<16
	} else {
		p.call(CallVirtual, callee, receiver).B = int64(callee.TableIndex)
	}
	return p.alone()
}

// call emits a call whose arguments are in their slots.
func (p *path) call(op Op, callee *loader.Method, receiver ...*Node) *Node {
	p.drop(callee.ArgumentSlots)
	n := p.emit(op, receiver...)
	n.Method, n.A = callee, int64(p.top())
	if callee.Result != classfile.Void {
		result := p.slotNode(p.top(), callee.Result.Computational())
		if p.optimizing && !callee.Polymorphic {
			result.facts = p.declaredBy(callee.Class, classfile.Result(callee.Descriptor))
		}
		p.push(result)
	}
	return n
}

// callExactly calls one method, whose receiver has been checked, and returns the paths that go on afterwards.
func (p *path) callExactly(callee *loader.Method, resume int) []*path {
	if callee.IsObjectConstructor() {
		if object := p.popOne(classfile.Reference); !object.facts.exact || object.facts.class.HasFinalizer {
			p.emit(Construct, object)
		}
		return p.alone()
	}
	if p.optimizing {
		if callee.IsTrampoline() && !p.NoInlining {
			callee = p.bypass(callee)
		}
		p.need(callee.Class)
		if !p.NoIntrinsics && !p.mayChange(callee) && p.intrinsic(callee) {
			return p.alone()
		}
		if profile := p.worthInlining(callee); profile != nil {
			return p.inline(profile, resume)
		}
	}
	p.settleFrom(p.top() - callee.ArgumentSlots)
	p.call(Call, callee).B = int64(callee.Address())
	return p.alone()
}

// bypass returns the target of a trampoline whose method handle or MemberName is a constant, else the trampoline.
func (p *path) bypass(trampoline *loader.Method) *loader.Method {
	base := p.top() - trampoline.ArgumentSlots
	if !trampoline.IsStatic() {
		handle := p.readStack(base)
		if handle.Op != Cell {
			return trampoline
		}
		// A handle's form may be replaced, but only by one that does the same.
		if entry := linking.HandleEntry(p.vm, *p.memory.Cell(handle.cell())); entry != nil {
			return entry
		}
		return trampoline
	}
	member := p.readStack(p.top() - 1)
	if member.Op != Cell || trampoline.Has(loader.LinksToNative) {
		return trampoline
	}
	target := linking.MemberTarget(p.vm, *p.memory.Cell(member.cell()))
	if !target.IsStatic() {
		if !trampoline.Has(loader.LinksExactly) && !target.IsFinal() {
			if target = selectFor(p.readStack(base).facts, target); target == nil {
				return trampoline
			}
		}
		p.checkNull(p.peek(base))
	}
	p.drop(1)
	return target
}

// selectFor returns the method that any receiver with these facts selects, or nil.
func selectFor(known facts, resolved *loader.Method) *loader.Method {
	hasMethod := known.class != nil && !known.class.IsInterface() && known.class.IsSubtypeOf(resolved.Class)
	if !hasMethod || resolved.Class.IsInterface() && known.class.Flags.Has(classfile.Abstract) {
		return nil
	}
	m, err := known.class.Select(resolved)
	if err != nil || !known.exact && !m.IsFinal() {
		return nil
	}
	return m
}

// devirtualize calls the methods that the facts or the profile expect, each behind a check if it needs one.
func (p *path) devirtualize(callee *loader.Method, wanted *loader.Class, resume int) (ends []*path, ok bool) {
	base := p.top() - callee.ArgumentSlots
	receiver := p.peek(base)
	if target := selectFor(receiver.facts, callee); target != nil {
		p.checkInterface(base, wanted)
		p.checkNull(p.peek(base))
		return p.callExactly(target, resume), true
	}
	seen, others := p.method.profile.ReceiversAt(p.bci)
	all := others == 0
	var classes []*loader.Class
	var targets []*loader.Method
	for _, r := range seen {
		c := r.Class
		classes = append(classes, c)
		target := selectFor(facts{class: c, exact: true}, callee)
		all = all && target != nil && (wanted == nil || c.IsSubtypeOf(wanted))
		targets = append(targets, target)
	}
	isOnlyTarget := !callee.Class.IsInterface() && !callee.IsOverridden() && wanted == nil
	switch {
	case all && len(classes) == 1:
		p.expectClass(receiver, classes[0], p.exit(p.bci))
		return p.callExactly(targets[0], resume), true
	case isOnlyTarget && p.worthInlining(callee) != nil:
		has := p.node(HasMethod, classfile.Int, receiver)
		has.A, has.B, has.Method = int64(callee.TableIndex), int64(callee.Address()), callee
		p.emitIf(test{equal, has, p.intConstant(0)}, p.exit(p.bci))
		p.learn(receiver, facts{nonNull: true})
		return p.callExactly(callee, resume), true
	case all && len(classes) == 2 && (p.worthInlining(targets[0]) != nil || p.worthInlining(targets[1]) != nil):
		p.frequency /= 2
		second := p.fork()
		p.expectClass(receiver, classes[0], second.block)
		second.expectClass(receiver, classes[1], second.exit(p.bci))
		return append(p.callExactly(targets[0], resume), second.callExactly(targets[1], resume)...), true
	}
	return nil, false
}

// expectClass goes to otherwise unless a leaf is an object of exactly class c.
func (p *path) expectClass(leaf *Node, c *loader.Class, otherwise *Block) {
	p.need(c)
	p.emitIf(test{notEqual, p.node(ClassOf, classfile.Int, leaf), p.intConstant(int(c.ID))}, otherwise).Class = c
	p.learn(leaf, facts{class: c, exact: true, nonNull: true})
}
