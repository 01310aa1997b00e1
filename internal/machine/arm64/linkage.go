package arm64

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
)

// This file implements emit.Linkage.

// markSize keeps instructions aligned.
const markSize = 2 * instructionSize

// skipMark is the instruction before a call's mark.
const skipMark = b | (1 + markSize/instructionSize)

// wayBack has the address at which Go's routine goes on.
var wayBack = At(Stack, machine.WayBackOffset)

func (a *assembler) SaveReturnAddress() { a.Store(Bits64, At(FrameEnd, 0), Direct(link)) }

func (a *assembler) ReturnFromFrame() {
	a.Load(Bits64, link, At(FrameEnd, 0))
	a.Return()
}

func (a *assembler) MarkCall(site int64) {
	a.write(skipMark)
	a.Number(site, markSize)
}

func (a *assembler) ReturnToGo() {
	a.Load(Bits64, link, wayBack)
	a.Return()
}

// LeaveForGo jumps, which leaves the processor's prediction of returns as it was.
func (a *assembler) LeaveForGo(reason machine.Stub) {
	a.LoadReturnAddress(Temp1)
	a.LoadNumber(Result, int64(reason))
	a.JumpTo(wayBack)
}

func (a *assembler) ComeBackFromGo() { a.Load(Bits64, link, Direct(Scratch)) }

func (a *assembler) JumpIfGoAsksToYield(to Label) {
	a.Compare(Bits64, Direct(Stack), At(goroutine, machine.StackGuardOffset))
	a.Jump(BelowOrEqual, to)
}

func (a *assembler) AllowFault() { a.Load(Bits64, link, wayBack) }

func (a *assembler) HoldReturnAddress() {
	a.LoadReturnAddress(keptLink)
	a.AllowFault()
}

func (a *assembler) ReturnToHeld() { a.through(ret, Direct(keptLink)) }
