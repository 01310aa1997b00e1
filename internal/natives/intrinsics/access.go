package intrinsics

import (
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// span returns length elements from offset on. ok is false if the array is null or does not have them.
func span[T heap.Primitive](array rt.Handle, offset, length int32) (part []T, ok bool) {
	if array.IsNull() {
		return nil, false
	}
	return within(rt.Elements[T](array), offset, length)
}

// between is span for the elements from one index up to another.
func between[T heap.Primitive](array rt.Handle, from, to int32) (part []T, ok bool) {
	if to < from {
		return nil, false
	}
	return span[T](array, from, to-from)
}

// charSpan is span for a byte[] that holds chars.
func charSpan(array rt.Handle, offset, length int32) (part []uint16, ok bool) {
	if array.IsNull() {
		return nil, false
	}
	return within(asChars(rt.Elements[byte](array)), offset, length)
}

func within[T any](all []T, offset, length int32) (part []T, ok bool) {
	if offset|length < 0 || int(offset)+int(length) > len(all) {
		return nil, false
	}
	return all[offset:][:length:length], true
}

func asChars(data []byte) []uint16 {
	return unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/2)
}

// bytesOf returns the memory of any array's elements, and the logarithm of their size.
func bytesOf(t *rt.Thread, array heap.Ref) (data []byte, shift uint8) {
	shift = t.ShapeOf(array).ElementShift
	return unsafe.Slice((*byte)(t.At(array, heap.ArrayBase)), int(t.Length(array))<<shift), shift
}

func newArray(t *rt.Thread, element classfile.Type, length int) (rt.Handle, error) {
	return t.NewArray(t.VM.Classes.Primitive(element), length)
}

// A field is an instance field that one class of the JDK declares and its subclasses do not hide.
// It is looked up once, in the class of the first object.
type field struct {
	name   string
	offset atomic.Uint32
}

func (f *field) offsetIn(object rt.Handle) uint32 {
	if offset := f.offset.Load(); offset != 0 {
		return offset
	}
	return f.find(object)
}

func (f *field) find(object rt.Handle) uint32 {
	offset := object.Class().FieldNamed(f.name).Offset
	f.offset.Store(offset)
	return offset
}

func (f *field) get(t *rt.Thread, object rt.Handle) rt.Handle {
	return t.Hold(t.GetRef(object.Ref(), f.offsetIn(object)))
}

func (f *field) set(t *rt.Thread, object, value rt.Handle) {
	t.SetRef(object.Ref(), f.offsetIn(object), value.Ref())
}

func primitive[T heap.Primitive](t *rt.Thread, object rt.Handle, f *field) *T {
	return heap.Field[T](t.Memory, object.Ref(), f.offsetIn(object))
}
