package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// sizeOption reads the bytes of an option such as -Xmx64m.
func sizeOption(option, meaning string, least uint64) (uint64, error) {
	name := option[:len("-Xmx")]
	n, ok := parseSize(option[len(name):])
	if !ok || n < least || n > math.MaxInt64 {
		return 0, fmt.Errorf("invalid %s %s; give a positive whole number with k, m or g, as in %s64m", meaning, option, name)
	}
	return n, nil
}

// parseSize reads a decimal or hexadecimal number, and perhaps a unit.
func parseSize(text string) (n uint64, ok bool) {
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
