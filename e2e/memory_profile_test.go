package e2e

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/google/pprof/profile"
)

// onEachEngine gives a test a VM with a class of testdata/profiles on its class path.
func onEachEngine(t *testing.T, class string, test func(*testing.T, *fastjvm.VM)) {
	classes := javatest.Compile(t, "testdata/profiles/"+class+".java")
	for _, engine := range []fastjvm.Engine{fastjvm.Naive, fastjvm.Threaded, fastjvm.Tiered} {
		t.Run(string(engine), func(t *testing.T) {
			vm, err := fastjvm.New(fastjvm.Config{Engine: engine, ClassPath: []string{classes}, MaxHeap: 32 << 20})
			if err != nil {
				t.Fatal(err)
			}
			test(t, vm)
		})
	}
}

func runMainFor(t *testing.T, vm *fastjvm.VM, wantStatus int, class string, arguments ...string) {
	t.Helper()
	if status, err := vm.RunMain(t.Context(), class, arguments...); status != wantStatus || err != nil {
		t.Errorf("status %d, %v", status, err)
	}
}

func parsed(t *testing.T, p *fastjvm.Profile) *profile.Profile {
	t.Helper()
	var file bytes.Buffer
	if err := p.Write(&file); err != nil {
		t.Fatal(err)
	}
	result, err := profile.Parse(&file)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// allocatedUnder sums one value of the main thread's samples of a class that have a function on their stack.
func allocatedUnder(p *profile.Profile, value, function, class string) (sum int64) {
	index := slices.IndexFunc(p.SampleType, func(v *profile.ValueType) bool { return v.Type == value })
	inFunction := func(l *profile.Location) bool {
		return slices.ContainsFunc(l.Line, func(line profile.Line) bool { return line.Function.Name == function })
	}
	for _, s := range p.Sample {
		if s.HasLabel("class", class) && s.HasLabel("thread", "main") && slices.ContainsFunc(s.Location, inFunction) {
			sum += s.Value[index]
		}
	}
	return sum
}

func TestSampledAllocationShares(t *testing.T) {
	onEachEngine(t, "Shares", func(t *testing.T, vm *fastjvm.VM) {
		// With some 7000 samples, 3 points are more than six standard deviations.
		const rounds, roundBytes = 10_000, 10_000
		memory := vm.StartMemoryProfile(10_000)
		var running sync.WaitGroup
		defer running.Wait()
		running.Go(func() { runMainFor(t, vm, 0, "Shares", "10000") })
		for range 5 { // neither other profiles nor reading this one may disturb it
			time.Sleep(5 * time.Millisecond)
			vm.StartMemoryProfile(0).Stop()
			parsed(t, memory)
		}
		running.Wait()
		p := parsed(t, memory)
		for _, c := range []struct {
			function, class string
			percent         float64
		}{{"Shares.sixty", "Shares$Small", 60}, {"Shares.thirty", "byte[]", 30}, {"Shares.ten", "int[]", 10}} {
			got := 100 * float64(allocatedUnder(p, "alloc_space", c.function, c.class)) / (rounds * roundBytes)
			if math.Abs(got-c.percent) > 3 {
				t.Errorf("%s has %.1f %%, want %v", c.function, got, c.percent)
			}
		}
	})
}

func TestExactAllocations(t *testing.T) {
	onEachEngine(t, "Shares", func(t *testing.T, vm *fastjvm.VM) {
		memory := vm.StartMemoryProfile(1)
		runMainFor(t, vm, 0, "Shares", "2000")
		p := parsed(t, memory)
		for _, c := range []struct {
			function, class      string
			size, objects, inUse int64
		}{
			{"Shares.make", "Shares$Small", 24, 500_000, 0},
			{"Shares.ten", "int[]", 1000, 2000, 0},
			{"Shares.thirty", "byte[]", 3_000_000, 2, 0},
			{"Shares.keep", "long[]", 128, 2000, 100},
			{"Shares.cloned", "Shares$Small", 24, 2000, 0},
			{"Shares.reflected", "Shares$Small[]", 32, 2000, 0},
			{"Shares.grid", "short[]", 32, 4000, 0},
		} {
			for value, want := range map[string]int64{"alloc_objects": c.objects, "alloc_space": c.objects * c.size,
				"inuse_objects": c.inUse, "inuse_space": c.inUse * c.size} {
				if got := allocatedUnder(p, value, c.function, c.class); got != want {
					t.Errorf("%s of %s is %d, want %d", value, c.function, got, want)
				}
			}
		}
	})
}

func TestMemoryProfileShowsWhatFilledTheHeap(t *testing.T) {
	for ending, status := range map[string]int{"caught": 0, "uncaught": 1} {
		onEachEngine(t, "Exhaust", func(t *testing.T, vm *fastjvm.VM) {
			memory := vm.StartMemoryProfile(8 << 10)
			runMainFor(t, vm, status, "Exhaust", ending)
			p := parsed(t, memory)
			filled := allocatedUnder(p, "inuse_space", "Exhaust.fill", "java.lang.Object[]")
			garbage := allocatedUnder(p, "inuse_objects", "Exhaust.garbage", "byte[]")
			if filled < 24<<20 || filled > 36<<20 || garbage > 5 || !strings.Contains(strings.Join(p.Comments, ""), "OutOfMemoryError") {
				t.Errorf("%s: %d bytes filled the heap, beside %d objects of garbage; comments %q", ending, filled, garbage, p.Comments)
			}
		})
	}
}
