package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/launch"
)

// printVersion adds the JDK's folder after java's three lines, which scripts read.
func printVersion(vm *boot.VM, to *os.File) error {
	if err := launch.PrintVersion(vm, to == os.Stderr); err != nil {
		return err
	}
	_, err := fmt.Fprintln(to, "Class library:", vm.JDK.Home)
	return err
}

// printFullVersion prints the one line of -fullversion or --full-version.
func printFullVersion(vm *boot.VM, option string) error {
	version, err := launch.Property(vm, "java.runtime.version")
	switch {
	case err != nil:
	case option == "-fullversion":
		_, err = fmt.Fprintf(os.Stderr, "openjdk full version %q\n", version)
	default:
		_, err = fmt.Println("openjdk", version)
	}
	return err
}

// printInternalVersion prints the one line of -Xinternalversion.
func printInternalVersion(vm *boot.VM) (status int, err error) {
	version, err := launch.Property(vm, "java.runtime.version")
	if err == nil {
		_, err = fmt.Printf("fastjvm (%s) for linux-%s JRE (%s), built with %s\n",
			boot.Version, runtime.GOARCH, version, runtime.Version())
	}
	return 0, err
}
