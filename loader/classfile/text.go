package classfile

import (
	"strconv"
	"unicode/utf16"
)

// IsASCII reports whether s reads the same in every encoding that the VM meets.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] == 0 || s[i] >= 0x80 {
			return false
		}
	}
	return true
}

// DecodeText turns modified UTF-8 (JVMS §4.4.7) into Java's chars. It takes
// standard UTF-8 too, so a message may mix names with Go's text.
func DecodeText(s string) []uint16 {
	chars := make([]uint16, 0, len(s))
	for i := 0; i < len(s); {
		r, size := rune(s[i]), 1
		switch {
		case r >= 0xF0:
			r, size = r&0x07, 4
		case r >= 0xE0:
			r, size = r&0x0F, 3
		case r >= 0xC0:
			r, size = r&0x1F, 2
		case r >= 0x80:
			r = 0xFFFD
		}
		for i++; size > 1; size, i = size-1, i+1 {
			if i == len(s) || s[i]&0xC0 != 0x80 {
				r = 0xFFFD
				break
			}
			r = r<<6 | rune(s[i]&0x3F)
		}
		if r > 0xFFFF {
			chars = utf16.AppendRune(chars, r)
		} else {
			chars = append(chars, uint16(r))
		}
	}
	return chars
}

// EncodeText turns Java's chars into modified UTF-8, losing nothing.
func EncodeText(chars []uint16) string {
	text := make([]byte, 0, len(chars))
	for _, c := range chars {
		switch {
		case c != 0 && c < 0x80:
			text = append(text, byte(c))
		case c < 0x800:
			text = append(text, 0xC0|byte(c>>6), 0x80|byte(c)&0x3F)
		default:
			text = append(text, 0xE0|byte(c>>12), 0x80|byte(c>>6)&0x3F, 0x80|byte(c)&0x3F)
		}
	}
	return string(text)
}

// StandardText turns modified UTF-8 into standard UTF-8, for people and other programs.
func StandardText(s string) string {
	if IsASCII(s) {
		return s
	}
	return string(utf16.Decode(DecodeText(s)))
}

// Printable is StandardText with backslash escapes for whatever could end a line or a quotation, or steer a terminal.
func Printable(s string) string {
	quoted := strconv.Quote(StandardText(s))
	return quoted[1 : len(quoted)-1]
}
