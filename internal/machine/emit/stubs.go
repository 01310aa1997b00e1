package emit

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

// Stubs returns the code that all methods share, and where each stub starts in it.
func Stubs(p Processor) (code []byte, starts [machine.StubCount]int) {
	a := newWriter(p)
	integers, floats := a.traits.Integers, a.traits.Floats
	start := func(stub machine.Stub) {
		a.Align(16)
		starts[stub] = int(a.Offset())
	}
	leaving := func(stub machine.Stub, kept regalloc.Set, firstSlot int32) {
		start(stub)
		a.leaveForGo(stub, kept, firstSlot)
	}
	// StubCall is at offset 0, and so stands for every stub that is not written.
	n := natives{writer: a, inGo: a.Here(), constants: new([]constant)}
	leaving(machine.StubCall, regalloc.SetOf(IntegerArguments...)|regalloc.SetOf(FloatArguments...), machine.SavedArguments)
	a.Align(16)
	callGo := a.Here()
	leaving(machine.StubCallGo, 0, 0)
	leaving(machine.StubSlowPath, integers, 0)
	leaving(machine.StubSlowPathWithFloats, integers|floats, 0)
	leaving(machine.StubExit, integers|floats, 0)
	leaving(machine.StubThrow, 0, 0)
	leaving(machine.StubInvalidated, regalloc.SetOf(Result, Float0), 0)
	leaving(machine.StubLeftC, 0, 0)
	leaving(machine.StubStillInC, 0, 0)

	start(machine.StubEnter)
	a.JumpTo(Direct(Scratch))
	start(machine.StubResume)
	a.returnFromGo(0)
	start(machine.StubRestore)
	a.returnFromGo(integers)
	start(machine.StubRestoreWithFloats)
	a.returnFromGo(integers | floats)

	start(machine.StubArrayCopy)
	n.moveMemory = a.arrayCopy()
	start(machine.StubSameBytes)
	a.sameBytes()
	start(machine.StubRemainder)
	a.Remainder()

	start(machine.StubConcatenate)
	n.concatenate(callGo)
	for i, member := range IntegerArguments[:machine.LinkedArguments] {
		start(machine.StubLinkTo + machine.Stub(i))
		n.linkTo(member, false)
		start(machine.StubLinkExactly + machine.Stub(i))
		n.linkTo(member, true)
	}
	n.intrinsics(func(intrinsic loader.Intrinsic) { start(machine.StubFor(intrinsic)) })
	n.writeConstants()
	a.Link()
	return a.Bytes(), starts
}

// intrinsics writes the stubs that a processor can run.
func (n natives) intrinsics(start func(loader.Intrinsic)) {
	start(loader.IdentityHash)
	n.identityHash()
	n.classes(start)
	start(loader.CRCOfByte)
	n.crcOfByte()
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
	if n.traits.HasLanes {
		n.scans(start)
		n.copies(start)
	}
	if n.traits.HasWideMultiply {
		start(loader.MultiplyToLen)
		shared := n.multiplyToLen()
		start(loader.SquareToLen)
		n.squareToLen(shared)
	}
	if n.traits.HasFormulas {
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

	fillPart := n.Here()
	n.fillPart()
	start(loader.Fill)
	n.fillAll(Arg1, fillPart)
	start(loader.FillFloats)
	n.fillAll(Float0, fillPart)
	start(loader.FillRange)
	n.fillRange(Arg3, fillPart)
	start(loader.FillRangeOfFloats)
	n.fillRange(Float0, fillPart)
}

func savedAt(firstSlot int32, r Register) Operand {
	return At(FrameEnd, (firstSlot+int32(r))*rt.SlotSize)
}

func (a writer) leaveForGo(reason machine.Stub, kept regalloc.Set, firstSlot int32) {
	for r := range kept.All {
		a.Move(savedAt(firstSlot, r), Direct(r), ssa.Long)
	}
	a.LeaveForGo(reason)
}

// returnFromGo undoes leaveForGo, and goes on at Scratch.
func (a writer) returnFromGo(kept regalloc.Set) {
	a.ComeBackFromGo()
	for r := range kept.All {
		a.LoadValue(r, savedAt(0, r), ssa.Long)
	}
	a.Return()
}
