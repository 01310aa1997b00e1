package fastjvm_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"
	"testing/fstest"
	"time"
	"weak"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/race"
)

var closeRounds = flag.Int("close-rounds", 30, "how many VMs TestCloseLeavesNothing makes")

// whenCollected passes use a Go value, and returns a function that reports whether nothing holds that any more.
func whenCollected(use func(*int)) func() bool {
	held := &make([]int, 100)[0] // too large to share memory with another
	use(held)
	watched := weak.Make(held)
	return func() bool {
		runtime.GC()
		return watched.Value() == nil
	}
}

func eventually(t *testing.T, otherwise string, holds func() bool) {
	for range 1000 {
		if holds() {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error(otherwise)
}

func TestExitEndsOnlyItsVM(t *testing.T) {
	var out, errs bytes.Buffer
	vm, guest := startGuest(t, fastjvm.Config{Stdin: bytes.NewBufferString("né\n"), Stdout: &out, Stderr: &errs, Env: []string{"A=b"}})
	waiting, ended := make(chan struct{}), make(chan error)
	go func() {
		_, err := guest.Call(t.Context(), "endless", "accept", func() { close(waiting) })
		ended <- err
	}()
	<-waiting
	_, err := guest.Call(t.Context(), "main", []string{})
	_, later := vm.Class(t.Context(), "Guest")
	for _, err := range []error{err, <-ended, later} {
		is(t, &fastjvm.ExitError{Status: 3})(err, nil)
	}
	is(t, "né {A=b}\nA=b\n")(out.String()+errs.String(), nil)
	if _, err := os.Stdout.Stat(); err != nil || must(os.Readlink("/proc/self/fd/1")) != standardOutput {
		t.Error("Java has closed the process's standard output")
	}
}

var standardOutput, _ = os.Readlink("/proc/self/fd/1")

func TestContextEndsAProgram(t *testing.T) {
	silent, _ := io.Pipe()
	t.Cleanup(func() { _ = silent.Close() })
	vm, _ := startGuest(t, fastjvm.Config{Stdin: silent})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	fails(t, "deadline exceeded")(vm.RunMain(ctx, "Guest"))
}

func TestCloseRunsHooksAndEndsCalls(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{})
	hooked, spinning, ended := make(chan bool, 1), make(chan struct{}), make(chan error)
	must(guest.Call(t.Context(), "onShutdown", func() { hooked <- true }))
	profile := vm.StartMemoryProfile(1)
	go func() {
		_, err := guest.Call(t.Context(), "spin", func(ctx context.Context) { close(spinning); <-ctx.Done() })
		ended <- err
	}()
	<-spinning
	is(t, nil)(nil, vm.Close())
	is(t, 1)(len(hooked), nil)
	_, later := guest.Call(t.Context(), "add", 1, 2)
	_, run := vm.RunMain(t.Context(), "Guest")
	_, source := vm.RunSource(t.Context(), "Guest.java")
	_, property := vm.Property("java.home")
	for _, err := range []error{<-ended, later, run, source, property} {
		is(t, fastjvm.ErrClosed)(err, nil)
	}
	is(t, nil)(nil, profile.Write(io.Discard))
	is(t, true)(vm.HeapStats().Max > 0, vm.StartCPUProfile(0).Write(io.Discard))
}

func TestCloseWaitsForAHookUntilShutdownCutsItOff(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{})
	hooked, closed := make(chan struct{}), make(chan error, 1)
	must(guest.Call(t.Context(), "onShutdown", func(ctx context.Context) { close(hooked); <-ctx.Done() }))
	go func() { closed <- vm.Close() }()
	<-hooked
	is(t, int32(3))(guest.Call(t.Context(), "add", 1, 2))
	is(t, 0)(len(closed), nil)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	err := vm.Shutdown(ctx)
	fails(t, "before its shutdown hooks had finished")(nil, err)
	is(t, true)(errors.Is(err, context.DeadlineExceeded), <-closed)
	fails(t, "closed")(guest.Call(t.Context(), "add", 1, 2))
	is(t, nil)(nil, vm.Shutdown(ctx))
}

func TestCloseWaitsForASlowHook(t *testing.T) {
	t.Parallel()
	vm, guest := startGuest(t, fastjvm.Config{})
	thread, flushed := must(vm.Class(t.Context(), "java.lang.Thread")), make(chan error, 1)
	must(guest.Call(t.Context(), "onShutdown", func(ctx context.Context) {
		_, err := thread.Call(ctx, "sleep", 5500)
		flushed <- err
	}))
	is(t, nil)(nil, vm.Close())
	is(t, nil)(nil, <-flushed)
}

// Cancellations, callbacks, collections and the VM's end all come at random moments.
func TestEndingsRaceWithCalls(t *testing.T) {
	before := runtime.NumGoroutine()
	defer eventually(t, "goroutines are left", func() bool { return runtime.NumGoroutine() <= before })
	for round := range *closeRounds / 3 {
		random := rand.New(rand.NewPCG(uint64(round), 0))
		grace := []time.Duration{time.Millisecond, 0, 0}[round%3]
		vm, guest := startGuest(t, fastjvm.Config{MaxHeap: 16 << 20, HotThreshold: 10, CancelGrace: grace})
		system := must(vm.Class(t.Context(), "java.lang.System"))
		var all sync.WaitGroup
		for range 6 {
			limit := time.Duration(random.IntN(3000)) * time.Microsecond
			all.Go(func() {
				for {
					ctx, cancel := context.WithTimeout(t.Context(), limit)
					sum, err := guest.Call(ctx, "attempt", func(ctx context.Context) error {
						_, err := guest.Call(ctx, "churn", 10_000)
						return err
					})
					cancel()
					if _, exited := errors.AsType[*fastjvm.ExitError](err); exited || errors.Is(err, fastjvm.ErrClosed) {
						return
					}
					if ctx.Err() != context.DeadlineExceeded && (err != nil || sum != "ok") {
						t.Errorf("round %d: got %v, %v", round, sum, err)
						return
					}
				}
			})
		}
		time.Sleep(time.Duration(random.IntN(50)) * time.Millisecond)
		if round%2 == 0 {
			fails(t, "exited with status 7")(system.Call(t.Context(), "exit", 7))
		}
		is(t, nil)(nil, vm.Close())
		all.Wait()
	}
}

func TestAFunctionThatEndsItsGoroutineIsAFault(t *testing.T) {
	vm := must(fastjvm.New(fastjvm.Config{ClassPath: []string{javatest.Compile(t, "testdata/api/Guest.java")}, MaxHeap: 16 << 20}))
	guest := must(vm.Class(t.Context(), "Guest"))
	fails(t, "has ended its goroutine")(guest.Call(t.Context(), "inOtherThread", func() any { runtime.Goexit(); return nil }))
	fails(t, "has ended its goroutine")(nil, vm.Close())

	vm = must(fastjvm.New(vm.Config()))
	guest = must(vm.Class(t.Context(), "Guest"))
	fails(t, "has ended its goroutine")(guest.Call(t.Context(), "attempt", runtime.Goexit))
}

func TestVMsDoNotDisturbEachOther(t *testing.T) {
	var ready, all sync.WaitGroup
	ready.Add(8)
	for i := range 8 {
		vm, guest := startGuest(t, fastjvm.Config{MaxHeap: 16 << 20})
		all.Go(func() {
			system := must(vm.Class(t.Context(), "java.lang.System"))
			must(system.Call(t.Context(), "setProperty", "who", fmt.Sprint(i)))
			ready.Done()
			ready.Wait()
			if i == 0 {
				fails(t, "OutOfMemoryError: Java heap space")(guest.Call(t.Context(), "hoard"))
			}
			is(t, int64(14_950_000))(guest.Call(t.Context(), "churn", 100_000))
			is(t, fmt.Sprint(i))(system.Call(t.Context(), "getProperty", "who"))
		})
	}
	all.Wait()
}

func TestAFileLockKeepsOtherVMsOut(t *testing.T) {
	file := t.TempDir() + "/lock"
	holder, first := startGuest(t, fastjvm.Config{})
	rival, second := startGuest(t, fastjvm.Config{})
	_, third := startGuest(t, fastjvm.Config{})
	is(t, true)(first.Call(t.Context(), "tryLock", file))
	is(t, false)(second.Call(t.Context(), "tryLock", file))
	is(t, nil)(nil, rival.Close())
	is(t, false)(third.Call(t.Context(), "tryLock", file))
	is(t, nil)(nil, holder.Close())
	is(t, true)(third.Call(t.Context(), "tryLock", file))
}

func TestAChildThatOutlivesItsVMIsReaped(t *testing.T) {
	vm, guest := startGuest(t, fastjvm.Config{})
	entry := fmt.Sprint("/proc/", must(guest.Call(t.Context(), "startChild")))
	is(t, nil)(nil, vm.Close())
	eventually(t, "the child is a zombie", func() bool { _, err := os.Stat(entry); return err != nil })
}

// holdings are what a process has that a VM could leave behind.
type holdings struct{ goroutines, descriptors, mappings, residentMiB, virtualMiB int }

func measureHoldings() (h holdings) {
	debug.FreeOSMemory()
	debug.FreeOSMemory() // a sync.Pool lasts for two collections
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &h.virtualMiB, &h.residentMiB))
	pagesPerMiB := 1 << 20 / os.Getpagesize()
	return holdings{runtime.NumGoroutine(), len(must(os.ReadDir("/proc/self/fd"))),
		bytes.Count(must(os.ReadFile("/proc/self/maps")), []byte("\n")),
		h.residentMiB / pagesPerMiB, h.virtualMiB / pagesPerMiB}
}

func TestCloseLeavesNothing(t *testing.T) {
	config := fastjvm.Config{ClassPath: []string{javatest.Compile(t, "testdata/api/Guest.java")}, Stdin: bytes.NewBuffer(nil)}
	var before holdings
	for round := range *closeRounds + 5 {
		if round == 5 {
			before = measureHoldings()
		}
		vm := must(fastjvm.New(config))
		vm.StartCPUProfile(0)
		must(must(vm.Class(t.Context(), "Guest")).Call(t.Context(), "litter", "go.mod"))
		is(t, nil)(nil, vm.Close())
	}
	after := measureHoldings()
	t.Logf("%+v before, and %+v after", before, after)
	// A goroutine may be on its last line, and Go may have grown its own heap. The race detector's memory always grows.
	grown := after.mappings > before.mappings+20 || after.residentMiB > before.residentMiB+16 || after.virtualMiB > before.virtualMiB+256
	if after.goroutines > before.goroutines+3 || after.descriptors > before.descriptors || grown && !race.Enabled {
		t.Error("something has grown")
	}
}

func TestCloseEndsVirtualThreads(t *testing.T) {
	if javatest.JDK(t).Feature < 21 {
		t.Skip("JDK 17 has no virtual threads")
	}
	config := fastjvm.Config{ClassPath: []string{javatest.Compile(t, "testdata/api/Crowd.java")}}
	before := measureHoldings()
	vm := must(fastjvm.New(config))
	must(must(vm.Class(t.Context(), "Crowd")).Call(t.Context(), "leave"))
	is(t, nil)(nil, vm.Close())
	eventually(t, "carriers are left", func() bool { return runtime.NumGoroutine() <= before.goroutines+3 })
}

func testManifestInAFileSystem(t *testing.T, jarOf func(...fs.FS) *fstest.MapFile) {
	const manifest = "Main-Class: packed.Probe\nImplementation-Version: 4.2\nSealed: true\nAdd-Opens: java.base/java.lang\n"
	classes := os.DirFS(javatest.Compile(t, "testdata/api/packed/Probe.java"))
	jar := jarOf(classes, fstest.MapFS{"META-INF/MANIFEST.MF": {Data: []byte(manifest)}})
	var output bytes.Buffer
	vm := must(fastjvm.New(fastjvm.Config{ClassFS: []fs.FS{fstest.MapFS{"lib/app.jar": jar}}, Stdout: &output}))
	is(t, 0)(vm.RunJar(t.Context(), "lib/app.jar"))
	is(t, "4.2 true true\n")(output.String(), vm.Close())
}

func TestClassesComeFromAFileSystem(t *testing.T) {
	classes := os.DirFS(javatest.Compile(t, "testdata/api/Guest.java"))
	jarOf := func(folders ...fs.FS) *fstest.MapFile {
		var jar bytes.Buffer
		w := zip.NewWriter(&jar)
		for _, folder := range folders {
			is(t, nil)(nil, w.AddFS(folder))
		}
		is(t, nil)(nil, w.Close())
		return &fstest.MapFile{Data: jar.Bytes()}
	}
	resources := fstest.MapFS{"a b/é#.txt": {Data: []byte("old")},
		"META-INF/services/java.lang.Runnable": {Data: []byte("Guest$Service\n")}}
	versions := fstest.MapFS{"META-INF/MANIFEST.MF": {Data: []byte("Multi-Release: true\r\n")},
		"META-INF/versions/11/a b/é#.txt": {Data: []byte("new")}, "META-INF/versions/99/a b/é#.txt": {Data: []byte("too new")}}
	embedded := fstest.MapFS{"build/classes/a b/é#.txt": {Data: []byte("embedded")}, "A.class": {},
		"build/classes/META-INF/services/java.lang.Runnable": resources["META-INF/services/java.lang.Runnable"]}
	for _, name := range must(fs.Glob(classes, "*.class")) {
		embedded["build/classes/"+name] = &fstest.MapFile{Data: must(fs.ReadFile(classes, name))}
	}
	withJar := fstest.MapFS{"lib/all.jar": jarOf(classes, resources, versions)}
	for want, folders := range map[string][]fs.FS{"old": {classes, resources}, "embedded": {embedded}, "new": {withJar}} {
		vm, guest := startGuest(t, fastjvm.Config{ClassFS: folders})
		is(t, want)(guest.Call(t.Context(), "resource", "a b/é#.txt"))
		is(t, "Guest$Service")(guest.Call(t.Context(), "service"))
		fails(t, "NullPointerException")(guest.Call(t.Context(), "resource", "go.mod"))
		fails(t, "ClassNotFoundException")(vm.Class(t.Context(), "Absent"))
	}
	testManifestInAFileSystem(t, jarOf)
	fails(t, "cannot read ClassFS: bad.jar: zip")(fastjvm.New(fastjvm.Config{ClassFS: []fs.FS{fstest.MapFS{"bad.jar": {}}}}))
}

func TestTheClassLibraryComesFromAFileSystem(t *testing.T) {
	release := &fstest.MapFile{Data: []byte(`JAVA_VERSION="17"`)}
	for want, files := range map[string]fstest.MapFS{
		"it has no file named release": {},
		"is not complete":              {"a/jre/release": release},
		"choose one with fs.Sub":       {"a/release": release, "b/release": release},
		"not a JDK image":              {"release": release, "lib/modules": {Data: make([]byte, 100)}},
		"is JDK 11":                    {"release": {Data: []byte(`JAVA_VERSION="11"`)}},
	} {
		fails(t, want)(fastjvm.New(fastjvm.Config{JavaFS: files}))
	}
	home := javatest.JDK(t).Home
	fails(t, "not both")(fastjvm.New(fastjvm.Config{JavaFS: os.DirFS(home), JavaHome: home}))
	vm, _ := startGuest(t, fastjvm.Config{JavaFS: os.DirFS(home)})
	is(t, "/.fastjvm/jdk")(vm.Property("java.home"))
	is(t, int32(math.MaxInt32))(must(vm.Class(t.Context(), "javax.crypto.Cipher")).Call(t.Context(), "getMaxAllowedKeyLength", "AES"))
	fails(t, "Read-only file system")(must(vm.Class(t.Context(), "java.io.FileOutputStream")).New(t.Context(), "/.fastjvm/jdk/release"))
}
