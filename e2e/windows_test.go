package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

// startXvfb returns the name of a display that lasts as long as the test.
func startXvfb(t *testing.T) string {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		t.Skip("there is no Xvfb")
	}
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "200x200x24")
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) } // so that it removes its socket
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it has been cancelled
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb has not started: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

func TestAWindowIsShownAndClicked(t *testing.T) {
	if _, err := os.Stat(filepath.Join(javatest.JDK(t).Home, "lib", "libawt_xawt.so")); err != nil {
		t.Skip("the JDK is a headless one")
	}
	t.Setenv("DISPLAY", startXvfb(t))
	classes := javatest.Compile(t, "testdata/windows/Windows.java")
	if got, stderr := runProgram(t, javatest.BuildCommand(t), nil, []string{"-cp", classes, "Windows"}); got != "shown\nclicked\n" {
		t.Errorf("got %q\nstandard error:\n%.4000s", got, stderr)
	}
}
