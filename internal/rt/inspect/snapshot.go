// Package inspect finds out what stopped threads are doing: their frames, the locks that they hold and want, and deadlocks.
//
// It runs no Java code and makes no object. Running code records nothing for it but a lock's owner.
package inspect

import (
	"cmp"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/threadstate"
	"github.com/fastjvm/fastjvm/loader"
)

// A ThreadSnapshot is what a thread was doing at one moment. Its handles belong to the thread that took it.
type ThreadSnapshot struct {
	Thread              *rt.Thread
	Object              rt.Handle
	ID                  int64
	Priority            int32
	Status              threadstate.Status
	Suspended, InNative bool
	Blocked, Waited     threadstate.Stalls
	// Lock is the monitor or the park blocker that holds the thread up, and LockOwner the Thread that has it.
	Lock, LockOwner rt.Handle
	Trace           []rt.TraceEntry
	Monitors        []HeldMonitor
	// Synchronizers are the locks of java.util.concurrent that the thread owns.
	Synchronizers []rt.Handle
}

// A HeldMonitor is a locked object, and the index in the trace of the frame that locked it, or -1 if that is not known.
type HeldMonitor struct {
	Object rt.Handle
	Depth  int
}

// A SnapshotRequest says what Snapshot is to find.
type SnapshotRequest struct {
	// IDs are those of Thread.getId. nil means all threads.
	IDs      []int64
	MaxDepth int
	Monitors bool
	// Released adds to those the monitor that a thread has given up in Object.wait.
	Released bool
	// Synchronizers costs a walk of the whole heap.
	Synchronizers bool
}

// An IdentifiedThread is a thread with the result of its Thread.getId.
type IdentifiedThread struct {
	*rt.Thread
	ID int64
}

// JavaThreads returns the platform threads that Java counts as alive, oldest first. The world must be stopped.
func JavaThreads(t *rt.Thread) (threads []IdentifiedThread) {
	id := t.VM.Known.Thread.FieldNamed("tid").Offset
	for _, other := range t.VM.AwakeThreads() {
		// A thread that attaches has no id until its constructor ends.
		if !other.IsVirtual() && other.Object() != heap.Null && *heap.Field[int64](t.Memory, other.Object(), id) != 0 {
			threads = append(threads, IdentifiedThread{other, *heap.Field[int64](t.Memory, other.Object(), id)})
		}
	}
	slices.SortFunc(threads, func(a, b IdentifiedThread) int { return cmp.Compare(a.ID, b.ID) })
	return threads
}

// ThreadsWithIDs is JavaThreads for some ids, with a nil Thread for each that is not alive.
func ThreadsWithIDs(t *rt.Thread, ids []int64) []IdentifiedThread {
	all, chosen := JavaThreads(t), make([]IdentifiedThread, len(ids))
	byID := func(a IdentifiedThread, id int64) int { return cmp.Compare(a.ID, id) }
	for i, id := range ids {
		if at, found := slices.BinarySearchFunc(all, id, byID); found {
			chosen[i] = all[at]
		}
	}
	return chosen
}

// Snapshot describes threads, with nil for an id that is not alive. The world must be stopped.
func Snapshot(t *rt.Thread, request SnapshotRequest) []*ThreadSnapshot {
	var threads []IdentifiedThread
	if request.IDs == nil {
		threads = JavaThreads(t)
	} else {
		threads = ThreadsWithIDs(t, request.IDs)
	}
	var owned map[heap.Ref][]rt.Handle
	if request.Synchronizers {
		owned = synchronizersByOwner(t)
	}
	snapshots := make([]*ThreadSnapshot, len(threads))
	for i, other := range threads {
		if other.Thread != nil {
			s := SnapshotOf(t, other.Thread, request)
			s.ID, s.Synchronizers, snapshots[i] = other.ID, owned[other.Object()], s
		}
	}
	return snapshots
}

// SnapshotOf describes one stopped thread, except for its ID and its Synchronizers.
func SnapshotOf(t *rt.Thread, other *rt.Thread, request SnapshotRequest) *ThreadSnapshot {
	s := &ThreadSnapshot{Thread: other, Object: t.Hold(other.Object()), Status: other.Status(), Suspended: other.Suspended.Load(),
		Trace: other.Trace(nil, request.MaxDepth, nil)}
	t.HoldClassesOf(s.Trace)
	s.Priority = *rt.Field[int32](t.Hold(t.ThreadFields(other.Object())), "priority")
	s.Blocked, s.Waited = other.Stalls.Totals()
	for m := range other.Activations() {
		s.InNative = m.IsNative() && s.Status == threadstate.Runnable && other != t
		break
	}
	lock, owner := obstacleOf(t, other)
	s.Lock, s.LockOwner = t.Hold(lock), t.Hold(owner)
	if request.Monitors {
		released := heap.Null
		if request.Released && (s.Status == threadstate.Waiting || s.Status == threadstate.WaitingTimed) {
			released = lock
		}
		s.Monitors = monitorsOf(t, other, request.MaxDepth, released)
	}
	return s
}

// obstacleOf returns the object that a stopped thread is held up by, and the java.lang.Thread that owns it.
func obstacleOf(t *rt.Thread, other *rt.Thread) (lock, owner heap.Ref) {
	switch other.Status() {
	case threadstate.BlockedOnLock, threadstate.Waiting, threadstate.WaitingTimed:
		lock = other.Locks.BlockingObject()
		if lock == heap.Null {
			break
		}
		if holder := t.VM.ThreadNumbered(t.Locks.Owner(lock)); holder != nil {
			owner = holder.Object()
		}
	case threadstate.Parked, threadstate.ParkedTimed:
		defer t.Release(t.Held())
		blocker := t.Hold(other.Object()).Get("parkBlocker")
		if !blocker.IsNull() && blocker.Class().Is(loader.Ownable) {
			owner = blocker.Get("exclusiveOwnerThread").Ref()
		}
		lock = blocker.Ref()
	}
	return lock, owner
}

func synchronizersByOwner(t *rt.Thread) map[heap.Ref][]rt.Handle {
	ownable := t.VM.Classes.Boot.Loaded("java/util/concurrent/locks/AbstractOwnableSynchronizer")
	if ownable == nil {
		return nil
	}
	owned, field := map[heap.Ref][]rt.Handle{}, ownable.FieldNamed("exclusiveOwnerThread").Offset
	for object := range t.VM.Collector.Objects() {
		if t.ClassOfObject(object).Is(loader.Ownable) {
			if owner := t.GetRef(object, field); owner != heap.Null {
				owned[owner] = append(owned[owner], t.Hold(object))
			}
		}
	}
	return owned
}
