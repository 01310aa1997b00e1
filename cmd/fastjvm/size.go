package main

import (
	"fmt"
	"math"

	"github.com/fastjvm/fastjvm/internal/vmflag"
)

// sizeOption reads the bytes of an option such as -Xmx64m.
func sizeOption(option, meaning string, least uint64) (uint64, error) {
	name := option[:len("-Xmx")]
	n, ok := vmflag.ParseSize(option[len(name):])
	if !ok || n < least || n > math.MaxInt64 {
		return 0, fmt.Errorf("invalid %s %s; give a positive whole number with k, m or g, as in %s64m", meaning, option, name)
	}
	return n, nil
}
