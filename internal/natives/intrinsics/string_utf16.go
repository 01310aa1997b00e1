package intrinsics

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func utf16Intrinsics() rt.Natives {
	return rt.Natives{
		"hashCode([B)I":       rt.Func1(utf16Hash),
		"indexOfChar([BIII)I": rt.Func4(indexOfUTF16),
		"toBytes([CII)[B":     rt.Func3(charsToBytes),
		"getChars([BII[CI)V":  rt.Proc5(getChars),
		// After a char outside Latin-1, the bytecode of older releases returns 0. Their callers only ask whether all were copied.
		"compress([CI[BII)I":                narrowFrom(span[uint16], 0xFF),
		"compress([BI[BII)I":                narrowFrom(charSpan, 0xFF),
		"newString([BII)Ljava/lang/String;": rt.Func3(newUTF16String),
	}
}

func utf16Hash(_ *rt.Thread, value rt.Handle) (int32, error) {
	if value.IsNull() {
		return 0, rt.ErrDeclined
	}
	return vector.HashChars(0, asChars(rt.Elements[byte](value))), nil
}

func charsToBytes(t *rt.Thread, chars rt.Handle, offset, length int32) (rt.Handle, error) {
	if _, ok := span[uint16](chars, offset, length); !ok || length > math.MaxInt32/4 {
		return chars, rt.ErrDeclined
	}
	value, err := newArray(t, classfile.Byte, 2*int(length))
	if err == nil {
		copy(asChars(rt.Elements[byte](value)), rt.Elements[uint16](chars)[offset:])
	}
	return value, err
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

func indexOfUTF16(_ *rt.Thread, value rt.Handle, c, from, to int32) (int32, error) {
	chars, ok := charSpan(value, from, to-from)
	if !ok || uint32(c) > math.MaxUint16 {
		return 0, rt.ErrDeclined
	}
	return found(int(from), vector.IndexChar(chars, uint16(c))), nil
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
