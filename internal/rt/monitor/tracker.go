package monitor

import (
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
)

// A Tracker lists what one thread's frames with unstructured locking (JVMS §2.11.10) have entered, the innermost last.
type Tracker struct{ locks []TrackedLock }

// A TrackedLock is a monitorenter that its frame has yet to undo.
type TrackedLock struct {
	Frame  unsafe.Pointer
	Object heap.Ref
	// Exited marks the opposite: a synchronized method has exited its own monitor, and has yet to enter it again.
	Exited bool
}

// Note records an entry or an exit of the innermost frame, and reports whether that may make it.
// isOwn says that the object is the one that the frame's method is synchronized on.
func (tr *Tracker) Note(lock TrackedLock, isOwn bool) (allowed bool) {
	for i := len(tr.locks) - 1; i >= 0 && tr.locks[i].Frame == lock.Frame; i-- {
		if earlier := tr.locks[i]; earlier.Object == lock.Object {
			if earlier.Exited != lock.Exited {
				tr.locks = slices.Delete(tr.locks, i, i+1)
				return true
			}
			isOwn = false
			break
		}
	}
	if lock.Exited && !isOwn {
		return false
	}
	tr.locks = append(tr.locks, lock)
	return true
}

// IsUnbalanced reports whether the innermost frame has anything to undo.
func (tr *Tracker) IsUnbalanced(frame unsafe.Pointer) bool {
	return len(tr.locks) > 0 && tr.locks[len(tr.locks)-1].Frame == frame
}

// IsEmpty reports whether no frame has anything to undo.
func (tr *Tracker) IsEmpty() bool { return len(tr.locks) == 0 }

// Pop removes the latest record.
func (tr *Tracker) Pop() TrackedLock {
	last := tr.locks[len(tr.locks)-1]
	tr.locks = tr.locks[:len(tr.locks)-1]
	return last
}

// Visit passes the objects to a collection.
func (tr *Tracker) Visit(visit func(*heap.Ref)) {
	for i := range tr.locks {
		visit(&tr.locks[i].Object)
	}
}
