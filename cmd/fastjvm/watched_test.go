package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

// patience ends a process that hangs. No test depends on how long anything takes.
const patience = 3 * time.Minute

// A watched is a run of testdata/tools/Watched.java on fastjvm.
type watched struct {
	*exec.Cmd
	t             *testing.T
	pid           string
	home, classes string
	input         io.WriteCloser
	output        *bufio.Reader
	errors        bytes.Buffer
}

func watch(t *testing.T, options ...string) *watched {
	t.Helper()
	return watchThrough(t, nil, options...)
}

// watchThrough has a program such as a shell start fastjvm.
func watchThrough(t *testing.T, starter []string, options ...string) *watched {
	t.Helper()
	w := &watched{t: t, home: installedJDK(t).Home}
	w.classes = javatest.Compile(t, "testdata/tools/Watched.java", "testdata/tools/Console.java")
	w.Cmd = w.command(slices.Concat(starter, []string{"fastjvm", "-cp", w.classes}, options, []string{"Watched", "one", "two"})...)
	w.Stderr = &w.errors
	input, inputErr := w.StdinPipe()
	output, outputErr := w.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, w.Start()); err != nil {
		t.Fatal(err)
	}
	w.input, w.output, w.pid = input, bufio.NewReader(output), strconv.Itoa(w.Process.Pid)
	t.Cleanup(func() {
		if w.ProcessState == nil {
			w.end()
		}
	})
	w.awaitReady()
	return w
}

func (w *watched) command(words ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	w.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir = w.t.TempDir()
	command.Env = append(os.Environ(), "JAVA_HOME="+w.home, "PPROF_TMPDIR="+command.Dir)
	return command
}

func (w *watched) awaitReady() {
	w.t.Helper()
	if line, err := w.output.ReadString('\n'); line != "ready\n" {
		_ = w.Process.Kill()
		_ = w.Wait()
		w.t.Fatalf("the program has printed %q (%v), and on standard error:\n%s", line, err, &w.errors)
	}
}

func (w *watched) tell(line string) {
	w.t.Helper()
	if _, err := fmt.Fprintln(w.input, line); err != nil {
		w.t.Fatal(err)
	}
	w.awaitReady()
}

// end has the program end in order, and fails if a tool has made it print anything or it leaves a file.
func (w *watched) end() {
	w.t.Helper()
	_ = w.input.Close()
	rest, _ := io.ReadAll(w.output)
	if err := w.Wait(); err != nil || len(rest) > 0 {
		w.t.Errorf("the program has ended with %v, after printing:\n%s%s", err, rest, &w.errors)
	}
	w.expectNoFiles()
}

// files returns what the process has in the temporary folder.
func (w *watched) files() (paths []string) {
	for _, pattern := range []string{"/tmp/hsperfdata_*/", "/tmp/.java_pid", "/tmp/.attach_pid"} {
		found, _ := filepath.Glob(pattern + w.pid)
		paths = append(paths, found...)
	}
	return paths
}

func (w *watched) expectNoFiles() {
	w.t.Helper()
	if left := w.files(); len(left) > 0 {
		w.t.Errorf("the process has left %v", left)
	}
}

// run returns what a program prints, whatever its status.
func (w *watched) run(words ...string) printed {
	output, _ := w.command(words...).CombinedOutput()
	return printed{w.t, strings.Join(words, " "), string(output)}
}

// tool runs one of the JDK's, on HotSpot.
func (w *watched) tool(name string, args ...string) printed {
	return w.run(append([]string{filepath.Join(w.home, "bin", name), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"}, args...)...)
}

// jcmd runs several commands in one process.
func (w *watched) jcmd(lines ...string) printed {
	return w.tool("jcmd", w.pid, strings.Join(lines, "\n"))
}

// printed is the output of a command.
type printed struct {
	t             *testing.T
	command, text string
}

func (p printed) has(patterns ...string) printed {
	p.t.Helper()
	for _, pattern := range patterns {
		if !p.matches(pattern) {
			p.t.Errorf("%s has printed no %s:\n%.6000s", p.command, pattern, p.text)
		}
	}
	return p
}

func (p printed) lacks(pattern string) printed {
	p.t.Helper()
	if p.matches(pattern) {
		p.t.Errorf("%s has printed %s:\n%.6000s", p.command, pattern, p.text)
	}
	return p
}

func (p printed) matches(pattern string) bool {
	return regexp.MustCompile("(?m)" + pattern).MatchString(p.text)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened that " + what)
		}
	}
}
