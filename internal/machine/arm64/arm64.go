// Package arm64 is the compiler's back end for ARMv8-A: an emit.Processor.
//
// An instruction here takes no operand from memory, and only some numbers. So three integer registers and two for floats
// are the assembler's own, for what it has to load. Go's X28 and X29 are left alone, as is X18.
package arm64

import (
	"github.com/klauspost/cpuid/v2"

	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// The registers beyond those of package asm.
const (
	x7 = HeapBase + 1 + iota
	x8
	x12
	x13
	x25
	// keptLink has the return address while a stub needs link for another. In a method it is like any other.
	keptLink

	// These hold something only within one method of the assembler. The address of memory goes to address, the first operand
	// to value, and the second to spare. That also helps to work out a distant address.
	address
	value
	spare

	// These are pinned: HeapBase plus heap.MetadataOffset and heap.CardsOffset; machine.StubInvalidated; and Go's g.
	metadataBase
	cardsBase
	invalidated
	goroutine
	link
	zero

	floatSpare = Float0 + 30
	floatValue = Float0 + 31
)

// numbers has those that instructions give the integer registers. Package machine's assembly routines have the same.
var numbers = [Float0]uint32{
	Result: 0, Arg0: 1, Arg1: 2, Arg2: 3, Arg3: 4, Arg4: 5, Arg5: 6, x7: 7, x8: 8, Temp1: 9, Temp2: 10, Temp3: 11, x12: 12, x13: 13,
	Scratch: 14, spare: 15, address: 16, value: 17,
	FrameEnd: 19, Thread: 20, HeapBase: 21, metadataBase: 22, cardsBase: 23, Temp0: 24, x25: 25, invalidated: 26, keptLink: 27,
	goroutine: 28, link: 30, Stack: 31, zero: 31,
}

// A Backend is a machine.Backend. LSE allows the atomic instructions of ARMv8.1.
type Backend struct{ LSE bool }

// ForThisProcessor returns the back end that uses all that it can here.
func ForThisProcessor() Backend { return Backend{LSE: cpuid.CPU.Supports(cpuid.ATOMICS)} }

// Supports implements machine.Backend.
func (Backend) Supports(ssa.Op) bool { return true }

// KeepsStoresInOrder implements machine.Backend.
func (Backend) KeepsStoresInOrder() bool { return false }

// Stubs implements machine.Backend.
func (b Backend) Stubs() (code []byte, starts [machine.StubCount]int) {
	return emit.Stubs(&assembler{has: b, Buffer: Buffer{Code: make([]byte, 0, 24<<10)}})
}

// NewEmitter implements machine.Backend.
func (b Backend) NewEmitter(r *machine.Runtime) machine.Emitter {
	return emit.New(r, &assembler{has: b})
}

// Encoding implements machine.Backend.
func (Backend) Encoding() machine.Encoding {
	var a assembler
	a.CallTo(Direct(invalidated))
	return machine.Encoding{CallSize: instructionSize, MarkSize: markSize, Invalidation: a.Code}
}

func (*assembler) Traits() emit.Traits {
	reserved := regalloc.SetOf(Stack, FrameEnd, Scratch, Thread, HeapBase, FloatScratch)
	return emit.Traits{
		Integers:        (1<<address - 1) &^ reserved,
		Floats:          (1<<floatSpare - 1<<Float0) &^ reserved,
		CArguments:      []Register{Result, Arg0, Arg1, Arg2, Arg3, Arg4, Arg5, x7, x8},
		VectorWidth:     vectorSize,
		HasLanes:        true,
		HasWideMultiply: true,
		HasFormulas:     true,
	}
}
