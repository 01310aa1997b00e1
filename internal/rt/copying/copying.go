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
func Clone(t *rt.Thread, original rt.Handle) (heap.Ref, error) {
	c := original.Class()
	if c.IsArray() {
		clone, err := CopyOfRange(t, original, 0, original.Length())
		return clone.Ref(), err
	}
	if !c.Is(loader.Cloneable) {
		return heap.Null, rt.Errorf("java/lang/CloneNotSupportedException", "%v", c)
	}
	clone, err := t.NewInstance(c)
	if err != nil {
		return heap.Null, err
	}
	from, to, size := original.Ref().Address(), clone.Address(), heap.Address(t.SizeOf(clone))
	copy(t.Bytes(to+heap.HeaderSize, to+size), t.Bytes(from+heap.HeaderSize, from+size))
	t.DirtyRange(to, uint64(size))
	return t.Constructed(clone)
}

// CopyOfRange is that of Arrays, for a range that starts within the array.
func CopyOfRange(t *rt.Thread, array rt.Handle, from, to int32) (rt.Handle, error) {
	made, err := t.NewArrayOf(array.Class(), to-from)
	if err != nil {
		return array, err
	}
	copied := t.Hold(made)
	return copied, copyElements(t, array, from, copied, 0, min(to, array.Length())-from)
}

// ArrayCopy is System.arraycopy.
func ArrayCopy(t *rt.Thread, from rt.Handle, fromIndex int32, to rt.Handle, toIndex, length int32) error {
	if err := checkCopy(t, from.Ref(), fromIndex, to.Ref(), toIndex, length); err != nil {
		return err
	}
	return copyElements(t, from, fromIndex, to, toIndex, length)
}

func checkCopy(t *rt.Thread, from heap.Ref, fromIndex int32, to heap.Ref, toIndex, length int32) error {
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
	return nil
}

func copyElements(t *rt.Thread, from rt.Handle, fromIndex int32, to rt.Handle, toIndex, length int32) error {
	if length <= rt.PieceLength {
		return copyPiece(t, from.Ref(), fromIndex, to.Ref(), toIndex, length)
	}
	isBackwards := from.Ref() == to.Ref() && toIndex > fromIndex
	return t.InPieces(length, func(skipped, count int32) error {
		if isBackwards {
			skipped = length - skipped - count
		}
		return copyPiece(t, from.Ref(), fromIndex+skipped, to.Ref(), toIndex+skipped, count)
	})
}

func copyPiece(t *rt.Thread, from heap.Ref, fromIndex int32, to heap.Ref, toIndex, length int32) error {
	source, target := t.ShapeOf(from), t.ShapeOf(to)
	if source.Kind == heap.RefArray {
		heap.OrderStores()
		defer t.NoteElements(to, toIndex, length)
	}
	if source != target && !loader.ClassOf(source).IsSubtypeOf(loader.ClassOf(target)) {
		return copyChecked(t, from, fromIndex, to, toIndex, length)
	}
	shift := source.ElementShift & 3
	start := from.Address() + heap.ArrayBase + heap.Address(fromIndex)<<shift
	destination := to.Address() + heap.ArrayBase + heap.Address(toIndex)<<shift
	size := uint64(length) << shift
	copy(unsafe.Slice((*byte)(t.Pointer(destination)), size), unsafe.Slice((*byte)(t.Pointer(start)), size))
	return nil
}

// copyChecked copies up to the first element that the target does not admit. The arrays are of different classes, so they do not overlap.
func copyChecked(t *rt.Thread, from heap.Ref, fromIndex int32, to heap.Ref, toIndex, length int32) error {
	source, bound := t.ClassOfObject(from).Component, t.ClassOfObject(to).Component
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
