package launch

import (
	"fmt"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/loader"
)

// sourceLauncher returns the JDK's program that compiles and runs a source file.
func sourceLauncher(vm *boot.VM, source Program) (Program, error) {
	const module, launchers = "jdk.compiler", "com/sun/tools/javac/launcher/"
	// A class library that knows the property has removed it by now.
	_, err := report(vm, "java/lang/System", "clearProperty", "(Ljava/lang/String;)Ljava/lang/String;", ModeProperty)
	if err != nil {
		return Program{}, err
	}
	for _, class := range []string{launchers + "SourceLauncher", launchers + "Main"} {
		if _, found, _ := vm.Runtime.Image.Find(module, class+".class"); found {
			args := append([]string{source.Name}, source.Args...)
			return Program{Mode: ModuleMode, Name: module + "/" + loader.Dotted(class), Args: args, DryRun: source.DryRun}, nil
		}
	}
	return Program{}, &Error{
		Problem: fmt.Sprintf("Cannot run %s: the Java runtime in %s has no compiler (module %s)", source.Name, vm.JDK.Home, module),
		Remedy:  "Compile it elsewhere and give the class, or choose a full JDK with --java-home.",
	}
}
