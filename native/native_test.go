package native_test

import (
	"os"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	_ "github.com/fastjvm/fastjvm/native"
)

// A guest is a VM with the class of testdata/Counter.java.
type guest struct {
	*fastjvm.VM
	t       *testing.T
	counter *fastjvm.Class
}

func start(t *testing.T) guest {
	vm, err := fastjvm.New(fastjvm.Config{ClassPath: []string{javatest.Compile(t, "testdata/Counter.java")},
		Properties: map[string]string{"java.awt.headless": "true"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = vm.Close() }) // the tests that care call close
	counter, err := vm.Class(t.Context(), "Counter")
	if err != nil {
		t.Fatal(err)
	}
	return guest{vm, t, counter}
}

func (g guest) gives(want any, method string, arguments ...any) {
	g.t.Helper()
	if got, err := g.counter.Call(g.t.Context(), method, arguments...); got != want || err != nil {
		g.t.Fatalf("%s gives %v, %v; want %v", method, got, err, want)
	}
}

func (g guest) fails(want, method string, arguments ...any) {
	g.t.Helper()
	_, err := g.counter.Call(g.t.Context(), method, arguments...)
	if err == nil || !strings.Contains(err.Error(), want) {
		g.t.Fatalf("%s gives %v; want an error with %q", method, err, want)
	}
}

func (g guest) close() {
	g.t.Helper()
	if err := g.Close(); err != nil {
		g.t.Fatal(err)
	}
}

func TestALibraryServesOneVMAtATime(t *testing.T) {
	library := javatest.CompileC(t, "testdata/Counter.c")
	first, second := start(t), start(t)
	first.gives(nil, "load", library)
	first.gives(int32(1), "next")
	second.fails("another VM in this process is using it", "load", library)
	first.gives(int32(2), "next")
	first.close()
	second.gives(nil, "load", library)
	second.gives(int32(1), "next")
}

func TestALibraryThatStaysInMemoryServesNoOtherVM(t *testing.T) {
	library := javatest.CompileC(t, "testdata/Counter.c", "-Wl,-z,nodelete")
	first := start(t)
	first.gives(nil, "load", library)
	first.close()
	start(t).fails("cannot be unloaded", "load", library)
}

func TestOneVMAfterAnotherDraws(t *testing.T) {
	for range 2 {
		g := start(t)
		g.gives(int32(0xFF), "draw")
		g.close()
	}
}

func TestCloseDoesNotWaitForThreadsThatHaveBeenInC(t *testing.T) {
	g := start(t)
	g.gives(nil, "load", javatest.CompileC(t, "testdata/Counter.c"))
	g.gives(nil, "leaveIdler")
	g.gives(nil, "leaveSleeper")
	g.close()
}

func TestAPrivateFunctionOfHotSpotIsNamed(t *testing.T) {
	g := start(t)
	g.gives(nil, "load", javatest.CompileC(t, "testdata/Counter.c"))
	g.fails("a library has called JVM_GC", "callHotSpot")
}

func TestDestroyJavaVMReturnsOnceTheVMHasEnded(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = r.Close(), w.Close() }()
	g := start(t)
	g.gives(nil, "load", javatest.CompileC(t, "testdata/Counter.c"))
	g.gives(int32(-1), "leaveDestroyer", int32(w.Fd()))
	g.close()
	status := []byte{1}
	if _, err := r.Read(status); err != nil || status[0] != 0 {
		t.Errorf("it returns %d, %v", status[0], err)
	}
}

func TestCommonFunctionsAllocateNothingInGo(t *testing.T) {
	const rounds = 5000
	g := start(t)
	g.gives(nil, "load", javatest.CompileC(t, "testdata/Counter.c"))
	if count := testing.AllocsPerRun(1, func() { g.gives(int64(rounds*12), "sum", []int32{3}, "größe", rounds) }); count > rounds/2 {
		t.Errorf("%d rounds allocate %v times", rounds, count)
	}
}
