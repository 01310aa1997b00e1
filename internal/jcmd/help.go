package jcmd

import (
	"cmp"
	"fmt"
	"strings"
)

func (c call) help() (string, error) {
	name := c.arguments["command name"]
	var text strings.Builder
	switch {
	case c.isOn("-all") || name == "all":
		for _, command := range offered(c.t.VM, c.caller) {
			fmt.Fprintf(&text, "%s\n\t%s\n\n", command.name, command.description)
		}
	case name != "":
		if command, found := find(c.t.VM, c.caller, name); found {
			return command.help(), nil
		}
		fmt.Fprintf(&text, "Help unavailable : '%s' : No such command\n", name)
	default:
		text.WriteString("The following commands are available:\n")
		for _, command := range offered(c.t.VM, c.caller) {
			text.WriteString(command.name + "\n")
		}
		text.WriteString("\nFor more information about a specific command use 'help <command>'.\n")
	}
	return text.String(), nil
}

func (c command) help() string {
	text := fmt.Sprintf("%s\n%s\n\nImpact: %s\n\n", c.name, c.description, c.impact)
	if len(c.parameters) == 0 {
		return text + "Syntax: " + c.name + "\n"
	}
	var operands, arguments, options string
	for _, p := range c.parameters {
		switch {
		case !p.isPositional:
			options += p.help()
		case p.isMandatory:
			operands, arguments = operands+" <"+p.name+">", arguments+p.help()
		default:
			operands, arguments = operands+" [<"+p.name+">]", arguments+p.help()
		}
	}
	if options != "" {
		operands = " [options]" + operands
		options = "\nOptions: (options must be specified using the <key> or <key>=<value> syntax)\n" + options
	}
	if arguments != "" {
		arguments = "\nArguments:\n" + arguments
	}
	return text + "Syntax : " + c.name + operands + "\n" + arguments + options
}

func (p parameter) help() string {
	need := "[optional]"
	if p.isMandatory {
		need = ""
	}
	return fmt.Sprintf("\t%s : %s %s (%s, %s)\n", p.name, need, p.description, p.kind, cmp.Or(p.initial, "no default value"))
}
