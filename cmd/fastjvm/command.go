package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm"
	"github.com/spf13/pflag"
)

// A command is what the command line asks for.
type command struct {
	config fastjvm.Config
	// flags are fastjvm's own options.
	flags *pflag.FlagSet

	// program is the main class or the jar, and args are its arguments.
	program string
	isJar   bool
	args    []string

	// cpuProfile is the file of --cpuprofile.
	cpuProfile string
	// census is the file of --census.
	census string

	// help and version are where to print those, or nil.
	help, version *os.File
	// final is set by an option after which java reads no more.
	final bool
}

func (c *command) defineFlags() {
	c.flags = pflag.NewFlagSet("fastjvm", pflag.ContinueOnError)
	c.flags.SortFlags = false
	c.flags.StringVar((*string)(&c.config.Engine), "engine", "", "execute bytecode with engine `NAME`: threaded (the default) or naive")
	c.flags.StringVar(&c.config.JavaHome, "java-home", "", "use the JDK in `DIR` (default: JAVA_HOME, then the java on PATH)")
	c.flags.StringVar(&c.cpuProfile, "cpuprofile", "", "write a CPU profile of the Java code to `FILE`, for go tool pprof")
	c.flags.Uint32Var(&c.config.HotThreshold, "hot-threshold", 0, "optimize a method after `N` calls (default 1000)")
	c.flags.StringSliceVar(&c.config.Disable, "disable", nil, "do without these `OPTIMIZATIONS`: superinstructions, retranslation, inlining, intrinsics, folding")
	c.flags.StringVar(&c.census, "census", "", "append to `FILE` counts of the steps executed, from which superinstructions are chosen")
	c.flags.IntVar(&c.config.GCStress, "gc-stress", 0, "collect and check the heap after every `N` allocations")
}

// parseCommand reads options up to the first argument that is none. The rest belongs to the program.
func parseCommand(args []string) (*command, error) {
	c := &command{config: fastjvm.Config{
		ClassPath:  filepath.SplitList(os.Getenv("CLASSPATH")),
		Properties: map[string]string{"sun.java.launcher": "SUN_STANDARD"},
	}}
	c.defineFlags()
	for len(args) > 0 && strings.HasPrefix(args[0], "-") && !c.final {
		taken, err := c.parseOption(args)
		if err != nil {
			return nil, err
		}
		args = args[taken:]
	}
	c.config.Census = c.census != ""
	switch {
	case c.config.GCStress < 0:
		return nil, errors.New("--gc-stress is negative; give a number of allocations, such as 1000")
	case c.final:
	case len(args) > 0:
		c.program, c.args = args[0], args[1:]
		c.config.Properties["sun.java.command"] = strings.Join(args, " ")
		if c.isJar {
			c.setClassPath([]string{c.program})
		}
	case c.isJar:
		return nil, errors.New("-jar requires a jar file, as in: fastjvm -jar app.jar")
	}
	return c, nil
}

// parseOption applies the option that args start with, and returns how many arguments it took.
func (c *command) parseOption(args []string) (taken int, err error) {
	option := args[0]
	name, value, joined := strings.Cut(option, "=")
	if option == "-cp" || option == "-classpath" || name == "--class-path" {
		if taken = 1; !joined {
			if len(args) == 1 {
				return 0, fmt.Errorf("%s requires a class path, as in: %[1]s classes:lib/app.jar", option)
			}
			value, taken = args[1], 2
		}
		c.setClassPath(filepath.SplitList(value))
		return taken, nil
	}
	if long, isLong := strings.CutPrefix(name, "--"); isLong && c.flags.Lookup(long) != nil {
		if taken = 1; !joined && c.flags.Lookup(long).NoOptDefVal == "" {
			taken = min(2, len(args))
		}
		if err := c.flags.Parse(args[:taken]); err != nil {
			return 0, fmt.Errorf("%w; see fastjvm --help", err)
		}
		return taken, nil
	}
	if c.parseLauncherOption(option) {
		return 1, nil
	}
	c.config.Options = append(c.config.Options, option)
	return 1, parseVMOption(&c.config, option)
}

// setClassPath overrides an earlier -Djava.class.path too.
func (c *command) setClassPath(entries []string) {
	c.config.ClassPath = entries
	delete(c.config.Properties, "java.class.path")
}

// parseLauncherOption applies an option that says what to do, and reports whether it is one.
// As in java, the forms with one hyphen print to standard error.
func (c *command) parseLauncherOption(option string) bool {
	switch option {
	case "-jar":
		c.isJar = true
	case "-help", "-h", "-?":
		c.help, c.final = os.Stderr, true
	case "--help":
		c.help, c.final = os.Stdout, true
	case "-version", "-showversion":
		c.version, c.final = os.Stderr, option == "-version"
	case "--version", "--show-version":
		c.version, c.final = os.Stdout, option == "--version"
	default:
		return false
	}
	return true
}
