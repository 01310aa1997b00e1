package jcmd

import (
	"maps"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// The JDK's JMX agent, which is written in Java.
const (
	AgentModule = "jdk.management.agent"
	AgentClass  = "jdk/internal/agent/Agent"
)

const agentProperty = "com.sun.management."

// agentParameters are the agent's properties, without their common prefix.
func agentParameters() (parameters []parameter) {
	const names = `config.file jmxremote.host jmxremote.port jmxremote.rmi.port jmxremote.ssl jmxremote.registry.ssl
		jmxremote.authenticate jmxremote.password.file jmxremote.access.file jmxremote.login.config jmxremote.ssl.enabled.cipher.suites
		jmxremote.ssl.enabled.protocols jmxremote.ssl.need.client.auth jmxremote.ssl.config.file jmxremote.autodiscovery
		jdp.port jdp.address jdp.source_addr jdp.ttl jdp.pause jdp.name`
	for name := range strings.FieldsSeq(names) {
		parameters = append(parameters, parameter{name: name, kind: text, description: "set " + agentProperty + name})
	}
	return parameters
}

// LoadModule adds a module of the image to a VM that may have started without it.
func LoadModule(t *rt.Thread, name string) error {
	_, err := t.CallStatic("jdk/internal/module/Modules", "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;", name)
	return err
}

func (c call) callAgent(method, descriptor string, arguments ...any) (rt.Value, error) {
	if err := LoadModule(c.t, AgentModule); err != nil {
		return 0, err
	}
	return c.t.CallStatic(AgentClass, method, descriptor, arguments...)
}

func agentAction(method string) func(call) (string, error) {
	return func(c call) (string, error) {
		_, err := c.callAgent(method, "()V")
		return "", err
	}
}

func (c call) startRemoteAgent() (string, error) {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(c.arguments)) {
		settings = append(settings, agentProperty+name+"="+c.arguments[name])
	}
	_, err := c.callAgent("startRemoteManagementAgent", "(Ljava/lang/String;)V", strings.Join(settings, ","))
	return "", err
}

func (c call) agentStatus() (string, error) {
	status, err := c.t.HoldResult(c.callAgent("getManagementAgentStatus", "()Ljava/lang/String;"))
	if err != nil {
		return "", err
	}
	return status.Text() + "\n", nil
}
