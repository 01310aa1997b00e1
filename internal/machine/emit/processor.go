// Package emit writes the code for a lowered ssa.Graph, a value at a time, and the stubs that all methods share.
//
// It does so for any Processor, in the instructions of package asm. So whatever depends on the layout of objects, classes, frames or
// threads is here alone. A back end adds the encoding, the choice of instructions for arithmetic, and the ways to and from Go.
package emit

import (
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A Processor is an Assembler, with all else that a back end decides.
type Processor interface {
	Assembler
	Linkage
	Traits() Traits
	// Needs and Compute are for a value whose operation IsArithmetic, but for those that only resize an integer.
	Needs(v *ssa.Value) regalloc.Needs
	Compute(e *Emitter, in *Instruction)
	// Remainder writes machine.StubRemainder, which only Compute calls.
	Remainder()
}

// Linkage is what depends on where a processor keeps return addresses. Package machine's assembly routine is its other half.
type Linkage interface {
	// SaveReturnAddress starts a method: it moves that address to the slot at FrameEnd. ReturnFromFrame returns to it.
	SaveReturnAddress()
	ReturnFromFrame()
	// MarkCall follows a call. See machine.CallMarkOffset.
	MarkCall(site int64)

	// ReturnToGo ends an adapter.
	ReturnToGo()
	// LeaveForGo passes a reason in Result, and the stub's return address in Temp1.
	LeaveForGo(reason machine.Stub)
	// ComeBackFromGo undoes that, so that a Return goes to the address in Scratch.
	ComeBackFromGo()
	// JumpIfGoAsksToYield is the test with which every Go function starts. It may overwrite Scratch.
	JumpIfGoAsksToYield(to Label)

	// Go recovers from a fault only if its own return address is the latest. AllowFault sees to that in a method.
	// HoldReturnAddress does in a stub, which then ends with ReturnToHeld, and leaves Temp2 alone.
	AllowFault()
	HoldReturnAddress()
	ReturnToHeld()
}

// Traits describe a processor.
type Traits struct {
	// Integers and Floats are the registers that values may have.
	Integers, Floats regalloc.Set
	// CArguments are those of each rt.CInteger.
	CArguments []Register
	// VectorWidth is the greatest.
	VectorWidth int32
	// Without HasLanes, vectors can only be loaded, stored, and widened from a register.
	HasLanes bool
	// HasWideMultiply allows MultiplyWide by Arg1, and HasFormulas allows Formula.
	HasWideMultiply, HasFormulas bool
}

var shifts = map[ssa.Op]Shift{ssa.Shl: Shl, ssa.Shr: Sar, ssa.Ushr: Shr, ssa.RotateLeft: Rol}

// ShiftFor returns the shift that does an operation.
func ShiftFor(op ssa.Op) Shift { return shifts[op] }

// A writer has the sequences that methods and stubs share.
type writer struct {
	Processor
	traits *Traits
}

func newWriter(p Processor) writer { return writer{p, new(p.Traits())} }

func (a writer) shiftBy(op Shift, s Size, r Register, count int32) {
	a.Shift(op, s, r, Direct(r), Immediate(count))
}

func (a writer) moveIf(f Flag, s Size, to Register, from Operand) {
	a.Choose(f, s, to, from, Direct(to))
}

// loadCallSite gives the machine.Site of the call that has led to a stub.
func (a writer) loadCallSite(to Register) {
	a.LoadReturnAddress(to)
	a.Load(Bits64, to, At(to, machine.CallMarkOffset+machine.MarkSize-8))
	a.shiftBy(Shr, Bits64, to, 8*(8-machine.MarkSize))
}
