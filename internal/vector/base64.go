package vector

import "encoding/base64"

// Base64 converts whole groups: three bytes to four digits, and back.
type Base64 struct {
	encoding *base64.Encoding
	// offsets take a value to its digit. There is one for the capitals, one for the small letters, and one for each other digit.
	offsets [16]byte
	values  [256]byte // by digit, with isDigit set
}

const isDigit = 0x80

// NewBase64 takes the two digits that follow the letters and numerals. They must be printable ASCII.
func NewBase64(lastDigits string) *Base64 {
	alphabet := "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + lastDigits
	b := &Base64{encoding: base64.NewEncoding(alphabet)}
	for value, digit := range []byte(alphabet) {
		b.values[digit] = isDigit | byte(value)
		b.offsets[max(value-51, 0)+min(value/26, 1)] = digit - byte(value)
	}
	return b
}

// Encode needs whole groups, and room for their digits.
func (b *Base64) Encode(to, from []byte) {
	const overread = 4
	if blocks := (len(from) - overread) / 24; hasAVX2 && blocks > 0 {
		encodeBase64AVX2(to[:32*blocks], from, &b.offsets)
		to, from = to[32*blocks:], from[24*blocks:]
	}
	b.encoding.Encode(to, from)
}

// Decode stops at the first group that is not all digits or has no room, and returns how many bytes it has written.
func (b *Base64) Decode(to, from []byte) (written int) {
	if blocks := min(len(from)/32, len(to)/24); hasAVX2 && blocks > 0 {
		read := decodeBase64AVX2(to, from[:32*blocks], &b.values)
		from, written = from[read:], read/4*3
	}
	for ; len(from) >= 4 && written+3 <= len(to); from, written = from[4:], written+3 {
		w, x, y, z := b.values[from[0]], b.values[from[1]], b.values[from[2]], b.values[from[3]]
		if w&x&y&z&isDigit == 0 {
			break
		}
		to[written], to[written+1], to[written+2] = w<<2|x>>4&3, x<<4|y>>2&15, y<<6|z&63
	}
	return written
}
