// Package fastjvm runs Java inside a Go program, without cgo, on the class library of an installed OpenJDK.
//
// [New] makes a [VM]. [VM.RunMain] runs a whole program, and [VM.Class] leads to single methods, constructors and fields.
// Java calls Go through [Funcs]. It is no sandbox: Java code has all the rights of the process.
//
// # Values
//
// A result is nil, a bool, an int8, uint16, int16, int32, int64, float32 or float64 for a primitive or its wrapper, a string,
// a slice for an array of primitives, or else an [*Object]. [As] converts it further. An argument is any of
// those, any other number or slice, a [*Class], or a function where Java wants a functional interface.
//
// # Cancellation
//
// When the context of a call ends, the call returns the context's error at once. Its Java thread is interrupted and left to
// finish, and what it returns or throws is dropped. It does not touch the caller's slices again, but may still call Go functions.
// Later calls with the same receiver or arguments wait for it. If it outlasts [Config.CancelGrace] it is forced out
// by an Error, and calls with those objects return [ErrForcedOut].
//
// An interrupt closes a java.nio channel that the thread is using, such as a database's file. For calls into
// a library that cannot bear that, use [context.WithoutCancel] and the library's own way to stop.
//
// [VM.Close] waits for such calls and for the shutdown hooks. [VM.Shutdown] bounds that wait.
//
// All state belongs to a VM: the package neither exits the process nor handles its signals.
package fastjvm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/fastjvm/fastjvm/internal/natives"
	"github.com/fastjvm/fastjvm/internal/natives/invoke"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/platform"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
	"github.com/fastjvm/fastjvm/xlog"
)

// Version is the version of fastjvm, and the value of the property java.vm.version.
const Version = "0.1.0"

// ErrReported is the error of New if the class library has refused the modules, and has printed why.
var ErrReported = rt.ErrReported

// A VM is a Java virtual machine whose class library has started. Any goroutine may use it.
type VM struct {
	runtime *rt.VM
	config  Config
	// requests carries work to Java's main thread.
	requests  chan func(*rt.Thread)
	classPath string

	host      *posix.Host
	allocator *memory.Allocator
	callers   callerPool
	abandoned abandonedCalls
	// overloads and glueClasses hold only what is never unloaded.
	overloads, glueClasses sync.Map

	closing      sync.Once
	closed       atomic.Bool
	released     chan struct{}
	releaseError error
}

// New makes a VM and starts its class library. The VM must be closed, unless the process is about to end.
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
	if err := config.Natives.check(); err != nil {
		return nil, fmt.Errorf("in Config.Natives, %w", err)
	}
	config.Natives = maps.Clone(config.Natives)
	if config.CancelGrace < 0 {
		return nil, fmt.Errorf("the grace period in Config.CancelGrace is negative: %v", config.CancelGrace)
	}
	config.CancelGrace = cmp.Or(config.CancelGrace, defaultCancelGrace)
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
	roots, err := openRoots(config.ClassFS, home.Feature)
	if err != nil {
		return nil, err
	}
	image, err := jimage.Open(home.ImagePath())
	if errors.Is(err, syscall.ENOMEM) {
		return nil, fmt.Errorf("cannot map the class library: %w; raise ulimit -v", err)
	} else if errors.Is(err, syscall.EMFILE) {
		return nil, fmt.Errorf("cannot read the class library: %w; raise ulimit -n", err)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the class library: %w; reinstall that JDK or choose another", err)
	}
	collector, err := newCollector(config, log, start)
	if err != nil {
		return nil, errors.Join(err, image.Close())
	}
	log.Printf(xlog.GCInit, xlog.Info, "Version: %s (fastjvm)", Version)
	vm := &VM{config: config, requests: make(chan func(*rt.Thread)), released: make(chan struct{}),
		host: posix.NewHost(surroundings(config)), allocator: memory.NewAllocator()}
	properties := systemProperties(config, home, &vm.host.Surroundings)
	vm.classPath = properties["java.class.path"]
	settings := platform.Settings{Properties: properties, Options: config.Options, Signals: config.Signals}
	if !config.LocaleText {
		settings.UTF8Properties = config.Properties
	}
	vm.runtime = rt.New(rt.Options{
		Collector:     collector,
		Log:           log,
		Image:         image,
		Engine:        engine,
		Natives:       natives.NewLibrary(home.ImagePath(), settings, vm.host, vm.allocator),
		GoNative:      vm.goNative,
		Complain:      vm.complain,
		Linker:        invoke.NewLinker(),
		StackSize:     config.Stack,
		EnablePreview: config.EnablePreview,
		Verification:  config.Verification,
		Contention:    config.Contention,
		Assertions:    assertions(config),
		BootPath:      path,
		Tuning:        tuning(config),
	})
	context.AfterFunc(vm.runtime.Life(), vm.host.EndWaits)
	if err := vm.boot(roots); err != nil {
		vm.release()
		return nil, err
	}
	return vm, nil
}

func (vm *VM) boot(roots classRoots) error {
	if err := vm.runtime.Go(vm.serve); err != nil {
		return err
	}
	err := vm.onMainThread(func(t *rt.Thread) error {
		err := t.Boot()
		if err == nil && len(roots) > 0 {
			err = vm.addRoots(t, roots)
		}
		if err == nil && vm.config.Stdin != nil {
			err = vm.feed(t, vm.config.Stdin)
		}
		return err
	})
	if err == nil || errors.Is(err, rt.ErrReported) || vm.fault() != nil {
		return err
	}
	return fmt.Errorf("the class library could not start: %s", err.Error()) // a copy, since the image is about to be unmapped
}

func (vm *VM) complain(t *rt.Thread, text string) {
	_, _ = vm.host.WriteUninterruptibly(t, syscall.Stderr, []byte(text)) // there is nowhere else to say so
}

// feed has System.in read from r.
func (vm *VM) feed(t *rt.Thread, r io.Reader) error {
	fd, err := vm.host.Feed(r)
	if err == nil {
		posix.SetNumber(t.GetStatic(t.VM.Classes.Boot.Loaded("java/io/FileDescriptor"), "in"), fd)
	}
	return err
}

// Config returns the VM's configuration, with the engine, the grace period and the sizes of its heap and its stacks as they are in effect.
func (vm *VM) Config() Config {
	config, heap := vm.config, vm.runtime.Collector.Sizing()
	config.InitialHeap, config.MaxHeap, config.MinNursery, config.MaxNursery = heap.InitialSize, heap.MaxSize, heap.MinNursery, heap.MaxNursery
	config.SurvivorRatio, config.PromoteBy, config.GCWorkers = heap.SurvivorRatio, heap.PromoteBy, heap.Workers
	config.Stack = vm.runtime.StackSize
	return config
}
