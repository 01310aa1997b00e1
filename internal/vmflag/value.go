package vmflag

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Kind is the type of a flag's value.
type Kind string

// The kinds. Where releases differ, a flag has the widest.
const (
	Bool   Kind = "bool"
	Int    Kind = "int"
	Size   Kind = "size" // a whole number that is not negative
	Double Kind = "double"
	String Kind = "string"
	alias  Kind = "alias"
)

// A Value has its text, and the field for the flag's kind. A Size has Int too, as far as that reaches.
type Value struct {
	Text   string
	On     bool
	Int    int64
	Size   uint64
	Double float64
}

// Parse reads a value. That of a Bool is "true" or anything else.
func (k Kind) Parse(text string) (v Value, ok bool) {
	v.Text, ok = text, true
	switch k {
	case Bool:
		v.On = text == "true"
	case Size:
		v.Size, ok = ParseSize(text)
		v.Int = int64(min(v.Size, math.MaxInt64))
	case Int:
		digits, negative := strings.CutPrefix(text, "-")
		n, isNumber := ParseSize(digits)
		v.Int, ok = int64(n), isNumber && n <= math.MaxInt64
		if negative {
			v.Int = -v.Int
		}
	case Double:
		var err error
		v.Double, err = strconv.ParseFloat(text, 64)
		ok = err == nil && !math.IsNaN(v.Double)
	}
	return v, ok
}

// Format writes a value as -XX:+PrintFlagsFinal does.
func (k Kind) Format(v Value) string {
	switch k {
	case Bool:
		return strconv.FormatBool(v.On)
	case Int:
		return strconv.FormatInt(v.Int, 10)
	case Size:
		return strconv.FormatUint(v.Size, 10)
	case Double:
		return fmt.Sprintf("%f", v.Double)
	default:
		return strings.ReplaceAll(v.Text, "\n", `\n`)
	}
}

// ParseSize reads a decimal or hexadecimal number, and perhaps a unit.
func ParseSize(text string) (n uint64, ok bool) {
	text = strings.ToLower(text)
	base, shift := 10, 0
	for i, unit := range []string{"k", "m", "g", "t"} {
		if digits, ok := strings.CutSuffix(text, unit); ok {
			text, shift = digits, 10*(i+1)
			break
		}
	}
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		text, base = digits, 16
	}
	n, err := strconv.ParseUint(text, base, 64)
	return n << shift, err == nil && n <= math.MaxUint64>>shift
}
