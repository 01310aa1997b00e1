package main

import (
	"errors"
	goflag "flag"
	"fmt"
	"io"
	"strings"

	"github.com/google/pprof/driver"
)

func pprofCommand() subcommand {
	return subcommand{name: "pprof", summary: "view profiles with pprof: tables, source listings, flame graphs", runRaw: runPprof}
}

func runPprof(args []string) error {
	flags := &pprofFlags{FlagSet: goflag.NewFlagSet("pprof", goflag.ContinueOnError), args: args}
	flags.SetOutput(io.Discard)
	flags.AddExtraUsage(processUsage)
	err := driver.PProf(&driver.Options{Flagset: flags, Fetch: processFetcher{}})
	switch {
	case errors.Is(flags.err, goflag.ErrHelp):
		return nil
	case flags.err != nil:
		return fmt.Errorf("%w; see fastjvm pprof --help", flags.err)
	}
	return err
}

// pprofFlags is a driver.FlagSet. The driver's own would read os.Args, and end the process on an error.
type pprofFlags struct {
	*goflag.FlagSet
	args       []string
	extraUsage []string
	// err is that of parsing. The driver only learns that there is no profile to read.
	err error
}

func (f *pprofFlags) StringList(name, _, usage string) *[]*string {
	var list []*string
	f.Func(name, usage, func(value string) error {
		list = append(list, &value)
		return nil
	})
	return &list
}

func (f *pprofFlags) ExtraUsage() string { return strings.Join(f.extraUsage, "\n") }

func (f *pprofFlags) AddExtraUsage(text string) { f.extraUsage = append(f.extraUsage, text) }

func (f *pprofFlags) Parse(usage func()) []string {
	f.err = f.FlagSet.Parse(f.args)
	switch {
	case errors.Is(f.err, goflag.ErrHelp):
		usage()
	case f.err == nil && f.NArg() == 0:
		f.err = errors.New("no profile is named, as in: fastjvm pprof -top cpu.pb.gz, and no process, as in: fastjvm pprof -top 1234")
	case f.err == nil:
		return f.Args()
	}
	return nil
}
