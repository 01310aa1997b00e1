package rt

import (
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rlimit"
	"github.com/fastjvm/fastjvm/internal/rt/allocmeter"
	"github.com/fastjvm/fastjvm/internal/rt/cputime"
	"github.com/fastjvm/fastjvm/internal/rt/monitor"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/loader"
)

// A Thread is a Java thread: a goroutine with a stack of frames. Unless a method
// says otherwise, only that goroutine may call it, and only while it is running.
type Thread struct {
	// What the engines touch all the time comes first, to share a cache line.
	heap.Memory
	// limit is where the stack ends, or zero to make the thread poll.
	limit  atomic.Uintptr
	Buffer heap.Buffer
	// lockMark is the mark of an object that this thread has locked once, without the age.
	lockMark heap.Mark
	object   heap.Ref // the java.lang.Thread
	top      Header
	// Scratch carries values from an engine's fast path to its slow path. The collector does not see it.
	Scratch [4]Value
	// savedRegister is where machine code keeps a register that it borrows for a few instructions.
	savedRegister uint64

	VM *VM
	// Number identifies the thread among those alive, in locks and in Thread.eetop.
	Number uint32

	stack      []byte
	stackLimit uintptr
	upcalls    int
	exception  heap.Ref
	injected   heap.Ref // what Thread.stop wants thrown
	handles    handleStack
	defining   []loader.Definition
	daemon     bool
	virtual    bool
	isUnseen   bool
	traces     traceCache
	tracked    monitor.Tracker
	// entered counts the calls of Enter under way.
	entered int

	// running is held by the thread while it runs, and by whoever has stopped it.
	running       sync.Mutex
	safe          atomic.Bool
	stopRequested atomic.Bool
	actions       atomic.Pointer[action]
	resting       bool     // guarded by running
	idleness      idleness // guarded by running
	roster        *roster  // nil while the thread is dormant
	place         int      // in the roster

	// wake ends a sleep, a wait or a turn in the line for a monitor, and permit a park. Each holds at most one signal.
	wake, permit chan struct{}
	pause        pause

	// Suspended is set while Thread.suspend holds the thread.
	Suspended atomic.Bool

	// The thread's parts in other jobs.
	C         CState
	Locks     monitor.Locker
	Samples   SampleQueue
	Canceller Canceller
	Meter     allocmeter.Meter
	CPU       cputime.Account // guarded by running
	Stalls    threadstate.Account
}

// A threadTable holds the live threads.
type threadTable struct {
	mu         sync.RWMutex
	changed    sync.Cond
	byNumber   []*Thread // nil where a number is free
	free       []uint32
	nonDaemons int
	unseen     int
	counts     ThreadCounts
	added      uint32

	// live is counts.Live, to be read without mu.
	live                atomic.Int32
	measure, readLimits sync.Once
	affordable          int
	isLimited           bool

	awake, resting roster
}

// ThreadCounts are the figures of ThreadMXBean. Peak and Started leave out virtual threads and blanks, which are among Live and Daemon.
type ThreadCounts struct{ Live, Daemon, Virtual, Peak, Started int }

// MaxThreads is the highest Number.
const MaxThreads = monitor.MaxOwners

// Go runs body as a new thread of the VM, without a java.lang.Thread. Any goroutine that is not a running thread may call it.
func (vm *VM) Go(body func(t *Thread)) error {
	t, err := vm.newThread(vm.StackSize, true)
	if err == nil {
		go t.run(body)
	}
	return err
}

// GoUnseen is VM.Go for work that a program must not be able to tell from none: the new thread is in no count, and takes no seed.
// It has no room to run Java code.
func (t *Thread) GoUnseen(body func(t *Thread)) (err error) {
	t.Blocking(func() {
		var unseen *Thread
		if unseen, err = t.VM.withStack(&Thread{daemon: true, isUnseen: true}, 0); err == nil {
			go unseen.run(body)
		}
	})
	return err
}

// newThread returns a registered thread that is safe. The caller must not be running.
func (vm *VM) newThread(stackSize uint64, daemon bool) (*Thread, error) {
	return vm.withStack(&Thread{daemon: daemon}, stackSize)
}

// withStack is newThread for a Thread that says only what kind it is.
func (vm *VM) withStack(t *Thread, stackSize uint64) (*Thread, error) {
	if !vm.hasMemoryFor(vm.scheduler.lockedDemand() + 1) {
		return nil, noRoomForThread()
	}
	stack, err := vm.newStack(stackSize)
	if err != nil {
		return nil, noRoomForThread()
	}
	t, err = vm.register(t, stack)
	if err != nil {
		vm.stacks.Put(stack)
	}
	return t, err
}

// fitParallelism makes room for the platform threads and so many more.
func (vm *VM) fitParallelism(more int) {
	if parallelism := vm.Tuning.Parallelism; parallelism != nil {
		counts := vm.ThreadCounts()
		parallelism.Fit(counts.Live-counts.Virtual+more, &vm.SystemThreads)
	}
}

// register is withStack for a stack that is there.
func (vm *VM) register(t *Thread, stack []byte) (*Thread, error) {
	t.belongTo(vm)
	t.useStack(stack)
	t.wake, t.permit = make(chan struct{}, 1), make(chan struct{}, 1)
	t.limit.Store(t.stackLimit)
	t.setSafe(true)
	if !t.virtual {
		vm.fitParallelism(1)
	}
	vm.world.Lock()
	defer vm.world.Unlock()
	if vm.halting.Load() {
		return nil, ErrHalted
	}
	if !vm.threads.add(t) {
		return nil, noRoomForThread()
	}
	t.lockMark = monitor.ThinMark(t.Number)
	vm.Observers.drawGaps(t)
	return t, nil
}

func noRoomForThread() error {
	return Errorf(OutOfMemoryError, "unable to create native thread: possibly out of memory or process/resource limits reached")
}

func (t *Thread) belongTo(vm *VM) {
	t.Memory, t.VM = vm.Heap().Memory, vm
	t.Canceller.t, t.Meter = t, allocmeter.Of(&t.Buffer)
	t.Samples.init(t)
}

func (t *Thread) run(body func(t *Thread)) {
	debug.SetPanicOnFault(true)
	defer func() {
		if cause := recover(); cause != nil {
			t.VM.fail(cause, t.describeStack())
			return
		}
		t.becomeSafe()
		t.Retire()
	}()
	t.Samples.Adopt()
	t.becomeRunning()
	t.ChooseCPUClock()
	body(t)
}

// ChooseCPUClock has the thread's processor time measured if it should and can be, and otherwise estimated. Virtual threads have none.
func (t *Thread) ChooseCPUClock() {
	isGuest := t.entered > 0 && !t.CPU.IsPinned() // its goroutine is not ours to pin
	switch timing := &t.VM.CPU; {
	case t.virtual:
	case timing.Measures() && !isGuest:
		timing.Measure(&t.CPU, t.VM.SystemThreads.Share())
	default:
		timing.Estimate(&t.CPU)
	}
}

func (table *threadTable) add(t *Thread) bool {
	table.mu.Lock()
	defer table.mu.Unlock()
	if last := len(table.free) - 1; last >= 0 {
		t.Number, table.free = table.free[last], table.free[:last]
	} else if len(table.byNumber) < MaxThreads {
		table.byNumber = append(table.byNumber, nil)
		t.Number = uint32(len(table.byNumber))
	} else {
		return false
	}
	table.byNumber[t.Number-1] = t
	t.moveTo(&table.awake)
	if !t.virtual && !t.isUnseen {
		table.counts.Started++
	}
	if !t.isUnseen {
		table.added++
	}
	t.Locks.Init(&t.VM.monitors, t.Memory, monitorClient{t}, t.Number, table.added*0x9E3779B9)
	table.count(t, 1)
	return true
}

func (table *threadTable) remove(t *Thread) {
	table.mu.Lock()
	defer table.mu.Unlock()
	table.byNumber[t.Number-1] = nil
	t.moveTo(nil)
	table.free = append(table.free, t.Number)
	table.count(t, -1)
}

func (table *threadTable) count(t *Thread, change int) {
	defer table.changed.Broadcast()
	if t.isUnseen {
		table.unseen += change
		return
	}
	c := &table.counts
	c.Live += change
	table.live.Store(int32(c.Live))
	if t.virtual {
		c.Virtual += change
	}
	c.Peak = max(c.Peak, c.Live-c.Virtual)
	if t.daemon {
		c.Daemon += change
	} else {
		table.nonDaemons += change
	}
}

// Threads returns the live threads. Any goroutine may call it.
func (vm *VM) Threads() []*Thread {
	vm.threads.mu.RLock()
	defer vm.threads.mu.RUnlock()
	return slices.DeleteFunc(slices.Clone(vm.threads.byNumber), func(t *Thread) bool { return t == nil })
}

// ThreadCounts returns how many threads there are and have been. Any goroutine may call it.
func (vm *VM) ThreadCounts() ThreadCounts {
	vm.threads.mu.RLock()
	defer vm.threads.mu.RUnlock()
	return vm.threads.counts
}

// ThreadOf returns the thread of a java.lang.Thread, or nil if it is not alive or IsUnstarted.
func (t *Thread) ThreadOf(object Handle) *Thread {
	table := &t.VM.threads
	table.mu.RLock()
	defer table.mu.RUnlock()
	// eetop is cleared before the number is freed, which the lock holds off.
	if number := atomic.LoadInt64(t.eetopOf(object.Ref())); number > 0 {
		return table.byNumber[number-1]
	}
	return nil
}

// Object returns the java.lang.Thread. Any running thread may call it.
func (t *Thread) Object() heap.Ref { return t.object }

// IsVirtual reports whether the thread is a virtual one, or a blank. Any goroutine may call it.
func (t *Thread) IsVirtual() bool { return t.virtual }

// IsGuest reports whether the thread runs on a goroutine that is not its own.
func (t *Thread) IsGuest() bool { return t.entered > 0 }

// IsRunning reports whether the thread is executing rather than blocked. Any goroutine may call it.
func (t *Thread) IsRunning() bool { return !t.safe.Load() }

// IsDaemon reports whether a stopped thread is a daemon.
func (t *Thread) IsDaemon() bool { return t.daemon }

// ThreadNumbered returns the live thread with a Number, or nil. The world must be stopped.
func (vm *VM) ThreadNumbered(number uint32) *Thread {
	if number == 0 {
		return nil
	}
	return vm.threads.byNumber[number-1]
}

// ResetPeakThreads makes the present number of threads the peak.
func (vm *VM) ResetPeakThreads() {
	vm.threads.mu.Lock()
	defer vm.threads.mu.Unlock()
	vm.threads.counts.Peak = vm.threads.counts.Live - vm.threads.counts.Virtual
}

// hasMemoryFor refuses more threads while that can still be an error: Linux would kill the process instead.
func (vm *VM) hasMemoryFor(more int) bool {
	// bytesPerThread allows for a page of stack and one of page table, a goroutine's stack and the records.
	const alwaysAffordable, bytesPerThread = 1000, 20 << 10
	table := &vm.threads
	wanted := int(table.live.Load()) + more
	if wanted <= alwaysAffordable {
		return true
	}
	table.measure.Do(func() {
		table.affordable = MaxThreads
		if memory, err := vm.Collector.MachineMemory(); err == nil {
			table.affordable = int(min(memory/bytesPerThread, MaxThreads))
		}
	})
	return wanted <= table.affordable
}

// isMappingLimited reports whether there is a ulimit -v or -d, under which only mapping a stack tells that there is room for it.
func (vm *VM) isMappingLimited() bool {
	table := &vm.threads
	table.readLimits.Do(func() { table.isLimited = rlimit.Current() != rlimit.Unlimited() })
	return table.isLimited
}

// Name returns what Thread.getName would, or "" if the thread has no java.lang.Thread.
func (t *Thread) Name() string {
	if t.object == heap.Null {
		return ""
	}
	defer t.Release(t.Held())
	return t.Hold(*heap.Field[heap.Ref](t.Memory, t.object, t.VM.Known.threadName)).Text()
}
