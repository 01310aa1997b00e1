package sampling

import (
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
)

// A lockObserver adds waits for locks to a profile.
type lockObserver struct{ *prof.Mutex }

// Locks records waits for locks until the VM halts or stop is called.
func Locks(vm *rt.VM, into *prof.Mutex) (stop func()) {
	observer := rt.LockObserver(lockObserver{into})
	vm.StopFromOutside(rt.Unlogged, func(*rt.Thread) { vm.Observers.Locks = append(vm.Observers.Locks, observer) })
	return func() {
		vm.StopFromOutside(rt.Unlogged, func(*rt.Thread) {
			into.Finish()
			vm.Observers.Locks = without(vm.Observers.Locks, observer)
		})
	}
}

func (o lockObserver) BeginMonitorWait(t *rt.Thread, object heap.Ref) (end func()) {
	if known := &t.VM.Known; t.ClassOfObject(object) == known.Class {
		return o.begin(t, shapeLabel(t, *heap.Field[heap.ClassID](t.Memory, object, known.MirrorClass))+".class")
	}
	return o.begin(t, prof.ClassLabel(t.ClassOfObject(object)))
}

// BeginPark counts a park only if it is for a lock.
func (o lockObserver) BeginPark(t *rt.Thread) (end func()) {
	if t.Object() != heap.Null {
		defer t.Release(t.Held())
		if lock := lockLabel(t.Hold(t.Object()).Get("parkBlocker")); lock != "" {
			return o.begin(t, lock)
		}
	}
	return func() {}
}

// begin leaves out the frames inside the lock, so that the wait goes to the code that wants it.
func (o lockObserver) begin(t *rt.Thread, lock string) (end func()) {
	stack := t.Samples.EventStack()
	for len(stack) > 1 && stack[0].Method.Class.Is(loader.InsideLock) {
		stack = stack[1:]
	}
	return o.Begin(stack, prof.Labels{Thread: t.Name(), Class: lock})
}

// lockLabel names the lock behind what a thread parks on. It returns "" for a condition, a latch, a queue and the like.
func lockLabel(blocker rt.Handle) string {
	if blocker.IsNull() {
		return ""
	}
	c := blocker.Class()
	switch {
	case c.Is(loader.LockState):
		for c.Super.Is(loader.LockState) {
			c = c.Super
		}
		outer, _, _ := strings.Cut(c.String(), "$")
		return outer
	case c.Is(loader.Ownable) && !blocker.Get("exclusiveOwnerThread").IsNull(): // a lock of the program's own
		return prof.ClassLabel(c)
	}
	return ""
}
