package jni

import (
	"strings"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func getArrayLength(_ *env, array rt.Handle) (int32, error) { return array.Length(), nil }

func newObjectArray(e *env, length int32, class, initial rt.Handle) (rt.Handle, error) {
	if err := e.initialize(class.Mirrored()); err != nil {
		return rt.Handle{}, err
	}
	array, err := e.NewArray(class.Mirrored(), int(length))
	if err == nil && !initial.IsNull() {
		for i := range length {
			array.SetElement(i, initial)
		}
	}
	return array, err
}

func getObjectArrayElement(_ *env, array rt.Handle, index int32) (rt.Handle, error) {
	if uint32(index) >= uint32(array.Length()) {
		return rt.Handle{}, rt.OutOfBounds(index, array.Length())
	}
	return array.Element(index), nil
}

func setObjectArrayElement(_ *env, array rt.Handle, index int32, value rt.Handle) error {
	if uint32(index) >= uint32(array.Length()) {
		return rt.OutOfBounds(index, array.Length())
	}
	if c := array.Class(); !value.IsNull() && !value.IsInstanceOf(c.Component) {
		inner := strings.Repeat("[]", strings.Count(c.Name, "[")-1)
		return rt.Errorf(rt.ArrayStoreException, "type mismatch: can not store %v to %v[%d]%s", value.Class(), c.Element(), index, inner)
	}
	array.SetElement(index, value)
	return nil
}

func newArray(of classfile.Type) function {
	return func1(func(e *env, length int32) (rt.Handle, error) {
		return e.NewArray(e.VM.Classes.Primitive(of), int(length))
	})
}

// contents returns the elements of an array of any primitive type, valid until the next safepoint.
func (e *env) contents(array rt.Handle) []byte {
	size := int(array.Length()) << e.ShapeOf(array.Ref()).ElementShift
	return unsafe.Slice((*byte)(e.At(array.Ref(), heap.ArrayBase)), size)
}

func getArrayElements(e *env, array rt.Handle, isCopy *bool) (uintptr, error) {
	elements := e.contents(array)
	tell(isCopy, len(elements) > 0)
	if len(elements) == 0 {
		return e.C.Env, nil // any address but NULL
	}
	address, err := allocate(len(elements))
	if err == nil {
		copy(cArray[byte](address, len(elements)), elements)
	}
	return address, err
}

// The modes of releasing elements.
const (
	copyAndFree int32 = iota
	onlyCopy
	onlyFree
)

func releaseArrayElements(e *env, array rt.Handle, address uintptr, mode int32) error {
	elements := e.contents(array)
	if len(elements) == 0 {
		return nil
	}
	if mode == copyAndFree || mode == onlyCopy {
		copy(elements, cArray[byte](address, len(elements)))
	}
	if mode == copyAndFree || mode == onlyFree {
		cabi.Free.Call(address)
	}
	return nil
}

// region returns the bytes of some elements, valid until the next safepoint. There are none if it fails.
func (e *env) region(array rt.Handle, start, length int32, of classfile.Type) ([]byte, error) {
	end := int(start) + int(length)
	switch {
	case length < 0:
		return nil, rt.Errorf(rt.ArrayIndexOutOfBoundsException, "Length %d is negative", length)
	case start < 0 || end > int(array.Length()):
		const format = "Array region %d..%d out of bounds for length %d"
		return nil, rt.Errorf(rt.ArrayIndexOutOfBoundsException, format, start, end, array.Length())
	}
	return unsafe.Slice((*byte)(unsafe.Add(e.At(array.Ref(), heap.ArrayBase), int(start)<<of.Shift())), int(length)<<of.Shift()), nil
}

func getArrayRegion(of classfile.Type) function {
	return proc4(func(e *env, array rt.Handle, start, length int32, buffer uintptr) error {
		region, err := e.region(array, start, length, of)
		copy(cArray[byte](buffer, len(region)), region)
		return err
	})
}

func setArrayRegion(of classfile.Type) function {
	return proc4(func(e *env, array rt.Handle, start, length int32, buffer uintptr) error {
		region, err := e.region(array, start, length, of)
		copy(region, cArray[byte](buffer, len(region)))
		return err
	})
}

func getPrimitiveArrayCritical(e *env, array rt.Handle, isCopy *bool) (uintptr, error) {
	tell(isCopy, false)
	e.BeginCritical()
	return uintptr(e.At(array.Ref(), heap.ArrayBase)), nil
}

func releasePrimitiveArrayCritical(e *env) error {
	e.EndCritical()
	return nil
}
