package disasm

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Float spells a float or a double, of 32 or 64 bits, as toString does in JDK 17. That is not always
// the shortest form that strconv gives: 2e23 is 1.9999999999999998E23.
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
	whole, scale := decimal(value, bits)
	digits := strconv.FormatUint(whole, 10)
	exponent := scale + len(digits) - 1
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

// decimal returns the digits that stand for a positive value, and the power of ten of the last one.
func decimal(value float64, bits int) (digits uint64, scale int) {
	fraction, exponent := math.Frexp(value)
	ulp := max(exponent-53, -1074) // as a power of two
	if bits == 32 {
		ulp = max(exponent-24, -149)
	}
	// A whole number that fits in a long loses only the digits below a quarter of its last bit.
	if value == math.Trunc(value) && value < 1<<63 {
		unit := uint64(1)
		for ; ulp > 2 && unit*10 <= 1<<(ulp-2); unit *= 10 {
			scale++
		}
		return (uint64(value) + unit/2) / unit, scale
	}
	// Any other gets digits until they are within half a bit of it: the smaller bit, at a power of two.
	margin := new(big.Rat).SetFloat64(math.Ldexp(1, ulp))
	if margin.Mul(margin, big.NewRat(1, 2)); fraction == 0.5 {
		margin.Mul(margin, big.NewRat(1, 2))
	}
	_, power, _ := strings.Cut(strconv.FormatFloat(value, 'e', 30, 64), "e")
	first, _ := strconv.Atoi(power)
	for scale = first - 1; ; scale-- {
		unit, _ := new(big.Rat).SetString(fmt.Sprintf("1e%d", scale))
		units := new(big.Rat).Quo(new(big.Rat).SetFloat64(value), unit)
		floor := new(big.Int).Quo(units.Num(), units.Denom())
		below := units.Mul(units.Sub(units, new(big.Rat).SetInt(floor)), unit)
		above := new(big.Rat).Sub(unit, below)
		digits = floor.Uint64()
		switch down, up := below.Cmp(margin) < 0, above.Cmp(margin) < 0; {
		case up && down && below.Cmp(above) == 0:
			return digits + digits&1, scale
		case up && above.Cmp(below) < 0:
			return digits + 1, scale
		case down:
			return digits, scale
		}
	}
}
