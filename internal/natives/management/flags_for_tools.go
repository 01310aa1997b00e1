package management

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/vmflag"
)

// Flags are HotSpot's -XX flags with their values in one VM. Beans and tools see the same ones.
type Flags struct{ values flagValues }

// NewFlags returns those of a VM that was started with options and system properties.
func NewFlags(options []string, properties map[string]string) *Flags {
	return &Flags{flagValues{options: options, properties: properties}}
}

// Table lists every flag, as -XX:+PrintFlagsFinal does.
func (flags *Flags) Table(vm *rt.VM) string {
	origins := map[origin]string{byDefault: "default", byErgonomics: "ergonomic", byOption: "command line", byFile: "config file",
		byBean: "management"}
	var table strings.Builder
	table.WriteString(vmflag.ListingHeading)
	for _, f := range flags.values.visible(vm, vmflag.All()) {
		table.WriteString(f.Row(f.Kind.Format(f.value), origins[f.origin]))
	}
	return table.String()
}

// Chosen returns as options the flags that the user or the VM has set.
func (flags *Flags) Chosen(vm *rt.VM) (options []string) {
	for _, f := range flags.values.visible(vm, vmflag.All()) {
		if f.origin != byDefault {
			options = append(options, f.Option(f.value))
		}
	}
	return options
}

// Option returns one flag as an option, or "" if there is no such flag.
func (flags *Flags) Option(vm *rt.VM, name string) string {
	if f, found := flags.find(vm, name); found {
		return f.Option(f.value)
	}
	return ""
}

func (flags *Flags) find(vm *rt.VM, name string) (f flag, found bool) {
	known, found := vmflag.Find(name)
	if !found || known.Name != name { // an alias serves only on the command line
		return f, false
	}
	shown := flags.values.visible(vm, slices.Values([]vmflag.Flag{known}))
	if len(shown) == 0 {
		return f, false
	}
	return shown[0], true
}

// Set changes a manageable flag. Its errors are HotSpot's words for a tool.
func (flags *Flags) Set(t *rt.Thread, name, text string) error {
	f, found := flags.find(t.VM, name)
	switch {
	case !found:
		return fmt.Errorf("flag %s does not exist", name)
	case f.Category != vmflag.Manageable:
		return fmt.Errorf("flag '%s' cannot be changed: only 'writeable' flags can be set", name)
	}
	value, err := parseForTool(f.Kind, text)
	if err != nil {
		return err
	}
	return flags.values.set(t, name, value)
}

func parseForTool(kind vmflag.Kind, text string) (vmflag.Value, error) {
	if kind == vmflag.Bool {
		on, isBoolean := map[string]bool{"1": true, "true": true, "0": false, "false": false}[strings.ToLower(text)]
		if !isBoolean {
			return vmflag.Value{}, errors.New("flag value must be a boolean (1/0 or true/false)")
		}
		return vmflag.Value{On: on}, nil
	}
	if kind == vmflag.Int { // no manageable flag may be negative
		kind = vmflag.Size
	}
	value, ok := kind.Parse(text)
	switch {
	case ok:
		return value, nil
	case kind == vmflag.Double:
		return value, errors.New("flag value must be a number")
	}
	return value, errors.New("flag value must be an unsigned integer")
}
