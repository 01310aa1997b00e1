package e2e

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/race"
)

var soak = flag.Duration("soak", 0, "run TestSoak for this long")

// TestSoak runs testdata/soak in a small heap under every profiler. OpenJDK gives the checksum.
func TestSoak(t *testing.T) {
	classes, checksum := prepareSoak(t)
	vm, err := fastjvm.New(fastjvm.Config{ClassPath: []string{classes}, InitialHeap: 16 << 20, MaxHeap: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	profiles := map[string]*fastjvm.Profile{
		"CPU": vm.StartCPUProfile(0), "wall": vm.StartWallProfile(0), "memory": vm.StartMemoryProfile(0), "mutex": vm.StartMutexProfile(),
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		runMainFor(t, vm, 0, "Soak", fmt.Sprint(soak.Seconds()), checksum)
	}()
	live, resident := watchMemory(t, ended)
	if !race.Enabled { // the detector's own memory grows
		checkFlat(t, "Go's live heap", live)
		checkFlat(t, "resident memory", resident)
	}
	for name, p := range profiles {
		stacks := len(parsed(t, p).Sample)
		t.Logf("the %s profile has %d stacks", name, stacks)
		if stacks == 0 {
			t.Fail()
		}
	}
}

// TestSoakInCycles has one concurrent cycle follow another, and marks again after each.
func TestSoakInCycles(t *testing.T) {
	classes, checksum := prepareSoak(t)
	ctx, cancel := context.WithTimeout(t.Context(), *soak+javatest.HangLimit)
	defer cancel()
	output, err := exec.CommandContext(ctx, javatest.BuildCommand(t),
		"-Xmx128m", "-Xmn1m", "-XX:InitiatingHeapOccupancyPercent=0", "-XX:+VerifyDuringGC", "-Xlog:gc:stdout:none",
		"-cp", classes, "Soak", fmt.Sprint(soak.Seconds()), checksum).CombinedOutput()
	remarks := bytes.Count(output, []byte("Pause Remark"))
	t.Logf("%d remarks", remarks)
	if err != nil || remarks == 0 {
		t.Errorf("%v\n%s", err, output[max(0, len(output)-8000):])
	}
}

func prepareSoak(t *testing.T) (classes, checksum string) {
	if *soak <= 0 {
		t.Skip("make soak runs it")
	}
	classes = javatest.Compile(t, "testdata/soak/Soak.java")
	checksum, _ = runProgram(t, javatest.Tool(t, "java"), []string{"-Xint"}, []string{"-cp", classes, "Soak"})
	return classes, strings.TrimSpace(checksum)
}

// watchMemory takes readings, in MiB, until the program has ended.
func watchMemory(t *testing.T, ended <-chan struct{}) (live, resident []float64) {
	const readings = 60
	ticks, hung := time.Tick(*soak/readings), time.After(*soak+javatest.HangLimit)
	for {
		select {
		case <-ended:
			return live, resident
		case <-hung:
			debug.SetTraceback("all")
			panic("the soak hangs")
		case <-ticks:
		}
		debug.FreeOSMemory()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		var size, pages int
		statm, err := os.ReadFile("/proc/self/statm")
		if err == nil {
			_, err = fmt.Sscan(string(statm), &size, &pages)
		}
		if err != nil {
			t.Fatal(err)
		}
		live, resident = append(live, float64(stats.HeapAlloc)/(1<<20)), append(resident, float64(pages*os.Getpagesize())/(1<<20))
	}
}

// checkFlat compares the last third of the readings with the second; the first is for warming up.
// It takes the lowest of each, since dead classes pile up between full collections.
func checkFlat(t *testing.T, what string, readings []float64) {
	const allowedGrowth = 1.1
	third := len(readings) / 3
	if third == 0 {
		t.Fatalf("too few readings of %s", what)
	}
	middle, last := slices.Min(readings[third:2*third]), slices.Min(readings[2*third:])
	t.Logf("%s, in MiB: %.1f", what, readings)
	if last > middle*allowedGrowth {
		t.Errorf("%s has grown from %.1f to %.1f MiB", what, middle, last)
	}
}
