package attach

import (
	"errors"
	"fmt"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/jcmd"
	"github.com/fastjvm/fastjvm/internal/natives/instrument"
)

// What loading a Java agent comes to, as the JDK's tools know it.
const (
	agentStarted = 0
	badJar       = 100
	notOnPath    = 101
	agentFailed  = 102
)

// load takes the name of a native library, whether that is a path, and its options. Those of "instrument" name a Java agent.
func (s session) load(args arguments) (string, error) {
	switch {
	case s.caller == jcmd.StarvedTool:
		return "", jcmd.ErrStarved
	case s.options.RefusesAgents:
		return "", errAgentsRefused
	case args[0] != "instrument" || args[1] == "true":
		return "", fmt.Errorf("%s is a native agent, which fastjvm cannot run; only Java agents can be loaded", args[0])
	}
	if !instrument.IsAvailable(s.t.VM) {
		if err := jcmd.LoadModule(s.t, "java.instrument"); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("return code: %d\n", s.loadAgent(args[2])), nil
}

var errAgentsRefused = errors.New("Dynamic agent loading is not enabled. " + //nolint:staticcheck // HotSpot's words
	"Use -XX:+EnableDynamicAgentLoading to launch target VM.")

// loadAgent says on the VM's standard error what has gone wrong, since the tool gets only a number.
func (s session) loadAgent(argument string) (outcome int) {
	t := s.t
	jar, err := instrument.ParseJar(argument, instrument.AgentClass)
	if err != nil {
		t.VM.Complain(t, err.Error()+"\n")
		return badJar
	}
	if err := instrument.AppendToClassPath(t, jar.Path); err != nil {
		t.VM.Complain(t, fmt.Sprintf("Unable to add %s to system class path: %v\n", jar.Path, boot.TakeException(t, err)))
		return notOnPath
	}
	if err := s.vm.Agents.Agentmain(t, jar, !s.options.ExpectsAgents); err != nil {
		boot.PrintException(t, err)
		t.VM.Complain(t, "Agent failed to start!\n")
		return agentFailed
	}
	return agentStarted
}
