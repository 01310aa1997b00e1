package reflection

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func arrayNatives() rt.Natives {
	natives := rt.Natives{
		"getLength":     rt.Func1(arrayLength),
		"get":           rt.Func2(getElement),
		"set":           rt.Proc3(setElement),
		"newArray":      rt.Func2(newArray),
		"multiNewArray": rt.Func2(newMultiArray),
	}
	addAccessors[bool](natives, "Boolean", classfile.Boolean)
	addAccessors[int8](natives, "Byte", classfile.Byte)
	addAccessors[uint16](natives, "Char", classfile.Char)
	addAccessors[int16](natives, "Short", classfile.Short)
	addAccessors[int32](natives, "Int", classfile.Int)
	addAccessors[int64](natives, "Long", classfile.Long)
	addAccessors[float32](natives, "Float", classfile.Float)
	addAccessors[float64](natives, "Double", classfile.Double)
	return natives
}

// addAccessors adds getInt and setInt, or their kin. A T is the low bytes of a Value, which come first in memory.
func addAccessors[T heap.Primitive](natives rt.Natives, suffix string, of classfile.Type) {
	natives["get"+suffix] = rt.Func2(func(t *rt.Thread, array rt.Handle, index int32) (T, error) {
		value, err := getPrimitive(t, array, index, of)
		return *(*T)(unsafe.Pointer(&value)), err
	})
	natives["set"+suffix] = rt.Proc3(func(t *rt.Thread, array rt.Handle, index int32, x T) error {
		var value rt.Value
		*(*T)(unsafe.Pointer(&value)) = x
		return setPrimitive(t, array, index, rt.Narrow(value, of), of)
	})
}

func componentOf(array rt.Handle) (*loader.Class, error) {
	switch {
	case array.IsNull():
		return nil, rt.NullPointer()
	case !array.Class().IsArray():
		return nil, rt.Errorf(rt.IllegalArgumentException, "Argument is not an array")
	}
	return array.Class().Component, nil
}

// locate returns the type and the address of an element. In a large array, its offset would not fit 32 bits.
func locate(array rt.Handle, index int32, mustBePrimitive bool) (*loader.Class, heap.Address, error) {
	component, err := componentOf(array)
	switch {
	case err != nil:
		return nil, 0, err
	case mustBePrimitive && !component.IsPrimitive():
		return nil, 0, rt.Errorf(rt.IllegalArgumentException, "Argument is not an array of primitive type")
	case index < 0 || index >= array.Length():
		return nil, 0, rt.Errorf(rt.ArrayIndexOutOfBoundsException, "")
	}
	return component, array.Ref().Address() + heap.ArrayBase + heap.Address(index)<<component.Type.Shift(), nil
}

func load(t *rt.Thread, at heap.Address, of classfile.Type) rt.Value {
	return rt.Load(t.Memory, at.Ref(), uint32(at%heap.Alignment), of)
}

func store(t *rt.Thread, at heap.Address, of classfile.Type, value rt.Value) {
	t.Store(at.Ref(), uint32(at%heap.Alignment), of, value)
}

func arrayLength(_ *rt.Thread, array rt.Handle) (int32, error) {
	if _, err := componentOf(array); err != nil {
		return 0, err
	}
	return array.Length(), nil
}

func getElement(t *rt.Thread, array rt.Handle, index int32) (rt.Handle, error) {
	component, at, err := locate(array, index, false)
	if err != nil {
		return rt.Handle{}, err
	}
	return boxing.Box(t, load(t, at, component.Type), component.Type)
}

func setElement(t *rt.Thread, array rt.Handle, index int32, object rt.Handle) error {
	component, at, err := locate(array, index, false)
	if err != nil {
		return err
	}
	value, err := convert(object, component, "array element type mismatch")
	if err == nil {
		store(t, at, component.Type, value)
	}
	return err
}

func getPrimitive(t *rt.Thread, array rt.Handle, index int32, as classfile.Type) (rt.Value, error) {
	component, at, err := locate(array, index, true)
	if err != nil {
		return 0, err
	}
	return widen(load(t, at, component.Type), component.Type, as)
}

func setPrimitive(t *rt.Thread, array rt.Handle, index int32, value rt.Value, of classfile.Type) error {
	component, at, err := locate(array, index, true)
	if err != nil {
		return err
	}
	if value, err = widen(value, of, component.Type); err == nil {
		store(t, at, component.Type, value)
	}
	return err
}

func widen(value rt.Value, from, to classfile.Type) (rt.Value, error) {
	widened, ok := boxing.Widen(value, from, to)
	if !ok {
		return 0, rt.Errorf(rt.IllegalArgumentException, argumentMismatch)
	}
	return widened, nil
}

func newArray(t *rt.Thread, component rt.Handle, length int32) (heap.Ref, error) {
	if component.IsNull() {
		return heap.Null, rt.NullPointer()
	}
	return newArrayOf(t, component.Mirrored(), []int32{length})
}

func newMultiArray(t *rt.Thread, component, lengths rt.Handle) (heap.Ref, error) {
	switch {
	case component.IsNull() || lengths.IsNull():
		return heap.Null, rt.NullPointer()
	case lengths.Length() == 0 || lengths.Length() > classfile.MaxDimensions:
		return heap.Null, rt.Errorf(rt.IllegalArgumentException, "")
	}
	return newArrayOf(t, component.Mirrored(), slices.Clone(rt.Elements[int32](lengths)))
}

func newArrayOf(t *rt.Thread, c *loader.Class, lengths []int32) (_ heap.Ref, err error) {
	dimensions := len(c.Name) - len(strings.TrimLeft(c.Name, "[")) + len(lengths)
	switch negative := slices.IndexFunc(lengths, func(length int32) bool { return length < 0 }); {
	case negative >= 0:
		return heap.Null, rt.Errorf(rt.NegativeArraySizeException, "%d", lengths[negative])
	case c.Type == classfile.Void || dimensions > classfile.MaxDimensions:
		return heap.Null, rt.Errorf(rt.IllegalArgumentException, "")
	}
	for range lengths {
		if c, err = c.ArrayClass(); err != nil {
			return heap.Null, err
		}
	}
	return t.NewMultiArray(c, lengths)
}
