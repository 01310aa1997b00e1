// Package amd64 is the compiler's back end for x86-64. It writes the code for a lowered ssa.Graph, a value at a time.
//
// # Registers
//
// RBP is the end of the frame on the Java stack, R14 the rt.Thread and R15 the heap's base. R11 and XMM15 are scratch
// within the code for one value. RSP stays where Go has left it. A register with an int or a reference has zeros above 32 bits.
//
// # Calls
//
// Arguments are in RSI, RDX, RCX, R8, R9 and RDI, or XMM0 to XMM7, and then in the callee's frame. R11 has the callee's
// loader.Method. The result is in RAX or XMM0, and no other register is kept. A callee moves its return address from Go's stack
// to its own frame, and puts it back to return, so the processor predicts returns as usual.
package amd64

import (
	"github.com/klauspost/cpuid/v2"

	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A Backend is a machine.Backend. Its fields allow instructions beyond those of the first x86-64 processors.
type Backend struct{ SSE41, POPCNT, LZCNT, BMI, FMA, AVX2 bool }

// ForThisProcessor returns the back end that uses all that it can here.
func ForThisProcessor() Backend {
	has := cpuid.CPU.Supports
	return Backend{
		SSE41:  has(cpuid.SSE4),
		POPCNT: has(cpuid.POPCNT),
		LZCNT:  has(cpuid.LZCNT),
		BMI:    has(cpuid.BMI1, cpuid.BMI2),
		FMA:    has(cpuid.AVX, cpuid.FMA3),
		AVX2:   has(cpuid.AVX2),
	}
}

// Supports implements machine.Backend.
func (b Backend) Supports(op ssa.Op) bool {
	switch op {
	case ssa.Floor, ssa.Ceil:
		return b.SSE41
	case ssa.BitCount:
		return b.POPCNT
	case ssa.LeadingZeros:
		return b.LZCNT
	case ssa.TrailingZeros:
		return b.BMI
	case ssa.FusedMultiplyAdd:
		return b.FMA
	case ssa.VectorLoop:
		return b.AVX2
	}
	return true
}

func (b Backend) widestVector() int32 {
	if b.AVX2 {
		return wideVectorSize
	}
	return vectorSize
}

var (
	integerArguments = []register{rsi, rdx, rcx, r8, r9, rdi}
	floatArguments   = []register{xmm0, xmm0 + 1, xmm0 + 2, xmm0 + 3, xmm0 + 4, xmm0 + 5, xmm0 + 6, xmm0 + 7}
)

// ArgumentRegisters implements machine.Backend.
func (Backend) ArgumentRegisters() (integers, floats []regalloc.Register) {
	return integerArguments, floatArguments
}

// NewEmitter implements machine.Backend.
func (b Backend) NewEmitter(r *machine.Runtime) machine.Emitter {
	return &emitter{Backend: b, runtime: r, pool: map[int64]label{}, onlyFaults: map[*ssa.Loop]*machine.Site{}}
}

// Invalidation implements machine.Backend.
func (Backend) Invalidation() []byte {
	var a assembler
	a.unary(callIndirect, bits32, at(rsp, machine.InvalidatedOffset))
	return a.code
}
