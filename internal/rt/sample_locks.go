package rt

import (
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
)

// beginMonitorWait tells the mutex profiles that the thread is about to sleep for a monitor. It is not a safepoint.
func (t *Thread) beginMonitorWait(object heap.Ref) (end func()) {
	if len(t.VM.profiles.mutex) == 0 {
		return func() {}
	}
	if known := &t.VM.Known; t.ClassOfObject(object) == known.Class {
		return t.beginLockWait(t.shapeLabel(*heap.Field[heap.ClassID](t.Memory, object, known.MirrorClass)) + ".class")
	}
	return t.beginLockWait(classLabel(t.ClassOfObject(object)))
}

// beginPark is beginMonitorWait for a park, which counts only if it is for a lock.
func (t *Thread) beginPark() (end func()) {
	if len(t.VM.profiles.mutex) > 0 && t.object != heap.Null {
		defer t.Release(t.Held())
		if lock := lockLabel(t.Hold(t.object).Get("parkBlocker")); lock != "" {
			return t.beginLockWait(lock)
		}
	}
	return func() {}
}

// lockLabel names the lock behind what a thread parks on. It returns "" for a condition, a latch, a queue and the like.
func lockLabel(blocker Handle) string {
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
		return classLabel(c)
	}
	return ""
}

// beginLockWait leaves out the frames inside the lock, so that the wait goes to the code that wants it.
func (t *Thread) beginLockWait(lock string) (end func()) {
	stack, labels := t.eventStack(), prof.Labels{Thread: t.name(), Class: lock}
	for len(stack) > 1 && stack[0].Method.Class.Is(loader.InsideLock) {
		stack = stack[1:]
	}
	var ends []func()
	for _, p := range t.VM.profiles.mutex {
		ends = append(ends, p.Begin(stack, labels))
	}
	return func() {
		for _, end := range ends {
			end()
		}
	}
}
