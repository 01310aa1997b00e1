package amd64

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

// Stubs implements machine.Backend. Package machine's assembly routine is the other half of those that lead to and from Go.
func (b Backend) Stubs() (code []byte, starts [machine.StubCount]int) {
	a := assembler{code: make([]byte, 0, 16<<10), labels: make([]int32, 0, 512), references: make([]reference, 0, 1024)}
	start := func(stub machine.Stub) {
		a.align(16)
		starts[stub] = len(a.code)
	}
	leaving := func(stub machine.Stub, kept regalloc.Set, firstSlot int32) {
		start(stub)
		a.leaveForGo(stub, kept, firstSlot)
	}
	// StubCall is at offset 0, and so stands for every stub that is not written.
	n := natives{assembler: &a, inGo: a.here(), constants: new([]constant)}
	leaving(machine.StubCall, regalloc.SetOf(integerArguments...)|regalloc.SetOf(floatArguments...), machine.SavedArguments)
	a.align(16)
	callGo := a.here()
	leaving(machine.StubCallGo, 0, 0)
	leaving(machine.StubSlowPath, integers, 0)
	leaving(machine.StubSlowPathWithFloats, integers|floats, 0)
	leaving(machine.StubExit, integers|floats, 0)
	leaving(machine.StubThrow, 0, 0)
	leaving(machine.StubInvalidated, regalloc.SetOf(rax, xmm0), 0)
	leaving(machine.StubLeftC, 0, 0)
	leaving(machine.StubStillInC, 0, 0)

	start(machine.StubEnter)
	a.unary(jumpIndirect, bits32, direct(r11))
	start(machine.StubResume)
	a.returnFromGo(0)
	start(machine.StubRestore)
	a.returnFromGo(integers)
	start(machine.StubRestoreWithFloats)
	a.returnFromGo(integers | floats)

	start(machine.StubArrayCopy)
	n.moveMemory = a.arrayCopy(b.widestVector())
	start(machine.StubSameBytes)
	a.sameBytes()
	start(machine.StubRemainder)
	if b.FMA {
		a.quickRemainder()
	}
	a.remainder()

	start(machine.StubConcatenate)
	n.concatenate(callGo)
	for i, member := range integerArguments[:machine.LinkedArguments] {
		start(machine.StubLinkTo + machine.Stub(i))
		n.linkTo(member, false)
		start(machine.StubLinkExactly + machine.Stub(i))
		n.linkTo(member, true)
	}
	n.intrinsics(b, func(intrinsic loader.Intrinsic) { start(machine.StubFor(intrinsic)) })
	n.writeConstants()
	a.link()
	return a.code, starts
}

// intrinsics writes the stubs that a processor can run.
func (n natives) intrinsics(b Backend, start func(loader.Intrinsic)) {
	start(loader.IdentityHash)
	n.identityHash()
	start(loader.ClassSuperclass)
	n.superclass()
	start(loader.CopyOfRange)
	copyPart := n.copyOfRange()
	start(loader.CopyOf)
	n.copyOf(copyPart)
	start(loader.Clone)
	n.clone(copyPart)
	start(loader.ArrayLength)
	n.arrayLength()
	for i, h := range hashings {
		start(loader.Latin1Hash + loader.Intrinsic(i))
		n.hash(h)
	}
	if b.AVX2 && b.BMI {
		n.scans(start)
		n.copies(start)
	}
	if b.BMI {
		start(loader.MultiplyToLen)
		shared := n.multiplyToLen()
		start(loader.SquareToLen)
		n.squareToLen(shared)
	}
	if b.FMA {
		for i, f := range formula.Functions {
			start(loader.Exp + loader.Intrinsic(i))
			n.formula(f)
		}
	}
}

func (n natives) scans(start func(loader.Intrinsic)) {
	start(loader.ArraysEqual)
	n.arraysEqual()
	start(loader.Mismatch)
	n.mismatch()
	start(loader.CountPositives)
	n.countPositives(false)
	start(loader.HasNegatives)
	n.countPositives(true)
	start(loader.Latin1IndexOf)
	n.indexOfChar(rt.Latin1)
	start(loader.UTF16IndexOf)
	n.indexOfChar(rt.UTF16)
	start(loader.CompareStrings)
	n.compareStrings()
	start(loader.IndexInValue)
	search := n.indexInValue()
	start(loader.IndexOfString)
	n.indexOfString(search)
}

// copies writes the stubs that copy and those that fill.
func (n natives) copies(start func(loader.Intrinsic)) {
	start(loader.Latin1Inflate)
	n.inflate()
	start(loader.NarrowToLatin1)
	n.narrow(math.MaxUint8)
	start(loader.NarrowToASCII)
	n.narrow(math.MaxInt8)
	start(loader.UTF16GetChars)
	n.getChars()
	start(loader.UnsafeCopyMemory)
	n.unsafeCopy()
	start(loader.UnsafeSetMemory)
	n.unsafeSet()

	fillPart := n.here()
	n.fillPart()
	start(loader.Fill)
	n.fillAll(rdx, fillPart)
	start(loader.FillFloats)
	n.fillAll(xmm0, fillPart)
	start(loader.FillRange)
	n.fillRange(r8, fillPart)
	start(loader.FillRangeOfFloats)
	n.fillRange(xmm0, fillPart)
}

func savedAt(firstSlot int32, r register) operand {
	return at(frameEnd, (firstSlot+int32(r))*rt.SlotSize)
}

// leaveForGo passes the reason in RAX, the stub's return address in R10, and the way back to Go in RCX.
func (a *assembler) leaveForGo(reason machine.Stub, kept regalloc.Set, firstSlot int32) {
	for r := range kept.All {
		a.move(savedAt(firstSlot, r), direct(r), ssa.Long)
	}
	a.unary(pop, bits32, direct(r10))
	a.loadNumber(rax, int64(reason))
	a.unary(pop, bits32, direct(rcx))
	a.unary(jumpIndirect, bits32, direct(rcx))
}

// returnFromGo undoes leaveForGo, and goes on at R11.
func (a *assembler) returnFromGo(kept regalloc.Set) {
	a.unary(push, bits32, direct(rcx))
	a.unary(push, bits32, direct(r11))
	for r := range kept.All {
		a.load(r, savedAt(0, r), ssa.Long)
	}
	a.raw(ret)
}
