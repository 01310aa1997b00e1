package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/fastjvm/fastjvm"
)

// startProfiles starts the profiles that the command asks for, and finish writes them. One
// call after the program covers every way for it to end: Java turns SIGINT and SIGTERM into System.exit.
func startProfiles(vm *fastjvm.VM, c *command) (finish func() error, err error) {
	if !c.flags.Changed("cpuprofile") {
		return func() error { return nil }, nil
	}
	file, err := os.Create(c.cpuProfile)
	if err != nil {
		return nil, fmt.Errorf("cannot write the CPU profile: %w; give --cpuprofile a file in a folder that you can write to", err)
	}
	stop := vm.StartCPUProfile(file)
	return func() error {
		if err := errors.Join(stop(), file.Close()); err != nil {
			return fmt.Errorf("cannot write the CPU profile: %w", err)
		}
		return nil
	}, nil
}
