package e2e

import (
	"bytes"
	"context"
	"io"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/google/pprof/profile"
)

func skipWithoutMachineCode(t *testing.T) {
	if race.Enabled {
		t.Skip("this build has no machine code")
	}
}

// A compiledVM runs the class Compiled, and knows which of its methods have become machine code.
type compiledVM struct {
	*fastjvm.VM
	t     *testing.T
	class *fastjvm.Class
	// log has the lines of PrintCompilation.
	log sync.Map
}

func newCompiledVM(t *testing.T) *compiledVM {
	skipWithoutMachineCode(t)
	vm := &compiledVM{t: t}
	classes := javatest.Compile(t, "testdata/profiles/Compiled.java")
	var err error
	vm.VM, err = fastjvm.New(fastjvm.Config{ClassPath: []string{classes}, Compilations: vm, CancelGrace: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = vm.Close() })
	if vm.class, err = vm.Class(t.Context(), "Compiled"); err != nil {
		t.Fatal(err)
	}
	return vm
}

func (vm *compiledVM) Write(line []byte) (int, error) {
	vm.log.Store(string(line), true)
	return len(line), nil
}

func (vm *compiledVM) hasCompiled(method string) bool {
	for line := range vm.log.Range {
		if strings.Contains(line.(string), "Compiled::"+method) {
			return true
		}
	}
	return false
}

func (vm *compiledVM) call(method string, args ...any) {
	if _, err := vm.class.Call(vm.t.Context(), method, args...); err != nil {
		vm.t.Error(err)
	}
}

// warm calls a method until the whole of it is machine code.
func (vm *compiledVM) warm(method string) {
	for !vm.hasCompiled(method+" (") && !vm.t.Failed() {
		vm.call(method, 10)
	}
}

// stackOf returns a sample's methods of the class Compiled, innermost first, with recursion as one frame.
func stackOf(s *profile.Sample) string {
	var names []string
	for _, location := range s.Location {
		for _, line := range location.Line {
			if name, isOurs := strings.CutPrefix(line.Function.Name, "Compiled."); isOurs {
				names = append(names, name)
			}
		}
	}
	return strings.Join(slices.Compact(names), " ")
}

// Signals land in prologues, epilogues and stubs, and in stacks that are deeper than a sample.
func TestInterruptedStacksAreRight(t *testing.T) {
	var running sync.WaitGroup
	defer running.Wait()
	for _, vm := range []*compiledVM{newCompiledVM(t), newCompiledVM(t)} {
		running.Go(func() {
			vm.warm("work")
			cpu, wall := vm.StartCPUProfile(100*time.Microsecond), vm.StartWallProfile(time.Millisecond)
			defer cpu.Stop()
			defer wall.Stop()
			possible := []string{"", "work", "round work", "fib round work", "make round work", "descend round work", "descend"}
			for seen, calls := map[string]bool{}, 0; (!seen["fib round work"] || calls < 10) && !t.Failed(); calls++ {
				vm.call("work", 50_000)
				for _, s := range slices.Concat(parsed(t, cpu).Sample, parsed(t, wall).Sample) {
					seen[stackOf(s)] = true
					if !slices.Contains(possible, stackOf(s)) {
						t.Errorf("a sample has the stack %q", stackOf(s))
					}
				}
			}
		})
	}
}

func TestEventsInMachineCodeHaveTheirStacks(t *testing.T) {
	vm := newCompiledVM(t)
	vm.warm("work")
	vm.warm("lock")
	memory, mutex := vm.StartMemoryProfile(1), vm.StartMutexProfile()
	vm.call("work", 100)
	vm.call("contend")
	counts := map[string]int64{}
	for _, s := range slices.Concat(parsed(t, memory).Sample, parsed(t, mutex).Sample) {
		counts[s.Label["class"][0]+" in "+stackOf(s)] += s.Value[0]
	}
	if counts["long[] in make round work"] != 100 || counts["java.lang.Object in enter lock lambda$contend$0"] != 1 {
		t.Errorf("the allocations and waits are %v", counts)
	}
}

func TestGoProfilesAndCollectsBesideMachineCode(t *testing.T) {
	vm := newCompiledVM(t)
	vm.warm("work")
	defer vm.StartCPUProfile(time.Millisecond).Stop()
	// Either fails only if go test has started it already.
	var goProfile bytes.Buffer
	profiles := pprof.StartCPUProfile(&goProfile) == nil
	if trace.Start(io.Discard) == nil {
		defer trace.Stop()
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		_, err := vm.class.Call(ctx, "spin")
		if ctx.Err() == nil {
			t.Errorf("an endless loop has ended with %v", err)
		}
	})
	running.Go(func() {
		for ctx.Err() == nil {
			vm.call("work", 10_000)
		}
	})
	for collections := 0; collections < 10 || !vm.hasCompiled("spin"); collections++ {
		time.Sleep(20 * time.Millisecond)
		runtime.GC()
		if err := pprof.Lookup("goroutine").WriteTo(io.Discard, 2); err != nil {
			t.Error(err)
		}
	}
	cancel()
	running.Wait()
	if profiles {
		pprof.StopCPUProfile()
		if p, err := profile.Parse(&goProfile); err != nil || len(p.Sample) == 0 {
			t.Errorf("Go's profile is empty or bad: %v", err)
		}
	}
}
