// Command fastjvm runs a Java program, and takes the command line of java.
//
// It turns the arguments into a fastjvm.Config, and owns what belongs to the
// process: its signals, its exit status and the tuning of Go's own collector.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/fastjvm/fastjvm"
)

func main() {
	delayGoCollection()
	status, err := run(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		status = 1
	}
	os.Exit(status)
}

func run(args []string) (status int, err error) {
	c, err := parseCommand(args)
	switch {
	case err != nil:
		return 1, err
	case c.help != nil:
		_, err := fmt.Fprint(c.help, usage(c.flags))
		return 0, err
	case c.program == "" && c.version == nil:
		fmt.Fprint(os.Stderr, usage(c.flags))
		return 1, nil
	}
	c.config.Signals = &processSignals{}
	vm, err := fastjvm.New(c.config)
	if err != nil {
		return 1, err
	}
	if c.version != nil {
		if err := vm.PrintVersion(c.version == os.Stderr); err != nil || c.program == "" {
			return 0, err
		}
	}
	finishProfiles, err := startProfiles(vm, c)
	if err != nil {
		return 1, err
	}
	defer func() { err = errors.Join(err, finishProfiles()) }()
	if c.config.Census {
		defer func() { err = errors.Join(err, appendCensus(vm, c.census)) }()
	}
	if c.isJar {
		return vm.RunJar(c.program, c.args...)
	}
	return vm.RunMain(c.program, c.args...)
}

// delayGoCollection keeps Go's collector from running until Go's heap has reached 64 MiB, since
// nearly all that start-up allocates there stays alive. After that it is paced as usual.
func delayGoCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const sixteenTimesFourMiB = 1600 // the first collection comes at 4 MiB times GOGC/100
	usual := debug.SetGCPercent(sixteenTimesFourMiB)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
