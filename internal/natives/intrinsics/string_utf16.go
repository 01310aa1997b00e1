package intrinsics

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
)

func utf16Intrinsics() rt.Natives {
	return rt.Natives{
		"hashCode([B)I":                     rt.Func1(utf16Hash),
		"getChars([BII[CI)V":                rt.Proc5(getChars),
		"compress([CI[BII)I":                compressFrom(span[uint16]),
		"compress([BI[BII)I":                compressFrom(charSpan),
		"newString([BII)Ljava/lang/String;": rt.Func3(newUTF16String),
	}
}

func utf16Hash(_ *rt.Thread, value rt.Handle) (int32, error) {
	if value.IsNull() {
		return 0, rt.ErrDeclined
	}
	return vector.HashChars(0, asChars(rt.Elements[byte](value))), nil
}

func getChars(_ *rt.Thread, value rt.Handle, begin, end int32, target rt.Handle, offset int32) error {
	from, fromOK := charSpan(value, begin, end-begin)
	to, toOK := span[uint16](target, offset, end-begin)
	if !fromOK || !toOK {
		return rt.ErrDeclined
	}
	copy(to, from)
	return nil
}

// compressFrom declines a char outside Latin-1, for which releases differ in their result. The bytecode writes the same bytes again.
func compressFrom(chars func(array rt.Handle, offset, length int32) ([]uint16, bool)) rt.Native {
	return rt.Func5(func(_ *rt.Thread, source rt.Handle, offset int32, target rt.Handle, targetOffset, length int32) (int32, error) {
		from, fromOK := chars(source, offset, length)
		to, toOK := span[byte](target, targetOffset, length)
		if !fromOK || !toOK || vector.Narrow(to, from, 0xFF) < len(from) {
			return 0, rt.ErrDeclined
		}
		return length, nil
	})
}

func newUTF16String(t *rt.Thread, array rt.Handle, offset, length int32) (rt.Handle, error) {
	if _, ok := charSpan(array, offset, length); !ok || length == 0 {
		return array, rt.ErrDeclined
	}
	value, coder, err := compact(t, func() []uint16 { return asChars(rt.Elements[byte](array))[offset:][:length] })
	if err != nil {
		return value, err
	}
	s, err := t.NewInstance(t.VM.Known.String)
	if err == nil {
		setContent(t, s, value, coder)
	}
	return t.Hold(s), err
}
