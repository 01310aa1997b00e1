package intrinsics

import (
	"bytes"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/copying"
	"github.com/fastjvm/fastjvm/internal/vector"
)

func arraysIntrinsics() rt.Natives {
	const object = "Ljava/lang/Object;"
	natives := rt.Natives{
		"hashCode([B)I": hashArray(vector.HashSignedBytes),
		"hashCode([C)I": hashArray(vector.HashChars),
		"hashCode([S)I": hashArray(vector.Hash[int16]),
		"hashCode([I)I": hashArray(vector.HashInts),

		"fill([" + object + "II" + object + ")V": rt.Proc4(fillObjects),
		"fill([" + object + object + ")V": rt.Proc2(func(t *rt.Thread, array, value rt.Handle) error {
			return fillObjects(t, array, 0, array.Length(), value)
		}),
	}
	addFill[bool](natives, "Z")
	addFill[int8](natives, "B")
	addFill[uint16](natives, "C")
	addFill[int16](natives, "S")
	addFill[int32](natives, "I")
	addFill[int64](natives, "J")
	addFill[float32](natives, "F")
	addFill[float64](natives, "D")
	whole, part, equals := rt.Func2(copyOf), rt.Func3(copyOfRange), rt.Func2(arraysEqual)
	for _, array := range []string{"[Z", "[B", "[C", "[S", "[I", "[J", "[F", "[D", "[" + object} {
		natives["copyOf("+array+"I)"+array], natives["copyOfRange("+array+"II)"+array] = whole, part
	}
	// Not float and double, whose NaNs are all equal.
	for _, array := range []string{"[Z", "[B", "[C", "[S", "[I", "[J"} {
		natives["equals("+array+array+")Z"] = equals
	}
	return natives
}

func addFill[T heap.Primitive](natives rt.Natives, element string) {
	fill := func(t *rt.Thread, array rt.Handle, from, to int32, value T) error {
		if _, ok := between[T](array, from, to); !ok {
			return rt.ErrDeclined
		}
		return t.InPieces(to-from, func(done, count int32) error {
			vector.Fill(rt.Elements[T](array)[from+done:][:count], value)
			return nil
		})
	}
	natives["fill(["+element+"II"+element+")V"] = rt.Proc4(fill)
	natives["fill(["+element+element+")V"] = rt.Proc2(func(t *rt.Thread, array rt.Handle, value T) error {
		return fill(t, array, 0, array.Length(), value)
	})
}

func fillObjects(t *rt.Thread, array rt.Handle, from, to int32, value rt.Handle) error {
	_, ok := between[heap.Ref](array, from, to)
	if !ok || !value.IsNull() && !value.IsInstanceOf(array.Class().Component) {
		return rt.ErrDeclined
	}
	heap.OrderStores()
	return t.InPieces(to-from, func(done, count int32) error {
		vector.Fill(rt.Elements[heap.Ref](array)[from+done:][:count], value.Ref())
		if !value.IsNull() {
			t.NoteElements(array.Ref(), from+done, count)
		}
		return nil
	})
}

func hashArray[T heap.Primitive](hash func(int32, []T) int32) rt.Native {
	return rt.Func1(func(_ *rt.Thread, array rt.Handle) (int32, error) {
		if array.IsNull() {
			return 0, nil
		}
		return hash(1, rt.Elements[T](array)), nil
	})
}

func arraysEqual(t *rt.Thread, a, b rt.Handle) (bool, error) {
	if a.Ref() == b.Ref() || a.IsNull() || b.IsNull() {
		return a.Ref() == b.Ref(), nil
	}
	x, _ := bytesOf(t, a.Ref())
	y, _ := bytesOf(t, b.Ref())
	return bytes.Equal(x, y), nil
}

func copyOf(t *rt.Thread, array rt.Handle, length int32) (rt.Handle, error) {
	return copyOfRange(t, array, 0, length)
}

func copyOfRange(t *rt.Thread, array rt.Handle, from, to int32) (rt.Handle, error) {
	if array.IsNull() || from < 0 || from > min(to, array.Length()) {
		return array, rt.ErrDeclined
	}
	return copying.CopyOfRange(t, array, from, to)
}
