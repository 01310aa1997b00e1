package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// A subcommand is a tool that runs in place of a Java program, if the first argument is its name.
type subcommand struct {
	name     string
	synopsis string // its arguments
	summary  string // for the list in fastjvm --help
	help     string // for its own --help, above the options
	// define adds the options, and returns what to run with the other arguments.
	define func(*pflag.FlagSet) func(args []string) error
	// runRaw replaces synopsis, help and define for a tool that reads its own options.
	runRaw func(args []string) error
}

func subcommands() []subcommand {
	return []subcommand{
		homeCommand(),
		cacheCommand(),
		pprofCommand(),
		packCommand(),
		bindCommand(),
		disasmCommand(),
		gcplotCommand(),
		gcsimCommand(),
	}
}

// findSubcommand finds none for a launcher named java, whose callers mean a class by any such word.
func findSubcommand(launcher string, args []string) (subcommand, bool) {
	if filepath.Base(launcher) == "java" {
		return subcommand{}, false
	}
	for _, s := range subcommands() {
		if len(args) > 0 && args[0] == s.name {
			return s, true
		}
	}
	return subcommand{}, false
}

func (s subcommand) run(args []string) error {
	if s.runRaw != nil {
		return s.runRaw(args)
	}
	flags := newFlagSet(s.name)
	flags.SetOutput(io.Discard)
	action := s.define(flags)
	for i, arg := range args {
		// pflag would read java's spellings as runs of one-letter options.
		if (arg == "-cp" || arg == "-classpath") && flags.Lookup("class-path") != nil && !slices.Contains(args[:i], "--") {
			args[i] = "--class-path"
		}
	}
	help := flags.BoolP("help", "h", false, "print this text")
	if err := flags.Parse(args); err != nil {
		return fmt.Errorf("%w; see fastjvm %s --help", err, s.name)
	}
	if *help {
		_, err := fmt.Printf("Usage: fastjvm %s %s\n\n%s\nOptions:\n%s", s.name, s.synopsis, s.help, flags.FlagUsagesWrapped(90))
		return err
	}
	return action(flags.Args())
}

// defineClassPath adds that option, and returns the way to its entries.
func defineClassPath(flags *pflag.FlagSet) func() []string {
	path := flags.String("class-path", "", "or -cp: the `PATH` of folders, jars and DIR/* (default: CLASSPATH, then the current folder)")
	return func() []string {
		if !flags.Changed("class-path") {
			*path = os.Getenv("CLASSPATH")
		}
		return filepath.SplitList(*path)
	}
}

func subcommandUsage() string {
	var text strings.Builder
	text.WriteString("\nTools, each with its own --help (fastjvm -cp . NAME runs a class of such a name):\n")
	for _, s := range subcommands() {
		fmt.Fprintf(&text, "  %-22s %s\n", "fastjvm "+s.name, s.summary)
	}
	return text.String()
}

// openInput opens a file, or standard input for "-". It returns a name for messages.
func openInput(path string) (file *os.File, name string, err error) {
	if path == "-" {
		return os.Stdin, "standard input", nil
	}
	file, err = os.Open(path)
	return file, path, err
}
