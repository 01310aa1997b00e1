package lang

import (
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/inspect"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
)

const threadSnapshot = "jdk/internal/vm/ThreadSnapshot"

// The ordinals of ThreadSnapshot.BlockerLockType.
const (
	parkBlocker int32 = iota
	waitingToLock
	waitingOn
)

// newThreadSnapshot gives null for a thread that is not alive.
func newThreadSnapshot(t *rt.Thread, thread rt.Handle) (rt.Handle, error) {
	var s *inspect.ThreadSnapshot
	if t.IsUnstarted(thread) {
		s = &inspect.ThreadSnapshot{Status: threadstate.Runnable}
	} else {
		t.InspectThread(thread, func(target *rt.Thread) {
			s = inspect.SnapshotOf(t, target, inspect.SnapshotRequest{MaxDepth: math.MaxInt, Monitors: true, Released: true})
		})
	}
	if s == nil {
		return rt.Handle{}, nil
	}
	trace, err := NewStackTrace(t, s.Trace)
	if err != nil {
		return rt.Handle{}, err
	}
	const descriptor = "([Ljava/lang/StackTraceElement;)[Ljava/lang/StackTraceElement;"
	// This works out which of the loader, the module and its version each element prints.
	if _, err := t.CallStatic(stackTraceElement, "of", descriptor, trace); err != nil {
		return rt.Handle{}, err
	}
	locks, err := newThreadLocks(t, s.Monitors)
	if err != nil {
		return rt.Handle{}, err
	}
	snapshot, err := t.New(threadSnapshot, "()V")
	if err != nil {
		return rt.Handle{}, err
	}
	snapshot.Set("name", thread.Get("name"))
	snapshot.Set("stackTrace", trace)
	snapshot.Set("locks", locks)
	snapshot.Set("blockerObject", s.Lock)
	*rt.Field[int32](snapshot, "threadStatus") = int32(s.Status)
	*rt.Field[int32](snapshot, "blockerTypeOrdinal") = blockerType(s.Status)
	return snapshot, nil
}

func blockerType(status threadstate.Status) int32 {
	switch status {
	case threadstate.BlockedOnLock:
		return waitingToLock
	case threadstate.Waiting, threadstate.WaitingTimed:
		return waitingOn
	}
	return parkBlocker
}

func newThreadLocks(t *rt.Thread, monitors []inspect.HeldMonitor) (rt.Handle, error) {
	class, err := t.BootClass(threadSnapshot + "$ThreadLock")
	if err != nil {
		return rt.Handle{}, err
	}
	placed := slices.DeleteFunc(monitors, func(m inspect.HeldMonitor) bool { return m.Depth < 0 })
	return rt.MapToArray(t, class, placed, func(m inspect.HeldMonitor) (rt.Handle, error) {
		lock, err := t.Allocate(class)
		if err == nil {
			lock.Set("obj", m.Object)
			*rt.Field[int32](lock, "depth") = int32(m.Depth)
		}
		return lock, err
	})
}
