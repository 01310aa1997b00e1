package attach

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/jcmd"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A session is the server at work on its Java thread.
type session struct {
	*Server
	t      *rt.Thread
	caller jcmd.Caller
}

// A command returns the text of its reply. Its error, which may be a Java exception, is what the tool reports instead.
type command func(s session, args arguments) (string, error)

// commands are what jcmd, jstack, jmap, jinfo and VirtualMachine send. Most are other spellings of a diagnostic command.
var commands = map[string]command{
	"jcmd":            session.diagnose,
	"threaddump":      session.threadDump,
	"inspectheap":     session.inspectHeap,
	"dumpheap":        session.dumpHeap,
	"printflag":       session.printFlag,
	"setflag":         session.setFlag,
	"properties":      func(s session, _ arguments) (string, error) { return s.run("VM.system_properties") },
	"agentProperties": session.agentProperties,
	"load":            session.load,
}

func (s session) perform(r request) reply {
	defer s.t.Release(s.t.Held())
	do := commands[r.command]
	if do == nil {
		return reply{failed, fmt.Sprintf("Operation %s not recognized!", r.command)}
	}
	text, err := do(s, r.arguments)
	if err == rt.ErrThrown {
		err = boot.TakeException(s.t, err)
	}
	if err != nil {
		return reply{failed, err.Error() + "\n"}
	}
	return reply{succeeded, text}
}

func (s session) run(name string, words ...string) (string, error) {
	return s.vm.Commands.RunWords(s.t, s.caller, name, words...)
}

// diagnose has jcmd print a mistake in the line as output, as HotSpot does, and not with a stack trace of its own.
func (s session) diagnose(args arguments) (string, error) {
	text, err := s.vm.Commands.Run(s.t, s.caller, args[0])
	if problem, isMisuse := errors.AsType[jcmd.UsageError](err); isMisuse {
		return fmt.Sprintf("java.lang.IllegalArgumentException: %s\n", problem), nil
	}
	return text, err
}

func (s session) threadDump(args arguments) (string, error) {
	return s.run("Thread.print", fmt.Sprint("-l=", strings.Contains(args[0], "l")))
}

// garbageOption translates jmap's "-live" or "-all". Neither means live.
func garbageOption(choice string) string { return fmt.Sprint("-all=", choice == "-all") }

// inspectHeap takes what to count, perhaps a file, and a number of threads.
func (s session) inspectHeap(args arguments) (string, error) {
	histogram, err := s.run("GC.class_histogram", garbageOption(args[0]))
	path := args[1]
	if err != nil || path == "" {
		return histogram, err
	}
	s.t.InSystem(func() { err = os.WriteFile(path, []byte(histogram), 0o600) })
	return fmt.Sprintf("Heap inspection file created: %s\n", path), err
}

// dumpHeap takes a file, what to dump, and perhaps a level of compression.
func (s session) dumpHeap(args arguments) (string, error) {
	words := []string{"filename=" + args[0], garbageOption(args[1])}
	if args[2] != "" {
		words = append(words, "-gz="+args[2])
	}
	return s.run("GC.heap_dump", words...)
}

func (s session) printFlag(args arguments) (string, error) {
	if option := s.vm.Commands.Flags.Option(s.t.VM, args[0]); option != "" {
		return option + "\n", nil
	}
	return fmt.Sprintf("no such flag '%s'\n", args[0]), nil
}

func (s session) setFlag(args arguments) (string, error) {
	return "", s.vm.Commands.Flags.Set(s.t, args[0], args[1])
}

func (s session) agentProperties(arguments) (string, error) {
	if s.caller == jcmd.StarvedTool {
		return "", jcmd.ErrStarved
	}
	return jcmd.SerializedProperties(s.t, "serializeAgentPropertiesToByteArray")
}
