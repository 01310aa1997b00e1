// Command fastjvm runs a Java program, and takes the command line of java.
//
// It turns the arguments into boot.Options, and owns what belongs to the
// process: its signals, its exit status and the tuning of Go's own collector and scheduler.
package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/launch"
	"github.com/fastjvm/fastjvm/internal/pack"
	"github.com/fastjvm/fastjvm/internal/rt/osthread"
)

func main() {
	dieOfFatalSignals()
	paceGoCollection()
	// A Java thread in a slow system call holds a system thread, and Go would end the process at 10,000.
	debug.SetMaxThreads(math.MaxInt32)
	status, err := run(os.Args[0], os.Args[1:])
	if err != nil {
		if !errors.Is(err, boot.ErrReported) {
			fmt.Fprintln(os.Stderr, "Error:", err)
		}
		status = 1
		if _, faulted := errors.AsType[*boot.FaultError](err); faulted {
			os.Exit(boot.FaultStatus)
		}
	}
	exit(status)
}

// exit ends the process in good order.
var exit = os.Exit

func run(launcher string, args []string) (status int, err error) {
	if err := checkDescriptors(); err != nil {
		return 1, err
	}
	packed, err := pack.Own()
	if err != nil {
		return 1, err
	}
	if packed != nil {
		args = slices.Concat(packed.Arguments, args)
	}
	if tool, ok := findSubcommand(launcher, args); ok {
		return 0, tool.run(args[1:])
	}
	if args, err = withLauncherHome(args); err != nil {
		return 1, err
	}
	c, err := parseCommand(args, packed)
	switch {
	case err != nil:
		return 1, err
	case c.help != nil:
		_, err := fmt.Fprint(c.help, usage())
		return 0, err
	case c.extraHelp != nil:
		_, err := fmt.Fprint(c.extraHelp, extraUsage())
		return 0, err
	case c.logHelp:
		_, err := os.Stdout.WriteString(logUsage)
		return 0, err
	case !c.needsVM():
		fmt.Fprint(os.Stderr, usage())
		return 1, nil
	}
	profiles, err := c.profiles.open(c.program)
	if err != nil {
		return 1, err
	}
	if c.config.Logs, err = c.logs.open(); err != nil {
		return 1, err
	}
	surviveBrokenPipes()
	c.config.OwnsProcess = true
	c.config.DelaysSnapshot = c.profiles.hot || c.profiles.paths["cpuprofile"] != ""
	if os.Getenv("GOMAXPROCS") == "" {
		c.config.Parallelism = new(osthread.Parallelism)
	}
	defer c.tools.withdraw()
	vm, err := c.startVM()
	if err == nil {
		defer func() { _ = vm.FinishCache() }() // it has been logged
	}
	if err == nil && vm.Runtime.Life().Err() != nil { // an agent has ended the VM
		return vm.Runtime.ExitStatus(), nil
	}
	if err == nil && c.printFlags {
		c.printFlagsFinal(os.Stdout, vm.OptionsInEffect())
	}
	if err == nil && c.showSettings != "" {
		err = launch.PrintSettings(vm, c.showSettings)
	}
	if err == nil && c.version != nil {
		err = printVersion(vm, c.version)
	}
	switch {
	case err != nil:
		return 1, err
	case c.report != nil:
		return c.report(vm)
	case c.program != "":
		return runProgram(vm, c, profiles)
	case c.final:
		return 0, nil
	}
	fmt.Fprint(os.Stderr, usage())
	return 1, nil
}

func runProgram(vm *boot.VM, c *command, profiles *profiler) (status int, err error) {
	finishProfiles := profiles.start(vm)
	c.tools.shareProfiles(profiles.live)
	defer func() {
		// A program that never started does not replace the profiles of one that did.
		if err == nil && !c.dryRun {
			err = finishProfiles()
		}
	}()
	if c.config.Tiers.Census {
		defer func() { err = errors.Join(err, appendCensus(vm, c.census)) }()
	}
	return launch.Run(context.Background(), vm, launch.Program{Mode: c.mode, Name: c.program, Args: c.args, DryRun: c.dryRun})
}

// checkDescriptors makes sure that one file can be opened. Go takes two descriptors more for its poller, and crashes without them.
func checkDescriptors() error {
	for range 3 {
		fd, err := unix.Open("/", unix.O_PATH|unix.O_CLOEXEC, 0)
		if errors.Is(err, unix.EMFILE) {
			return fmt.Errorf("cannot start: %w; raise ulimit -n", err)
		} else if err == nil {
			defer func() { _ = unix.Close(fd) }() // it was never used
		}
	}
	return nil
}
