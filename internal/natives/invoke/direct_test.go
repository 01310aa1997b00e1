package invoke_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/naive"
	"github.com/fastjvm/fastjvm/internal/natives"
	"github.com/fastjvm/fastjvm/internal/natives/invoke"
	"github.com/fastjvm/fastjvm/internal/natives/management"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/perfdata"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/startup"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A program cannot tell which way its call sites were linked, so the Java tests would pass without the direct paths.
func TestJavacSitesNeedNoBootstrapMethod(t *testing.T) {
	installed, err := jdk.Find("")
	check(t, err)
	folder := t.TempDir()
	javac := filepath.Join(installed.Home, "bin", "javac")
	if output, err := exec.Command(javac, "-d", folder, "testdata/Sites.java").CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	data, err := os.ReadFile(filepath.Join(folder, "Sites.class"))
	check(t, err)
	image, err := jimage.Open(installed.ImagePath())
	check(t, err)
	collector, err := gc.New(gc.Config{MaxSize: 32 << 20})
	check(t, err)
	counters := perfdata.New(make([]byte, perfdata.Size()), time.Now())
	settings := platform.Settings{Properties: map[string]string{"java.home": installed.Home}, Counters: counters}
	parts := natives.Parts{Host: posix.NewHost(posix.Surroundings{}), Allocator: memory.NewAllocator(), Flags: new(management.Flags)}
	library := natives.NewLibrary(installed.ImagePath(), settings, parts, nil)
	vm := rt.New(rt.Options{Collector: collector, Image: image, Engine: naive.New(), Natives: library, Linker: invoke.NewLinker()})

	var got string
	var failure error
	check(t, vm.Go(func(thread *rt.Thread) {
		if got, failure = runSites(thread, data); failure == rt.ErrThrown {
			failure = thread.Describe(failure)
		}
		thread.Halt(0)
	}))
	<-vm.Halted()
	check(t, failure)
	if want := "Sites[count=2, name=two] 115338 true"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if vm.Classes.Boot.Loaded("java/lang/invoke/BootstrapMethodInvoker") != nil {
		t.Error("a bootstrap method was called")
	}
}

func runSites(t *rt.Thread, data []byte) (string, error) {
	if err := startup.Boot(t, (*rt.Thread).LoadKnown); err != nil {
		return "", err
	}
	c, err := t.VM.Classes.Boot.Define(t, data, loader.DefineOptions{})
	if err != nil {
		return "", err
	}
	text, err := t.HoldResult(t.Call(c.DeclaredMethod("run", "()Ljava/lang/String;")))
	return text.Text(), err
}
