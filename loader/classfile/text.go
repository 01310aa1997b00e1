package classfile

import (
	"encoding/binary"
	"strconv"
	"unicode/utf16"
)

// IsASCII reports whether s reads the same in every encoding that the VM meets.
func IsASCII(s string) bool {
	// Only a zero borrows when one is taken from each byte, and that sets its top bit.
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	var bits uint64
	if len(s) < 8 {
		for i := range len(s) {
			bits |= uint64(s[i] | (s[i] - 1))
		}
		return bits&tops == 0
	}
	for i := 0; i < len(s); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(s[min(i, len(s)-8):][:8]))
		bits |= word | (word - ones)
	}
	return bits&tops == 0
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
