// Package amd64 is the compiler's back end for x86-64: an emit.Processor.
//
// The registers of package asm have their own numbers here: Result is RAX, the arguments are RSI, RDX, RCX, R8, R9 and RDI,
// Scratch is R11, FrameEnd RBP, Thread R14 and HeapBase R15. A callee moves its return address from Go's stack
// to its own frame, and puts it back to return, so the processor predicts returns as usual.
package amd64

import (
	"github.com/klauspost/cpuid/v2"

	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// The integer registers have the numbers that instructions give them.
const (
	rax Register = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15
	xmm0 = Float0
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

// KeepsStoresInOrder implements machine.Backend.
func (Backend) KeepsStoresInOrder() bool { return true }

// Stubs implements machine.Backend.
func (b Backend) Stubs() (code []byte, starts [machine.StubCount]int) {
	return emit.Stubs(&assembler{has: b, Buffer: Buffer{Code: make([]byte, 0, 16<<10)}})
}

// NewEmitter implements machine.Backend.
func (b Backend) NewEmitter(r *machine.Runtime) machine.Emitter {
	return emit.New(r, &assembler{has: b})
}

// Encoding implements machine.Backend.
func (Backend) Encoding() machine.Encoding {
	var a assembler
	a.CallTo(At(rsp, machine.InvalidatedOffset))
	return machine.Encoding{CallSize: 5, MarkSize: machine.MarkSize, Invalidation: a.Code}
}

func (a *assembler) Traits() emit.Traits {
	traits := emit.Traits{
		Integers:        regalloc.SetOf(rax, rcx, rdx, rbx, rsi, rdi, r8, r9, r10, r12, r13),
		Floats:          1<<FloatScratch - 1<<xmm0,
		CArguments:      []Register{rdi, rsi, rdx, rcx, r8, r9, rax},
		VectorWidth:     vectorSize,
		HasLanes:        a.has.AVX2 && a.has.BMI,
		HasWideMultiply: a.has.BMI,
		HasFormulas:     a.has.FMA,
	}
	if a.has.AVX2 {
		traits.VectorWidth = wideVectorSize
	}
	return traits
}
