package threaded

import (
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A method that an agent has replaced has no entry, so each call of it comes to enterSlowly, which passes the frame on.

// Replaced implements rt.Engine.
func (e *Engine) Replaced(outdated []*loader.Method) {
	for _, callee := range outdated {
		atomic.StorePointer(&callee.Entry, nil)
		if m := methodOf(callee); m != nil {
			m.native = nil
		}
	}
}

// setEntry has calls start at a closure, unless the method has been replaced.
func (m *Method) setEntry(entry op) {
	if !m.Method.IsReplaced() {
		atomic.StorePointer(&m.Method.Entry, entry.address())
	}
}

// ScheduleOf returns the policy's record of a method, or nil if it has never been hot.
func ScheduleOf(callee *loader.Method) Schedule {
	m := methodOf(callee)
	if m == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.hot
}

// Evict has each frame of the translation leave it at the end of a loop's iteration. The world must be stopped.
//
// The polls there have exits, which the slow path takes. So whenever control comes back to such a frame, its thread is asked to poll.
func (tr *Translation) Evict() {
	if tr.isEvicted {
		return
	}
	tr.isEvicted = true
	for i := range tr.sites {
		if s := &tr.sites[i]; s.op.IsCall() {
			gate := Gate(pollAfter{opAt(s.Resume)})
			tr.gates = append(tr.gates, gate)
			*(*uintptr)(unsafe.Pointer(&s.Resume)) = uintptr(gate.Address())
		}
	}
}

// pollAfter is the way back into an evicted translation from a call.
type pollAfter struct{ resume op }

// Pass implements Passer.
func (p pollAfter) Pass(t *rt.Thread, f rt.Frame) Next {
	t.PollSoon()
	return Next{frame: f, op: p.resume}
}
