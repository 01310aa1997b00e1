package emit

import (
	"math"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The fields of a loader.Class.
const (
	idOffset          = int32(unsafe.Offsetof(loader.Class{}.ID))
	flagsOffset       = int32(unsafe.Offsetof(loader.Class{}.Flags))
	superOffset       = int32(unsafe.Offsetof(loader.Class{}.Super))
	componentOffset   = int32(unsafe.Offsetof(loader.Class{}.Component))
	typeOffset        = int32(unsafe.Offsetof(loader.Class{}.Type))
	hiddenOffset      = int32(unsafe.Offsetof(loader.Class{}.Hidden))
	initializedOffset = int32(unsafe.Offsetof(loader.Class{}.Initialized))
	mirrorOffset      = int32(unsafe.Offsetof(loader.Class{}.Mirror))
)

// mirrored is the register in which loadMirrored leaves the address of a loader.Class.
const mirrored = Result

// classes writes the stubs that ask the java.lang.Class in Arg0.
func (n natives) classes(start func(loader.Intrinsic)) {
	start(loader.ClassIsArray)
	n.askClass(func() { n.Compare(Bits64, At(mirrored, componentOffset), Immediate(0)) })
	start(loader.ClassIsInterface)
	n.askClass(n.testForInterface)
	start(loader.ClassIsPrimitive)
	n.askClass(func() { n.Compare(Bits8, At(mirrored, typeOffset), Immediate(int32(classfile.Reference))) })
	start(loader.ClassIsHidden)
	n.askClass(func() { n.Compare(Bits8, At(mirrored, hiddenOffset), Immediate(0)) })
	start(loader.ClassModifiers)
	n.modifiers()
	start(loader.ClassSuperclass)
	n.superclass()
	start(loader.NewArray)
	n.newArrayOf()
}

func (n natives) loadMirrored() {
	n.requireObjects(Arg0)
	n.knownField(mirrored, Arg0, rt.MirrorClassOffset, classfile.Int)
	n.Load(Bits64, mirrored, metadata(mirrored, heap.OwnerOffset))
}

// askClass returns whether a comparison finds a difference.
func (n natives) askClass(compare func()) {
	n.loadMirrored()
	compare()
	n.returnIf(NotEqual)
}

func (n natives) testForInterface() {
	n.Test(Bits32, At(mirrored, flagsOffset), Immediate(int32(classfile.Interface)))
}

// modifiers leaves it to Go to read them for the first time.
func (n natives) modifiers() {
	n.loadMirrored()
	n.Load(Bits32, Result, At(mirrored, loader.ModifiersOffset))
	n.Compare(Bits32, Direct(Result), Immediate(0))
	n.Jump(Equal, n.inGo)
	n.Arithmetic(And, Bits32, Direct(Result), Immediate(math.MaxUint16))
	n.Return()
}

// superclass leaves it to Go to make the mirror.
func (n natives) superclass() {
	hasNone := n.NewLabel()
	n.loadMirrored()
	n.testForInterface()
	n.Hop(NotEqual, hasNone)
	n.Load(Bits64, Result, At(mirrored, superOffset))
	n.Compare(Bits64, Direct(Result), Immediate(0))
	n.Hop(Equal, hasNone)
	n.Load(Bits32, Result, At(Result, mirrorOffset))
	n.Load(Bits32, Result, metadata(Result, 0))
	n.requireObjects(Result)
	n.Return()
	n.Bind(hasNone)
	n.returnNumber(0)
}

// newArrayOf is java.lang.reflect.Array.newArray. It leaves it to Go to make the array's class.
func (n natives) newArrayOf() {
	const class, length, top, end, shift = Result, Arg1, Arg5, Temp0, Temp1
	n.loadMirrored()
	n.Load(Bits64, class, At(mirrored, loader.ArrayClassOffset))
	n.Compare(Bits64, Direct(class), Immediate(0))
	n.Jump(Equal, n.inGo)
	n.Load(Bits32, class, At(class, idOffset))
	n.Load(Bits8, shift, metadata(class, heap.ElementShiftOffset))
	n.LoadValue(end, Direct(length), ssa.Int)
	n.Shift(Shl, Bits64, end, Direct(end), Direct(shift))
	n.claimArray(class, length, top, end)
	n.shiftBy(Shr, Bits64, top, refShift)
	n.LoadValue(Result, Direct(top), ssa.Ref)
	n.Return()
}
