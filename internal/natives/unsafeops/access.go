package unsafeops

import (
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// locate returns the memory that an object and an offset name, valid until the next safepoint.
func locate(t *rt.Thread, object rt.Handle, offset int64) unsafe.Pointer {
	if object.IsNull() {
		return memory.Pointer(offset)
	}
	return t.Pointer(object.Ref().Address() + heap.Address(offset))
}

// access calls use with the place of a value, guarded if that is outside the heap.
func access[T any](t *rt.Thread, object rt.Handle, offset int64, use func(place *T)) error {
	place := (*T)(locate(t, object, offset))
	if object.IsNull() {
		return memory.Guard(func() { use(place) })
	}
	use(place)
	return nil
}

func get[T heap.Primitive](t *rt.Thread, _, object rt.Handle, offset int64) (value T, err error) {
	err = access(t, object, offset, func(place *T) { value = *place })
	return value, err
}

func put[T heap.Primitive](t *rt.Thread, _, object rt.Handle, offset int64, value T) error {
	return access(t, object, offset, func(place *T) { *place = value })
}

func getVolatile[T heap.Primitive](t *rt.Thread, _, object rt.Handle, offset int64) (value T, err error) {
	err = access(t, object, offset, func(place *T) { value = loadAtomically(place) })
	return value, err
}

func putVolatile[T heap.Primitive](t *rt.Thread, _, object rt.Handle, offset int64, value T) error {
	return access(t, object, offset, func(place *T) { storeAtomically(place, value) })
}

// getBoolean takes any byte but zero for true.
func getBoolean(t *rt.Thread, this, object rt.Handle, offset int64) (bool, error) {
	value, err := get[int8](t, this, object, offset)
	return value != 0, err
}

func getBooleanVolatile(t *rt.Thread, this, object rt.Handle, offset int64) (bool, error) {
	value, err := getVolatile[int8](t, this, object, offset)
	return value != 0, err
}

func compareAndSet[T int32 | int64](t *rt.Thread, this, object rt.Handle, offset int64, expected, value T) (bool, error) {
	found, err := compareAndExchange(t, this, object, offset, expected, value)
	return found == expected, err
}

func compareAndExchange[T int32 | int64](t *rt.Thread, _, object rt.Handle, offset int64, expected, value T) (found T, err error) {
	err = access(t, object, offset, func(place *T) { found = exchangeIf(place, expected, value) })
	return found, err
}

// referenceAddress returns where a reference is. The collector would not find one outside an object.
func referenceAddress(object rt.Handle, offset int64) (heap.Address, error) {
	if object.IsNull() {
		return 0, rt.Errorf(rt.InternalError, "a reference cannot be kept outside the Java heap")
	}
	return object.Ref().Address() + heap.Address(offset), nil
}

func getReference(t *rt.Thread, _, object rt.Handle, offset int64) (heap.Ref, error) {
	address, err := referenceAddress(object, offset)
	if err != nil {
		return heap.Null, err
	}
	return heap.Ref(atomic.LoadUint32((*uint32)(t.Pointer(address)))), nil
}

func putReference(t *rt.Thread, _, object rt.Handle, offset int64, value rt.Handle) error {
	address, err := referenceAddress(object, offset)
	if err == nil {
		t.StoreRef(address, value.Ref())
	}
	return err
}

func putReferenceVolatile(t *rt.Thread, _, object rt.Handle, offset int64, value rt.Handle) error {
	address, err := referenceAddress(object, offset)
	if err == nil {
		t.SwapRef(address, value.Ref())
	}
	return err
}

func compareAndSetReference(t *rt.Thread, _, object rt.Handle, offset int64, expected, value rt.Handle) (bool, error) {
	address, err := referenceAddress(object, offset)
	return err == nil && t.CompareAndSwapRef(address, expected.Ref(), value.Ref()), err
}

func compareAndExchangeReference(t *rt.Thread, _, object rt.Handle, offset int64, expected, value rt.Handle) (heap.Ref, error) {
	address, err := referenceAddress(object, offset)
	if err != nil {
		return heap.Null, err
	}
	t.Dirty(address)
	return exchangeIf((*heap.Ref)(t.Pointer(address)), expected.Ref(), value.Ref()), nil
}
