package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/testscript"
)

func commandIn(ts *testscript.TestScript, args []string) *exec.Cmd {
	command := exec.Command("fastjvm", args...)
	command.Env = append(os.Environ(), "JAVA_HOME="+ts.Getenv("JAVA_HOME"), "CLASSPATH="+ts.Getenv("CLASSES"))
	return command
}

// printThreadDump is "dumped args...": it sends SIGQUIT once the program is ready, and ends its input after the dump.
func printThreadDump(ts *testscript.TestScript, _ bool, args []string) {
	command := commandIn(ts, args)
	command.Stderr = ts.Stderr()
	input, err := command.StdinPipe()
	ts.Check(err)
	output, err := command.StdoutPipe()
	ts.Check(err)
	ts.Check(command.Start())
	for lines := bufio.NewScanner(output); lines.Scan(); {
		_, err := fmt.Fprintln(ts.Stdout(), lines.Text())
		ts.Check(err)
		if lines.Text() == "ready" {
			ts.Check(command.Process.Signal(syscall.SIGQUIT))
		} else if strings.HasPrefix(lines.Text(), " Thread stacks") {
			ts.Check(input.Close())
		}
	}
	ts.Check(command.Wait())
}

// runUnread is "unread args...": standard error is a pipe whose reader has gone, and fastjvm must succeed.
func runUnread(ts *testscript.TestScript, _ bool, args []string) {
	reader, writer, err := os.Pipe()
	ts.Check(err)
	ts.Check(reader.Close())
	command := commandIn(ts, args)
	command.Stdout, command.Stderr = ts.Stdout(), writer
	ts.Check(command.Run())
	ts.Check(writer.Close())
}
