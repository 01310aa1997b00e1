package main

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"fastjvm": main, "java": main, "confined": confined})
}

// TestScripts runs testdata/*.txtar. They find the classes of testdata/java and of the examples in $CLASSES,
// and a condition such as [jdk21] holds on that release, and [race] under the race detector.
func TestScripts(t *testing.T) {
	home := installedJDK(t)
	// A child inherits an ignored signal, as under nohup, but not a caught one.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGINT)
	t.Cleanup(func() { signal.Reset(syscall.SIGHUP, syscall.SIGINT) })
	classes, cache := t.TempDir(), t.TempDir()
	sources, err := filepath.Glob("testdata/java/*.java")
	if err != nil {
		t.Fatal(err)
	}
	examples, err := filepath.Glob("../../examples/*.java")
	if err != nil {
		t.Fatal(err)
	}
	sources = append(sources, examples...)
	javac := exec.Command(filepath.Join(home.Home, "bin", "javac"), append([]string{"-d", classes}, sources...)...)
	if output, err := javac.CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Condition: func(name string) (bool, error) {
			switch name {
			case "race":
				return race.Enabled, nil
			case "compiler":
				return !race.Enabled, nil
			}
			release, err := strconv.Atoi(strings.TrimPrefix(name, "jdk"))
			return release == home.Feature, err
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("JAVA_HOME", home.Home)
			env.Setenv("CLASSES", classes)
			env.Setenv(cacheVariable, cache)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "refused": expectRefusal,
			"signalled": expectSignalled,
			"dumped":    printThreadDump, "unread": runUnread, "profiled": printProfile, "jar": writeJar},
	})
}

func checkStatus(ts *testscript.TestScript, err error, want string) {
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != want {
		ts.Fatalf("exit status %d, want %s", got, want)
	}
}

// expectStatus is "status N args...": fastjvm must exit with N.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	checkStatus(ts, ts.Exec("fastjvm", args[1:]...), args[0])
}

// expectRefusal is "refused args...": fastjvm must exit with 1 after one message, and print nothing else.
func expectRefusal(ts *testscript.TestScript, _ bool, args []string) {
	checkStatus(ts, ts.Exec("fastjvm", args...), "1")
	message := ts.ReadFile("stderr")
	if ts.ReadFile("stdout") != "" || !strings.HasPrefix(message, "Error: ") || strings.Count(message, "\n") > 3 {
		ts.Fatalf("want one short message on standard error")
	}
}

// expectSignalled is "signalled SIGNAL N args...": it sends the signal once the program has written a byte, and fastjvm must exit with N.
func expectSignalled(ts *testscript.TestScript, _ bool, args []string) {
	number, err := strconv.Atoi(args[0])
	ts.Check(err)
	command := exec.Command("fastjvm", args[2:]...)
	command.Env = append(os.Environ(), "JAVA_HOME="+ts.Getenv("JAVA_HOME"))
	command.Stderr = ts.Stderr()
	output, err := command.StdoutPipe()
	ts.Check(err)
	ts.Check(command.Start())
	_, err = output.Read(make([]byte, 1))
	ts.Check(err)
	ts.Check(command.Process.Signal(syscall.Signal(number)))
	checkStatus(ts, command.Wait(), args[1])
}
