package rt

import (
	"fmt"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/loader"
)

// ThreadFields returns the object that has a thread's status, priority and daemon flag.
func (t *Thread) ThreadFields(thread heap.Ref) heap.Ref {
	if holder := t.VM.Known.threadHolder; holder != 0 {
		return t.GetRef(thread, holder)
	}
	return thread
}

func (t *Thread) setStatusOf(thread heap.Ref, status threadstate.Status) {
	if thread != heap.Null {
		if fields := t.ThreadFields(thread); fields != heap.Null {
			atomic.StoreInt32(heap.Field[int32](t.Memory, fields, t.VM.Known.threadStatus), int32(status))
		}
	}
}

func (t *Thread) setStatus(status threadstate.Status) {
	t.Stalls.Note(status, t.VM.TimesStalls.Load())
	t.setStatusOf(t.object, status)
}

func (t *Thread) eetopOf(thread heap.Ref) *int64 {
	return heap.Field[int64](t.Memory, thread, t.VM.Known.eetop)
}

func (t *Thread) setNumberOf(thread heap.Ref, number uint32) {
	atomic.StoreInt64(t.eetopOf(thread), int64(number))
}

// Start starts a java.lang.Thread.
func (t *Thread) Start(object Handle) error {
	if object.Class().Is(loader.VirtualThread) {
		return t.startVirtual(object)
	}
	fields := t.Hold(t.ThreadFields(object.Ref()))
	size, daemon := t.VM.StackSize, *Field[bool](fields, "daemon")
	if asked := *Field[int64](fields, "stackSize"); asked > 0 {
		size = uint64(asked)
	}
	var child *Thread
	var err error
	started := false
	defer func() {
		if err == nil && !started { // the VM has halted meanwhile
			go child.Retire()
		}
	}()
	t.Blocking(func() { child, err = t.VM.newThread(size, daemon) })
	if err != nil {
		return err
	}
	// The child is already in the table, where a profiler may be looking at it.
	t.stop(always, Unlogged, func() []*Thread { return []*Thread{child} }, func() { child.object = object.Ref() })
	t.setNumberOf(child.object, child.Number)
	t.setStatusOf(child.object, threadstate.Runnable)
	started = true
	go child.run(func(t *Thread) { t.Finish(t.callRun()) })
	return nil
}

// callRun calls Thread.run, unless the thread was stopped before it started. A virtual thread may return to be unmounted.
func (t *Thread) callRun() (uncaught error) {
	known := &t.VM.Known
	if known.stillborn != 0 && *heap.Field[bool](t.Memory, t.object, known.stillborn) {
		return nil
	}
	run, err := t.ClassOfObject(t.object).Select(known.threadRun)
	if err != nil {
		return err
	}
	t.pause.isAllowed = t.virtual
	_, err = t.Invoke(run, []Value{Value(t.object)})
	t.pause.isAllowed = false
	return err
}

// Attach gives a thread that Go started a java.lang.Thread in a group.
func (t *Thread) Attach(group Handle, name string, daemon bool) error {
	object, err := t.Allocate(t.VM.Known.Thread)
	if err != nil {
		return err
	}
	// The constructor asks for the current thread, and inherits its priority.
	const normalPriority = 5
	t.object = object.Ref()
	t.setNumberOf(t.object, t.Number)
	if t.VM.Known.threadHolder == 0 {
		*Field[int32](object, "priority") = normalPriority
	}
	constructor := object.Class().DeclaredMethod("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V")
	if _, err := t.Call(constructor, object, group, name); err != nil {
		return err
	}
	*Field[bool](t.Hold(t.ThreadFields(t.object)), "daemon") = daemon
	t.setStatus(threadstate.Runnable)
	table := &t.VM.threads
	table.mu.Lock()
	table.count(t, -1)
	t.daemon = daemon
	table.count(t, 1)
	table.mu.Unlock()
	if add := group.Class().DeclaredMethod("add", "(Ljava/lang/Thread;)V"); add != nil && t.VM.ReservedErrors.shared != 0 {
		_, err = t.Call(add, group, object) // System.initPhase1 does this for the first thread
	}
	return err
}

// Finish ends the thread as Java sees it: it reports uncaught, if that is not nil, and wakes those that joined it.
func (t *Thread) Finish(uncaught error) {
	defer t.Release(t.Held())
	object := t.Hold(t.object)
	if uncaught != nil {
		_, err := t.CallVirtual(object, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V", t.Catch(uncaught))
		if err != nil {
			// With a full heap, this is the only sign of why the thread ended.
			t.VM.Complain(t, fmt.Sprintf("\nException: %v thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
				t.Catch(err).Class(), object.Get("name").Text()))
		}
	}
	_, err := t.Invoke(t.VM.Known.threadExit, []Value{object.Value()})
	t.Discard(err)
	t.Locks.Lock(object.Ref())
	t.setStatus(threadstate.Terminated)
	t.setNumberOf(t.object, 0)
	t.Discard(t.Locks.Notify(t.object, true))
	t.Discard(t.Locks.Unlock(t.object))
	t.object = heap.Null
}

// AwaitOtherThreads blocks until no other thread is left that is not a daemon.
func (t *Thread) AwaitOtherThreads() {
	table, self := &t.VM.threads, 1
	if t.daemon {
		self = 0
	}
	t.Blocking(func() {
		table.mu.Lock()
		defer table.mu.Unlock()
		for table.nonDaemons > self {
			table.changed.Wait()
		}
	})
}

// Status returns the status of a stopped thread that has a java.lang.Thread.
func (t *Thread) Status() threadstate.Status {
	return threadstate.Status(*heap.Field[int32](t.Memory, t.ThreadFields(t.object), t.VM.Known.threadStatus))
}
