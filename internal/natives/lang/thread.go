package lang

import (
	"math"
	"runtime"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/inspect"
	"github.com/fastjvm/fastjvm/loader"
)

func threadNatives(suspended *suspensions, allocator *memory.Allocator) rt.Natives {
	return rt.Natives{
		"registerNatives()V":                rt.Nothing(),
		"currentThread()Ljava/lang/Thread;": rt.Func0(currentThread),
		"start0()V":                         rt.Proc1((*rt.Thread).Start),
		"holdsLock(Ljava/lang/Object;)Z":    rt.Func1(holdsLock),
		"interrupt0()V":                     rt.Proc1(interrupt),
		"clearInterruptEvent()V":            rt.Nothing(),
		"stop0(Ljava/lang/Object;)V":        rt.Proc2(stop),
		"suspend0()V":                       rt.Proc1(suspended.suspend),
		"resume0()V":                        rt.Proc1(suspended.resume),
		"getThreads()[Ljava/lang/Thread;":   rt.Func0(getThreads),
		"getStackTrace0":                    rt.Func1(stackTraceOf),
		"getNextThreadIdOffset()J":          rt.Func0(func(t *rt.Thread) (int64, error) { return newThreadCounter(t, allocator) }),

		"yield()V":        rt.Proc0(yield),
		"yield0()V":       rt.Proc0(yield),
		"sleep(J)V":       rt.Proc1(sleepMillis),
		"sleep0(J)V":      rt.Proc1(sleepNanos),
		"sleepNanos0(J)V": rt.Proc1(sleepNanos),

		// Carriers have no java.lang.Thread, so to Java a virtual thread is its own.
		"currentCarrierThread": rt.Func0(currentThread),

		"scopedValueCache":               rt.Func0(scopedValueCache),
		"setScopedValueCache":            rt.Proc1(setScopedValueCache),
		"findScopedValueBindings":        rt.Func0(inspect.ScopedValueBindings),
		"ensureMaterializedForStackWalk": rt.Nothing(),

		"dumpThreads([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;": rt.Func1(dumpThreads),

		// A goroutine has neither a priority nor a name.
		"setPriority0":  rt.Nothing(),
		"setNativeName": rt.Nothing(),
	}
}

func currentThread(t *rt.Thread) (heap.Ref, error) { return t.Object(), nil }

func yield(t *rt.Thread) error {
	t.Blocking(runtime.Gosched)
	return nil
}

func sleepMillis(t *rt.Thread, millis int64) error {
	duration, err := timeoutOf(millis)
	if err != nil {
		return err
	}
	return sleepNanos(t, int64(duration))
}

func sleepNanos(t *rt.Thread, nanos int64) error {
	if nanos == 0 {
		t.Blocking(runtime.Gosched)
	}
	return t.Sleep(time.Duration(nanos))
}

// newThreadCounter returns the address of the next thread id. The first thread asks, and has the last of the fixed ones.
func newThreadCounter(t *rt.Thread, allocator *memory.Allocator) (int64, error) {
	address := allocator.Allocate(8)
	if address == 0 {
		return 0, rt.Errorf(rt.OutOfMemoryError, "no memory for the counter of threads")
	}
	*(*int64)(memory.Pointer(address)) = *rt.Field[int64](t.Hold(t.Object()), "tid") + 1
	return address, nil
}

func scopedValueCache(t *rt.Thread) (heap.Ref, error) {
	return t.GetRef(t.Object(), t.VM.Known.ScopedValueCache), nil
}

func setScopedValueCache(t *rt.Thread, cache rt.Handle) error {
	t.SetRef(t.Object(), t.VM.Known.ScopedValueCache, cache.Ref())
	return nil
}

// stackTraceOf gives null for a thread that is not alive.
func stackTraceOf(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
	var trace []rt.TraceEntry
	t.InspectThread(this, func(target *rt.Thread) {
		trace = target.Trace(nil, rt.MaxTraceDepth, nil)
		t.HoldClassesOf(trace)
	})
	if trace == nil {
		return rt.Handle{}, nil
	}
	return NewStackTrace(t, trace)
}

func holdsLock(t *rt.Thread, object rt.Handle) (bool, error) {
	if object.IsNull() {
		return false, rt.NullPointer()
	}
	return t.Locks.Holds(object.Ref()), nil
}

func interrupt(t *rt.Thread, this rt.Handle) error {
	t.WakeThread(this)
	return nil
}

func stop(t *rt.Thread, this, exception rt.Handle) error {
	switch target := t.ThreadOf(this); target {
	case t:
		return t.Throw(exception.Ref())
	case nil:
		*rt.Field[bool](this, "stillborn") = true
	default:
		t.Inject(target, exception)
	}
	return nil
}

// suspensions has a channel for each suspended thread, which resume closes.
type suspensions struct{ byThread sync.Map }

func (s *suspensions) suspend(t *rt.Thread, this rt.Handle) error {
	target, resumed := t.ThreadOf(this), make(chan struct{})
	if target == nil {
		return nil
	}
	if _, already := s.byThread.LoadOrStore(target, resumed); already {
		return nil
	}
	target.Suspended.Store(true)
	target.AtNextPoll(func(target *rt.Thread) {
		target.Blocking(func() {
			select {
			case <-resumed:
			case <-target.VM.Halted():
			}
		})
	})
	if target == t {
		return t.Poll()
	}
	// Once the target has been at a safepoint, it is in no poll that began too early to see the request.
	t.Inspect(target, func() {})
	return nil
}

func (s *suspensions) resume(t *rt.Thread, this rt.Handle) error {
	target := t.ThreadOf(this)
	if resumed, ok := s.byThread.LoadAndDelete(target); ok {
		target.Suspended.Store(false)
		close(resumed.(chan struct{}))
	}
	return nil
}

func getThreads(t *rt.Thread) (rt.Handle, error) {
	var objects []rt.Handle
	withVirtual := listsRootContainer(t)
	t.StopTheWorld(func() {
		for _, thread := range t.VM.Threads() {
			if object := thread.Object(); object != heap.Null && (withVirtual || !thread.IsVirtual()) {
				objects = append(objects, t.Hold(object))
			}
		}
		if withVirtual {
			objects = append(objects, t.UnstartedThreads()...)
		}
	})
	return arrayOf(t, t.VM.Known.Thread, objects)
}

// listsRootContainer reports whether the caller of getAllThreads wants the threads that are in no executor,
// for a dump to a file. It would know of virtual threads that run on continuations, but has no record of ours.
func listsRootContainer(t *rt.Thread) bool {
	for m := range t.Activations() {
		if !m.Has(loader.ListsThreads) {
			return m.Class.Is(loader.RootThreadContainer)
		}
	}
	return false
}

// dumpThreads takes all traces at one moment. A thread that is not alive gets null.
func dumpThreads(t *rt.Thread, threads rt.Handle) (rt.Handle, error) {
	element, err := t.BootClass(stackTraceElement)
	if err != nil {
		return rt.Handle{}, err
	}
	array, err := element.ArrayClass()
	if err != nil {
		return rt.Handle{}, err
	}
	traces := make([][]rt.TraceEntry, threads.Length())
	t.StopTheWorld(func() {
		for i := range traces {
			if thread := t.ThreadOf(threads.Element(int32(i))); thread != nil {
				traces[i] = thread.Trace([]rt.TraceEntry{}, math.MaxInt, nil)
				t.HoldClassesOf(traces[i])
			}
		}
	})
	return rt.MapToArray(t, array, traces, func(trace []rt.TraceEntry) (rt.Handle, error) {
		if trace == nil {
			return rt.Handle{}, nil
		}
		return NewStackTrace(t, trace)
	})
}
