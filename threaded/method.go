package threaded

import (
	"sync"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A method is the engine's record of a method that has been called.
type method struct {
	ir.Profile
	engine *Engine
	// entrySite describes a frame that has only its arguments.
	entrySite rt.Site
	// first is the op that a call runs unless the method is optimized.
	first op

	// mu guards the rest. Nobody reaches a safepoint while holding it.
	mu       sync.Mutex
	segments map[int32]*segment
	// sites keeps alive those of every translation, since frames point to them unseen by Go.
	sites [][]site
	// optimized has the current translation for each entry: ir.MethodEntry or the head of a loop.
	optimized map[int32]*translation
	// discarded counts the translations that had too many exits.
	discarded  int
	optimizing atomic.Bool
}

func methodOf(m *loader.Method) *method {
	state, _ := m.State.Load().(*method)
	return state
}

// profileOf returns the profile of a method whose bytecode has run, or nil.
func profileOf(m *loader.Method) *ir.Profile {
	if state := methodOf(m); state != nil && state.Scope != nil && entryOf(m) != nil {
		return &state.Profile
	}
	return nil
}

// enterSlowly begins a call, of the method whose address is a, when the fast path cannot:
// the stack is full, the thread must poll, or the method has never run.
func enterSlowly(t *rt.Thread, f rt.Frame, a, _, _, _ rt.Value) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
	callee := (*loader.Method)(pointerAt(uint64(a)))
	if entry := entryOf(callee); entry != nil && !t.Attention(f) {
		return t, f, 0, 0, 0, 0, entry
	}
	caller := f.Header(callee.Locals)
	if t.Overflows(f) {
		t.SetTop(caller.Frame(), caller.Site())
		return throw(t, t.StackOverflow())
	}
	m, err := prepare(t.VM, callee)
	if err == nil {
		t.SetTop(f, &m.entrySite)
		t.Poll()
		err = m.open(t)
	}
	if err != nil {
		t.SetTop(caller.Frame(), caller.Site())
		return throw(t, err)
	}
	return t, f, 0, 0, 0, 0, entryOf(callee)
}

// prepare returns the record of a method, making it the first time. It is not a safepoint.
func prepare(vm *rt.VM, callee *loader.Method) (*method, error) {
	if m := methodOf(callee); m != nil {
		return m, nil
	}
	m := &method{engine: vm.Engine.(*Engine), entrySite: rt.EntrySite(callee)}
	switch m.Method = callee; {
	case rt.IsTrampoline(callee):
		m.first = trampoline(callee)
	case len(callee.Code.Bytes) == 0:
		m.first = nativeEntry(callee, vm.BindNative(callee))
	default:
		if err := m.Init(callee); err != nil {
			return nil, loader.Errorf(rt.OutOfMemoryError, "Metaspace")
		}
	}
	callee.State.CompareAndSwap(nil, m)
	return methodOf(callee), nil
}

// open gives the method its first entry, unless it has one.
func (m *method) open(t *rt.Thread) error {
	callee := m.Method
	if entryOf(callee) != nil {
		return nil
	}
	var first op
	if m.Scope == nil {
		first = m.first
	} else {
		if callee.IsSynchronized() && callee.IsStatic() {
			if _, err := t.MirrorRef(callee.Class); err != nil {
				return err
			}
		}
		var err error
		if first, err = m.translateEntry(t); err != nil {
			return err
		}
	}
	atomic.CompareAndSwapPointer(&callee.Entry, nil, first.address())
	return nil
}

// nativeEntry returns the op that runs a method in Go.
//
//go:noinline
func nativeEntry(m *loader.Method, native *rt.BoundNative) op {
	locals := m.Locals
	return func(t *rt.Thread, f rt.Frame, _, _, _, _ rt.Value) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
		result, ok := native.Call(t, f)
		caller := *f.Header(locals)
		if !ok {
			t.SetTop(caller.Frame(), caller.Site())
			return throw(t, rt.ErrThrown)
		}
		*f.Slot(0) = result
		return t, caller.Frame(), 0, 0, 0, 0, opAt(caller.Site().Resume)
	}
}

// trampoline returns the op that passes a frame on to the method that a method handle names.
//
//go:noinline
func trampoline(m *loader.Method) op {
	return func(t *rt.Thread, f rt.Frame, _, _, _, _ rt.Value) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
		caller := *f.Header(m.Locals)
		callee, err := t.TrampolineTarget(m, f)
		if err != nil {
			t.SetTop(caller.Frame(), caller.Site())
			return throw(t, err)
		}
		*f.Header(callee.Locals) = caller
		return enterSlowly(t, f, rt.Value(callee.Address()), 0, 0, 0)
	}
}
