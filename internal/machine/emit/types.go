package emit

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// metadata is the memory at an offset from what a register names: a shape, a cell or an entry of a table of interfaces.
func metadata(place Register, offset int32) Operand {
	return Indexed(HeapBase, place, 0, heap.MetadataOffset+offset)
}

func classID(c *loader.Class) Operand { return Immediate(int32(c.ID)) }

func addressOf[T any](record *T) int64 { return int64(uintptr(unsafe.Pointer(record))) }

// testType sets the flag equal if the object passes. Null has a shape without any supertype.
func (e *Emitter) testType(in *Instruction) {
	v, object, done := in.Value, in.Args[0].Register, e.NewLabel()
	if v.Test == ssa.OfCast {
		e.Compare(Bits32, Direct(object), Immediate(0))
		e.skipTo(Equal, done, v.Class)
	}
	if v.IsLeafClass {
		e.Compare(Bits32, field(object, 0), classID(v.Class))
	} else {
		e.Load(Bits32, Scratch, field(object, 0))
		e.testClass(in, done)
	}
	e.Bind(done)
}

// skipTo jumps over the rest of the test for a class, which only for an array can be long.
func (e *Emitter) skipTo(when Flag, done Label, wanted *loader.Class) {
	if wanted.IsArray() {
		e.Jump(when, done)
	} else {
		e.Hop(when, done)
	}
}

// testClass is loader.Class.IsSubtypeOf for the class in the scratch register. It may end with a jump to done.
func (e *Emitter) testClass(in *Instruction, done Label) {
	wanted := in.Value.Class
	isComponent := wanted.IsArray()
	for ; wanted.IsArray() && !wanted.HasNoSubtypes(); wanted = wanted.Component {
		e.Compare(Bits8, metadata(Scratch, heap.KindOffset), Immediate(int32(heap.RefArray)))
		e.Jump(NotEqual, done)
		e.Load(Bits32, Scratch, metadata(Scratch, heap.ElementOffset))
	}
	switch shape := wanted.Shape; {
	case wanted.HasNoSubtypes():
		e.Compare(Bits32, Direct(Scratch), classID(wanted))
	case shape.Supers[shape.Depth] == wanted.ID:
		e.Compare(Bits32, metadata(Scratch, heap.SupersOffset+4*int32(shape.Depth)), classID(wanted))
	case wanted.IsInterface():
		if isComponent {
			e.Compare(Bits32, Direct(Scratch), classID(wanted))
			e.Hop(Equal, done)
		}
		e.testInterface(in, wanted, done)
	default: // too deep for the display
		e.Load(Bits64, Scratch, metadata(Scratch, heap.OwnerOffset))
		next := e.Here()
		e.Compare(Bits64, Direct(Scratch), Immediate(1))
		e.Hop(Below, done)
		e.Compare(Bits64, Direct(Scratch), e.Pooled(addressOf(wanted)))
		e.Hop(Equal, done)
		e.Load(Bits64, Scratch, At(Scratch, superOffset))
		e.Hop(Always, next)
	}
}

// findInterface is heap.Shape.FindInterface. entry comes with the hash times the size of an entry.
// The code hops to found with the flag equal and the entry's place, or else ends with notEqual.
func (a writer) findInterface(wanted Operand, class, entry Register, found Label) {
	a.Arithmetic(And, Bits32, Direct(entry), metadata(class, heap.InterfaceMaskOffset))
	a.Arithmetic(Add, Bits32, Direct(entry), metadata(class, heap.InterfacesOffset))
	a.Arithmetic(Add, Bits32, Direct(entry), Direct(class))
	probe := a.Here()
	a.Compare(Bits32, metadata(entry, 0), wanted)
	a.Hop(Equal, found)
	a.Arithmetic(Add, Bits32, Direct(entry), Immediate(heap.InterfaceEntrySize))
	a.Compare(Bits32, metadata(entry, -heap.InterfaceEntrySize), Immediate(1))
	a.Hop(AboveOrEqual, probe)
}

// testInterface sets the flag equal if the class in the scratch register has an interface. It may end with a jump to done.
func (e *Emitter) testInterface(in *Instruction, wanted *loader.Class, done Label) {
	shortcut, temp := metadata(Scratch, wanted.ID.ShortcutOffset()), in.Temps[0]
	search := func() {
		found := e.NewLabel()
		e.LoadNumber(temp, int64(wanted.ID.Hash()*heap.InterfaceEntrySize))
		e.findInterface(classID(wanted), Scratch, temp, found)
		e.Bind(found)
		e.Jump(Always, done)
	}
	e.Compare(Bits32, shortcut, classID(wanted))
	if in.Value.Op == ssa.Guard && in.Value.Cond == ssa.NotEqual { // which is expected to pass
		e.Seldom(NotEqual, in, search)
		return
	}
	e.Hop(Equal, done)
	e.Compare(Bits32, shortcut, Immediate(1))
	e.Seldom(AboveOrEqual, in, search)
}

// searchDisplay sets the flag equal if a class has another among its Supers.
func (a writer) searchDisplay(wanted, class, temp Register) {
	a.Load(Bits8, temp, metadata(wanted, heap.DepthOffset))
	a.LoadAddress(Bits32, temp, Indexed(class, temp, 2, 0))
	a.Compare(Bits32, metadata(temp, heap.SupersOffset), Direct(wanted))
}

// searchInterfaces hops to found if a class is another, or implements it.
func (a writer) searchInterfaces(wanted, class, temp Register, found Label) {
	a.Compare(Bits32, Direct(class), Direct(wanted))
	a.Hop(Equal, found)
	multiplier := uint32(heap.InterfaceHashMultiplier)
	a.Multiply(Bits32, temp, Direct(wanted), Immediate(int32(multiplier)))
	a.shiftBy(Shr, Bits32, temp, heap.InterfaceHashShift)
	a.Multiply(Bits32, temp, Direct(temp), Immediate(heap.InterfaceEntrySize))
	a.findInterface(Direct(wanted), class, temp, found)
}

// isSubclass leaves to Go only a wanted class that is an array, or too deep for the display.
func (e *Emitter) isSubclass(in *Instruction) {
	class, wanted, result := in.Args[0].Register, in.Args[1].Register, in.Result
	decided, slow := e.NewLabel(), e.NewLabel()
	e.searchDisplay(wanted, class, result)
	e.Jump(Equal, decided)
	e.Compare(Bits8, metadata(wanted, heap.DepthOffset), Immediate(0))
	e.Seldom(Equal, in, func() {
		answered := e.NewLabel()
		e.searchInterfaces(wanted, class, result, answered)
		e.Load(Bits64, result, metadata(wanted, heap.OwnerOffset))
		e.Test(Bits32, At(result, flagsOffset), Immediate(int32(classfile.Interface)))
		e.Jump(Equal, slow)
		e.Bind(answered)
		e.Jump(Always, decided)
	})
	e.Bind(decided)
	e.Set(Equal, result)
	e.slowPathAt(slow, in)
}

// checkStore leaves to Go only what is in neither the display nor the table of interfaces.
func (e *Emitter) checkStore(in *Instruction) {
	array, value, element, temp := in.Args[0].Register, in.Args[1].Register, in.Temps[0], in.Temps[1]
	done := e.NewLabel()
	e.Compare(Bits32, Direct(value), Immediate(0))
	e.Hop(Equal, done)
	e.Load(Bits32, element, field(array, 0))
	e.Load(Bits32, element, metadata(element, heap.ElementOffset))
	e.Load(Bits32, Scratch, field(value, 0))
	e.searchDisplay(element, Scratch, temp)
	e.Seldom(NotEqual, in, func() {
		passes := e.NewLabel()
		e.searchInterfaces(element, Scratch, temp, passes)
		e.callSlowPath(in)
		e.Bind(passes)
		e.Jump(Always, done)
	})
	e.Bind(done)
}

func (e *Emitter) initialize(in *Instruction) {
	e.LoadValue(Scratch, e.Pooled(addressOf(in.Value.Class)), ssa.Long)
	e.LoadAcquire(classfile.Int, Scratch, At(Scratch, initializedOffset))
	e.Compare(Bits32, Direct(Scratch), Immediate(0))
	slow := e.NewLabel()
	e.Jump(Equal, slow)
	e.slowPathAt(slow, in)
}
