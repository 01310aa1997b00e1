package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm"
)

// The stack sizes that java accepts.
const minStack, maxStack = 136 << 10, 1 << 30

// parseVMOption applies one of the options that java passes on to its VM.
func parseVMOption(config *fastjvm.Config, option string) (err error) {
	name, scope, _ := strings.Cut(option, ":")
	switch has := func(prefix string) bool { return strings.HasPrefix(option, prefix) }; {
	case has("-D"):
		key, value, _ := strings.Cut(option[len("-D"):], "=")
		config.Properties[key] = value
	case name == "-ea", name == "-enableassertions":
		config.Assertions = append(config.Assertions, fastjvm.Assertion{Scope: scope, Enable: true})
	case name == "-da", name == "-disableassertions":
		config.Assertions = append(config.Assertions, fastjvm.Assertion{Scope: scope})
	case option == "-esa", option == "-enablesystemassertions":
		config.SystemAssertions = true
	case option == "-dsa", option == "-disablesystemassertions":
		config.SystemAssertions = false
	case option == "--enable-preview":
		config.EnablePreview = true
	case option == "-Xint":
		config.Engine = fastjvm.Naive
	case option == "-Xlog:gc", option == "-verbose:gc":
		config.GCLog = os.Stdout
	case name == "-Xlog":
		err = fmt.Errorf("unsupported log selection %s; use -Xlog:gc", option)
	case has("-Xms"):
		config.InitialHeap, err = parseSize(option, "initial heap size", 0)
	case has("-Xmx"):
		config.MaxHeap, err = parseSize(option, "maximum heap size", 1)
	case has("-Xmn"):
		config.Nursery, err = parseSize(option, "young generation size", 1)
	case has("-Xss"):
		config.Stack, err = parseSize(option, "thread stack size", 0)
		if err == nil && config.Stack != 0 && (config.Stack < minStack || config.Stack > maxStack) {
			err = fmt.Errorf("invalid thread stack size %s; give between %dk and %dg", option, minStack>>10, maxStack>>30)
		}
	default:
		err = errors.New("Unrecognized option: " + option + "; fastjvm --help lists the options")
	}
	return err
}

// parseSize reads the bytes of an option such as -Xmx64m: a decimal or hexadecimal number, and perhaps a unit.
func parseSize(option, meaning string, least uint64) (uint64, error) {
	name, text := option[:len("-Xmx")], strings.ToLower(option[len("-Xmx"):])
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
	if err != nil || n < least || n > math.MaxInt64>>shift {
		return 0, fmt.Errorf("invalid %s %s; give a positive whole number with k, m or g, as in %s64m", meaning, option, name)
	}
	return n << shift, nil
}
