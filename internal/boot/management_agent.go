package boot

import (
	"errors"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/jcmd"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// addManagementAgent notes whether a property asks for the JDK's JMX agent, as on HotSpot, and adds the module of that.
func addManagementAgent(options *Options) {
	for key := range options.Properties {
		options.ManagementAgent = options.ManagementAgent || strings.HasPrefix(key, "com.sun.management")
	}
	if options.ManagementAgent {
		options.Modules.Add = slices.Concat(options.Modules.Add, []string{jcmd.AgentModule})
	}
}

var errManagementAgent = errors.New("the management agent could not start, and has said why on standard error; " +
	"check the com.sun.management properties")

func (vm *VM) startManagementAgent(t *rt.Thread) error {
	if !vm.Options.ManagementAgent {
		return nil
	}
	if _, err := t.CallStatic(jcmd.AgentClass, "startAgent", "()V"); err != nil {
		PrintException(t, err)
		return errManagementAgent
	}
	return nil
}
