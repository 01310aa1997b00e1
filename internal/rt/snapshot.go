package rt

import (
	"cmp"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A ThreadSnapshot is what a thread was doing at one moment. Its handles belong to the thread that took it.
type ThreadSnapshot struct {
	Thread              *Thread
	Object              Handle
	ID                  int64
	Priority            int32
	Status              Status
	Suspended, InNative bool
	Blocked, Waited     Stalls
	// Lock is the monitor or the park blocker that holds the thread up, and LockOwner the Thread that has it.
	Lock, LockOwner Handle
	Trace           []TraceEntry
	Monitors        []HeldMonitor
	// Synchronizers are the locks of java.util.concurrent that the thread owns.
	Synchronizers []Handle
}

// A HeldMonitor is a locked object, and the index in the trace of the frame that locked it, or -1 if that is not known.
type HeldMonitor struct {
	Object Handle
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

const ownableSynchronizer = "java/util/concurrent/locks/AbstractOwnableSynchronizer"

// An IdentifiedThread is a thread with the result of its Thread.getId.
type IdentifiedThread struct {
	*Thread
	ID int64
}

// JavaThreads returns the platform threads that Java counts as alive, oldest first. The world must be stopped.
func (t *Thread) JavaThreads() (threads []IdentifiedThread) {
	id := t.VM.Known.Thread.FieldNamed("tid").Offset
	for _, other := range t.VM.threads.awake {
		// A thread that attaches has no id until its constructor ends.
		if !other.virtual && other.object != heap.Null && *heap.Field[int64](t.Memory, other.object, id) != 0 {
			threads = append(threads, IdentifiedThread{other, *heap.Field[int64](t.Memory, other.object, id)})
		}
	}
	slices.SortFunc(threads, func(a, b IdentifiedThread) int { return cmp.Compare(a.ID, b.ID) })
	return threads
}

// ThreadsWithIDs is JavaThreads for some ids, with a nil Thread for each that is not alive.
func (t *Thread) ThreadsWithIDs(ids []int64) []IdentifiedThread {
	all, chosen := t.JavaThreads(), make([]IdentifiedThread, len(ids))
	for i, id := range ids {
		if at, found := slices.BinarySearchFunc(all, id, func(a IdentifiedThread, id int64) int { return cmp.Compare(a.ID, id) }); found {
			chosen[i] = all[at]
		}
	}
	return chosen
}

// Snapshot describes threads, with nil for an id that is not alive. The world must be stopped.
func (t *Thread) Snapshot(request SnapshotRequest) []*ThreadSnapshot {
	var threads []IdentifiedThread
	if request.IDs == nil {
		threads = t.JavaThreads()
	} else {
		threads = t.ThreadsWithIDs(request.IDs)
	}
	var owned map[heap.Ref][]Handle
	if request.Synchronizers {
		owned = t.synchronizersByOwner()
	}
	snapshots := make([]*ThreadSnapshot, len(threads))
	for i, other := range threads {
		if other.Thread != nil {
			s := t.SnapshotOf(other.Thread, request)
			s.ID, s.Synchronizers, snapshots[i] = other.ID, owned[other.object], s
		}
	}
	return snapshots
}

// SnapshotOf describes one stopped thread, except for its ID and its Synchronizers.
func (t *Thread) SnapshotOf(other *Thread, request SnapshotRequest) *ThreadSnapshot {
	s := &ThreadSnapshot{Thread: other, Object: t.Hold(other.object), Status: other.status(), Suspended: other.Suspended.Load(),
		Trace: other.Trace(nil, request.MaxDepth, nil)}
	t.HoldClassesOf(s.Trace)
	s.Priority = *Field[int32](t.Hold(t.threadFields(other.object)), "priority")
	s.Blocked, s.Waited = other.Stalls()
	for m := range other.Activations() {
		s.InNative = m.IsNative() && s.Status == Runnable && other != t
		break
	}
	lock, owner := t.obstacleOf(other)
	s.Lock, s.LockOwner = t.Hold(lock), t.Hold(owner)
	if request.Monitors {
		released := heap.Null
		if request.Released && (s.Status == Waiting || s.Status == WaitingTimed) {
			released = lock
		}
		s.Monitors = t.monitorsOf(other, request.MaxDepth, released)
	}
	return s
}

// IsDaemon reports whether a stopped thread is a daemon.
func (t *Thread) IsDaemon() bool { return t.daemon }

func (t *Thread) status() Status {
	return Status(*heap.Field[int32](t.Memory, t.threadFields(t.object), t.VM.Known.threadStatus))
}

// obstacleOf returns the object that a stopped thread is held up by, and the java.lang.Thread that owns it.
func (t *Thread) obstacleOf(other *Thread) (lock, owner heap.Ref) {
	switch other.status() {
	case BlockedOnLock, Waiting, WaitingTimed:
		if lock = other.blockingObject(); lock == heap.Null {
			break
		}
		if number, byNumber := t.LockOwner(lock), t.VM.threads.byNumber; number != 0 && byNumber[number-1] != nil {
			owner = byNumber[number-1].object
		}
	case Parked, ParkedTimed:
		defer t.Release(t.Held())
		blocker := t.Hold(other.object).Get("parkBlocker")
		if ownable := t.VM.Classes.Boot.Loaded(ownableSynchronizer); ownable != nil && blocker.IsInstanceOf(ownable) {
			owner = blocker.Get("exclusiveOwnerThread").Ref()
		}
		lock = blocker.Ref()
	}
	return lock, owner
}

func (t *Thread) synchronizersByOwner() map[heap.Ref][]Handle {
	ownable := t.VM.Classes.Boot.Loaded(ownableSynchronizer)
	if ownable == nil {
		return nil
	}
	owned, field := map[heap.Ref][]Handle{}, ownable.FieldNamed("exclusiveOwnerThread").Offset
	for object := range t.VM.Collector.Objects() {
		if t.ClassOfObject(object).IsSubtypeOf(ownable) {
			if owner := t.GetRef(object, field); owner != heap.Null {
				owned[owner] = append(owned[owner], t.Hold(object))
			}
		}
	}
	return owned
}

// monitorsOf finds what a stopped thread has locked, innermost first. Locking records nothing but the owner,
// so this looks for that among the thread's references, and learns from the bytecode which frame took each lock.
func (t *Thread) monitorsOf(other *Thread, maxDepth int, released heap.Ref) (held []HeldMonitor) {
	var objects []heap.Ref
	roots, placed := map[*heap.Ref]bool{}, map[heap.Ref]bool{}
	note := func(root *heap.Ref) {
		if *root != heap.Null && (*root == released || other.HoldsLock(*root)) {
			roots[root], objects = true, append(objects, *root)
		}
	}
	other.visitFrames(note)
	for i := range other.handles.count {
		note(other.handles.at(i))
	}
	depth := 0
	for f, site := range other.Frames() {
		for scope, bci := site.Scope, site.BCI; scope != nil && scope.Method != nil; scope, bci = scope.Caller, scope.CallerBCI {
			m := scope.Method
			if m.IsAbstract() || t.VM.Tuning.hides(m) {
				continue
			}
			for _, local := range lockedLocals(m, int(bci)) {
				if root := f.RefSlot(scope.Base + local); roots[root] {
					if placed[*root] = true; depth < maxDepth {
						held = append(held, HeldMonitor{t.Hold(*root), depth})
					}
				}
			}
			depth++
		}
	}
	for _, object := range objects {
		if !placed[object] {
			placed[object], held = true, append(held, HeldMonitor{t.Hold(object), -1})
		}
	}
	return held
}

// lockedLocals returns the locals whose objects m would unlock if an exception ended it at bci, innermost first.
func lockedLocals(m *loader.Method, bci int) (locals []int32) {
	for _, h := range m.Code.Handlers {
		if local, found := unlockedBy(m.Code.Bytes, h, bci); found && !slices.Contains(locals, local) {
			locals = append(locals, local)
		}
	}
	if m.IsSynchronized() && !m.IsNative() {
		locals = append(locals, m.Locals-1)
	}
	return locals
}

// unlockedBy recognises the handler that compilers write for a synchronized block.
func unlockedBy(code []byte, h classfile.Handler, bci int) (local int32, found bool) {
	if h.CatchType != 0 || !h.Covers(bci) {
		return 0, false
	}
	local = -1
	for in := classfile.Decode(code, int(h.Target)); in.Next < len(code); in = classfile.Decode(code, in.Next) {
		switch in.Op {
		case classfile.Aload:
			local = int32(in.A)
		case classfile.Astore, classfile.AconstNull:
		default:
			return local, in.Op == classfile.Monitorexit && local >= 0
		}
	}
	return 0, false
}
