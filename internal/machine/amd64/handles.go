package amd64

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file is linking.TrampolineTarget in machine code. A trampoline jumps on with the arguments where they are.

const (
	methodFlagsOffset = int32(unsafe.Offsetof(loader.Method{}.Member) + unsafe.Offsetof(classfile.Member{}.Flags))
	methodClassOffset = int32(unsafe.Offsetof(loader.Method{}.Class))
	tableIndexOffset  = int32(unsafe.Offsetof(loader.Method{}.TableIndex))
	classIDOffset     = int32(unsafe.Offsetof(loader.Class{}.ID))
)

// callee has the loader.Method that a trampoline has found.
const callee = rax

func (n natives) jumpToCallee() {
	n.load(scratch, direct(callee), ssa.Long)
	n.unary(jumpIndirect, bits32, at(scratch, machineOffset))
}

// selectByHandle replaces invokeBasic, in the scratch register, by the entry of the receiver's form if that has one yet.
// It is no stub, since a jump that all calls share is predicted badly.
func (n natives) selectByHandle() {
	const form, member = rbx, r10
	done := n.newLabel()
	n.knownField(form, rsi, rt.HandleFormOffset, classfile.Reference)
	n.knownField(member, form, rt.FormEntryOffset, classfile.Reference)
	n.op(test, bits32, member, direct(member))
	n.hop(equal, done)
	n.knownField(scratch, member, rt.MemberTargetOffset, classfile.Long)
	n.bind(done)
}

// linkTo is for a MemberName in a register. A receiver selects the callee, unless that is to be called exactly.
func (n natives) linkTo(member register, exactly bool) {
	const index, class, wanted, entry = rbx, r10, r12, r13
	found := n.newLabel()
	n.knownField(callee, member, rt.MemberTargetOffset, classfile.Long)
	n.testBits(bits32, at(callee, methodFlagsOffset), int32(classfile.Static))
	n.jump(notEqual, found)
	n.op(test, bits32, rsi, direct(rsi))
	n.jump(equal, n.inGo)
	if !exactly {
		inTable, byInterface, implements := n.newLabel(), n.newLabel(), n.newLabel()
		n.op(load, bits32, index, at(callee, tableIndexOffset))
		n.op(test, bits32, index, direct(index))
		n.jump(negative, found)
		n.op(load, bits32, class, field(rsi, 0))
		n.op(load, bits64, wanted, at(callee, methodClassOffset))
		n.testBits(bits32, at(wanted, flagsOffset), int32(classfile.Interface))
		n.hop(notEqual, byInterface)
		n.arithmetic(add, bits32, direct(class), immediate(heap.VirtualMethodsOffset))
		n.hop(always, inTable)
		n.bind(byInterface)
		n.op(load, bits32, wanted, at(wanted, classIDOffset))
		n.searchInterfaces(wanted, class, entry, implements)
		n.jump(always, n.inGo)
		n.bind(implements)
		n.arithmetic(add, bits32, direct(class), metadata(entry, heap.InterfaceMethodsOffset))
		n.bind(inTable)
		n.op(lea, bits32, class, indexed(class, index, 3, 0))
		n.op(load, bits64, callee, metadata(class, 0))
		n.op(test, bits64, callee, direct(callee))
		n.jump(equal, n.inGo)
	}
	n.bind(found)
	n.jumpToCallee()
}
