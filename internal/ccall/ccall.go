// Package ccall takes Java threads into C, and brings C's threads into Java. JNI and the foreign linker both stand on it.
//
// Invariants:
//   - A thread in C is safe, unless the function is critical.
//   - A platform thread that has called C keeps its system thread, since C keeps state for each. A virtual thread, or a
//     call from Go, keeps it until its outermost call of C returns.
//   - A thread of C's that has attached is a guest.
package ccall

import (
	"runtime"
	"sync"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A Host has the threads of one VM that are in C, or may be.
type Host struct {
	VM *rt.VM
	// ownsSignals lets the host catch crashes, without which machine code must stay off C's stack.
	ownsSignals bool
	prepare     sync.Once
	// catchesCrashes is set by prepare.
	catchesCrashes bool
	// threads has a *Thread for each cabi.CurrentThread.
	threads sync.Map
	exits   exitKey
}

// NewHost returns the host for a VM. ownsSignals promises that nothing else in the process changes their actions.
func NewHost(vm *rt.VM, ownsSignals bool) *Host { return &Host{VM: vm, ownsSignals: ownsSignals} }

// A Thread is the record of a thread that has been in C. It is an rt.CThread.
type Thread struct {
	*rt.Thread
	// JNI, unless nil, is told of all that the record is.
	JNI rt.CThread
	// Detaching, unless nil, is called by a thread of C's as it begins to detach.
	Detaching func()

	host *Host
	// system is its cabi.CurrentThread while it has one, and displaced the thread that had that before: a Java thread that has called Go.
	system    uintptr
	displaced any
	// isAttached says that the system thread is C's own.
	isAttached bool
	attachment attachment
	// calls has one for each level of nesting so far, and depth counts those under way.
	calls []*cabi.Call
	depth int
}

// ThreadOf returns the record of a running thread, making it the first time.
func (h *Host) ThreadOf(t *rt.Thread) *Thread {
	if t.C.Record == nil {
		h.prepare.Do(h.catchCrashes)
		t.C.Record = &Thread{Thread: t, host: h}
	}
	return t.C.Record.(*Thread)
}

// Caller returns the thread that has called an entry, or nil if that is one of C's that has not attached.
func (h *Host) Caller(in *cabi.Incoming) *Thread { return h.threadWith(in.Thread) }

func (h *Host) threadWith(system uintptr) *Thread {
	found, _ := h.threads.Load(system)
	t, _ := found.(*Thread)
	return t
}

// IsInJava reports whether the thread has Java frames below the C code that it runs, and so cannot detach.
func (t *Thread) IsInJava() bool { return !t.isAttached || t.IsGuest() }

// Serve runs body for an entry that the thread has called. It reports false if the VM has halted, and the thread is C's own.
// Any other thread does not return then.
func (t *Thread) Serve(body func()) bool {
	if !t.IsInJava() {
		return t.serveAttached(body)
	}
	t.FromC(body)
	return true
}

// Returned implements rt.CThread.
func (t *Thread) Returned() {
	if t.JNI != nil {
		t.JNI.Returned()
	}
}

// Retired implements rt.CThread.
func (t *Thread) Retired() {
	t.host.threads.CompareAndDelete(t.system, t)
	if t.JNI != nil {
		t.JNI.Retired()
	}
	if !t.isAttached && t.system == cabi.CurrentThread() {
		cabi.PrepareThreadExit()
	}
}

// keepSystemThread reports whether the caller must give it back.
func (t *Thread) keepSystemThread() (isBorrowed bool) {
	if t.system != 0 {
		return false
	}
	runtime.LockOSThread()
	t.Samples.BeginToCallC()
	t.system = cabi.CurrentThread()
	t.displaced, _ = t.host.threads.Swap(t.system, t)
	isBorrowed = t.IsVirtual() || t.IsGuest()
	t.C.CallsDirectly = !isBorrowed && t.host.catchesCrashes
	return isBorrowed
}

func (t *Thread) giveBackSystemThread() {
	if t.displaced != nil {
		t.host.threads.Store(t.system, t.displaced)
	} else {
		t.host.threads.Delete(t.system)
	}
	t.system, t.displaced = 0, nil
	runtime.UnlockOSThread()
}

// InC runs Go code that calls C and touches no object, such as the opening of a library. C may call back meanwhile.
func (t *Thread) InC(call func()) {
	isBorrowed := t.keepSystemThread()
	if isBorrowed {
		defer t.giveBackSystemThread()
	}
	t.EnterC()
	if isBorrowed && t.IsVirtual() { // there may be more of them than the system has threads
		t.VM.SystemThreads.Call(t.VM.Life(), call)
	} else {
		call()
	}
	t.LeaveC()
}
