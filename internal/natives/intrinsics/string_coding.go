package intrinsics

import (
	"math"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func stringCodingIntrinsics() rt.Natives {
	return rt.Natives{
		"hasNegatives([BII)Z":            rt.Func3(hasNegatives),
		"countPositives([BII)I":          rt.Func3(countPositives),
		"implEncodeAsciiArray([CI[BII)I": narrowFrom(span[uint16], 0x7F),
	}
}

func latin1EncoderIntrinsics() rt.Natives {
	return rt.Natives{"implEncodeISOArray([CI[BII)I": narrowFrom(span[uint16], 0xFF)}
}

func countPositives(_ *rt.Thread, array rt.Handle, offset, length int32) (int32, error) {
	data, ok := span[byte](array, offset, length)
	if !ok {
		return 0, rt.ErrDeclined
	}
	return int32(vector.CountASCII(data)), nil
}

func hasNegatives(t *rt.Thread, array rt.Handle, offset, length int32) (bool, error) {
	count, err := countPositives(t, array, offset, length)
	return count < length, err
}

func narrowFrom(chars func(array rt.Handle, offset, length int32) ([]uint16, bool), highest uint16) rt.Native {
	return rt.Func5(func(_ *rt.Thread, source rt.Handle, offset int32, target rt.Handle, targetOffset, length int32) (int32, error) {
		from, fromOK := chars(source, offset, length)
		to, toOK := span[byte](target, targetOffset, length)
		if !fromOK || !toOK {
			return 0, rt.ErrDeclined
		}
		return int32(vector.Narrow(to, from, highest)), nil
	})
}

func decodeASCII(_ *rt.Thread, source rt.Handle, offset int32, target rt.Handle, targetOffset, length int32) (int32, error) {
	from, fromOK := span[byte](source, offset, length)
	to, toOK := span[uint16](target, targetOffset, length)
	if !fromOK || !toOK {
		return 0, rt.ErrDeclined
	}
	count := vector.CountASCII(from)
	vector.Widen(to, from[:count])
	return int32(count), nil
}

// decodeUTF8 declines malformed input, for which Go and Java make different numbers of replacements.
func decodeUTF8(_ *rt.Thread, source rt.Handle, start, end int32, target rt.Handle, targetOffset int32, _ bool) (int32, error) {
	from, fromOK := between[byte](source, start, end)
	to, toOK := charSpan(target, targetOffset, int32(len(from)))
	if !fromOK || !toOK || !utf8.Valid(from) {
		return 0, rt.ErrDeclined
	}
	to = to[:0]
	for _, r := range borrow(from) {
		to = utf16.AppendRune(to, r)
	}
	return targetOffset + int32(len(to)), nil
}

// encodeUTF8 declines a lone surrogate.
func encodeUTF8(t *rt.Thread, coder int8, value rt.Handle, _ bool) (rt.Handle, error) {
	if value.IsNull() || coder&^1 != 0 || value.Length() > math.MaxInt32/4 {
		return value, rt.ErrDeclined
	}
	x, size := text{rt.Elements[byte](value), coder}, 0
	if coder == rt.Latin1 && isASCII(x.data) {
		return copyOf(t, value, value.Length())
	}
	for r := range x.codePoints {
		if utf16.IsSurrogate(r) {
			return value, rt.ErrDeclined
		}
		size += utf8.RuneLen(r)
	}
	encoded, err := newArray(t, classfile.Byte, size)
	if err == nil {
		to := rt.Elements[byte](encoded)[:0]
		for r := range (text{rt.Elements[byte](value), coder}).codePoints {
			to = utf8.AppendRune(to, r)
		}
	}
	return encoded, err
}

func (x text) codePoints(yield func(rune) bool) {
	for i, n := 0, x.length(); i < n; i++ {
		r := rune(x.at(i))
		if utf16.IsSurrogate(r) && i+1 < n {
			if whole := utf16.DecodeRune(r, rune(x.at(i+1))); whole != utf8.RuneError {
				r, i = whole, i+1
			}
		}
		if !yield(r) {
			return
		}
	}
}
