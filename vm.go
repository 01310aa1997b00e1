// Package fastjvm runs Java programs on the class library of an installed OpenJDK.
//
// It is the one place that wires the loader, the collector, an engine and the native
// methods together. All state belongs to a VM: the package neither exits the
// process nor handles its signals.
package fastjvm

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/naive"
	"github.com/fastjvm/fastjvm/internal/natives"
	"github.com/fastjvm/fastjvm/internal/natives/intrinsics"
	"github.com/fastjvm/fastjvm/internal/natives/invoke"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
	"github.com/fastjvm/fastjvm/threaded"
	"github.com/fastjvm/fastjvm/xlog"
)

// Version is the version of fastjvm, and the value of the property java.vm.version.
const Version = "0.1.0"

// ErrReported is the error of New if the class library has refused the modules, and has printed why.
var ErrReported = rt.ErrReported

// A VM is a Java virtual machine whose class library has started.
type VM struct {
	runtime *rt.VM
	config  Config
	// requests carries work to Java's main thread.
	requests  chan func(*rt.Thread)
	classPath string
}

// New makes a VM and starts its class library.
func New(config Config) (*VM, error) {
	start := time.Now()
	if config.Trace.To != nil {
		config.Engine = cmp.Or(config.Engine, Naive)
	}
	config.Engine = cmp.Or(config.Engine, Threaded)
	engine, err := newEngine(config)
	if err != nil {
		return nil, err
	}
	log, err := xlog.New(start, config.Logs...)
	if err != nil {
		return nil, err
	}
	path, err := bootPath(config)
	if err != nil {
		return nil, err
	}
	home, err := jdk.Find(config.JavaHome)
	if err != nil {
		return nil, err
	}
	config.JavaHome = home.Home
	image, err := jimage.Open(home.ImagePath())
	if err != nil {
		return nil, fmt.Errorf("cannot read the class library: %w; reinstall that JDK or choose another", err)
	}
	collector, err := gc.New(gc.Config{InitialSize: config.InitialHeap, MaxSize: config.MaxHeap, NurserySize: config.Nursery,
		Memory: config.Memory, MaxPercent: config.MaxHeapPercent, InitialPercent: config.InitialHeapPercent,
		MinNursery: config.MinNursery, MaxNursery: config.MaxNursery, NewRatio: config.NewRatio, SurvivorRatio: config.SurvivorRatio,
		PromoteBy: config.PromoteBy, Workers: config.GCWorkers, Verify: config.VerifyAfterGC,
		Stress: config.GCStress, Log: log, Start: start})
	if err != nil {
		return nil, errors.Join(err, image.Close())
	}
	log.Printf(xlog.GCInit, xlog.Info, "Version: %s (fastjvm)", Version)
	properties := systemProperties(config, home)
	vm := &VM{config: config, requests: make(chan func(*rt.Thread)), classPath: properties["java.class.path"]}
	vm.runtime = rt.New(rt.Options{
		Collector:     collector,
		Log:           log,
		Image:         image,
		Engine:        engine,
		Natives:       natives.NewLibrary(home.ImagePath(), platform.Settings{Properties: properties, Options: config.Options, Signals: config.Signals}),
		Linker:        invoke.NewLinker(),
		StackSize:     config.Stack,
		EnablePreview: config.EnablePreview,
		Verification:  config.Verification,
		Assertions:    assertions(config),
		BootPath:      path,
		Tuning:        tuning(config),
	})
	if err := vm.boot(); err != nil {
		return nil, err
	}
	return vm, nil
}

func newEngine(config Config) (rt.Engine, error) {
	if config.Trace.To != nil {
		return config.Trace.newEngine(config.Engine)
	}
	switch name := config.Engine; name {
	case Threaded:
		options := threaded.Options{Intrinsics: intrinsics.NewLibrary(), HotThreshold: config.HotThreshold, Census: config.Census,
			Compilations: config.Compilations}
		for _, optimization := range config.Disable {
			if err := options.Disable(optimization); err != nil {
				return nil, err
			}
		}
		return threaded.New(options), nil
	case Naive:
		return naive.New(), nil
	default:
		return nil, fmt.Errorf("there is no engine %q; use %s or %s", name, Threaded, Naive)
	}
}

func tuning(config Config) rt.Tuning {
	tuning := rt.Tuning{Processors: config.Processors, TraceDepth: config.MaxTraceDepth, NoStackTraces: config.NoStackTraces,
		NoNullMessages: config.NoNullMessages, IgnoreExplicitGC: config.IgnoreExplicitGC, MaxMetadata: config.MaxMetaspace,
		NoFinalization: config.NoFinalization}
	if config.OnOutOfMemory != nil {
		decide := sync.OnceValues(config.OnOutOfMemory)
		tuning.HeapExhausted = func(t *rt.Thread) {
			status, halt := 0, false
			if t.Blocking(func() { status, halt = decide() }); halt {
				t.Halt(status)
			}
		}
	}
	return tuning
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

func (vm *VM) boot() error {
	if err := vm.runtime.Go(vm.serve); err != nil {
		return err
	}
	err := vm.onMainThread((*rt.Thread).Boot)
	if err == nil {
		return nil
	}
	vm.halt(1)
	if errors.Is(err, rt.ErrReported) || vm.fault() != nil {
		return err
	}
	return fmt.Errorf("the class library could not start: %w", err)
}

// serve is the life of the main thread. Like any other, it ends at a safepoint once the VM has halted.
func (vm *VM) serve(t *rt.Thread) {
	for {
		var request func(*rt.Thread)
		t.Blocking(func() {
			select {
			case request = <-vm.requests:
			case <-vm.runtime.Halted():
			}
		})
		request(t)
	}
}

// onMainThread waits for the main thread to do something. If the VM halts first, it returns the fault, if any.
func (vm *VM) onMainThread(do func(*rt.Thread) error) error {
	done := make(chan error, 1)
	request := func(t *rt.Thread) {
		defer t.Release(t.Held())
		err := do(t)
		if err == rt.ErrThrown {
			err = takeException(t, err)
		}
		done <- err
	}
	select {
	case vm.requests <- request:
	case <-vm.runtime.Halted():
	}
	select {
	case err := <-done:
		return err
	case <-vm.runtime.Halted():
		return vm.fault()
	}
}

// takeException turns an exception into an error that is of use outside its thread.
func takeException(t *rt.Thread, err error) error {
	exception := t.Catch(err)
	if message := exception.Get("detailMessage"); !message.IsNull() {
		return fmt.Errorf("%v: %s", exception.Class(), message.Text())
	}
	return errors.New(exception.Class().String())
}

// halt ends the VM without running its shutdown hooks.
func (vm *VM) halt(status int) {
	select {
	case vm.requests <- func(t *rt.Thread) { t.Halt(status) }:
	case <-vm.runtime.Halted():
	}
	<-vm.runtime.Halted()
}
