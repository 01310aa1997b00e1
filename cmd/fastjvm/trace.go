package main

import (
	"errors"
	"os"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/spf13/pflag"
)

func defineTraceFlags(flags *pflag.FlagSet, trace *boot.Trace) {
	flags.Func("trace", "print `WHAT` the application executes to standard error: calls or bytecode", func(what string) error {
		if what != "calls" && what != "bytecode" {
			return errors.New("give calls or bytecode")
		}
		trace.To, trace.Bytecode = os.Stderr, what == "bytecode"
		return nil
	})
	flags.StringSliceVar(&trace.Filter, "trace-filter", nil,
		"trace the classes or methods that match `PATTERNS` instead, as in java.util.*,Sum.main")
}
