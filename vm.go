package fastjvm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/fastjvm/fastjvm/internal/attach"
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/bridge"
)

// Version is the version of fastjvm, and the value of the property java.vm.version.
const Version = boot.Version

// A VM is a Java virtual machine whose class library has started. Any goroutine may use it.
type VM struct {
	machine *boot.VM
	bridge  *bridge.Bridge
	config  Config
	// withdrawTools ends Config.AllowTools.
	withdrawTools func()
}

// New makes a VM and starts its class library. The VM must be closed, unless the process is about to end.
func New(config Config) (*VM, error) {
	options, err := config.bootOptions()
	if err != nil {
		return nil, err
	}
	b, err := bridge.Start(bridgeAPI{}, config.bridgeOptions(), options)
	if err != nil {
		return nil, err
	}
	vm := &VM{machine: b.VM(), bridge: b, config: config, withdrawTools: func() {}}
	if config.AllowTools {
		if vm.withdrawTools, err = attach.OfferEmbedded(vm.machine); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot grant Config.AllowTools: %w", err), b.Shutdown(context.Background()))
		}
	}
	return vm, nil
}

// Config returns the VM's configuration, with the JDK, the engine, the grace period and the sizes of its heap and its stacks
// as they are in effect.
func (vm *VM) Config() Config {
	config, settled := vm.config, vm.machine.OptionsInEffect()
	config.JavaHome, config.Engine = settled.JavaHome, Engine(settled.Engine)
	config.CancelGrace, config.Stack = vm.bridge.CancelGrace(), settled.StackSize
	config.CodeCache = uint64(settled.Tiers.Compiler.CacheSize)
	heap := settled.Heap
	config.InitialHeap, config.MaxHeap = heap.InitialSize, heap.MaxSize
	config.MinNursery, config.MaxNursery = heap.MinNursery, heap.MaxNursery
	config.SurvivorRatio, config.PromoteBy, config.GCWorkers = heap.SurvivorRatio, heap.PromoteBy, heap.Workers
	config.PauseGoal = heap.PauseGoal
	return config
}

// Property returns a system property, or "" if it is not set.
func (vm *VM) Property(key string) (value string, err error) { return vm.bridge.Property(key) }

// KeepThread returns a context whose calls all run in one new Java thread, so that a ThreadLocal or a lock can span them.
// They must come one at a time, or from a Go function that one of them has called. release ends the thread, and
// leaves an ordinary context.
func (vm *VM) KeepThread(ctx context.Context) (kept context.Context, release func(), err error) {
	return vm.bridge.KeepThread(ctx)
}

// Close waits for the calls that Java is finishing after their contexts ended, each until its grace period is over, and runs the
// shutdown hooks for as long as they take. It then stops every Java thread, and frees the VM's memory and descriptors.
// A VM that has exited must be closed too. Any goroutine may call Close, any number of times.
//
// A thread that is stuck in a Go function or a system call cannot be stopped. Close then returns an error
// after a second, and the freeing is done when that thread comes back.
func (vm *VM) Close() error { return vm.Shutdown(context.Background()) }

// Shutdown is [VM.Close] with a bound. If ctx ends before the hooks do, the VM halts wherever they are, and the error wraps ctx's.
func (vm *VM) Shutdown(ctx context.Context) error {
	defer vm.withdrawTools()
	return vm.bridge.Shutdown(ctx)
}

// HeapStats describes a VM's heap at one moment.
type HeapStats struct {
	// Used counts the bytes of objects, garbage included. Committed is the heap's present size, and Max what it may grow to.
	Used, Committed, Max uint64
	// Metaspace is the bytes of loaded classes, which lie outside the heap.
	Metaspace uint64

	YoungCollections, FullCollections int64
	// ConcurrentCycles counts the collections of the old space beside the program.
	ConcurrentCycles int64
	// Paused is the time for which all those have stopped the program.
	Paused time.Duration
}

// HeapStats returns the present figures, or the last ones if the VM has ended. Any goroutine may call it.
func (vm *VM) HeapStats() HeapStats {
	s := vm.machine.Runtime.Collector.Stats()
	return HeapStats{Used: s.Total.Used, Committed: s.Total.Committed, Max: s.Total.Max, Metaspace: s.Metadata,
		YoungCollections: s.YoungCount, FullCollections: s.FullCount, ConcurrentCycles: s.Cycles,
		Paused: s.YoungTime + s.FullTime + s.RemarkTime}
}

// WriteThreadDump writes what HotSpot prints on SIGQUIT: threads, locks, deadlocks and the size of each run-time data area.
// With synchronizers it walks the heap for the java.util.concurrent locks that each thread owns.
//
// Any goroutine may call it, whatever the program is doing. Once the VM has halted it writes nothing, and may return an error.
func (vm *VM) WriteThreadDump(w io.Writer, synchronizers bool) error {
	return vm.machine.WriteThreadDump(w, synchronizers)
}
