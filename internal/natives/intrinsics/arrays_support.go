package intrinsics

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func arraysSupportIntrinsics() rt.Natives {
	return rt.Natives{
		"vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)I": rt.Func6(vectorizedMismatch),
		"vectorizedHashCode(Ljava/lang/Object;IIII)I":                   rt.Func5(vectorizedHashCode),
	}
}

// addressed returns the memory that Unsafe would reach, if it is outside the heap or among the elements of an array of primitives.
func addressed(t *rt.Thread, array rt.Handle, offset, size int64) (data []byte, ok bool) {
	if array.IsNull() && offset > 0 && size >= 0 {
		return memory.Bytes(offset, int(size)), true
	}
	if array.IsNull() || t.ShapeOf(array.Ref()).Kind != heap.PrimitiveArray || offset < heap.ArrayBase || size < 0 {
		return nil, false
	}
	data, _ = bytesOf(t, array.Ref())
	offset -= heap.ArrayBase
	if offset > int64(len(data))-size {
		return nil, false
	}
	return data[offset:][:size], true
}

// vectorizedMismatch returns an index, or the complement of the number of elements that it has left to the caller.
func vectorizedMismatch(t *rt.Thread, a rt.Handle, aOffset int64, b rt.Handle, bOffset int64, length, shift int32) (int32, error) {
	x, xOK := addressed(t, a, aOffset, int64(length)<<(shift&3))
	y, yOK := addressed(t, b, bOffset, int64(length)<<(shift&3))
	if !xOK || !yOK {
		return 0, rt.ErrDeclined
	}
	equal := 0
	if !a.IsNull() && !b.IsNull() {
		equal = vector.CountEqual(x, y)
	} else if memory.Guard(func() { equal = vector.CountEqual(x, y) }) != nil {
		return 0, rt.ErrDeclined
	}
	if equal < len(x) {
		return int32(equal >> (shift & 3)), nil
	}
	return ^0, nil
}

// The types by their numbers in the newarray instruction. For vectorizedHashCode, boolean means an unsigned byte.
const basicBoolean, basicChar, basicByte, basicShort, basicInt = 4, 5, 8, 9, 10

func vectorizedHashCode(_ *rt.Thread, array rt.Handle, offset, length, h, basicType int32) (int32, error) {
	if array.IsNull() || !array.Class().IsArray() {
		return 0, rt.ErrDeclined
	}
	switch element := array.Class().Component.Type; {
	case basicType == basicBoolean && element == classfile.Byte:
		return hashSpan(vector.HashBytes, h, rt.Elements[byte](array), offset, length)
	case basicType == basicChar && element == classfile.Byte:
		return hashSpan(vector.HashChars, h, asChars(rt.Elements[byte](array)), offset, length)
	case basicType == basicChar && element == classfile.Char:
		return hashSpan(vector.HashChars, h, rt.Elements[uint16](array), offset, length)
	case basicType == basicByte && element == classfile.Byte:
		return hashSpan(vector.HashSignedBytes, h, rt.Elements[int8](array), offset, length)
	case basicType == basicShort && element == classfile.Short:
		return hashSpan(vector.Hash, h, rt.Elements[int16](array), offset, length)
	case basicType == basicInt && element == classfile.Int:
		return hashSpan(vector.HashInts, h, rt.Elements[int32](array), offset, length)
	}
	return 0, rt.ErrDeclined
}

func hashSpan[T any](hash func(int32, []T) int32, h int32, all []T, offset, length int32) (int32, error) {
	part, ok := within(all, offset, length)
	if !ok {
		return 0, rt.ErrDeclined
	}
	return hash(h, part), nil
}
