package rt

import (
	"cmp"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A trackedLock is a monitorenter of a method with unstructured locking, which its frame has yet to undo.
type trackedLock struct {
	frame  Frame
	object heap.Ref
	// given marks the opposite: a synchronized method has exited its own monitor, and has yet to enter it again.
	given bool
}

func unbalanced() error { return Errorf(IllegalMonitorStateException, "") }

// Track comes before each monitorenter, monitorexit and return of a method with unstructured locking, and
// fails if HotSpot would not let frame f do that. object is null for a return. It is not a safepoint.
func (t *Thread) Track(m *loader.Method, f Frame, bci int, object heap.Ref) error {
	op := classfile.Opcode(m.Code.Bytes[bci])
	switch {
	case op.IsReturn() && t.holdsTracked(f):
		return unbalanced()
	case object == heap.Null: // the instruction itself will throw, unless it returns
		return nil
	}
	exits, isOwn := op == classfile.Monitorexit, m.IsSynchronized() && object == *f.RefSlot(m.Locals - 1)
	for i := len(t.tracked) - 1; i >= 0 && t.tracked[i].frame == f; i-- {
		if lock := t.tracked[i]; lock.object == object {
			if lock.given != exits {
				t.tracked = append(t.tracked[:i], t.tracked[i+1:]...)
				return nil
			}
			isOwn = false
			break
		}
	}
	if exits && !isOwn {
		return unbalanced()
	}
	t.tracked = append(t.tracked, trackedLock{f, object, exits})
	return nil
}

func (t *Thread) holdsTracked(f Frame) bool {
	return len(t.tracked) > 0 && t.tracked[len(t.tracked)-1].frame == f
}

// Abandon releases the monitors of frame f, which the pending exception ends.
// If its locking was not balanced, another exception takes the place of that one (JVMS §6.5, athrow).
func (t *Thread) Abandon(m *loader.Method, f Frame) {
	var err error
	holdsOwn := m.IsSynchronized()
	for ; t.holdsTracked(f); t.tracked = t.tracked[:len(t.tracked)-1] {
		if lock := t.tracked[len(t.tracked)-1]; lock.given {
			holdsOwn = false
		} else {
			t.Discard(t.Unlock(lock.object))
		}
		err = unbalanced()
	}
	if holdsOwn && (!t.mayLackMonitor(m) || t.HoldsLock(*f.RefSlot(m.Locals - 1))) {
		err = cmp.Or(t.Unlock(*f.RefSlot(m.Locals - 1)), err)
	}
	if err != nil {
		t.TakeException()
		t.Raise(err)
	}
}
