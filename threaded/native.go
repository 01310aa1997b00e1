package threaded

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
)

// intrinsicOf returns the Go version of a method that has bytecode, or nil.
func (e *Engine) intrinsicOf(m *loader.Method) *rt.BoundNative {
	if e.options.Intrinsics == nil || e.options.NoIntrinsics || !m.Class.Loader.Trusted {
		return nil
	}
	n, _, fits := e.options.Intrinsics.Find(m)
	if !fits || m.KeepsBytecode() || e.options.Compiles && m.Has(loader.CompilesWell) {
		return nil
	}
	return n.Bind(m)
}

// findIntrinsic has a method with bytecode run its Go version, if it has one.
func (m *Method) findIntrinsic() {
	if intrinsic := m.engine.intrinsicOf(m.Method); intrinsic != nil {
		m.hasIntrinsic = true
		m.runInGo(intrinsic)
	}
}

// runInGo makes calls of the method run a native or an intrinsic.
//
//go:noinline
func (m *Method) runInGo(native *rt.BoundNative) {
	locals := m.Method.Locals
	m.native = native
	m.inGo = func(t *rt.Thread, f rt.Frame, _, _, _, _ rt.Value, _ op) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
		result, err := native.Attempt(t, f)
		if err != nil {
			next := m.afterNative(t, f, err)
			return t, next.frame, 0, 0, 0, 0, next.op
		}
		caller := *f.Header(locals)
		*f.Slot(0) = result
		return t, caller.Frame(), 0, 0, 0, restartAt(opAt(caller.Site().Resume)), nil
	}
}

// afterNative goes on after the method's Go code has thrown, declined or unmounted the thread.
func (m *Method) afterNative(t *rt.Thread, f rt.Frame, err error) Next {
	if err == rt.ErrUnmounted {
		return Next{} // back to Go
	}
	if err == rt.ErrDeclined {
		var bytecode op
		if bytecode, err = m.bytecodeEntry(t); err == nil {
			return Next{frame: f, op: bytecode}
		}
	}
	*t.Top() = *f.Header(m.Method.Locals)
	return Throw(t, err)
}

// trampoline returns the op that passes a frame on to the method that a method handle names.
//
//go:noinline
func trampoline(m *loader.Method) op {
	return func(t *rt.Thread, f rt.Frame, _, _, _, _ rt.Value, _ op) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
		caller := *f.Header(m.Locals)
		callee, err := linking.TrampolineTarget(t, m, f)
		if err != nil {
			t.SetTop(caller.Frame(), caller.Site())
			return throw(t, err)
		}
		*f.Header(callee.Locals) = caller
		return enterSlowly(t, f, rt.Value(callee.Address()), 0, 0, 0, nil)
	}
}
