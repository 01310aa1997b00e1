package amd64

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// useMonitor enters or releases the monitor that the mark in RAX names, if it names one. Sleeping and waking are left to Go.
func (e *emitter) useMonitor(in *instruction, done, slow label) {
	e.testBits(bits32, direct(rax), int32(heap.Inflated)) // no other state has this bit while threads run
	e.jump(equal, slow)
	e.shiftBy(shr, bits32, rax, 32-heap.PayloadBits)
	e.op(load, bits64, scratch, at(thread, rt.VMOffset))
	e.op(load, bits64, scratch, at(scratch, rt.MonitorsOffset+monitor.ByIndexOffset))
	e.op(load, bits64, scratch, at(scratch, 0))
	e.op(load, bits64, scratch, indexed(scratch, rax, 3, 0))
	if in.Value.Op == ssa.Lock {
		e.enterMonitor(in, done, slow)
	} else {
		e.releaseMonitor(in, done, slow)
	}
}

func (e *emitter) enterMonitor(in *instruction, done, slow label) {
	owned := e.newLabel()
	e.op(load, bits32, rax, at(scratch, monitor.OwnerOffset))
	e.op(test, bits32, rax, direct(rax))
	e.jump(notEqual, owned)
	e.arithmetic(cmp, bits64, at(scratch, monitor.StarvingOffset), immediate(0))
	e.jump(notEqual, slow)
	e.becomeOwner(in)
	e.jump(equal, done)
	e.jump(always, slow)

	e.bind(owned)
	e.arithmetic(cmp, bits32, direct(rax), at(thread, rt.NumberOffset))
	e.jump(notEqual, slow)
	e.arithmetic(add, bits64, at(scratch, monitor.ReentriesOffset), immediate(1))
	e.jump(always, done)
}

// releaseMonitor relies on structured locking, by which the thread is the owner.
func (e *emitter) releaseMonitor(in *instruction, done, slow label) {
	last := e.newLabel()
	e.arithmetic(cmp, bits64, at(scratch, monitor.ReentriesOffset), immediate(0))
	e.jump(equal, last)
	e.arithmetic(sub, bits64, at(scratch, monitor.ReentriesOffset), immediate(1))
	e.jump(always, done)

	e.bind(last)
	e.loadNumber(rax, 0)
	e.op(exchange, bits32, rax, at(scratch, monitor.OwnerOffset))
	e.arithmetic(cmp, bits32, at(scratch, monitor.EnteringOffset), immediate(0))
	e.jump(equal, done)
	e.arithmetic(cmp, bits64, at(scratch, monitor.HeirOffset), immediate(0))
	e.jump(notEqual, done)
	// A sleeper must be woken. Take the monitor back for Go to release, or else leave that to the thread that has it now.
	e.loadNumber(rax, 0)
	e.becomeOwner(in)
	e.jump(equal, slow)
	e.jump(always, done)
}

// becomeOwner tries to take the monitor in the scratch register, with zero in RAX. It borrows the object's register.
func (e *emitter) becomeOwner(in *instruction) {
	borrowed, saved := in.Args[0].Register, at(thread, rt.SavedRegisterOffset)
	e.op(store, bits64, borrowed, saved)
	e.op(load, bits32, borrowed, at(thread, rt.NumberOffset))
	e.raw(lockPrefix)
	e.op(compareAndSwap, bits32, borrowed, at(scratch, monitor.OwnerOffset))
	e.op(load, bits64, borrowed, saved)
}
