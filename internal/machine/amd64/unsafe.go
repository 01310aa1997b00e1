package amd64

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// This file has the stubs of Unsafe's methods for blocks of memory, which may fault.
// Go recovers from a fault only if its own return address is the latest, so they keep their caller's in a register.

const returnAddress = r12

// beginFaulting makes the call the thread's top. It leaves to Go a call that does not name the method, and a large
// block, which is worth the way there and is charged to the method in a profile.
func (n natives) beginFaulting(size register) {
	const maxSize, site, frame = 2048, r13, rax
	n.arithmetic(cmp, bits64, direct(size), immediate(maxSize))
	n.jump(above, n.inGo)
	n.op(load, bits64, site, at(rsp, 0))
	n.op(load, bits64, site, at(site, machine.CallMarkOffset+machine.MarkSize-8))
	n.shiftBy(shr, bits64, site, 8*(8-machine.MarkSize))
	n.arithmetic(cmp, bits64, direct(scratch), at(site, machine.SiteCalleeOffset))
	n.jump(notEqual, n.inGo)
	n.op(signExtend32, bits64, frame, at(site, machine.SiteFrameSlotsOffset))
	n.multiplyBy(bits64, frame, direct(frame), -rt.SlotSize)
	n.arithmetic(add, bits64, direct(frame), direct(frameEnd))
	n.op(store, bits64, site, at(thread, rt.TopOffset+rt.HeaderSiteOffset))
	n.op(store, bits64, frame, at(thread, rt.TopOffset+rt.HeaderFrameOffset))
	n.unary(pop, bits32, direct(returnAddress))
}

func (n natives) endFaulting() {
	n.unary(push, bits32, direct(returnAddress))
	n.raw(ret)
}

// locate turns an offset into an address, which it is already if the object is null. It overwrites RAX.
func (a *assembler) locate(object, offset register) {
	a.op(lea, bits64, rax, field(object, 0))
	a.op(test, bits32, object, direct(object))
	a.moveIf(equal, bits64, rax, direct(object))
	a.arithmetic(add, bits64, direct(offset), direct(rax))
}

func (n natives) unsafeCopy() {
	const source, from, target, to, size = rdx, rcx, r8, r9, rdi
	n.beginFaulting(size)
	n.locate(source, from)
	n.locate(target, to)
	n.load(rsi, direct(from), ssa.Long)
	n.copyMemory(to, rsi, size, wideVectorSize, n.endFaulting)
}

func (n natives) unsafeSet() {
	const target, to, size, value = rdx, rcx, r8, r9
	n.beginFaulting(size)
	n.locate(target, to)
	n.op(zeroExtend8, bits8, filling, direct(value))
	n.op(multiply, bits64, filling, n.constant(everyByte))
	n.setMemory(to, size, n.endFaulting)
}
