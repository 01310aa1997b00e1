package rt

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// maxArrayLength is HotSpot's limit, which programs know as "Requested array size exceeds VM limit".
const maxArrayLength = math.MaxInt32 - 2

// allocate returns zeroed memory, which must get its header before the next safepoint.
func (t *Thread) allocate(id heap.ClassID, size uint64) (heap.Ref, error) {
	if r := t.Buffer.Allocate(size); r != heap.Null {
		return r, nil
	}
	r, err := t.allocateBeyondBuffer(size)
	if err == nil {
		t.VM.Observers.allocated(t, r, id, size)
	}
	return r, err
}

func (t *Thread) allocateBeyondBuffer(size uint64) (r heap.Ref, err error) {
	for collector := t.VM.Collector; r == heap.Null; {
		t.Meter.RestoreBuffer()
		if r = t.Buffer.Allocate(size); r != heap.Null {
			break
		}
		if collector.IsBehind() {
			t.Blocking(func() { collector.Assist(size) })
		}
		seen, allocated := collector.Collections(), t.Meter.Allocated()
		if r = collector.Allocate(&t.Buffer, size); r != heap.Null {
			t.Meter.SetAllocated(allocated + size)
			break
		}
		t.Meter.SetAllocated(allocated)
		if t.C.criticals > 0 {
			return t.allocateWithoutCollecting(size)
		}
		exhausted := false
		isStillFull := func() bool { return collector.Collections() == seen } // else another thread has just made room
		t.stopIf(isStillFull, collectForAllocation, func() {
			for again := true; again; again = r == heap.Null && t.letsGoOfMore(size) {
				t.collect(func() { r = collector.CollectAndAllocate(roots{t.VM}, size) })
			}
			exhausted = r == heap.Null
			if exhausted {
				t.VM.Observers.noteExhaustion()
			} else {
				t.Meter.SetAllocated(allocated + size)
			}
		})
		if exhausted {
			return heap.Null, t.VM.ReservedErrors.throw(t)
		}
	}
	return r, nil
}

// letsGoOfMore is the last step before an OutOfMemoryError, and reports whether another collection may free something.
func (t *Thread) letsGoOfMore(size uint64) bool {
	// A program that provokes the error, with a large array or for a second time, must see it as on HotSpot's interpreter.
	const smallRequest = 64 << 10
	forget, isUnprovoked := t.VM.Tuning.ForgetDeadLocals, size <= smallRequest && t.VM.ReservedErrors.areUnused()
	return t.VM.cross.dropUnreachable() || isUnprovoked && forget != nil && forget(t)
}

func (t *Thread) allocateWithoutCollecting(size uint64) (heap.Ref, error) {
	r := t.VM.Collector.AllocateOld(size)
	if r == heap.Null {
		return r, t.VM.ReservedErrors.throw(t)
	}
	t.Meter.SetAllocated(t.Meter.Allocated() + size)
	return r, nil
}

func (t *Thread) allocateShape(id heap.ClassID) (heap.Ref, error) {
	r, err := t.allocate(id, uint64(t.Shape(id).Size))
	if err == nil {
		t.InitObject(r, id)
	}
	return r, err
}

// NewInstance is the new instruction, for a concrete class that needs no more initialising.
func (t *Thread) NewInstance(c *loader.Class) (heap.Ref, error) { return t.allocateShape(c.ID) }

// Constructed is the work of Object's constructor: only an object that gets there is finalized (JLS §12.6.1).
func (t *Thread) Constructed(r heap.Ref) (heap.Ref, error) {
	if !t.ClassOfObject(r).HasFinalizer || t.VM.Tuning.NoFinalization {
		return r, nil
	}
	defer t.Release(t.Held())
	object := t.Hold(r)
	_, err := t.CallStatic("java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", object)
	return object.Ref(), err
}

// NewArrayOf makes an array of an array class.
func (t *Thread) NewArrayOf(array *loader.Class, length int32) (heap.Ref, error) {
	switch {
	case length < 0:
		return heap.Null, Errorf(NegativeArraySizeException, "%d", length)
	case length > maxArrayLength:
		const tooLong = "Requested array size exceeds VM limit"
		t.VM.Tuning.reportOutOfMemory(t, tooLong)
		return heap.Null, Errorf(OutOfMemoryError, tooLong)
	}
	r, err := t.allocate(array.ID, heap.ArraySize(length, array.Shape.ElementShift))
	if err == nil {
		t.InitArray(r, array.ID, length)
	}
	return r, err
}

// NewMultiArray is the multianewarray instruction.
func (t *Thread) NewMultiArray(array *loader.Class, lengths []int32) (heap.Ref, error) {
	for _, length := range lengths {
		if length < 0 {
			return heap.Null, Errorf(NegativeArraySizeException, "%d", length)
		}
	}
	if len(lengths) == 1 {
		return t.NewArrayOf(array, lengths[0])
	}
	r, err := t.NewArrayOf(array, lengths[0])
	if err != nil {
		return r, err
	}
	defer t.Release(t.Held())
	outer := t.Hold(r)
	for i := range lengths[0] {
		inner := heap.Null
		if len(lengths) == 2 {
			inner = t.Buffer.Allocate(heap.ArraySize(lengths[1], array.Component.Shape.ElementShift))
		}
		if inner != heap.Null {
			t.InitArray(inner, array.Component.ID, lengths[1])
		} else if inner, err = t.NewMultiArray(array.Component, lengths[1:]); err != nil {
			return heap.Null, err
		}
		t.SetElement(outer.Ref(), i, inner)
	}
	return outer.Ref(), nil
}

func (t *Thread) held(r heap.Ref, err error) (Handle, error) {
	if err != nil {
		return Handle{}, err
	}
	return t.Hold(r), nil
}

// Allocate initialises a concrete class and makes an instance without running a constructor.
func (t *Thread) Allocate(c *loader.Class) (Handle, error) {
	if err := t.Initialize(c); err != nil {
		return Handle{}, err
	}
	return t.held(t.NewInstance(c))
}

// NewArray makes an array with elements of a class, which may be primitive.
func (t *Thread) NewArray(component *loader.Class, length int) (Handle, error) {
	array, err := component.ArrayClass()
	if err != nil {
		return Handle{}, err
	}
	return t.held(t.NewArrayOf(array, int32(min(length, math.MaxInt32))))
}

// NewArrayFrom makes an array of a primitive type, whose size is that of T, with a copy of elements.
// They must not be in the Java heap.
func NewArrayFrom[T heap.Primitive](t *Thread, element classfile.Type, elements []T) (Handle, error) {
	array, err := t.NewArray(t.VM.Classes.Primitive(element), len(elements))
	if err == nil {
		copy(Elements[T](array), elements)
	}
	return array, err
}

// NewBytes makes a byte[] with a copy of data, which must not be in the Java heap.
func (t *Thread) NewBytes(data []byte) (Handle, error) { return NewArrayFrom(t, classfile.Byte, data) }

// MapToArray makes an array of references with one element for each item.
func MapToArray[T any](t *Thread, component *loader.Class, items []T, convert func(T) (Handle, error)) (Handle, error) {
	array, err := t.NewArray(component, len(items))
	if err != nil {
		return Handle{}, err
	}
	mark := t.Held()
	for i, item := range items {
		element, err := convert(item)
		if err != nil {
			return Handle{}, err
		}
		array.SetElement(int32(i), element)
		t.Release(mark)
	}
	return array, nil
}

// Allocated returns the bytes of all objects ever made. The world must be stopped.
func (vm *VM) Allocated() uint64 {
	total := vm.allocatedByEnded
	for _, t := range vm.Threads() {
		total += t.Meter.Allocated()
	}
	return total
}
