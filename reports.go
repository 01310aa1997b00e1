package fastjvm

import (
	"context"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// PrintVersion prints what java -version does to standard error or, if
// toStandardError is false, what java --version does to standard output.
func (vm *VM) PrintVersion(toStandardError bool) error {
	_, err := vm.report("java/lang/VersionProps", "print", "(Z)V", toStandardError)
	return err
}

// PrintSettings prints to standard error what an option such as -XshowSettings:properties asks for.
func (vm *VM) PrintSettings(option string) error {
	_, err := vm.report(launcherHelper, "showSettings", "(ZLjava/lang/String;JJJ)V",
		true, option, int64(vm.config.InitialHeap), int64(vm.config.MaxHeap), int64(vm.config.Stack))
	return err
}

// ListModules prints the observable modules, and returns the exit status of java --list-modules.
func (vm *VM) ListModules() (status int, err error) {
	return vm.report(launcherHelper, "listModules", "()V")
}

// DescribeModule prints a module's descriptor. If there is no such module, it prints that and the VM ends with status 1.
func (vm *VM) DescribeModule(name string) (status int, err error) {
	return vm.report(launcherHelper, "describeModule", "(Ljava/lang/String;)V", name)
}

// Property returns a system property, or "" if it is not set.
func (vm *VM) Property(key string) (value string, err error) {
	err = vm.doInPlace(context.Background(), func(c *caller) error {
		text, err := c.HoldResult(c.CallStatic("java/lang/System", "getProperty", "(Ljava/lang/String;)Ljava/lang/String;", key))
		value = text.Text()
		return err
	})
	return value, err
}

// report calls a static method that prints, and that may call System.exit.
func (vm *VM) report(class, name, descriptor string, arguments ...any) (status int, err error) {
	if vm.runtime.Life().Err() != nil {
		return 1, vm.ending()
	}
	err = vm.onMainThread(func(t *rt.Thread) error {
		_, err := t.CallStatic(class, name, descriptor, arguments...)
		return err
	})
	select {
	case <-vm.runtime.Halted():
		return vm.runtime.ExitStatus(), err
	default:
		return 0, err
	}
}
