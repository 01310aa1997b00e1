package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

// A cachedRuns runs the class Cached with one cache.
type cachedRuns struct {
	*testing.T
	folder, classes string
}

func newCachedRuns(t *testing.T) cachedRuns {
	t.Parallel()
	return cachedRuns{t, filepath.Join(t.TempDir(), "cache"), javatest.Compile(t, "testdata/java/Cached.java")}
}

func (r cachedRuns) command(args ...string) *exec.Cmd {
	command := exec.Command("fastjvm", append([]string{"--java-home", javatest.JDK(r).Home, "-cp", r.classes}, args...)...)
	command.Env = []string{cacheVariable + "=" + r.folder, "SECRET=variable-secret"}
	return command
}

// output has standard error too, since whatever becomes of the cache must be silent.
func (r cachedRuns) output(command *exec.Cmd) string {
	output, err := command.CombinedOutput()
	if err != nil {
		r.Errorf("%v: %v\n%s", command.Args, err, output)
	}
	return string(output)
}

func (r cachedRuns) run(args ...string) string { return r.output(r.command(args...)) }

// expectUncachedResult compares a run with one that has no cache.
func (r cachedRuns) expectUncachedResult(args ...string) {
	r.Helper()
	if got, want := r.run(args...), r.run(append([]string{"-Xshare:off"}, args...)...); got != want {
		r.Errorf("with %v, the cache gives\n%s\ninstead of\n%s", args, got, want)
	}
}

func (r cachedRuns) files() []string {
	files, _ := filepath.Glob(filepath.Join(r.folder, "*")) // the pattern is well formed
	return files
}

func (r cachedRuns) expectLog(want string, args ...string) {
	r.Helper()
	if log := r.run(append([]string{"-Xlog:cds"}, args...)...); !strings.Contains(log, want) {
		r.Errorf("with %v, the log lacks %q:\n%s", args, want, log)
	}
}

func TestTheCacheChangesNoResult(t *testing.T) {
	r := newCachedRuns(t)
	r.expectUncachedResult("Cached")
	r.expectUncachedResult("Cached")
	for _, kind := range []string{"snapshot", "application", "verified"} {
		r.expectLog("Using "+kind, "Cached")
	}
	for _, options := range []string{
		"-Dfile.encoding=ISO-8859-1 -Duser.language=tr -Duser.dir=/ -Dmine=1 -XX:AutoBoxCacheMax=1000",
		"-Xmx40m -XX:ActiveProcessorCount=5 -ea",
		"--gc-stress 5000",
		"--engine naive",
		"--engine threaded --hot-threshold 3",
		"--disable intrinsics,superinstructions",
		"-Xmx16m -Xmn15m",
		"-Xmx12m",
		"-esa",
		"-XX:ContendedPaddingWidth=8",
		"--add-exports java.base/jdk.internal.misc=ALL-UNNAMED",
		"--limit-modules java.sql,java.management",
	} {
		args := append(strings.Fields(options), "Cached", "argument")
		r.run(args...) // some have a snapshot of their own
		r.expectUncachedResult(args...)
	}
}

func TestTheCacheHoldsNothingOfARun(t *testing.T) {
	r := newCachedRuns(t)
	command := r.command("-Dkey-secret=value-secret", "Cached", "argument-secret")
	command.Dir = filepath.Join(t.TempDir(), "folder-secret")
	if err := os.Mkdir(command.Dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if output := r.output(command); strings.Count(output, "-secret") < 5 {
		t.Errorf("the program has not seen all the secrets:\n%s", output)
	}
	if len(r.files()) == 0 {
		t.Error("the cache is empty")
	}
	for _, file := range r.files() {
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("-secret")) || bytes.Contains(data, []byte(r.classes)) {
			t.Errorf("%s holds something of the run", file)
		}
	}
	first, second := strings.Split(r.run("Cached", "seeds"), "\n"), strings.Split(r.run("Cached", "seeds"), "\n")
	third := strings.Split(r.run("Cached", "seeds"), "\n") // two orders agree once in 1,000 times
	if first[0] == second[0] && first[0] == third[0] || first[1] == second[1] {
		t.Errorf("runs share their seeds: %v", first)
	}
}

func TestADamagedCacheIsReplaced(t *testing.T) {
	r := newCachedRuns(t)
	r.run("Cached")
	for _, spoil := range []func(path string, data []byte) error{
		func(path string, data []byte) error { return os.WriteFile(path, data[:len(data)/2], 0o600) },
		func(path string, data []byte) error {
			data[len(data)/2]++
			return os.WriteFile(path, data, 0o600)
		},
		func(path string, _ []byte) error { return os.Chmod(path, 0o666) },
	} {
		for _, file := range r.files() {
			data, err := os.ReadFile(file)
			if err = errors.Join(err, spoil(file, data)); err != nil {
				t.Fatal(err)
			}
		}
		r.expectUncachedResult("Cached")
		r.expectLog("Using snapshot", "Cached")
	}
}

func TestACacheThatCannotBeWritten(t *testing.T) {
	r := newCachedRuns(t)
	// The limit that stands in for a full disk also refuses memory for machine code, so no run here compiles.
	command := func(options ...string) *exec.Cmd {
		return r.command(append(options, "--engine", "threaded", "Cached")...)
	}
	want := r.output(command("-Xshare:off"))
	if r.files() != nil {
		t.Errorf("-Xshare:off has written %v", r.files())
	}
	homeless, inAFile, onAFullDisk := command(), command("--cache-dir", "/dev/null/cache"), command()
	homeless.Env = homeless.Env[1:]
	onAFullDisk.Path, onAFullDisk.Args = "/bin/sh", slices.Concat([]string{"sh", "-c", `ulimit -f 8; exec "$@"`, "sh", onAFullDisk.Path},
		onAFullDisk.Args[1:])
	for _, command := range []*exec.Cmd{homeless, inAFile, onAFullDisk} {
		if got := r.output(command); got != want {
			t.Errorf("%v gives\n%s", command.Args, got)
		}
	}
	r.run("Cached")
	if err := os.Chmod(r.folder, 0o500); err != nil {
		t.Fatal(err)
	}
	r.expectLog("Using snapshot", "Cached")
	if err := os.Chmod(r.folder, 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestRunsThatRaceOrAreKilled(t *testing.T) {
	r := newCachedRuns(t)
	want := r.run("-Xshare:off", "Cached")
	var runs sync.WaitGroup
	for i := range 20 {
		runs.Go(func() {
			if got := r.run("Cached"); got != want {
				t.Errorf("one of many runs gives\n%s", got)
			}
		})
		if victim := r.command("Cached"); i%4 == 0 && victim.Start() == nil {
			time.AfterFunc(time.Duration(i)*50*time.Millisecond, func() { _ = victim.Process.Kill() }) // it may have ended
			runs.Go(func() { _ = victim.Wait() })
		}
	}
	runs.Wait()
	r.expectUncachedResult("Cached")
}
