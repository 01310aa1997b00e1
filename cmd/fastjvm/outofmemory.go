package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// outOfMemoryActions are what the flags ask for when the VM first runs out of memory.
type outOfMemoryActions struct {
	commands    []string
	exit, crash bool
}

// perform is a boot.Options.OnOutOfMemory.
func (a outOfMemoryActions) perform(message string) (status int, halt bool) {
	cause := "java.lang.OutOfMemoryError: " + message
	for _, line := range a.commands {
		line = strings.TrimSpace(withProcessID(line))
		if line == "" {
			continue
		}
		fmt.Printf("# %s\n#   Executing /bin/sh -c %q...\n", cause, line)
		shell := exec.Command("/bin/sh", "-c", line)
		shell.Stdout, shell.Stderr = os.Stdout, os.Stderr
		if err := shell.Run(); err != nil {
			warn("-XX:OnOutOfMemoryError failed: %v", err)
		}
	}
	switch {
	case a.crash:
		fmt.Println("Aborting due to", cause)
		return 128 + int(syscall.SIGABRT), true
	case a.exit:
		fmt.Println("Terminating due to", cause)
		return 3, true
	}
	return 0, false
}

func withProcessID(text string) string {
	return strings.ReplaceAll(text, "%p", strconv.Itoa(os.Getpid()))
}
