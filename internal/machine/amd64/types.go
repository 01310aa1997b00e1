package amd64

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const (
	superOffset       = int32(unsafe.Offsetof(loader.Class{}.Super))
	initializedOffset = int32(unsafe.Offsetof(loader.Class{}.Initialized))
)

// metadata is the memory at an offset from what a register names: a shape, a cell or an entry of a table of interfaces.
func metadata(place register, offset int32) operand {
	return indexed(heapBase, place, 0, heap.MetadataOffset+offset)
}

func classID(c *loader.Class) operand { return immediate(int32(c.ID)) }

func addressOf[T any](record *T) int64 { return int64(uintptr(unsafe.Pointer(record))) }

// testType sets the flag equal if the object passes. Null has a shape without any supertype.
func (e *emitter) testType(in *instruction) {
	v, object, done := in.Value, in.Args[0].Register, e.newLabel()
	if v.Test == ssa.OfCast {
		e.op(test, bits32, object, direct(object))
		e.skipTo(equal, done, v.Class)
	}
	if v.IsLeafClass {
		e.arithmetic(cmp, bits32, field(object, 0), classID(v.Class))
	} else {
		e.op(load, bits32, scratch, field(object, 0))
		e.testClass(in, done)
	}
	e.bind(done)
}

// skipTo jumps over the rest of the test for a class, which only for an array can be long.
func (e *emitter) skipTo(when flag, done label, wanted *loader.Class) {
	if wanted.IsArray() {
		e.jump(when, done)
	} else {
		e.hop(when, done)
	}
}

// testClass is loader.Class.IsSubtypeOf for the class in the scratch register. It may end with a jump to done.
func (e *emitter) testClass(in *instruction, done label) {
	wanted := in.Value.Class
	isComponent := wanted.IsArray()
	for ; wanted.IsArray() && !wanted.HasNoSubtypes(); wanted = wanted.Component {
		e.arithmetic(cmp, bits8, metadata(scratch, heap.KindOffset), immediate(int32(heap.RefArray)))
		e.jump(notEqual, done)
		e.op(load, bits32, scratch, metadata(scratch, heap.ElementOffset))
	}
	switch shape := wanted.Shape; {
	case wanted.HasNoSubtypes():
		e.arithmetic(cmp, bits32, direct(scratch), classID(wanted))
	case shape.Supers[shape.Depth] == wanted.ID:
		e.arithmetic(cmp, bits32, metadata(scratch, heap.SupersOffset+4*int32(shape.Depth)), classID(wanted))
	case wanted.IsInterface():
		if isComponent {
			e.arithmetic(cmp, bits32, direct(scratch), classID(wanted))
			e.hop(equal, done)
		}
		e.testInterface(in, wanted, done)
	default: // too deep for the display
		e.op(load, bits64, scratch, metadata(scratch, heap.OwnerOffset))
		next := e.here()
		e.arithmetic(cmp, bits64, direct(scratch), immediate(1))
		e.hop(below, done)
		e.arithmetic(cmp, bits64, direct(scratch), e.pooled(addressOf(wanted)))
		e.hop(equal, done)
		e.op(load, bits64, scratch, at(scratch, superOffset))
		e.hop(always, next)
	}
}

// findInterface is heap.Shape.FindInterface. entry comes with the hash times the size of an entry.
// The code hops to found with the flag equal and the entry's place, or else ends with notEqual.
func (a *assembler) findInterface(wanted operand, class, entry register, found label) {
	a.arithmetic(and, bits32, direct(entry), metadata(class, heap.InterfaceMaskOffset))
	a.arithmetic(add, bits32, direct(entry), metadata(class, heap.InterfacesOffset))
	a.arithmetic(add, bits32, direct(entry), direct(class))
	probe := a.here()
	a.arithmetic(cmp, bits32, metadata(entry, 0), wanted)
	a.hop(equal, found)
	a.arithmetic(add, bits32, direct(entry), immediate(heap.InterfaceEntrySize))
	a.arithmetic(cmp, bits32, metadata(entry, -heap.InterfaceEntrySize), immediate(1))
	a.hop(aboveOrEqual, probe)
}

// testInterface sets the flag equal if the class in the scratch register has an interface. It may end with a jump to done.
func (e *emitter) testInterface(in *instruction, wanted *loader.Class, done label) {
	shortcut, temp := metadata(scratch, wanted.ID.ShortcutOffset()), in.Temps[0]
	search := func() {
		found := e.newLabel()
		e.loadNumber(temp, int64(wanted.ID.Hash()*heap.InterfaceEntrySize))
		e.findInterface(classID(wanted), scratch, temp, found)
		e.bind(found)
		e.jump(always, done)
	}
	e.arithmetic(cmp, bits32, shortcut, classID(wanted))
	if in.Value.Op == ssa.Guard && in.Value.Cond == ssa.NotEqual { // which is expected to pass
		e.seldom(notEqual, in, search)
		return
	}
	e.hop(equal, done)
	e.arithmetic(cmp, bits32, shortcut, immediate(1))
	e.seldom(aboveOrEqual, in, search)
}

// searchDisplay sets the flag equal if a class has another among its Supers.
func (a *assembler) searchDisplay(wanted, class, temp register) {
	a.op(zeroExtend8, bits32, temp, metadata(wanted, heap.DepthOffset))
	a.op(lea, bits32, temp, indexed(class, temp, 2, 0))
	a.arithmetic(cmp, bits32, metadata(temp, heap.SupersOffset), direct(wanted))
}

// searchInterfaces hops to found if a class is another, or implements it.
func (a *assembler) searchInterfaces(wanted, class, temp register, found label) {
	a.arithmetic(cmp, bits32, direct(class), direct(wanted))
	a.hop(equal, found)
	multiplier := uint32(heap.InterfaceHashMultiplier)
	a.multiplyBy(bits32, temp, direct(wanted), int32(multiplier))
	a.shiftBy(shr, bits32, temp, heap.InterfaceHashShift)
	a.multiplyBy(bits32, temp, direct(temp), heap.InterfaceEntrySize)
	a.findInterface(direct(wanted), class, temp, found)
}

// isSubclass leaves to Go only a wanted class that is an array, or too deep for the display.
func (e *emitter) isSubclass(in *instruction) {
	class, wanted, result := in.Args[0].Register, in.Args[1].Register, in.Result
	decided, slow := e.newLabel(), e.newLabel()
	e.searchDisplay(wanted, class, result)
	e.jump(equal, decided)
	e.arithmetic(cmp, bits8, metadata(wanted, heap.DepthOffset), immediate(0))
	e.seldom(equal, in, func() {
		answered := e.newLabel()
		e.searchInterfaces(wanted, class, result, answered)
		e.op(load, bits64, result, metadata(wanted, heap.OwnerOffset))
		e.testBits(bits32, at(result, flagsOffset), int32(classfile.Interface))
		e.jump(equal, slow)
		e.bind(answered)
		e.jump(always, decided)
	})
	e.bind(decided)
	e.set(equal, result)
	e.op(zeroExtend8, bits8, result, direct(result))
	e.slowPathAt(slow, in)
}

// checkStore leaves to Go only what is in neither the display nor the table of interfaces.
func (e *emitter) checkStore(in *instruction) {
	array, value, element, temp := in.Args[0].Register, in.Args[1].Register, in.Temps[0], in.Temps[1]
	done := e.newLabel()
	e.op(test, bits32, value, direct(value))
	e.hop(equal, done)
	e.op(load, bits32, element, field(array, 0))
	e.op(load, bits32, element, metadata(element, heap.ElementOffset))
	e.op(load, bits32, scratch, field(value, 0))
	e.searchDisplay(element, scratch, temp)
	e.seldom(notEqual, in, func() {
		passes := e.newLabel()
		e.searchInterfaces(element, scratch, temp, passes)
		e.callSlowPath(in)
		e.bind(passes)
		e.jump(always, done)
	})
	e.bind(done)
}

func (e *emitter) initialize(in *instruction) {
	e.load(scratch, e.pooled(addressOf(in.Value.Class)), ssa.Long)
	e.arithmetic(cmp, bits32, at(scratch, initializedOffset), immediate(0))
	slow := e.newLabel()
	e.jump(equal, slow)
	e.slowPathAt(slow, in)
}
