package boot

import (
	"fmt"
	"slices"

	"github.com/fastjvm/fastjvm/internal/natives/instrument"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// readAgents reads the jars of Options.Agents, and adds what they need to the options.
func readAgents(options *Options) (jars []*instrument.Jar, err error) {
	for _, argument := range options.Agents {
		jar, err := instrument.ParseJar(argument, instrument.PremainClass)
		if err != nil {
			return nil, err
		}
		jars = append(jars, jar)
		options.BootClassPath = slices.Concat(options.BootClassPath, jar.BootClassPath)
	}
	if len(jars) > 0 {
		options.Modules.Add = slices.Concat(options.Modules.Add, []string{"java.instrument"})
	}
	return jars, nil
}

// An agentError says that an agent's premain could not be called, or has thrown.
type agentError struct{ jar string }

func (e agentError) Error() string {
	return fmt.Sprintf("processing of -javaagent failed: the agent in %s could not start; its exception is on standard error", e.jar)
}

func (vm *VM) startAgents(t *rt.Thread) error {
	for _, jar := range vm.agentJars {
		if err := vm.Agents.Premain(t, jar); err != nil {
			PrintException(t, err)
			return agentError{jar.Path}
		}
	}
	return nil
}

// PrintException prints an exception's stack trace as if that had ended the thread.
func PrintException(t *rt.Thread, err error) {
	defer t.Release(t.Held())
	exception := t.Catch(err)
	thread, err := t.HoldResult(t.CallStatic("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;"))
	if err == nil {
		t.VM.Complain(t, fmt.Sprintf("Exception in thread \"%s\" ", thread.Get("name").Text()))
		_, err = t.CallVirtual(exception, "printStackTrace", "()V")
	}
	t.Discard(err)
}
