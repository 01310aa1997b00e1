package disasm

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Printable turns a name in modified UTF-8 into text without control characters.
func Printable(name string) string { return escape(name, "", "") }

// escaped spells the characters of a string constant.
func escaped(text string) string { return escape(text, "\t\n\r\b\f\"'\\", `tnrbf"'\`) }

// quotedIfOdd puts quotes around a name that is not Java identifiers between slashes.
func quotedIfOdd(name string) string {
	starts, plain := true, name != ""
	for _, r := range classfile.StandardText(name) {
		plain = plain && (unicode.In(r, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc) ||
			!starts && (r == '/' || unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Cf)))
		starts = r == '/'
	}
	if plain {
		return Printable(name)
	}
	return `"` + escape(name, "\t\n\"\\", `tn"\`) + `"`
}

// escape writes each of the special characters as a backslash and its letter, and any other control character by its number.
func escape(text, special, letters string) string {
	var out strings.Builder
	chars := classfile.DecodeText(text)
	for i := 0; i < len(chars); i++ {
		r := rune(chars[i])
		if i+1 < len(chars) {
			if pair := utf16.DecodeRune(r, rune(chars[i+1])); pair != unicode.ReplacementChar {
				r, i = pair, i+1
			}
		}
		switch at := strings.IndexRune(special, r); {
		case at >= 0:
			out.WriteString(`\` + letters[at:at+1])
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		case utf16.IsSurrogate(r):
			out.WriteByte('?') // as Java's encoders write half a pair
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
