// Package rt is the run-time system that both engines stand on: threads and their
// frames, safepoints, handles, allocation, calls, class initialisation and exceptions.
// Every other job is a package in this folder: either rt calls it and it knows no Thread, like
// monitor, or its functions take a *Thread, like those of linking.
//
// A thread is either running or safe. Only a running thread touches objects; the
// collector works while all are safe. A thread becomes safe only inside this
// package, at a safepoint: any function here that takes a *Thread and can
// allocate, block or run Java code is one. Three rules follow:
//
//   - Before calling one, an engine records its top frame with SetTop, and every
//     live reference of that frame is in a slot that the Site names.
//   - Go code keeps an object across one only in a Handle, never in a heap.Ref,
//     and holds no Go lock that a running thread may wait for.
//   - A *loader.Class is good across one only while something keeps it loaded: a frame of
//     code that names it, a Handle to its mirror, its loader or an instance, or a Pin of its arena.
//
// Java exceptions are Go errors: a *loader.Error describes one still to be made,
// and ErrThrown says that the object is already pending on the thread.
package rt

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/assertion"
	"github.com/fastjvm/fastjvm/internal/rt/cputime"
	"github.com/fastjvm/fastjvm/internal/rt/hrtimer"
	"github.com/fastjvm/fastjvm/internal/rt/intern"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/rt/osthread"
	"github.com/fastjvm/fastjvm/internal/rt/stackpool"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/jimage"
	"github.com/fastjvm/fastjvm/loader/ledger"
	"github.com/fastjvm/fastjvm/prof"
	"github.com/fastjvm/fastjvm/xlog"
)

// An Engine executes bytecode.
type Engine interface {
	// Run executes m, whose arguments and header are in f, until it returns to that header.
	// The result is then in the frame's first slot. ok is false if an exception is pending instead.
	Run(t *Thread, m *loader.Method, f Frame) (ok bool)
	// CanUnmount reports whether Run obeys ErrUnmounted, and can go on from a native's frame in the middle of a stack.
	CanUnmount() bool
	// Uncompiled returns the loader.Method.Machine of a method that has no machine code.
	Uncompiled(m *loader.Method) uintptr
	// CodeBounds returns the addresses between which all machine code lies, or zeros if there can be none.
	CodeBounds() (start, end uintptr)
	// Changed is called before a class can have any instance, and when a call site of the class has a new target.
	// It reports whether that has made any code invalid, and is a safepoint.
	Changed(t *Thread, c *loader.Class) bool
	// ExpectRedefinitions sets the registry's MayRedefine, and drops the code that could not be told of one. The world is stopped.
	ExpectRedefinitions(vm *VM)
	// Replaced has new calls of the methods run their Current ones. The world is stopped.
	Replaced(outdated []*loader.Method)
	// Close ends the engine's background work and frees its memory, once no thread is left.
	Close() error
}

// An Interpreter is the rest of an Engine that makes no machine code.
type Interpreter struct{}

// CanUnmount implements Engine.
func (Interpreter) CanUnmount() bool { return false }

// Uncompiled implements Engine.
func (Interpreter) Uncompiled(*loader.Method) uintptr { return 0 }

// CodeBounds implements Engine.
func (Interpreter) CodeBounds() (start, end uintptr) { return 0, 0 }

// Changed implements Engine.
func (Interpreter) Changed(*Thread, *loader.Class) bool { return false }

// ExpectRedefinitions implements Engine.
func (Interpreter) ExpectRedefinitions(vm *VM) { vm.Classes.MayRedefine.Store(true) }

// Close implements Engine.
func (Interpreter) Close() error { return nil }

// A Linker links what java.lang.invoke defines. A call site resolves to a static
// Method that takes the site's arguments and then, if Cell is not zero, the object in it.
type Linker interface {
	// LinkCallSite links an invokedynamic instruction with the given pool index.
	LinkCallSite(t *Thread, caller *loader.Edition, index uint16) (*loader.Resolution, error)
	// LinkPolymorphic links a call of MethodHandle.invoke or invokeExact, or of a VarHandle access method.
	LinkPolymorphic(t *Thread, caller *loader.Class, m *loader.Method) (*loader.Resolution, error)
	// LinkConstant resolves a MethodType, MethodHandle or Dynamic entry to a Cell or, if it is primitive, to Bits.
	LinkConstant(t *Thread, caller *loader.Edition, index uint16) (*loader.Resolution, error)
}

// An Archive has some of the library's static fields, and its modules, from an earlier run.
type Archive interface {
	// Preset sets fields of a class just before its initialiser would run, and reports whether that is needless. It is a safepoint.
	Preset(t *Thread, c *loader.Class) (isInitialized bool)
	// DefineModules is called by the library once it has found its boot layer in such a field.
	DefineModules(t *Thread) error
}

// Options are the parts that a VM is made of.
type Options struct {
	Collector *gc.Collector
	Image     *jimage.Image
	BootPath  *loader.BootPath
	Engine    Engine
	Natives   Library
	// GoNative, if not nil, returns the way to run a native method that is not the JDK's, or nil.
	GoNative func(*loader.Method) func(*Thread, Frame) (Value, error)
	// CNative, if not nil, returns the same for any other native method, and the C function that it calls. That need not be found yet.
	CNative func(*loader.Method) (*CFunction, func(*Thread, Frame) (Value, error))
	// Complain writes to the VM's standard error without running Java code.
	Complain func(t *Thread, text string)
	Linker   Linker
	Agents   Agents
	// Archive, Watcher and Ledger may be nil.
	Ledger  *ledger.Ledger
	Watcher Watcher
	Archive Archive
	Log     *xlog.Log
	// StackSize is the bytes of a thread's stack unless the thread asks otherwise; 0 means DefaultStackSize.
	StackSize     uint64
	EnablePreview bool
	Verification  loader.Verification
	Contention    loader.Contention
	Assertions    assertion.Settings
	Tuning        Tuning
}

// A VM is one Java virtual machine.
type VM struct {
	Options
	// Classes is nil until LoadKnown, or until a snapshot is restored.
	Classes *loader.Registry
	Known   Known
	// SystemGroup holds the root ThreadGroup, and MainGroup the application's.
	SystemGroup, MainGroup heap.Cell
	// GlobalRefs and WeakRefs are JNI's. The weak ones are cleared with phantom references.
	GlobalRefs, WeakRefs RootTable
	ReservedErrors       ReservedErrors
	Observers            Observers
	Profiles             Profiles
	CPU                  cputime.Timing
	// TimesStalls is set while stalls are timed as well as counted.
	TimesStalls   atomic.Bool
	SystemThreads osthread.Ration

	// Collecting is held during a collection. A goroutine that is no thread may read objects while it holds it for reading.
	Collecting sync.RWMutex

	// criticals is held for reading by each thread in a critical section, and for writing from before the world stops for a collection.
	criticals sync.RWMutex
	// world is held by whoever stops threads, and while the set of threads changes.
	world        sync.Mutex
	threads      threadTable
	scheduler    scheduler
	stacks       stackpool.Pool
	clock        hrtimer.Clock
	monitors     monitor.Table
	interned     *intern.Table
	cross        crossReferences
	fieldOffsets offsetCache
	logged       logState
	// allocatedByEnded is the bytes of the objects of threads that have ended, guarded by world.
	allocatedByEnded uint64
	// stoppingSince is when a stop for a collection began. world guards it.
	stoppingSince time.Time
	// publish guards the moment at which a mirror or a loader becomes the one that counts.
	publish sync.Mutex

	inits initTable
	// attached has the attachedNatives of each generated *loader.Class, until that is unloaded.
	attached sync.Map

	// upcall is the Site that Java methods called from Go return to.
	upcall            Site
	referencesPending chan struct{}

	halt       sync.Once
	fault      atomic.Pointer[Fault]
	halting    atomic.Bool
	life       context.Context
	endLife    func()
	exitStatus int
}

// New returns a VM that has no classes or threads yet. Its first thread must call startup.Boot.
func New(options Options) *VM {
	if options.StackSize == 0 {
		options.StackSize = DefaultStackSize
	}
	vm := &VM{Options: options, referencesPending: make(chan struct{}, 1)}
	vm.life, vm.endLife = context.WithCancel(context.Background())
	vm.inits.changed.L, vm.inits.progress = &vm.inits.mu, map[*loader.Class]*initProgress{}
	vm.threads.changed.L = &vm.threads.mu
	vm.interned = intern.NewTable()
	vm.upcall.Scope = &Scope{Body: &Body{Slots: HeaderSlots}}
	vm.Collector.GuardWorkers(func(work func()) { vm.InBackground(prof.Collection, work) })
	return vm
}

// Heap returns the VM's heap.
func (vm *VM) Heap() *heap.Heap { return vm.Collector.Heap() }

// Halted is closed once the VM has halted.
func (vm *VM) Halted() <-chan struct{} { return vm.life.Done() }

// Life is a context that ends when the VM halts.
func (vm *VM) Life() context.Context { return vm.life }

// ExitStatus returns what was passed to Halt, once Halted is closed.
func (vm *VM) ExitStatus() int { return vm.exitStatus }

// Halt ends the VM, and does not return. Other threads are woken, and end at their next safepoint.
func (t *Thread) Halt(status int) {
	vm := t.VM
	t.StopFor(Unlogged, func() {
		vm.Observers.finish(t)
		vm.Collector.LogExit()
		vm.halt.Do(func() {
			vm.exitStatus = status
			vm.halting.Store(true)
			vm.endLife()
		})
	})
	vm.wakeAll()
	t.endIfHalted()
}

func (vm *VM) wakeAll() {
	for _, other := range vm.Threads() {
		other.Wake()
	}
	vm.inits.wakeAll()
}
