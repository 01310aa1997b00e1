package fastjvm

import (
	"context"

	"github.com/fastjvm/fastjvm/internal/launch"
)

// RunMain runs the main method of a class as java does, and returns the exit status once the VM has
// ended: after the last thread that is not a daemon, or at System.exit. If ctx ends first, the VM halts.
// A *LaunchError means that the program could not be started. To call a main method and keep the VM, use [Class.Call].
func (vm *VM) RunMain(ctx context.Context, class string, args ...string) (status int, err error) {
	return vm.run(ctx, launch.Program{Mode: launch.ClassMode, Name: class, Args: args})
}

// RunJar is RunMain for the class that a jar's manifest names. The jar must be on the class path, or be named as it is in a ClassFS.
func (vm *VM) RunJar(ctx context.Context, jar string, args ...string) (status int, err error) {
	return vm.run(ctx, launch.Program{Mode: launch.JarMode, Name: vm.bridge.PathOfJar(jar), Args: args})
}

// RunModule is RunMain for "module/class", or for the main class that "module" declares. The module must be in the
// boot layer, as Modules.Main is. If the class is amiss, the class library prints why and the status is 1.
func (vm *VM) RunModule(ctx context.Context, target string, args ...string) (status int, err error) {
	return vm.run(ctx, launch.Program{Mode: launch.ModuleMode, Name: target, Args: args})
}

// RunSource is RunMain for a source file, which the JDK's compiler compiles in memory.
func (vm *VM) RunSource(ctx context.Context, file string, args ...string) (status int, err error) {
	return vm.run(ctx, launch.Program{Mode: launch.SourceMode, Name: file, Args: args})
}

func (vm *VM) run(ctx context.Context, program launch.Program) (status int, err error) {
	status, err = launch.Run(ctx, vm.machine, program)
	return status, publicError(err)
}
