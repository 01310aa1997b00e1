package lang

import (
	"math"
	"runtime"
	"sync"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func threadNatives(suspended *suspensions) rt.Natives {
	return rt.Natives{
		"registerNatives()V":                rt.Nothing(),
		"currentThread()Ljava/lang/Thread;": rt.Func0(currentThread),
		"start0()V":                         rt.Proc1((*rt.Thread).Start),
		"yield()V":                          rt.Proc0(yield),
		"sleep(J)V":                         rt.Proc1(sleep),
		"holdsLock(Ljava/lang/Object;)Z":    rt.Func1(holdsLock),
		"interrupt0()V":                     rt.Proc1(interrupt),
		"clearInterruptEvent()V":            rt.Nothing(),
		"stop0(Ljava/lang/Object;)V":        rt.Proc2(stop),
		"suspend0()V":                       rt.Proc1(suspended.suspend),
		"resume0()V":                        rt.Proc1(suspended.resume),
		"getThreads()[Ljava/lang/Thread;":   rt.Func0(getThreads),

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

func sleep(t *rt.Thread, millis int64) error {
	duration, err := timeoutOf(millis)
	if err != nil {
		return err
	}
	if duration == 0 {
		t.Blocking(runtime.Gosched)
	}
	return t.Sleep(duration)
}

func holdsLock(t *rt.Thread, object rt.Handle) (bool, error) {
	if object.IsNull() {
		return false, rt.NullPointer()
	}
	return t.HoldsLock(object.Ref()), nil
}

func interrupt(t *rt.Thread, this rt.Handle) error {
	if target := t.ThreadOf(this); target != nil {
		target.Wake()
	}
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
	t.StopTheWorld(func() {
		for _, thread := range t.VM.Threads() {
			if object := thread.Object(); object != heap.Null {
				objects = append(objects, t.Hold(object))
			}
		}
	})
	return arrayOf(t, t.VM.Known.Thread, objects)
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
