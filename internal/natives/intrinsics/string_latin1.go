package intrinsics

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vector"
)

func latin1Intrinsics() rt.Natives {
	l := &locales{base: field{name: "baseLocale"}, language: field{name: "language"}}
	return rt.Natives{
		"equals([B[B)Z":                        rt.Func2(latin1Equals),
		"hashCode([B)I":                        rt.Func1(latin1Hash),
		"indexOfChar([BIII)I":                  rt.Func4(indexOfByte),
		"inflate([BI[CII)V":                    inflateTo(span[uint16]),
		"inflate([BI[BII)V":                    inflateTo(charSpan),
		"newString([BII)Ljava/lang/String;":    rt.Func3(newLatin1String),
		"replace([BCC)Ljava/lang/String;":      rt.Func3(replaceByte),
		"replace([BI[BI[BI)Ljava/lang/String;": rt.Func6(replaceBytes),
		"compareToCI([B[B)I":                   rt.Func2(compareIgnoringCase),
		"regionMatchesCI([BI[BII)Z":            rt.Func5(matchIgnoringCase),

		"toLowerCase(Ljava/lang/String;[BLjava/util/Locale;)Ljava/lang/String;": l.changeCase('A'),
		"toUpperCase(Ljava/lang/String;[BLjava/util/Locale;)Ljava/lang/String;": l.changeCase('a'),
	}
}

func latin1Equals(_ *rt.Thread, x, y rt.Handle) (bool, error) {
	if x.IsNull() || y.IsNull() {
		return false, rt.ErrDeclined
	}
	return bytes.Equal(rt.Elements[byte](x), rt.Elements[byte](y)), nil
}

func latin1Hash(_ *rt.Thread, value rt.Handle) (int32, error) {
	if value.IsNull() {
		return 0, rt.ErrDeclined
	}
	return vector.HashBytes(0, rt.Elements[byte](value)), nil
}

func indexOfByte(_ *rt.Thread, value rt.Handle, c, from, to int32) (int32, error) {
	data, ok := between[byte](value, from, to)
	if !ok {
		return 0, rt.ErrDeclined
	}
	return found(int(from), bytes.IndexByte(data, byte(c))), nil
}

func inflateTo(chars func(array rt.Handle, offset, length int32) ([]uint16, bool)) rt.Native {
	return rt.Proc5(func(_ *rt.Thread, source rt.Handle, offset int32, target rt.Handle, targetOffset, length int32) error {
		from, fromOK := span[byte](source, offset, length)
		to, toOK := chars(target, targetOffset, length)
		if !fromOK || !toOK {
			return rt.ErrDeclined
		}
		vector.Widen(to, from)
		return nil
	})
}

// newLatin1String declines an empty result, for which the library has a constant.
func newLatin1String(t *rt.Thread, value rt.Handle, offset, length int32) (rt.Handle, error) {
	if _, ok := span[byte](value, offset, length); !ok || length == 0 {
		return value, rt.ErrDeclined
	}
	s, err := t.AllocateString(int(length), rt.Latin1)
	if err == nil {
		copy(textOf(t, s).data, rt.Elements[byte](value)[offset:])
	}
	return s, err
}

// replaceByte returns null if there is nothing to replace, and so does replaceBytes.
func replaceByte(t *rt.Thread, value rt.Handle, old, replacement uint16) (rt.Handle, error) {
	if value.IsNull() || old|replacement > 0xFF {
		return value, rt.ErrDeclined
	}
	if bytes.IndexByte(rt.Elements[byte](value), byte(old)) < 0 {
		return rt.Handle{}, nil
	}
	s, err := newLatin1String(t, value, 0, value.Length())
	if err == nil {
		vector.Translate(textOf(t, s).data, byte(old), byte(old), byte(replacement))
	}
	return s, err
}

func replaceBytes(t *rt.Thread, value rt.Handle, length int32, old rt.Handle, oldLength int32,
	replacement rt.Handle, newLength int32) (rt.Handle, error) {
	data, dataOK := span[byte](value, 0, length)
	wanted, wantedOK := span[byte](old, 0, oldLength)
	if _, ok := span[byte](replacement, 0, newLength); !ok || !dataOK || !wantedOK || oldLength == 0 {
		return value, rt.ErrDeclined
	}
	count := bytes.Count(data, wanted)
	if count == 0 {
		return rt.Handle{}, nil
	}
	size := len(data) + count*int(newLength-oldLength)
	if size == 0 || size > math.MaxInt32/2 {
		return value, rt.ErrDeclined
	}
	s, err := t.AllocateString(size, rt.Latin1)
	if err != nil {
		return s, err
	}
	to := textOf(t, s).data
	for piece := range bytes.SplitSeq(rt.Elements[byte](value)[:length], rt.Elements[byte](old)[:oldLength]) {
		to = to[copy(to, piece):]
		to = to[copy(to, rt.Elements[byte](replacement)[:newLength]):] // after the last piece there is no room
	}
	return s, nil
}

// flipCase changes the case of the ASCII letters from first on, which is 'A' or 'a'.
func flipCase(c, first byte) byte {
	if c-first < 26 {
		return c ^ ('a' - 'A')
	}
	return c
}

// hasLetterFrom reports whether flipCase would change an ASCII text.
func hasLetterFrom(text []byte, first byte) bool {
	const everyByte = math.MaxUint64 / math.MaxUint8
	// Adding these sets the top bit of each byte that is at or past the first letter, or past the last.
	toFirst, pastLast := uint64(0x80-first)*everyByte, uint64(0x80-first-26)*everyByte
	for ; len(text) >= 8; text = text[8:] {
		if word := binary.LittleEndian.Uint64(text); (word+toFirst)&^(word+pastLast)&(0x80*everyByte) != 0 {
			return true
		}
	}
	return slices.ContainsFunc(text, func(c byte) bool { return flipCase(c, first) != c })
}

// compareFolded declines a difference outside ASCII.
func compareFolded(a, b []byte) (int32, error) {
	for i := range min(len(a), len(b)) {
		if x, y := flipCase(a[i], 'A'), flipCase(b[i], 'A'); x|y >= 0x80 && x != y {
			return 0, rt.ErrDeclined
		} else if x != y {
			return int32(x) - int32(y), nil
		}
	}
	return int32(len(a) - len(b)), nil
}

func compareIgnoringCase(_ *rt.Thread, value, other rt.Handle) (int32, error) {
	if value.IsNull() || other.IsNull() {
		return 0, rt.ErrDeclined
	}
	return compareFolded(rt.Elements[byte](value), rt.Elements[byte](other))
}

func matchIgnoringCase(_ *rt.Thread, value rt.Handle, offset int32, other rt.Handle, otherOffset, length int32) (bool, error) {
	a, aOK := span[byte](value, offset, length)
	b, bOK := span[byte](other, otherOffset, length)
	if !aOK || !bOK {
		return false, rt.ErrDeclined
	}
	difference, err := compareFolded(a, b)
	return difference == 0, err
}

type locales struct{ base, language field }

// haveDotlessI reports whether the language is one of the two that change the case of ASCII in their own way.
func (l *locales) haveDotlessI(t *rt.Thread, locale rt.Handle) bool {
	language, _ := latin1Of(t, l.language.get(t, l.base.get(t, locale)))
	return string(language) == "tr" || string(language) == "az"
}

func (l *locales) changeCase(first byte) rt.Native {
	return rt.Func3(func(t *rt.Thread, s, value, locale rt.Handle) (rt.Handle, error) {
		if value.IsNull() || locale.IsNull() || !isASCII(rt.Elements[byte](value)) {
			return s, rt.ErrDeclined
		}
		if !hasLetterFrom(rt.Elements[byte](value), first) {
			return s, nil
		}
		if l.haveDotlessI(t, locale) {
			return s, rt.ErrDeclined
		}
		changed, err := newLatin1String(t, value, 0, value.Length())
		if err == nil {
			vector.Translate(textOf(t, changed).data, first, first+25, flipCase(first, first))
		}
		return changed, err
	})
}
