package jni

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A localFrame is the thread's handles from base on: the local references of one call of a native method, or of PushLocalFrame.
type localFrame struct {
	// method is the address of the native method's frame, or zero for a thread of C's that is in none.
	method   uintptr
	base     int
	isPushed bool
	// A deleted reference is null. When they are half of all, a sweep from next to end hands them out again.
	deleted, next, end int
}

func (e *env) methodFrame() uintptr { return uintptr(e.Top().Frame().At(0)) }

// frame returns the innermost, making it when it is first needed: machine code calls C without telling.
func (e *env) frame() *localFrame {
	if len(e.frames) == 0 || e.frames[len(e.frames)-1].method != e.methodFrame() {
		e.frames = append(e.frames, localFrame{method: e.methodFrame(), base: e.Held()})
	}
	return &e.frames[len(e.frames)-1]
}

// Returned implements rt.CThread.
func (e *env) Returned() {
	for len(e.frames) > 0 && e.frames[len(e.frames)-1].method >= e.methodFrame() {
		e.frames = e.frames[:len(e.frames)-1]
	}
}

// newLocal needs all the handles in the frame to be local references.
func (e *env) newLocal(r heap.Ref) uintptr {
	if r == heap.Null {
		return 0
	}
	const worthSweeping = 32
	f := e.frame()
	if f.deleted > max(worthSweeping, (e.Held()-f.base)/2) {
		f.deleted, f.next, f.end = 0, f.base, e.Held()
	}
	for ; f.next < f.end; f.next++ {
		if local := e.HeldAt(f.next); local.IsNull() {
			local.Replace(r)
			return local.Address()
		}
	}
	return e.Hold(r).Address()
}

func newLocalRef(_ *env, object rt.Handle) (rt.Handle, error) { return object, nil }

func deleteLocalRef(e *env, local rt.Handle) error {
	if !local.IsNull() && !local.IsArgument() {
		local.Replace(heap.Null)
		e.frame().deleted++
	}
	return nil
}

// ensureLocalCapacity has nothing to reserve, but refuses what HotSpot does.
func ensureLocalCapacity(_ *env, capacity int32) (int32, error) {
	const maxCapacity = 1 << 16
	if capacity < 0 || capacity > maxCapacity {
		return statusError, nil
	}
	return statusOK, nil
}

func pushLocalFrame(e *env, capacity int32) (int32, error) {
	status, err := ensureLocalCapacity(e, capacity)
	if status == statusOK {
		e.frames = append(e.frames, localFrame{method: e.methodFrame(), base: e.Held(), isPushed: true})
	}
	return status, err
}

// popLocalFrame may return a handle that it has released, since no safepoint comes before that is read.
func popLocalFrame(e *env, survivor rt.Handle) (rt.Handle, error) {
	if f := e.frame(); f.isPushed {
		e.Release(f.base)
		e.frames = e.frames[:len(e.frames)-1]
	}
	return survivor, nil
}

func newGlobalRef(e *env, object rt.Handle) (uintptr, error) {
	return e.VM.GlobalRefs.Add(object.Ref()), nil
}

func deleteGlobalRef(e *env, global uintptr) error {
	e.VM.GlobalRefs.Remove(global)
	return nil
}

func newWeakGlobalRef(e *env, object rt.Handle) (uintptr, error) {
	return e.VM.WeakRefs.Add(object.Ref()), nil
}

func deleteWeakGlobalRef(e *env, weak uintptr) error {
	e.VM.WeakRefs.Remove(weak)
	return nil
}

func isSameObject(_ *env, a, b rt.Handle) (bool, error) { return a.Ref() == b.Ref(), nil }

// The values of jobjectRefType.
const (
	invalidRef int32 = iota
	localRef
	globalRef
	weakGlobalRef
)

func getObjectRefType(e *env, reference uintptr) (int32, error) {
	switch {
	case reference == 0:
		return invalidRef, nil
	case e.VM.GlobalRefs.Has(reference):
		return globalRef, nil
	case e.VM.WeakRefs.Has(reference):
		return weakGlobalRef, nil
	case e.HandleAt(reference).IsArgument():
		return localRef, nil
	}
	for mark := e.Held() - 1; mark >= 0; mark-- {
		if e.HeldAt(mark).Address() == reference {
			return localRef, nil
		}
	}
	return invalidRef, nil
}
