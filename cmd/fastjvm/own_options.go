package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/spf13/pflag"
)

// An optionGroup is some of the options that java does not have, under a heading of --help.
type optionGroup struct {
	heading string
	define  func(*command, *pflag.FlagSet)
}

func optionGroups() []optionGroup {
	return []optionGroup{
		{"JDK and engine (-Xint means --engine naive)", (*command).defineMachineFlags},
		{"Profiles", func(c *command, flags *pflag.FlagSet) { c.profiles.define(flags) }},
		{"Tracing", func(c *command, flags *pflag.FlagSet) { defineTraceFlags(flags, &c.config.Trace) }},
		{"Studying fastjvm itself", (*command).defineStudyFlags},
	}
}

func newFlagSet(name string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SortFlags = false
	return flags
}

func (c *command) defineFlags() {
	c.flags = newFlagSet("fastjvm")
	for _, group := range optionGroups() {
		group.define(c, c.flags)
	}
}

// optionsVariable holds options of fastjvm's own for a whole tree of processes. A real java among them does not read it.
const optionsVariable = "FASTJVM_OPTIONS"

// parseOwnVariable applies the weakest of the sources. It announces nothing, since build tools read what their forks print.
func (c *command) parseOwnVariable() error {
	const source = "environment variable " + optionsVariable
	words, err := splitOptions(os.Getenv(optionsVariable), source)
	if err != nil {
		return err
	}
	c.flags.SetOutput(io.Discard)
	err = c.flags.Parse(words)
	if err == nil && c.flags.NArg() > 0 {
		err = fmt.Errorf("%q is not an option", c.flags.Arg(0))
	}
	if err != nil {
		return fmt.Errorf("%w (in %s, which is for the options that java does not have); see fastjvm --help", err, source)
	}
	return nil
}

func (c *command) defineMachineFlags(flags *pflag.FlagSet) {
	flags.StringVar(&c.config.JavaHome, "java-home", "",
		"use the JDK in `DIR` (default: JAVA_HOME, then the java on PATH, then the newest)")
	flags.StringVar((*string)(&c.config.Engine), "engine", "",
		"execute bytecode with engine `NAME`: tiered (the default: closures, then machine code), threaded (closures alone) or naive")
	defineCacheFlag(flags, &c.config.Cache)
}

func (c *command) defineStudyFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&c.config.Tiers.Compiler.Checks, "jit-check", false, "test the compiler's work after each pass, and halt at a fault")
	flags.BoolVar(&c.config.Tiers.Compiler.Stress, "jit-stress", false, "leave machine code and drop it at random; implies --jit-check")
	flags.Uint32Var(&c.config.Tiers.HotThreshold, "hot-threshold", 0, "optimize a method after `N` calls (default 3000)")
	flags.StringSliceVar(&c.config.Disable, "disable", nil, "do without these `OPTIMIZATIONS`: "+strings.Join(tier.Optimizations(), ", "))
	flags.StringVar(&c.census, "census", "", "append to `FILE` counts of the steps executed, from which superinstructions are chosen")
	flags.IntVar(&c.config.Heap.Stress, "gc-stress", 0, "collect and check the heap after every `N` allocations")
}
