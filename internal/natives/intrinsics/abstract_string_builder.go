package intrinsics

import (
	"math"
	"strconv"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
)

type builders struct{ value, coder, count field }

func builderIntrinsics() rt.Natives {
	const this = "Ljava/lang/AbstractStringBuilder;"
	b := &builders{field{name: "value"}, field{name: "coder"}, field{name: "count"}}
	return rt.Natives{
		"append(Ljava/lang/String;)" + this: rt.Func2(b.appendString),
		"append(I)" + this: rt.Func2(func(t *rt.Thread, builder rt.Handle, n int32) (rt.Handle, error) {
			return b.appendNumber(t, builder, int64(n))
		}),
		"append(J)" + this:   rt.Func2(b.appendNumber),
		"appendChars([CII)V": rt.Proc4(b.appendChars),
	}
}

// extend makes a builder longer, growing its array as the library would, and returns the new chars for the caller to write.
// It declines if the builder's coder would have to change.
func (b *builders) extend(t *rt.Thread, builder rt.Handle, length int, leastCoder int8) (text, error) {
	value, coder := b.value.get(t, builder), *primitive[int8](t, builder, &b.coder)&1
	count := int(*primitive[int32](t, builder, &b.count))
	if coder < leastCoder || count < 0 || value.IsNull() {
		return text{}, rt.ErrDeclined
	}
	if capacity := int(value.Length() >> coder); count+length > capacity {
		if capacity = max(count+length, 2*capacity+2); capacity > math.MaxInt32/4 {
			return text{}, rt.ErrDeclined
		}
		var err error
		if value, err = copyOf(t, value, int32(capacity)<<coder); err != nil {
			return text{}, err
		}
		b.value.set(t, builder, value)
	}
	*primitive[int32](t, builder, &b.count) = int32(count + length)
	return text{rt.Elements[byte](value), coder}.slice(count, count+length), nil
}

func (b *builders) appendString(t *rt.Thread, builder, s rt.Handle) (rt.Handle, error) {
	if s.IsNull() {
		return builder, rt.ErrDeclined
	}
	x := textOf(t, s)
	room, err := b.extend(t, builder, x.length(), x.coder)
	if err == nil {
		textOf(t, s).copyTo(room)
	}
	return builder, err
}

func (b *builders) appendNumber(t *rt.Thread, builder rt.Handle, n int64) (rt.Handle, error) {
	digits := strconv.AppendInt(make([]byte, 0, maxDigits), n, 10)
	room, err := b.extend(t, builder, len(digits), rt.Latin1)
	if err == nil {
		text{digits, rt.Latin1}.copyTo(room)
	}
	return builder, err
}

// appendChars is called when there is room. If the coder must change, the bytecode writes the same bytes again.
func (b *builders) appendChars(t *rt.Thread, builder, array rt.Handle, start, end int32) error {
	from, ok := between[uint16](array, start, end)
	value, count := b.value.get(t, builder), primitive[int32](t, builder, &b.count)
	if *primitive[int8](t, builder, &b.coder) == rt.Latin1 {
		to, fits := span[byte](value, *count, int32(len(from)))
		ok = ok && fits && vector.Narrow(to, from, 0xFF) == len(from)
	} else {
		to, fits := charSpan(value, *count, int32(len(from)))
		ok = ok && fits && copy(to, from) == len(from)
	}
	if !ok {
		return rt.ErrDeclined
	}
	*count += int32(len(from))
	return nil
}
