package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/fastjvm/fastjvm"
)

// printVersion adds the JDK's folder after java's three lines, which scripts read.
func printVersion(vm *fastjvm.VM, to *os.File) error {
	if err := vm.PrintVersion(to == os.Stderr); err != nil {
		return err
	}
	_, err := fmt.Fprintln(to, "Class library:", vm.Config().JavaHome)
	return err
}

// printFullVersion prints the one line of -fullversion or --full-version.
func printFullVersion(vm *fastjvm.VM, option string) error {
	version, err := vm.Property("java.runtime.version")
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
func printInternalVersion(vm *fastjvm.VM) (status int, err error) {
	version, err := vm.Property("java.runtime.version")
	if err == nil {
		_, err = fmt.Printf("fastjvm (%s) for linux-%s JRE (%s), built with %s\n",
			fastjvm.Version, runtime.GOARCH, version, runtime.Version())
	}
	return 0, err
}
