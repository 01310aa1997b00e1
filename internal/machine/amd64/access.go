package amd64

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// refShift turns a reference into a distance from the heap's base.
const refShift = 3

// field is the memory at an offset in the object that a register refers to.
func field(object register, offset int32) operand { return indexed(heapBase, object, refShift, offset) }

// access writes a value that reads or writes memory, and reports whether it was one.
func (e *emitter) access(in *instruction) bool {
	v := in.Value
	switch v.Op {
	case ssa.CurrentThread:
		e.op(load, bits32, in.Result, at(thread, rt.ObjectOffset))
	case ssa.ClassOf:
		e.op(load, bits32, in.Result, field(in.Args[0].Register, 0))
	case ssa.Length:
		e.op(load, bits32, in.Result, field(in.Args[0].Register, heap.LengthOffset))
	case ssa.MirrorOf:
		e.op(load, bits32, in.Result, metadata(in.Args[0].Register, heap.MirrorOffset))
		e.op(load, bits32, in.Result, metadata(in.Result, 0))
	case ssa.Decode:
		e.op(lea, bits64, in.Result, field(in.Args[0].Register, 0))
	case ssa.ElementAddress:
		e.op(lea, bits64, in.Result, e.placeOf(in))
	case ssa.LoadField, ssa.LoadElement, ssa.LoadRaw:
		e.loadAs(v.Width, in.Result, e.placeOf(in))
	case ssa.StoreField, ssa.StoreElement, ssa.StoreRaw:
		place := e.placeOf(in)
		e.storeAs(v.Width, place, e.arg(in, len(in.Args)-1))
		e.barrier(in, place)
		e.fence(v)
	case ssa.CompareAndSet, ssa.GetAndAdd, ssa.GetAndSet:
		e.update(in)
	case ssa.Fence:
		e.fence(v)
	default:
		return false
	}
	return true
}

// placeOf returns the memory that an access is to, which may depend on the scratch register.
func (e *emitter) placeOf(in *instruction) operand {
	v, object := in.Value, in.Args[0].Register
	switch v.Op {
	case ssa.LoadField, ssa.StoreField:
		return field(object, int32(v.Aux))
	case ssa.LoadElement, ssa.StoreElement, ssa.ElementAddress:
		start := field(object, heap.ArrayBase+int32(v.Aux))
		if v.Args[0].Type == ssa.Address {
			start = at(object, start.value)
		}
		return e.offsetBy(start, e.arg(in, 1), v.Width.Shift())
	}
	if mayFault(v) && e.onlyFaults[v.Block.Loop] == nil {
		e.recordTop(e.recorder.Site(in))
	}
	switch {
	case v.Args[0].IsNull():
		return at(in.Args[1].Register, 0)
	case v.BaseIsNonNull:
		return e.offsetBy(field(object, 0), e.arg(in, 1), 0)
	}
	e.op(lea, bits64, scratch, field(object, 0))
	e.op(test, bits32, object, direct(object))
	e.moveIf(equal, bits64, scratch, direct(object))
	return e.offsetBy(at(scratch, 0), e.arg(in, 1), 0)
}

func (e *emitter) offsetBy(start, index operand, shift uint8) operand {
	switch {
	case index.isImmediate():
		return start.plus(index.value << shift)
	case start.index == none:
		return indexed(start.base, index.base, shift, start.value)
	case shift == 0: // an address has room for the reference's scale, or for the index's
		e.op(lea, bits64, scratch, indexed(heapBase, index.base, 0, 0))
		return indexed(scratch, start.index, refShift, start.value)
	}
	e.op(lea, bits64, scratch, field(start.index, 0))
	return indexed(scratch, index.base, shift, start.value)
}

func (a *assembler) loadAs(t classfile.Type, to register, from operand) {
	switch t {
	case classfile.Boolean:
		a.op(zeroExtend8, bits8, to, from)
	case classfile.Byte:
		a.op(signExtend8, bits8, to, from)
	case classfile.Char:
		a.op(zeroExtend16, bits32, to, from)
	case classfile.Short:
		a.op(signExtend16, bits32, to, from)
	default:
		a.load(to, from, ssa.TypeOf(t))
	}
}

func (a *assembler) storeAs(t classfile.Type, to, value operand) {
	switch s := size(t.Shift()); {
	case value.isImmediate():
		a.storeNumber(s, to, value.value)
	case value.isXMM():
		a.op(storeScalar.of(ssa.TypeOf(t)), bits32, value.base, to)
	case s == bits8:
		a.op(storeByte, s, value.base, to)
	default:
		a.op(store, s, value.base, to)
	}
}

// fence keeps later loads from passing a volatile store. A locked instruction does that sooner than mfence.
func (e *emitter) fence(v *ssa.Value) {
	const unusedStack = -32
	if v.Order == ssa.Volatile {
		e.raw(lockPrefix)
		e.arithmetic(add, bits32, at(rsp, unusedStack), immediate(0))
	}
}

func (e *emitter) update(in *instruction) {
	v, t := in.Value, ssa.TypeOf(in.Value.Width)
	place := e.placeOf(in)
	e.load(rax, e.arg(in, 2), t)
	switch v.Op {
	case ssa.CompareAndSet:
		e.raw(lockPrefix)
		e.op(compareAndSwap, sizeOf(t), in.Args[3].Register, place)
		e.set(equal, rax)
		e.op(zeroExtend8, bits8, rax, direct(rax))
	case ssa.GetAndAdd:
		e.raw(lockPrefix)
		e.op(exchangeAndAdd, sizeOf(t), rax, place)
	default:
		e.op(exchange, sizeOf(t), rax, place)
	}
	e.barrier(in, place)
}

// card is the card whose number is in the scratch register.
var card = indexed(heapBase, scratch, 0, heap.CardsOffset)

// barrier is heap.Memory.Dirty, if the access has stored a reference.
func (e *emitter) barrier(in *instruction, place operand) {
	if in.Value.Width != classfile.Reference || in.Value.NoBarrier {
		return
	}
	if place.base == heapBase {
		place.base = none
		e.op(lea, bits64, scratch, place)
	} else {
		e.op(lea, bits64, scratch, place)
		e.arithmetic(sub, bits64, direct(scratch), direct(heapBase))
	}
	e.shiftBy(shr, bits64, scratch, heap.CardShift)
	e.arithmetic(cmp, bits8, card, immediate(0))
	done := e.newLabel()
	e.seldom(equal, in, func() {
		e.dirtyCard()
		e.jump(always, done)
	})
	e.bind(done)
}

func (a *assembler) dirtyCard() {
	a.storeNumber(bits8, card, heap.CardDirty)
	a.shiftBy(shr, bits32, scratch, heap.DeckShift-heap.CardShift)
	a.storeNumber(bits8, indexed(heapBase, scratch, 0, heap.DecksOffset), heap.CardDirty)
}
