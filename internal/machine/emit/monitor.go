package emit

import (
	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// useMonitor enters or releases the monitor that the mark in Result names, if it names one. Sleeping and waking are left to Go.
func (e *Emitter) useMonitor(in *Instruction, done, slow Label) {
	e.Test(Bits32, Direct(Result), Immediate(int32(heap.Inflated))) // no other state has this bit while threads run
	e.Jump(Equal, slow)
	e.Fence(ssa.Plain) // or the table could be older than the mark
	e.shiftBy(Shr, Bits32, Result, 32-heap.PayloadBits)
	e.Load(Bits64, Scratch, At(Thread, rt.VMOffset))
	e.Load(Bits64, Scratch, At(Scratch, rt.MonitorsOffset+monitor.ByIndexOffset))
	e.Load(Bits64, Scratch, At(Scratch, 0))
	e.Load(Bits64, Scratch, Indexed(Scratch, Result, 3, 0))
	if in.Value.Op == ssa.Lock {
		e.enterMonitor(in, done, slow)
	} else {
		e.releaseMonitor(in, done, slow)
	}
}

func (e *Emitter) enterMonitor(in *Instruction, done, slow Label) {
	owned := e.NewLabel()
	e.Load(Bits32, Result, At(Scratch, monitor.OwnerOffset))
	e.Compare(Bits32, Direct(Result), Immediate(0))
	e.Jump(NotEqual, owned)
	e.Compare(Bits64, At(Scratch, monitor.StarvingOffset), Immediate(0))
	e.Jump(NotEqual, slow)
	e.becomeOwner(in)
	e.Jump(Equal, done)
	e.Jump(Always, slow)

	e.Bind(owned)
	e.Compare(Bits32, Direct(Result), At(Thread, rt.NumberOffset))
	e.Jump(NotEqual, slow)
	e.Arithmetic(Add, Bits64, At(Scratch, monitor.ReentriesOffset), Immediate(1))
	e.Jump(Always, done)
}

// releaseMonitor relies on structured locking, by which the thread is the owner.
func (e *Emitter) releaseMonitor(in *Instruction, done, slow Label) {
	last := e.NewLabel()
	e.Compare(Bits64, At(Scratch, monitor.ReentriesOffset), Immediate(0))
	e.Jump(Equal, last)
	e.Arithmetic(Sub, Bits64, At(Scratch, monitor.ReentriesOffset), Immediate(1))
	e.Jump(Always, done)

	e.Bind(last)
	e.LoadNumber(Result, 0)
	e.Exchange(Bits32, At(Scratch, monitor.OwnerOffset))
	e.LoadAcquire(classfile.Int, Result, At(Scratch, monitor.EnteringOffset))
	e.Compare(Bits32, Direct(Result), Immediate(0))
	e.Jump(Equal, done)
	e.Compare(Bits64, At(Scratch, monitor.HeirOffset), Immediate(0))
	e.Jump(NotEqual, done)
	// A sleeper must be woken. Take the monitor back for Go to release, or else leave that to the thread that has it now.
	e.LoadNumber(Result, 0)
	e.becomeOwner(in)
	e.Jump(Equal, slow)
	e.Jump(Always, done)
}

// becomeOwner tries to take the monitor in the scratch register, with zero in Result. It borrows the object's register.
func (e *Emitter) becomeOwner(in *Instruction) {
	borrowed, saved := in.Args[0].Register, At(Thread, rt.SavedRegisterOffset)
	e.Store(Bits64, saved, Direct(borrowed))
	e.Load(Bits32, borrowed, At(Thread, rt.NumberOffset))
	e.CompareAndSwap(Bits32, At(Scratch, monitor.OwnerOffset), borrowed)
	e.Load(Bits64, borrowed, saved)
}
