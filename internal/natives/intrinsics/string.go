package intrinsics

import (
	"bytes"
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func stringIntrinsics() rt.Natives {
	return rt.Natives{
		"<init>([CIILjava/lang/Void;)V":                rt.Proc5(stringFromChars),
		"compareTo(Ljava/lang/String;)I":               rt.Func2(stringCompareTo),
		"startsWith(Ljava/lang/String;I)Z":             rt.Func3(startsWith),
		"regionMatches(ILjava/lang/String;II)Z":        rt.Func5(regionMatches),
		"indexOf(I)I":                                  rt.Func2(firstIndexOfChar),
		"indexOf(II)I":                                 rt.Func3(indexOfChar),
		"lastIndexOf(II)I":                             rt.Func3(lastIndexOfChar),
		"indexOf(Ljava/lang/String;)I":                 rt.Func2(indexOfString),
		"indexOf([BBILjava/lang/String;I)I":            rt.Func5(indexInValue),
		"lastIndexOf([BBILjava/lang/String;I)I":        rt.Func5(lastIndexInValue),
		"substring(II)Ljava/lang/String;":              rt.Func3(substring),
		"concat(Ljava/lang/String;)Ljava/lang/String;": rt.Func2(concat),

		"decodeASCII([BI[CII)I":       rt.Func5(decodeASCII),
		"decodeUTF8_UTF16([BII[BIZ)I": rt.Func6(decodeUTF8),
		"encodeUTF8(B[BZ)[B":          rt.Func3(encodeUTF8),
	}
}

// compact makes a String's value from chars, in Latin-1 if they allow it. chars is called again after each allocation.
func compact(t *rt.Thread, chars func() []uint16) (value rt.Handle, coder int8, err error) {
	length := len(chars())
	if length > math.MaxInt32/4 {
		return value, 0, rt.ErrDeclined
	}
	if value, err = newArray(t, classfile.Byte, length); err != nil || vector.Narrow(rt.Elements[byte](value), chars(), 0xFF) == length {
		return value, rt.Latin1, err
	}
	if value, err = newArray(t, classfile.Byte, 2*length); err == nil {
		copy(asChars(rt.Elements[byte](value)), chars())
	}
	return value, rt.UTF16, err
}

func setContent(t *rt.Thread, s heap.Ref, value rt.Handle, coder int8) {
	t.SetRef(s, t.VM.Known.StringValue, value.Ref())
	*heap.Field[int8](t.Memory, s, t.VM.Known.StringCoder) = coder
}

func stringFromChars(t *rt.Thread, s, array rt.Handle, offset, length int32, _ rt.Handle) error {
	if _, ok := span[uint16](array, offset, length); !ok || length == 0 {
		return rt.ErrDeclined
	}
	value, coder, err := compact(t, func() []uint16 { return rt.Elements[uint16](array)[offset:][:length] })
	if err == nil {
		setContent(t, s.Ref(), value, coder)
	}
	return err
}

func stringCompareTo(t *rt.Thread, s, other rt.Handle) (int32, error) {
	if other.IsNull() {
		return 0, rt.ErrDeclined
	}
	x, y := textOf(t, s), textOf(t, other)
	if i := x.countEqual(y); i < min(x.length(), y.length()) {
		return int32(x.at(i)) - int32(y.at(i)), nil
	}
	return int32(x.length() - y.length()), nil
}

func startsWith(t *rt.Thread, s, prefix rt.Handle, offset int32) (bool, error) {
	if prefix.IsNull() {
		return false, rt.ErrDeclined
	}
	x, y := textOf(t, s), textOf(t, prefix)
	return offset >= 0 && int(offset) <= x.length()-y.length() && x.slice(int(offset), x.length()).countEqual(y) == y.length(), nil
}

func regionMatches(t *rt.Thread, s rt.Handle, offset int32, other rt.Handle, otherOffset, length int32) (bool, error) {
	if other.IsNull() || offset|otherOffset|length < 0 {
		return false, rt.ErrDeclined
	}
	x, y := textOf(t, s), textOf(t, other)
	i, j, n := int(offset), int(otherOffset), int(length)
	return i+n <= x.length() && j+n <= y.length() && x.slice(i, i+n).countEqual(y.slice(j, j+n)) == n, nil
}

func indexOfChar(t *rt.Thread, s rt.Handle, c, from int32) (int32, error) {
	x, distance := textOf(t, s), -1
	start := min(max(int(from), 0), x.length())
	switch {
	case uint32(c) > 0xFFFF:
		return 0, rt.ErrDeclined
	case x.coder == rt.UTF16:
		distance = vector.IndexChar(asChars(x.data)[start:], uint16(c))
	case c <= 0xFF:
		distance = bytes.IndexByte(x.data[start:], byte(c))
	}
	return found(start, distance), nil
}

// found turns the result of a search that began at start into an index.
func found(start, distance int) int32 {
	if distance < 0 {
		return -1
	}
	return int32(start + distance)
}

func lastIndexOfChar(t *rt.Thread, s rt.Handle, c, from int32) (int32, error) {
	x := textOf(t, s)
	end := min(max(int(from)+1, 0), x.length())
	switch {
	case uint32(c) > 0xFFFF:
		return 0, rt.ErrDeclined
	case x.coder == rt.UTF16:
		for i, other := range slices.Backward(asChars(x.data)[:end]) {
			if other == uint16(c) {
				return int32(i), nil
			}
		}
	case c <= 0xFF:
		return int32(bytes.LastIndexByte(x.data[:end], byte(c))), nil
	}
	return -1, nil
}

func indexOfString(t *rt.Thread, s, part rt.Handle) (int32, error) {
	if part.IsNull() {
		return 0, rt.ErrDeclined
	}
	return textOf(t, s).index(textOf(t, part), 0), nil
}

// textInValue returns the first chars of a String's or a builder's array.
func textInValue(value rt.Handle, coder int8, length int32) (x text, ok bool) {
	if value.IsNull() || coder&^1 != 0 || length < 0 || length > value.Length()>>coder {
		return x, false
	}
	return text{rt.Elements[byte](value), coder}.slice(0, int(length)), true
}

func indexInValue(t *rt.Thread, value rt.Handle, coder int8, length int32, part rt.Handle, from int32) (int32, error) {
	x, ok := textInValue(value, coder, length)
	if !ok || part.IsNull() {
		return 0, rt.ErrDeclined
	}
	return x.index(textOf(t, part), int(min(max(from, 0), length))), nil
}

func lastIndexInValue(t *rt.Thread, value rt.Handle, coder int8, length int32, part rt.Handle, from int32) (int32, error) {
	x, ok := textInValue(value, coder, length)
	if !ok || part.IsNull() || from < 0 {
		return 0, rt.ErrDeclined
	}
	y := textOf(t, part)
	return x.slice(0, min(int(from)+y.length(), x.length())).lastIndex(y), nil
}

func substring(t *rt.Thread, s rt.Handle, begin, end int32) (rt.Handle, error) {
	switch x := textOf(t, s); {
	case begin == 0 && int(end) == x.length():
		return s, nil
	case end < begin:
		return s, rt.ErrDeclined
	case x.coder == rt.Latin1:
		return newLatin1String(t, valueOf(t, s), begin, end-begin)
	}
	return newUTF16String(t, valueOf(t, s), begin, end-begin)
}

func valueOf(t *rt.Thread, s rt.Handle) rt.Handle {
	return t.Hold(t.GetRef(s.Ref(), t.VM.Known.StringValue))
}

func concat(t *rt.Thread, s, other rt.Handle) (rt.Handle, error) {
	if other.IsNull() {
		return s, rt.ErrDeclined
	}
	x, y := textOf(t, s), textOf(t, other)
	first, length, coder := x.length(), x.length()+y.length(), x.coder|y.coder
	if first == length {
		return s, nil
	}
	if length > math.MaxInt32/4 {
		return s, rt.ErrDeclined
	}
	joined, err := t.AllocateString(length<<coder, coder)
	if err == nil {
		textOf(t, s).copyTo(textOf(t, joined))
		textOf(t, other).copyTo(textOf(t, joined).slice(first, length))
	}
	return joined, err
}

func firstIndexOfChar(t *rt.Thread, s rt.Handle, c int32) (int32, error) {
	return indexOfChar(t, s, c, 0)
}
