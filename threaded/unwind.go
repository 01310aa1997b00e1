package threaded

import (
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// throw raises err in the thread's top frame, and pops frames until one handles it or the caller is Go.
func throw(t *rt.Thread, err error) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
	t.Raise(err)
	for {
		f, at := t.Top().Frame(), t.Top().Site()
		if at.IsUpcall() {
			t.Scratch[threw] = 1
			return t, f, 0, 0, 0, 0, nil
		}
		if body := at.Scope.Body; body.Layout != nil {
			if next, isCaught := body.Code.(Unwinder).Unwind(t); isCaught {
				return t, next.frame, 0, 0, 0, 0, next.op
			}
			continue
		}
		// Inlined methods have no handlers, but may hold a monitor.
		scope, bci := at.Scope, at.BCI
		for ; scope.Caller != nil; scope, bci = scope.Caller, scope.CallerBCI {
			t.Abandon(scope.Method, f.Callee(scope.Base))
		}
		if target, found := t.FindHandler(scope.Method, int(bci)); found {
			if handler := enterHandler(t, f, at, scope, target); handler != nil {
				return t, f, 0, 0, 0, 0, handler
			}
		}
		t.Abandon(scope.Method, f)
		caller := f.Header(scope.Method.Locals)
		t.SetTop(caller.Frame(), caller.Site())
	}
}

// enterHandler readies frame f for the handler at bci, which runs in segments.
// It returns nil if there is no memory left for the handler's code.
func enterHandler(t *rt.Thread, f rt.Frame, at *rt.Site, scope *rt.Scope, bci int) op {
	m, slot := methodOf(scope.Method), scope.Method.Locals+rt.HeaderSlots
	var refs [16]byte
	handler, err := m.lockedSegmentAt(ir.Place{BCI: int32(bci), Top: slot + 1, Refs: rt.RefMap(rt.AddSlot(refs[:0], slot))})
	if err != nil {
		return nil
	}
	if optimized := translationOf(at.Scope); optimized != nil {
		ir.RestoreForHandler(&m.Profile, f, bci, optimized.pinned)
	}
	*f.Slot(slot) = rt.Value(t.TakeException())
	return handler.entry()
}
