package boot

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/cgroup"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/jcmd"
	"github.com/fastjvm/fastjvm/internal/natives"
	"github.com/fastjvm/fastjvm/internal/natives/management"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

// This file makes the parts of a VM, or completes their options.

// findJDK settles the options that say which it is.
func findJDK(options *Options) (home *jdk.JDK, err error) {
	if home = options.JDK; home == nil {
		if home, err = jdk.Find(options.JavaHome); err != nil {
			return nil, err
		}
	}
	options.JDK, options.JavaHome = home, home.Home
	if e := home.Embedded; e != nil {
		options.Mounts = append(slices.Clip(options.Mounts), posix.Mount{Path: home.Home, FS: e.FS, Name: e.Root})
	}
	return home, nil
}

// OpenImage opens a JDK's class library.
func OpenImage(home *jdk.JDK) (*jimage.Image, error) {
	if home.Embedded != nil {
		return jimage.FromBytes(home.ImagePath(), home.Embedded.Image)
	}
	image, err := jimage.Open(home.ImagePath())
	switch {
	case errors.Is(err, syscall.ENOMEM):
		return nil, fmt.Errorf("cannot map the class library: %w; raise ulimit -v", err)
	case errors.Is(err, syscall.EMFILE):
		return nil, fmt.Errorf("cannot read the class library: %w; raise ulimit -n", err)
	case err != nil:
		return nil, fmt.Errorf("cannot read the class library: %w; reinstall that JDK or choose another", err)
	}
	return image, nil
}

func newHost(surroundings posix.Surroundings) *posix.Host {
	surroundings.Environment = slices.Clone(surroundings.Environment)
	if surroundings.Environment == nil {
		surroundings.Environment = os.Environ()
	}
	return posix.NewHost(surroundings)
}

func (vm *VM) newCommands() *jcmd.Commands {
	return &jcmd.Commands{
		Options:    vm.Options.InputArguments,
		Properties: vm.properties,
		JDKVersion: vm.JDK.Version,
		Flags:      management.NewFlags(vm.Options.InputArguments, vm.properties),
		ThreadDump: vm.ThreadDump,
	}
}

func (vm *VM) newNatives() rt.Library {
	parts := natives.Parts{
		Host: vm.Host, Allocator: vm.allocator, Agents: vm.Agents, Flags: vm.Commands.Flags, Commands: vm.Commands.Natives,
	}
	return natives.NewLibrary(vm.JDK.ImagePath(), vm.platformSettings(), parts, vm.c.Natives)
}

func (vm *VM) platformSettings() platform.Settings {
	options := &vm.Options
	settings := platform.Settings{
		Properties: vm.properties, Options: options.InputArguments, Signals: options.Signals, Counters: vm.Counters,
	}
	if !options.LocaleText {
		settings.UTF8Properties = options.Properties
	}
	return settings
}

func (vm *VM) tuning() rt.Tuning {
	tuning := vm.Options.Tuning
	tuning.ForgetDeadLocals = ir.ForgetDeadLocals
	tuning.ProcessorQuota = cgroup.MaxProcessors()
	tuning.OutOfMemory = vm.outOfMemoryHook()
	return tuning
}
