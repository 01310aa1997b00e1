package bridge

import (
	"bytes"
	"reflect"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// hasSameLayout reports whether a slice's bytes are those of an array's elements, so that one copy converts it.
func hasSameLayout(slice reflect.Type, array *loader.Class) bool {
	element, component := slice.Elem(), array.Component
	sameType := component.IsPrimitive() && naturalType(element.Kind()) == component.Type && element.Size() == 1<<component.Type.Shift()
	mayOverflow := element.Kind() == reflect.Uint64 || element.Kind() == reflect.Uint
	return sameType && !mayOverflow
}

func isOfPrimitives(class *loader.Class) bool {
	return class.IsArray() && class.Component.IsPrimitive()
}

func bytesOfSlice(v reflect.Value) []byte {
	return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(v.Type().Elem().Size()))
}

// bytesOfArray is valid until the next safepoint.
func bytesOfArray(array rt.Handle) []byte {
	return unsafe.Slice(unsafe.SliceData(rt.Elements[byte](array)), int(array.Length())<<array.Class().Component.Type.Shift())
}

// copyBack gives a slice of numbers the changes that Java has made in its array. If there are none
// it writes nothing, since other goroutines may be reading the slice.
func (c *caller) copyBack(array rt.Handle, v reflect.Value) {
	if v.Kind() != reflect.Slice || !isOfPrimitives(array.Class()) || v.Type() == reflect.TypeFor[readOnlyBytes]() {
		return
	}
	if hasSameLayout(v.Type(), array.Class()) {
		if to, from := bytesOfSlice(v), bytesOfArray(array); !bytes.Equal(to, from) {
			copy(to, from)
		}
		return
	}
	component := array.Class().Component.Type
	for i := range v.Len() {
		if isScalar(v.Index(i).Kind()) {
			was, _ := toPrimitive(v.Index(i), component)
			if now := goPrimitive(array.LoadPrimitive(i), component); now != goPrimitive(was, component) {
				_ = assignPlain(v.Index(i), now) // an element that has no room for it keeps its value
			}
		}
	}
}

// sliceOf copies an array of primitives.
func sliceOf(array rt.Handle) any {
	switch array.Class().Component.Type {
	case classfile.Boolean:
		return cloneElements[bool](array)
	case classfile.Byte:
		return cloneElements[byte](array)
	case classfile.Char:
		return cloneElements[uint16](array)
	case classfile.Short:
		return cloneElements[int16](array)
	case classfile.Int:
		return cloneElements[int32](array)
	case classfile.Long:
		return cloneElements[int64](array)
	case classfile.Float:
		return cloneElements[float32](array)
	}
	return cloneElements[float64](array)
}

func cloneElements[T heap.Primitive](array rt.Handle) []T {
	return append([]T{}, rt.Elements[T](array)...)
}

// writeBack gives an array the changes that a Go function has made in v, its copy of what was then the array's content.
// It writes no other element, since Java may have changed that meanwhile.
func (c *caller) writeBack(array rt.Handle, was any, v reflect.Value) {
	v = c.direct(v)
	if v.Kind() != reflect.Slice {
		return
	}
	old, component := reflect.ValueOf(was), array.Class().Component.Type
	sameLayout := hasSameLayout(v.Type(), array.Class())
	if sameLayout && bytes.Equal(bytesOfSlice(old), bytesOfSlice(v)) {
		return
	}
	if sameLayout && component == classfile.Byte { // the usual buffer
		to, before := bytesOfArray(array), bytesOfSlice(old)
		for i, b := range bytesOfSlice(v) {
			if b != before[i] {
				to[i] = b
			}
		}
		return
	}
	for i := range v.Len() {
		before, _ := toPrimitive(old.Index(i), component)
		if now, f := toPrimitive(c.direct(v.Index(i)), component); f != unfit && now != before {
			array.StorePrimitive(i, now)
		}
	}
}
