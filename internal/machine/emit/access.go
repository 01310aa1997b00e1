package emit

import (
	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// refShift turns a reference into a distance from the heap's base.
const refShift = 3

// field is the memory at an offset in the object that a register refers to.
func field(object Register, offset int32) Operand { return Indexed(HeapBase, object, refShift, offset) }

// access writes a value that reads or writes memory, and reports whether it was one.
func (e *Emitter) access(in *Instruction) bool {
	v := in.Value
	switch v.Op {
	case ssa.CurrentThread:
		e.Load(Bits32, in.Result, At(Thread, rt.ObjectOffset))
	case ssa.ClassOf:
		e.Load(Bits32, in.Result, field(in.Args[0].Register, 0))
	case ssa.Length:
		e.Load(Bits32, in.Result, field(in.Args[0].Register, heap.LengthOffset))
	case ssa.MirrorOf:
		e.Load(Bits32, in.Result, metadata(in.Args[0].Register, heap.MirrorOffset))
		e.Load(Bits32, in.Result, metadata(in.Result, 0))
	case ssa.Decode:
		e.LoadAddress(Bits64, in.Result, field(in.Args[0].Register, 0))
	case ssa.ElementAddress:
		e.LoadAddress(Bits64, in.Result, e.placeOf(in))
	case ssa.LoadField, ssa.LoadElement, ssa.LoadRaw:
		if v.Order == ssa.Plain {
			e.LoadAs(v.Width, in.Result, e.placeOf(in))
		} else {
			e.LoadAcquire(v.Width, in.Result, e.placeOf(in))
		}
	case ssa.StoreField, ssa.StoreElement, ssa.StoreRaw:
		place := e.placeOf(in)
		e.StoreInOrder(orderOf(v), v.Width, place, e.Arg(in, len(in.Args)-1))
		e.barrier(in, place)
	case ssa.CompareAndSet, ssa.GetAndAdd, ssa.GetAndSet:
		e.update(in)
	case ssa.Fence:
		e.Fence(v.Order)
	default:
		return false
	}
	return true
}

// orderOf makes a release of a store that may publish an object, as package heap does.
func orderOf(store *ssa.Value) ssa.Order {
	if store.Width == classfile.Reference && !store.PublishesNothing {
		return max(store.Order, ssa.Release)
	}
	return store.Order
}

// placeOf returns the memory that an access is to, which may depend on the scratch register.
func (e *Emitter) placeOf(in *Instruction) Operand {
	v, object := in.Value, in.Args[0].Register
	switch v.Op {
	case ssa.LoadField, ssa.StoreField:
		return field(object, int32(v.Aux))
	case ssa.LoadElement, ssa.StoreElement, ssa.ElementAddress:
		start := field(object, heap.ArrayBase+int32(v.Aux))
		if v.Args[0].Type == ssa.Address {
			start = At(object, start.Value)
		}
		return e.offsetBy(start, e.Arg(in, 1), v.Width.Shift())
	}
	if mayFault(v) {
		e.prepareForFault(in)
	}
	switch {
	case v.Args[0].IsNull():
		return At(in.Args[1].Register, 0)
	case v.BaseIsNonNull:
		return e.offsetBy(field(object, 0), e.Arg(in, 1), 0)
	}
	e.LoadAddress(Bits64, Scratch, field(object, 0))
	e.Compare(Bits32, Direct(object), Immediate(0))
	e.moveIf(Equal, Bits64, Scratch, Direct(object))
	return e.offsetBy(At(Scratch, 0), e.Arg(in, 1), 0)
}

func (e *Emitter) offsetBy(start, index Operand, shift uint8) Operand {
	switch {
	case index.IsImmediate():
		return start.Plus(index.Value << shift)
	case start.Index == None:
		return Indexed(start.Base, index.Base, shift, start.Value)
	case shift == 0: // an address has room for the reference's scale, or for the index's
		e.LoadAddress(Bits64, Scratch, Indexed(HeapBase, index.Base, 0, 0))
		return Indexed(Scratch, start.Index, refShift, start.Value)
	}
	e.LoadAddress(Bits64, Scratch, field(start.Index, 0))
	return Indexed(Scratch, index.Base, shift, start.Value)
}

func (e *Emitter) update(in *Instruction) {
	v, t := in.Value, ssa.TypeOf(in.Value.Width)
	place := e.placeOf(in)
	e.LoadValue(Result, e.Arg(in, 2), t)
	switch v.Op {
	case ssa.CompareAndSet:
		e.CompareAndSwap(SizeOf(t), place, in.Args[3].Register)
		e.Set(Equal, Result)
	case ssa.GetAndAdd:
		e.ExchangeAndAdd(SizeOf(t), place)
	default:
		e.Exchange(SizeOf(t), place)
	}
	e.barrier(in, place)
}

// card is the card whose number is in the scratch register.
var card = Indexed(HeapBase, Scratch, 0, heap.CardsOffset)

// barrier is heap.Memory.Dirty, if the access has stored a reference.
func (e *Emitter) barrier(in *Instruction, place Operand) {
	if in.Value.Width != classfile.Reference || in.Value.NoBarrier {
		return
	}
	if place.Base == HeapBase {
		place.Base = None
		e.LoadAddress(Bits64, Scratch, place)
	} else {
		e.LoadAddress(Bits64, Scratch, place)
		e.Arithmetic(Sub, Bits64, Direct(Scratch), Direct(HeapBase))
	}
	e.shiftBy(Shr, Bits64, Scratch, heap.CardShift)
	e.Compare(Bits8, card, Immediate(0))
	done := e.NewLabel()
	e.Seldom(Equal, in, func() {
		e.dirtyCard()
		e.Jump(Always, done)
	})
	e.Bind(done)
}

func (a writer) dirtyCard() {
	a.Store(Bits8, card, Immediate(heap.CardDirty))
	a.shiftBy(Shr, Bits32, Scratch, heap.DeckShift-heap.CardShift)
	a.Store(Bits8, Indexed(HeapBase, Scratch, 0, heap.DecksOffset), Immediate(heap.CardDirty))
}
