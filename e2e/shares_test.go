package e2e

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/google/pprof/profile"
)

// sharesOf returns the percentage of a profile under each function, and under each "thread/state".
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

func TestCPUProfileFindsKnownShares(t *testing.T) {
	classes := javatest.Compile(t, "testdata/shares/Shares.java")
	for kind, tolerance := range map[string]float64{"loop": 3, "leaf": 10} {
		vm, err := fastjvm.New(fastjvm.Config{ClassPath: []string{classes}})
		if err != nil {
			t.Fatal(err)
		}
		cpu, wall := vm.StartCPUProfile(200*time.Microsecond), vm.StartWallProfile(0)
		if status, err := vm.RunMain(t.Context(), "Shares", kind); status != 0 || err != nil {
			t.Fatalf("%s: status %d, %v", kind, status, err)
		}
		shares := sharesOf(t, cpu)
		method := "Shares." + kind
		for name, want := range map[string]float64{method + "6": 60, method + "3": 30, method + "1": 10, "sleeper/": 0} {
			t.Logf("%s: %.1f", name, shares[name])
			if math.Abs(shares[name]-want) > tolerance {
				t.Errorf("%s has %.1f %% of the CPU profile, want %.0f", name, shares[name], want)
			}
		}
		shares = sharesOf(t, wall)
		running, sleeping := shares["main/running"], shares["sleeper/sleeping"]
		if running == 0 || math.Abs(sleeping/running-1) > 0.2 {
			t.Errorf("in the wall profile one thread runs for %.1f %% and one sleeps for %.1f %%", running, sleeping)
		}
	}
}
