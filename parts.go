package fastjvm

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/cgroup"
	"github.com/fastjvm/fastjvm/internal/naive"
	"github.com/fastjvm/fastjvm/internal/natives/intrinsics"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/xlog"
)

// This file gives each part of the VM its share of a Config.

func newCollector(config Config, log *xlog.Log, start time.Time) (*gc.Collector, error) {
	return gc.New(gc.Config{InitialSize: config.InitialHeap, MaxSize: config.MaxHeap, NurserySize: config.Nursery,
		Memory: config.Memory, MaxPercent: config.MaxHeapPercent, SmallPercent: config.SmallHeapPercent, InitialPercent: config.InitialHeapPercent,
		MinNursery: config.MinNursery, MaxNursery: config.MaxNursery, NewRatio: config.NewRatio, SurvivorRatio: config.SurvivorRatio,
		PromoteBy: config.PromoteBy, Workers: config.GCWorkers, Verify: config.VerifyAfterGC,
		Stress: config.GCStress, Log: log, Start: start})
}

func newEngine(config Config) (rt.Engine, error) {
	if config.Trace.To != nil {
		return config.Trace.newEngine(config.Engine)
	}
	switch name := config.Engine; name {
	case Threaded:
		options := tier.Options{HotThreshold: config.HotThreshold, Compilations: config.Compilations}
		options.Intrinsics, options.Census = intrinsics.NewLibrary(), config.Census
		for _, optimization := range config.Disable {
			if err := options.Disable(optimization); err != nil {
				return nil, err
			}
		}
		return tier.New(options), nil
	case Naive:
		return naive.New(), nil
	default:
		return nil, fmt.Errorf("there is no engine %q; use %s or %s", name, Threaded, Naive)
	}
}

func surroundings(config Config) posix.Surroundings {
	s := posix.Surroundings{Environment: slices.Clone(config.Env), Stdout: config.Stdout, Stderr: config.Stderr, OwnsStreams: config.OwnsStreams}
	if config.Env == nil {
		s.Environment = os.Environ()
	}
	return s
}

func tuning(config Config) rt.Tuning {
	tuning := rt.Tuning{Processors: config.Processors, TraceDepth: config.MaxTraceDepth, NoStackTraces: config.NoStackTraces,
		NoNullMessages: config.NoNullMessages, IgnoreExplicitGC: config.IgnoreExplicitGC, MaxMetadata: config.MaxMetaspace,
		NoFinalization: config.NoFinalization}
	tuning.ProcessorQuota = cgroup.MaxProcessors()
	tuning.ShowHiddenFrames, tuning.OutOfMemory = config.ShowHiddenFrames, outOfMemoryHook(config)
	return tuning
}

// outOfMemoryHook asks the Config once. Threads that run out meanwhile wait for the answer.
func outOfMemoryHook(config Config) func(*rt.Thread, string) {
	var once sync.Once
	status, halt := 0, false
	decide := func(message string) {
		if config.OnOutOfMemoryError != nil {
			status, halt = config.OnOutOfMemoryError(message)
		} else if config.OnOutOfMemory != nil {
			status, halt = config.OnOutOfMemory()
		}
	}
	if config.OnOutOfMemory == nil && config.OnOutOfMemoryError == nil {
		return nil
	}
	return func(t *rt.Thread, message string) {
		t.Blocking(func() { once.Do(func() { decide(message) }) })
		if halt {
			t.Halt(status)
		}
	}
}

func assertions(config Config) rt.Assertions {
	a := rt.Assertions{System: config.SystemAssertions, Classes: map[string]bool{}, Packages: map[string]bool{}}
	for _, rule := range config.Assertions {
		switch name, isPackage := strings.CutSuffix(strings.ReplaceAll(rule.Scope, "/", "."), "..."); {
		case isPackage:
			a.Packages[name] = rule.Enable
		case name != "":
			a.Classes[name] = rule.Enable
		default:
			a.User = rule.Enable
		}
	}
	return a
}
