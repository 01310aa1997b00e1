// Package jcmd has HotSpot's diagnostic commands, with their options and the form of their output. The attach server runs them
// for jcmd and the other tools, and DiagnosticCommandMBean for Java code. Each is a row of the table in commands.go.
//
// Invariants:
//   - A command runs on a thread of the VM, and any number may run at once.
//   - One that is not marked runsJava makes no object, so it works while the heap is full.
package jcmd

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fastjvm/fastjvm/internal/natives/management"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Commands are the diagnostic commands of one VM.
type Commands struct {
	// Options are the VM's, as they were written, and Properties the system properties that came from it.
	Options    []string
	Properties map[string]string
	JDKVersion string
	Flags      *management.Flags
	// ThreadDump describes the threads. With synchronizers, it lists those that each owns.
	ThreadDump func(t *rt.Thread, synchronizers bool) []byte
}

// A Caller is who asks for a command.
type Caller int

// The callers.
const (
	Tool Caller = iota
	// StarvedTool is a Tool for which the heap has no room for a java.lang.Thread.
	StarvedTool
	bean
)

// ErrStarved refuses a StarvedTool what runs Java code.
var ErrStarved = errors.New("the target VM's heap is too full to run Java code; threads, histograms and heap dumps still work")

// A UsageError says that a command is unknown or has bad arguments. HotSpot has an IllegalArgumentException for that.
type UsageError string

func (e UsageError) Error() string { return string(e) }

func misuse(format string, args ...any) error { return UsageError(fmt.Sprintf(format, args...)) }

// A call is one run of a command.
type call struct {
	*Commands
	t      *rt.Thread
	caller Caller
	arguments
}

// Run runs a line such as "Thread.print -l", and returns its output. The error may be a Java exception.
func (c *Commands) Run(t *rt.Thread, caller Caller, line string) (string, error) {
	words, err := split(line)
	if err != nil || len(words) == 0 {
		return "", err
	}
	return c.RunWords(t, caller, words[0], words[1:]...)
}

// RunWords is Run for arguments that need no quotes.
func (c *Commands) RunWords(t *rt.Thread, caller Caller, name string, words ...string) (string, error) {
	defer t.Release(t.Held())
	command, found := find(t.VM, caller, name)
	switch {
	case !found:
		return "", misuse("Unknown diagnostic command")
	case slices.ContainsFunc(words, asksForHelp):
		return command.help(), nil
	case command.runsJava && caller == StarvedTool:
		return "", ErrStarved
	}
	given, err := command.parse(words)
	if err != nil {
		return "", err
	}
	return command.run(call{c, t, caller, given})
}

func asksForHelp(word string) bool { return word == "-h" || word == "-help" || word == "--help" }

// offered returns the commands that a caller may run.
func offered(vm *rt.VM, caller Caller) []command {
	return slices.DeleteFunc(commands(), func(c command) bool {
		return c.isForToolsOnly && caller == bean || c.needsClass != "" && !hasBaseClass(vm, c.needsClass)
	})
}

func hasBaseClass(vm *rt.VM, name string) bool {
	_, found, _ := vm.Image.Find("java.base", name+".class") // one that is damaged is not there
	return found
}

func find(vm *rt.VM, caller Caller, name string) (c command, found bool) {
	all := offered(vm, caller)
	at := slices.IndexFunc(all, func(c command) bool { return c.name == name })
	if at < 0 {
		return c, false
	}
	return all[at], true
}
