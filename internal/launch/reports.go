package launch

import (
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// PrintVersion prints what java -version does to standard error or, if
// toStandardError is false, what java --version does to standard output.
func PrintVersion(vm *boot.VM, toStandardError bool) error {
	_, err := report(vm, "java/lang/VersionProps", "print", "(Z)V", toStandardError)
	return err
}

// PrintSettings prints to standard error what an option such as -XshowSettings:properties asks for.
func PrintSettings(vm *boot.VM, option string) error {
	_, err := report(vm, launcherHelper, "showSettings", "(ZLjava/lang/String;JJJ)V",
		true, option, int64(vm.Options.Heap.InitialSize), int64(vm.Options.Heap.MaxSize), int64(vm.Options.StackSize))
	return err
}

// ListModules prints the observable modules, and returns the exit status of java --list-modules.
func ListModules(vm *boot.VM) (status int, err error) {
	return report(vm, launcherHelper, "listModules", "()V")
}

// DescribeModule prints a module's descriptor. If there is no such module, it prints that and the VM ends with status 1.
func DescribeModule(vm *boot.VM, name string) (status int, err error) {
	return report(vm, launcherHelper, "describeModule", "(Ljava/lang/String;)V", name)
}

// Property returns a system property, or "" if it is not set.
func Property(vm *boot.VM, key string) (value string, err error) {
	err = vm.OnMainThread(func(t *rt.Thread) (err error) {
		value, err = boot.Property(t, key)
		return err
	})
	return value, err
}

// report calls a static method that prints, and that may call System.exit.
func report(vm *boot.VM, class, name, descriptor string, arguments ...any) (status int, err error) {
	if vm.Runtime.Life().Err() != nil {
		return 1, vm.Ending()
	}
	err = vm.OnMainThread(func(t *rt.Thread) error {
		_, err := t.CallStatic(class, name, descriptor, arguments...)
		return err
	})
	select {
	case <-vm.Runtime.Halted():
		return vm.Runtime.ExitStatus(), err
	default:
		return 0, err
	}
}
