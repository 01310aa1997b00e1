package amd64

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
)

// This file implements emit.Linkage. Go's return address is on top of its stack, except during a stub or a call of C.

func (a *assembler) SaveReturnAddress() { a.unary(pop, Bits32, At(FrameEnd, 0)) }

func (a *assembler) ReturnFromFrame() {
	a.unary(push, Bits32, At(FrameEnd, 0))
	a.Return()
}

// MarkCall makes the mark the upper part of a number that is loaded into the scratch register.
func (a *assembler) MarkCall(site int64) {
	a.inOpcode(0xB8, Bits64, Scratch)
	a.Number(0, 8-machine.MarkSize)
	a.Number(site, machine.MarkSize)
}

func (a *assembler) ReturnToGo() { a.Return() }

// LeaveForGo passes the way back to Go in RCX.
func (a *assembler) LeaveForGo(reason machine.Stub) {
	a.unary(pop, Bits32, Direct(Temp1))
	a.LoadNumber(Result, int64(reason))
	a.unary(pop, Bits32, Direct(rcx))
	a.JumpTo(Direct(rcx))
}

func (a *assembler) ComeBackFromGo() {
	a.unary(push, Bits32, Direct(rcx))
	a.unary(push, Bits32, Direct(Scratch))
}

func (a *assembler) JumpIfGoAsksToYield(to Label) {
	a.Load(Bits64, Scratch, At(rsp, machine.GoroutineOffset))
	a.Compare(Bits64, Direct(rsp), At(Scratch, machine.StackGuardOffset))
	a.Jump(BelowOrEqual, to)
}

func (a *assembler) AllowFault() {}

func (a *assembler) HoldReturnAddress() { a.unary(pop, Bits32, Direct(Temp2)) }

func (a *assembler) ReturnToHeld() {
	a.unary(push, Bits32, Direct(Temp2))
	a.Return()
}
