package e2e

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/google/pprof/profile"
)

// sharesOf returns the percentage of a profile under each function, each "function:line" and each "thread/state".
func sharesOf(t *testing.T, recorded *fastjvm.Profile) map[string]float64 {
	t.Helper()
	var written bytes.Buffer
	if err := recorded.Write(&written); err != nil {
		t.Fatal(err)
	}
	p, err := profile.Parse(&written)
	if err != nil {
		t.Fatal(err)
	}
	shares, total := map[string]float64{}, 0.0
	for _, s := range p.Sample {
		names := map[string]bool{s.Label["thread"][0] + "/" + append(s.Label["state"], "")[0]: true}
		for _, location := range s.Location {
			for _, line := range location.Line {
				names[line.Function.Name] = true
				names[fmt.Sprint(line.Function.Name, ":", line.Line)] = true
			}
		}
		for name := range names {
			shares[name] += float64(s.Value[1])
		}
		total += float64(s.Value[1])
	}
	for name := range shares {
		shares[name] *= 100 / total
	}
	return shares
}

// knownShares names what has 60, 30 and 10 % of the time in each kind of run of Shares.
var knownShares = map[string][3]string{
	"loop": {"Shares.loop6", "Shares.loop3", "Shares.loop1"},
	"leaf": {"Shares.leaf6", "Shares.leaf3", "Shares.leaf1"},
	"line": {"Shares.lines:31", "Shares.lines:32", "Shares.lines:33"},
	"call": {"Shares.call6", "Shares.call3", "Shares.call1"},
}

// runShares checks the CPU profile of one kind of run, and returns the shares of its wall profile.
func runShares(t *testing.T, engine fastjvm.Engine, kind string, tolerance float64) (wallShares map[string]float64) {
	t.Helper()
	if engine == fastjvm.Tiered {
		skipWithoutMachineCode(t)
	}
	classes := javatest.Compile(t, "testdata/shares/Shares.java")
	vm, err := fastjvm.New(fastjvm.Config{Engine: engine, ClassPath: []string{classes}})
	if err != nil {
		t.Fatal(err)
	}
	cpu, wall := vm.StartCPUProfile(200*time.Microsecond), vm.StartWallProfile(0)
	runMainFor(t, vm, 0, "Shares", kind)
	shares, names := sharesOf(t, cpu), knownShares[kind]
	t.Logf("%.1f, %.1f and %.1f %%", shares[names[0]], shares[names[1]], shares[names[2]])
	for name, want := range map[string]float64{names[0]: 60, names[1]: 30, names[2]: 10, "Shares.main": 100, "sleeper/": 0} {
		if math.Abs(shares[name]-want) > tolerance {
			t.Errorf("%s has %.1f %% of the CPU profile, want %.0f", name, shares[name], want)
		}
	}
	return sharesOf(t, wall)
}

func TestCPUProfileFindsKnownShares(t *testing.T) {
	for engine, tolerances := range map[fastjvm.Engine]map[string]float64{
		fastjvm.Threaded: {"loop": 3, "leaf": 10},
		fastjvm.Tiered:   {"loop": 10, "leaf": 10, "line": 10, "call": 10},
	} {
		for kind, tolerance := range tolerances {
			t.Run(string(engine)+"/"+kind, func(t *testing.T) {
				shares := runShares(t, engine, kind, tolerance)
				running, sleeping := shares["main/running"], shares["sleeper/sleeping"]
				if running == 0 || math.Abs(sleeping/running-1) > 0.2 {
					t.Errorf("in the wall profile one thread runs for %.1f %% and one sleeps for %.1f %%", running, sleeping)
				}
			})
		}
	}
}

// With one core, the sampler runs only while Go has taken the thread off it, which is at a poll. So there are few samples.
func TestCPUProfileOfThreadsThatWaitForACore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runShares(t, fastjvm.Tiered, "leaf", 30)
}
