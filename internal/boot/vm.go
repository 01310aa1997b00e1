// Package boot wires a VM together from its [Options], starts its class library, and frees it at the end.
// It is the one place that knows all the parts. The command and the Go API both start from it.
//
// Invariants:
//   - All state belongs to a [VM]. Nothing here exits the process or handles its signals.
//   - Java's main thread starts the class library, and then does what [VM.OnMainThread] asks, one request at a time.
//   - Memory is freed only when no thread can use it, and never after a fault.
package boot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/jcmd"
	"github.com/fastjvm/fastjvm/internal/natives/instrument"
	"github.com/fastjvm/fastjvm/internal/natives/invoke"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/perfdata"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/startup"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/xlog"
)

// Version is the version of fastjvm, and the value of the property java.vm.version.
const Version = "0.2.0"

// ErrReported is the error of Boot if the class library has refused the modules, and has printed why.
var ErrReported = startup.ErrReported

// A VM is the parts of one Java virtual machine. Any goroutine may use it.
type VM struct {
	Runtime *rt.VM
	Host    *posix.Host
	JDK     *jdk.JDK
	Agents  *instrument.Agents
	// Commands and Counters are what the JDK's tools ask for, and read.
	Commands *jcmd.Commands
	Counters *perfdata.Counters
	// Options are as they were given, with the JDK and the engine that were chosen.
	Options Options
	// ClassPath is the first value of java.class.path.
	ClassPath string

	// properties are the system properties that come from the VM.
	properties map[string]string
	allocator  *memory.Allocator
	c          CLibraries
	agentJars  []*instrument.Jar
	// cache may be nil.
	cache *startCache
	// loadKnown is the first step of the start.
	loadKnown func(*rt.Thread) error
	// requests carries work to Java's main thread.
	requests chan func(*rt.Thread)

	closed       atomic.Bool
	released     chan struct{}
	releaseError error
}

// Start makes a VM and starts its class library.
func Start(options Options) (*VM, error) {
	vm, err := New(options)
	if err != nil {
		return nil, err
	}
	if err := vm.Boot(nil); err != nil {
		return nil, err
	}
	return vm, nil
}

// New wires a VM together. It runs no Java code before [VM.Boot].
func New(options Options) (*VM, error) {
	start := time.Now()
	options.Engine = chooseEngine(options)
	log, err := xlog.New(start, options.Logs...)
	if err != nil {
		return nil, err
	}
	agentJars, err := readAgents(&options)
	if err != nil {
		return nil, err
	}
	addManagementAgent(&options)
	path, err := bootPath(options)
	if err != nil {
		return nil, err
	}
	home, err := findJDK(&options)
	if err != nil {
		return nil, err
	}
	image, err := OpenImage(home)
	if err != nil {
		return nil, err
	}
	options.Tiers.Log = log
	options.Tiers.Compiler.OwnsSignals = options.OwnsProcess
	engine, err := newEngine(options)
	if err != nil {
		return nil, errors.Join(err, image.Close())
	}
	options.Heap.Log, options.Heap.Start = log, start
	collector, err := gc.New(options.Heap)
	if err != nil {
		return nil, errors.Join(err, engine.Close(), image.Close())
	}
	allocator := memory.NewAllocator()
	counters, err := newCounters(allocator, start)
	if err != nil {
		return nil, errors.Join(err, collector.Close(), engine.Close(), image.Close())
	}
	log.Printf(xlog.GCInit, xlog.Info, "Version: %s (fastjvm)", Version)
	vm := &VM{Host: newHost(options.Surroundings), JDK: home, Options: options, allocator: allocator, Counters: counters,
		requests: make(chan func(*rt.Thread)), released: make(chan struct{}), Agents: new(instrument.Agents), agentJars: agentJars}
	vm.properties = systemProperties(options, home, &vm.Host.Surroundings, hasCompiler(engine))
	vm.ClassPath = vm.properties["java.class.path"]
	vm.Commands = vm.newCommands()
	vm.Runtime = rt.New(rt.Options{
		Collector:     collector,
		Log:           log,
		Image:         image,
		Engine:        engine,
		Agents:        vm.Agents,
		GoNative:      options.GoNative,
		Complain:      vm.complain,
		Linker:        invoke.NewLinker(),
		StackSize:     options.StackSize,
		EnablePreview: options.EnablePreview,
		Verification:  options.Verification,
		Contention:    options.Contention,
		Assertions:    options.Assertions,
		BootPath:      path,
		Tuning:        vm.tuning(),
	})
	if LinkC != nil {
		vm.c = LinkC(vm)
	}
	vm.Runtime.Natives = vm.newNatives()
	vm.Runtime.CNative = vm.c.Bind
	vm.loadKnown = (*rt.Thread).LoadKnown
	vm.useCache()
	context.AfterFunc(vm.Runtime.Life(), vm.Host.EndWaits)
	return vm, nil
}

// Boot starts the class library. extend, unless nil, runs on the main thread after that, and before the agents.
// If Boot fails, the VM is released.
func (vm *VM) Boot(extend func(*rt.Thread) error) error {
	err := vm.startLibrary(extend)
	if err != nil {
		vm.Release()
	}
	return err
}

func (vm *VM) startLibrary(extend func(*rt.Thread) error) error {
	if err := vm.Runtime.Go(vm.serve); err != nil {
		return err
	}
	err := vm.OnMainThread(func(t *rt.Thread) error {
		err := vm.bootLibrary(t)
		if err == nil && vm.Options.Stdin != nil {
			err = vm.feed(t, vm.Options.Stdin)
		}
		if err == nil && extend != nil {
			err = extend(t)
		}
		if err == nil {
			err = vm.startAgents(t)
		}
		if err == nil {
			err = vm.startManagementAgent(t)
		}
		return err
	})
	isOfAgent := errors.As(err, new(agentError)) || errors.Is(err, errManagementAgent)
	if err == nil || errors.Is(err, startup.ErrReported) || isOfAgent || vm.Fault() != nil {
		return err
	}
	return fmt.Errorf("the class library could not start: %s", err.Error()) // a copy, since the image is about to be unmapped
}

func (vm *VM) complain(t *rt.Thread, text string) {
	_, _ = vm.Host.WriteUninterruptibly(t, syscall.Stderr, []byte(text)) // there is nowhere else to say so
}

// feed has System.in read from r.
func (vm *VM) feed(t *rt.Thread, r io.Reader) error {
	fd, err := vm.Host.Feed(r)
	if err == nil {
		posix.SetNumber(t.GetStatic(t.VM.Classes.Boot.Loaded("java/io/FileDescriptor"), "in"), fd)
	}
	return err
}

// OptionsInEffect returns the options with the sizes of the heap, the stacks and the code cache as the VM has settled them.
func (vm *VM) OptionsInEffect() Options {
	options, settled := vm.Options, vm.Runtime.Collector.Sizing()
	heap := &options.Heap
	heap.InitialSize, heap.MaxSize = settled.InitialSize, settled.MaxSize
	heap.MinNursery, heap.MaxNursery = settled.MinNursery, settled.MaxNursery
	heap.SurvivorRatio, heap.PromoteBy, heap.Workers = settled.SurvivorRatio, settled.PromoteBy, settled.Workers
	heap.PauseGoal = settled.PauseGoal
	options.StackSize = vm.Runtime.StackSize
	options.Tiers.Compiler.CacheSize = cmp.Or(options.Tiers.Compiler.CacheSize, tier.DefaultCacheSize)
	return options
}
