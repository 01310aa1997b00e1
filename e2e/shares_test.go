package e2e

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/google/pprof/profile"
)

// sharesOf returns the percentage of a profile under each function, each "function:line" and each "thread/state".
func sharesOf(t *testing.T, recorded *fastjvm.Profile) map[string]float64 {
	t.Helper()
	return sharesAmong(parsed(t, recorded).Sample)
}

func sharesAmong(samples []*profile.Sample) map[string]float64 {
	shares, total := map[string]float64{}, 0.0
	for _, s := range samples {
		for name := range namesOf(s) {
			shares[name] += float64(s.Value[1])
		}
		total += float64(s.Value[1])
	}
	for name := range shares {
		shares[name] *= 100 / total
	}
	return shares
}

func namesOf(s *profile.Sample) map[string]bool {
	names := map[string]bool{strings.Join(s.Label["thread"], "") + "/" + strings.Join(s.Label["state"], ""): true}
	for _, location := range s.Location {
		for _, line := range location.Line {
			names[line.Function.Name] = true
			names[fmt.Sprint(line.Function.Name, ":", line.Line)] = true
		}
	}
	return names
}

// under returns the samples that have any of the names.
func under(samples []*profile.Sample, names ...string) []*profile.Sample {
	return slices.DeleteFunc(slices.Clone(samples), func(s *profile.Sample) bool {
		has := namesOf(s)
		return !slices.ContainsFunc(names, func(name string) bool { return has[name] })
	})
}

// knownShares names what has 60, 30 and 10 % of the time in each kind of run of Shares.
var knownShares = map[string][3]string{
	"loop": {"Shares.loop6", "Shares.loop3", "Shares.loop1"},
	"leaf": {"Shares.leaf6", "Shares.leaf3", "Shares.leaf1"},
	"line": {"Shares.lines:31", "Shares.lines:32", "Shares.lines:33"},
	"call": {"Shares.call6", "Shares.call3", "Shares.call1"},
}

// checkDeviations takes the percentage points by which the shares of a run are off. Chance, and other work on the machine,
// move those of one run. So it averages more runs while they are too far off. A bias just over the tolerance may pass by luck.
func checkDeviations(t *testing.T, tolerance float64, run func() map[string]float64) {
	t.Helper()
	const mostRuns = 8
	sums := map[string]float64{}
	for runs := 1; runs <= mostRuns; runs++ {
		deviations, worst := run(), 0.0
		t.Log("off by", deviations)
		for name, deviation := range deviations {
			sums[name] += deviation
			worst = max(worst, math.Abs(sums[name])/float64(runs))
		}
		if worst <= tolerance {
			return
		}
	}
	t.Errorf("the mean of %d runs is off by more than %.0f points", mostRuns, tolerance)
}

// runShares returns how far the CPU profile of one kind of run is off, and the shares of its wall profile.
func runShares(t *testing.T, engine fastjvm.Engine, kind string) (deviations, wallShares map[string]float64) {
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
	samples, names := parsed(t, cpu).Sample, knownShares[kind]
	// At this rate, taking the samples is some of the time.
	if all := sharesAmong(under(samples, "main/", "sleeper/")); all[names[0]]+all[names[1]]+all[names[2]] < 85 || all["sleeper/"] > 1 {
		t.Errorf("the shares of the threads' time are %v", all)
	}
	shares := sharesAmong(under(samples, names[:]...))
	deviations = map[string]float64{}
	for name, want := range map[string]float64{names[0]: 60, names[1]: 30, names[2]: 10, "Shares.main": 100} {
		deviations[name] = shares[name] - want
	}
	return deviations, sharesOf(t, wall)
}

func TestCPUProfileFindsKnownShares(t *testing.T) {
	for engine, tolerances := range map[fastjvm.Engine]map[string]float64{
		fastjvm.Threaded: {"loop": 3, "leaf": 10},
		fastjvm.Tiered:   {"loop": 3, "leaf": 3, "line": 3, "call": 3},
	} {
		for kind, tolerance := range tolerances {
			t.Run(string(engine)+"/"+kind, func(t *testing.T) {
				checkDeviations(t, tolerance, func() map[string]float64 {
					deviations, wall := runShares(t, engine, kind)
					running, sleeping := wall["main/running"], wall["sleeper/sleeping"]
					if running == 0 || math.Abs(sleeping/running-1) > 0.2 {
						t.Errorf("in the wall profile one thread runs for %.1f %% and one sleeps for %.1f %%", running, sleeping)
					}
					return deviations
				})
			})
		}
	}
}

// With one core, Go takes the thread off it at polls, which must not draw the samples.
func TestCPUProfileOfThreadsThatWaitForACore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	checkDeviations(t, 3, func() map[string]float64 {
		deviations, _ := runShares(t, fastjvm.Tiered, "leaf")
		return deviations
	})
}
