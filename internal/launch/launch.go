// Package launch does the work of java's launcher in a VM that has started: it finds the main class of a [Program], runs
// its main method and ends the VM. It also makes the reports that run no program, such as --list-modules and fastjvm disasm.
//
// Invariants:
//   - All Java code here runs on the VM's main thread.
//   - A program that has started ends with its VM halted. One that could not start gives an [*Error], and leaves the VM usable.
//   - A message starts as java's does, since scripts look for that, and ends with a remedy.
package launch

import (
	"context"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
)

const launcherHelper = "sun/launcher/LauncherHelper"

// ModeProperty is set to "source" for SourceMode, so that --enable-native-access may name a module that is yet to be compiled.
const ModeProperty = "sun.java.launcher.mode"

// A Mode says what kind of thing a program is.
type Mode int

// The modes, with what a program's name is in each.
const (
	ClassMode  Mode = iota // a class
	JarMode                // a jar, which must be on the class path
	ModuleMode             // "module" or "module/class", of the boot layer
	SourceMode             // a source file, which the JDK's compiler compiles in memory
)

// A Program is what to run.
type Program struct {
	Mode Mode
	Name string
	Args []string
	// DryRun loads the main class, and ends the VM without running it.
	DryRun bool
}

// Run runs a program, and returns the exit status once the VM has ended. If ctx ends first, the VM halts.
func Run(ctx context.Context, vm *boot.VM, program Program) (status int, err error) {
	if vm.Runtime.Life().Err() != nil {
		return 1, vm.Ending()
	}
	if program.Mode == SourceMode {
		if program, err = sourceLauncher(vm, program); err != nil {
			return 1, err
		}
	}
	unwatch := context.AfterFunc(ctx, func() { vm.Runtime.Halt(1) })
	err = vm.OnMainThread(func(t *rt.Thread) error {
		class, err := mainClass(vm, t, program)
		if err != nil {
			return err
		}
		main, err := findMain(t, class)
		if err != nil {
			return err
		}
		if !program.DryRun {
			err = callMain(t, class, main, program.Args)
		}
		endWith(t, err)
		return nil
	})
	cancelled := !unwatch()
	switch {
	case vm.Fault() != nil:
		return boot.FaultStatus, vm.Fault()
	case cancelled:
		return 1, ctx.Err()
	case vm.IsClosed():
		return 1, boot.ErrClosed
	case err != nil:
		return 1, err
	}
	return vm.Runtime.ExitStatus(), nil
}

// endWith ends the main thread, waits for the others, runs the shutdown hooks and halts the VM (JLS §12.8).
func endWith(t *rt.Thread, uncaught error) {
	status := 0
	if uncaught != nil {
		status = 1
	}
	group := t.HoldCell(t.VM.MainGroup)
	t.Finish(uncaught)
	err := t.Attach(group, "DestroyJavaVM", false)
	t.AwaitOtherThreads()
	// That takes memory, which the other threads may have given up by now. Nobody is left to hear of another failure.
	if err != nil {
		t.Catch(err)
		err = t.Attach(group, "DestroyJavaVM", false)
	}
	if err == nil {
		_, _ = t.CallStatic("java/lang/Shutdown", "shutdown", "()V")
	}
	t.Halt(status)
}
