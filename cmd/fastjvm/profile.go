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
	profile := vm.StartCPUProfile(0)
	return func() error {
		profile.Stop()
		if err := errors.Join(profile.Write(file), file.Close()); err != nil {
			return fmt.Errorf("cannot write the CPU profile: %w", err)
		}
		return nil
	}, nil
}

// appendCensus adds to the file, so that one can gather all the processes of a job.
func appendCensus(vm *fastjvm.VM, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return fmt.Errorf("cannot write the census: %w", err)
	}
	return errors.Join(vm.WriteCensus(file), file.Close())
}
