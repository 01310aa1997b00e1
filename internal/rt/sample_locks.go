package rt

import (
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
)

const locksPackage = "java/util/concurrent/locks"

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
	for c := blocker.Class(); c != nil; c = c.Super {
		switch outer, _, _ := strings.Cut(c.Name, "$"); outer {
		case locksPackage + "/ReentrantLock", locksPackage + "/ReentrantReadWriteLock", locksPackage + "/StampedLock":
			return strings.ReplaceAll(outer, "/", ".")
		case locksPackage + "/AbstractOwnableSynchronizer":
			if !blocker.Get("exclusiveOwnerThread").IsNull() { // a lock of the program's own
				return classLabel(blocker.Class())
			}
		}
	}
	return ""
}

// beginLockWait leaves out the frames inside the lock, so that the wait goes to the code that wants it.
func (t *Thread) beginLockWait(lock string) (end func()) {
	stack, labels := t.eventStack(), prof.Labels{Thread: t.name(), Class: lock}
	for len(stack) > 1 && isInsideLock(stack[0].Method.Class) {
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

func isInsideLock(c *loader.Class) bool {
	return c.Package() == locksPackage || c.Name == "jdk/internal/misc/Unsafe"
}
