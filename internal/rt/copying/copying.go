// Package copying copies objects and arrays in bulk.
//
// It bypasses the write barrier of single stores, so it dirties the cards of every range that may receive a reference.
package copying

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// Clone is Object.clone.
func Clone(t *rt.Thread, original rt.Handle) (clone heap.Ref, err error) {
	switch c := original.Class(); {
	case c.IsArray():
		clone, err = t.NewArrayOf(c, original.Length())
	case c.Is(loader.Cloneable):
		clone, err = t.NewInstance(c)
	default:
		err = rt.Errorf("java/lang/CloneNotSupportedException", "%v", c)
	}
	if err != nil {
		return heap.Null, err
	}
	from, to, size := original.Ref().Address(), clone.Address(), heap.Address(t.SizeOf(clone))
	copy(t.Bytes(to+heap.HeaderSize, to+size), t.Bytes(from+heap.HeaderSize, from+size))
	if t.ShapeOf(clone).Kind != heap.PrimitiveArray {
		t.DirtyRange(to, uint64(size))
	}
	return t.Constructed(clone)
}

// ArrayCopy is System.arraycopy. It is not a safepoint.
func ArrayCopy(t *rt.Thread, from heap.Ref, fromIndex int32, to heap.Ref, toIndex, length int32) error {
	if from == heap.Null || to == heap.Null {
		return rt.NullPointer()
	}
	source, target := t.ShapeOf(from), t.ShapeOf(to)
	compatible := source.IsArray() && (source == target || source.Kind == heap.RefArray && target.Kind == heap.RefArray)
	if !compatible {
		return incompatibleArrays(loader.ClassOf(source), loader.ClassOf(target))
	}
	if fromIndex|toIndex|length < 0 || fromIndex > t.Length(from)-length || toIndex > t.Length(to)-length {
		return badCopyRange(t, from, fromIndex, to, toIndex, length)
	}
	if length == 0 {
		return nil
	}
	if source != target && !loader.ClassOf(source).IsSubtypeOf(loader.ClassOf(target)) {
		return copyChecked(t, from, fromIndex, to, toIndex, length)
	}
	shift := source.ElementShift & 3
	start := from.Address() + heap.ArrayBase + heap.Address(fromIndex)<<shift
	destination := to.Address() + heap.ArrayBase + heap.Address(toIndex)<<shift
	size := uint64(length) << shift
	if source.Kind == heap.RefArray {
		heap.OrderStores()
		t.DirtyRange(destination, size)
	}
	copy(unsafe.Slice((*byte)(t.Pointer(destination)), size), unsafe.Slice((*byte)(t.Pointer(start)), size))
	return nil
}

// copyChecked copies up to the first element that the target does not admit. The arrays are of different classes, so they do not overlap.
func copyChecked(t *rt.Thread, from heap.Ref, fromIndex int32, to heap.Ref, toIndex, length int32) error {
	const refSize = 4
	source, bound := t.ClassOfObject(from).Component, t.ClassOfObject(to).Component
	heap.OrderStores()
	t.DirtyRange(to.Address()+heap.ArrayBase+heap.Address(toIndex)*refSize, uint64(length)*refSize)
	targets, admitted := heap.Elements[heap.Ref](t.Memory, to)[toIndex:], bound.Shape
	for i, element := range heap.Elements[heap.Ref](t.Memory, from)[fromIndex:][:length] {
		if element != heap.Null && t.ShapeOf(element) != admitted {
			admitted = t.ShapeOf(element)
			if !loader.ClassOf(admitted).IsSubtypeOf(bound) {
				return elementMismatch(source, bound)
			}
		}
		targets[i] = element
	}
	return nil
}

func elementMismatch(source, bound *loader.Class) error {
	if bound.IsSubtypeOf(source) {
		return rt.Errorf(rt.ArrayStoreException,
			"arraycopy: element type mismatch: can not cast one of the elements of %v[] to the type of the destination array, %v",
			source, bound)
	}
	return rt.Errorf(rt.ArrayStoreException, "arraycopy: type mismatch: can not copy %v[] into %v[]", source, bound)
}

func incompatibleArrays(source, target *loader.Class) error {
	switch {
	case !source.IsArray():
		return rt.Errorf(rt.ArrayStoreException, "arraycopy: source type %v is not an array", source)
	case !target.IsArray():
		return rt.Errorf(rt.ArrayStoreException, "arraycopy: destination type %v is not an array", target)
	}
	return rt.Errorf(rt.ArrayStoreException, "arraycopy: type mismatch: can not copy %s[] into %s[]",
		elementWord(source), elementWord(target))
}

func badCopyRange(t *rt.Thread, from heap.Ref, fromIndex int32, to heap.Ref, toIndex, length int32) error {
	outside := func(what string, index int64, array heap.Ref) error {
		return rt.Errorf(rt.ArrayIndexOutOfBoundsException, "arraycopy: %s index %d out of bounds for %s[%d]",
			what, index, elementWord(t.ClassOfObject(array)), t.Length(array))
	}
	switch {
	case fromIndex < 0:
		return outside("source", int64(fromIndex), from)
	case toIndex < 0:
		return outside("destination", int64(toIndex), to)
	case length < 0:
		return rt.Errorf(rt.ArrayIndexOutOfBoundsException, "arraycopy: length %d is negative", length)
	case fromIndex > t.Length(from)-length:
		return outside("last source", int64(fromIndex)+int64(length), from)
	}
	return outside("last destination", int64(toIndex)+int64(length), to)
}

// elementWord is what HotSpot's messages put before an array's brackets.
func elementWord(array *loader.Class) string {
	if array.Component.IsPrimitive() {
		return array.Component.Name
	}
	return "object array"
}
