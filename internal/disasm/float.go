package disasm

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Float spells a float or a double, of 32 or 64 bits, as toString is specified to since JDK 19.
func Float(value float64, bits int) string {
	switch {
	case math.IsNaN(value):
		return "NaN"
	case math.Signbit(value):
		return "-" + Float(-value, bits)
	case math.IsInf(value, 1):
		return "Infinity"
	case value == 0:
		return "0.0"
	}
	text := strconv.FormatFloat(value, 'e', -1, bits)
	if !strings.Contains(text, ".") { // there is room for two digits, so they are the nearest two: 4.9E-324
		text = strconv.FormatFloat(value, 'e', 1, bits)
	}
	mantissa, power, _ := strings.Cut(text, "e")
	digits := strings.Replace(mantissa, ".", "", 1)
	exponent, _ := strconv.Atoi(power)
	withPoint := func(digits string, point int) string {
		digits = strings.TrimRight(digits, "0")
		digits += strings.Repeat("0", max(0, point+1-len(digits)))
		return digits[:point] + "." + digits[point:]
	}
	switch {
	case exponent < -3 || exponent >= 7:
		return fmt.Sprintf("%sE%d", withPoint(digits, 1), exponent)
	case exponent < 0:
		return withPoint(strings.Repeat("0", -exponent)+digits, 1)
	}
	return withPoint(digits, exponent+1)
}
