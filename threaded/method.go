package threaded

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
)

// A Method is the engine's record of a method that has been called.
type Method struct {
	feedback.Profile
	engine *Engine `freeze:"-"`
	// scope describes the frames of the segments.
	scope *rt.Scope
	// entrySite describes a frame that has only its arguments.
	entrySite rt.Site
	// inGo, if not nil, is the op that a call runs instead of bytecode.
	inGo op `freeze:"-"`
	// native is what inGo calls, unless the method is a trampoline.
	native *rt.BoundNative `freeze:"-"`
	// hasIntrinsic says that they are those of a method with bytecode.
	hasIntrinsic bool
	// hasBeenHot is set once it has been, in this run or in an earlier one.
	hasBeenHot atomic.Bool
	// bytecode is the closure that the bytecode starts with now: first, or an optimized one. Access it atomically.
	bytecode unsafe.Pointer

	// mu guards the rest. Nobody reaches a safepoint while holding it.
	mu sync.Mutex
	// first is the closure that the first segment starts with.
	first unsafe.Pointer
	// segments are in the order of their bytecode.
	segments []*segment
	// returns are the sites that exits give to the calls that were inlined.
	returns map[ir.Place]*rt.Site
	// stops are the sites from SiteAt.
	stops map[ir.Place]*rt.Site
	// hot is nil until the method or one of its loops is hot.
	hot Schedule
}

func methodAt(address rt.Value) *loader.Method { return (*loader.Method)(pointerAt(uint64(address))) }

func methodOf(m *loader.Method) *Method {
	state, _ := m.State.Load().(*Method)
	return state
}

// FeedbackOf returns the profile of a method whose bytecode has run.
func FeedbackOf(m *loader.Method) *feedback.Profile { return &methodOf(m).Profile }

// ProfileOf returns the profile of a method whose bytecode is what runs, at least on short inputs, and has run, or nil.
func ProfileOf(m *loader.Method) *feedback.Profile {
	state := methodOf(m)
	if state == nil || entryOf(m) == nil {
		return nil
	}
	if state.inGo == nil || state.sharesCalls() && atomic.LoadPointer(&state.bytecode) != nil {
		return &state.Profile
	}
	return nil
}

// sharesCalls reports whether machine code runs the method's bytecode on short inputs, although it has an intrinsic.
func (m *Method) sharesCalls() bool {
	return m.engine.options.Compiles && m.Method.Has(loader.CompilesWellIfShort)
}

// enterSlowly begins a call, of the method whose address is a, when the fast path cannot:
// the stack is full, the thread must poll, or the method has never run.
func enterSlowly(t *rt.Thread, f rt.Frame, a, _, _, _ rt.Value, _ op) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
	callee := methodAt(a)
	if callee.IsReplaced() {
		header := *f.Header(callee.Locals)
		callee = callee.Current()
		*f.Header(callee.Locals), a = header, rt.Value(callee.Address())
	}
	if entry := entryOf(callee); entry != nil && !t.Attention(f) {
		return t, f, 0, 0, 0, 0, entry
	}
	caller := f.Header(callee.Locals)
	if t.Overflows(f) {
		t.SetTop(caller.Frame(), caller.Site())
		return throw(t, t.StackOverflow())
	}
	if due := t.Samples.Take(); due != nil {
		return follow(due, t, f, a, enterSlowly)
	}
	m, err := prepare(t.VM, callee)
	if err == nil {
		t.SetTop(f, &m.entrySite)
		err = t.Poll()
	}
	var entry op
	if err == nil {
		entry, err = m.open(t)
	}
	if err != nil {
		t.SetTop(caller.Frame(), caller.Site())
		return throw(t, err)
	}
	return t, f, 0, 0, 0, 0, entry
}

// prepare returns the record of a method, making it the first time. It is not a safepoint.
func prepare(vm *rt.VM, callee *loader.Method) (*Method, error) {
	if m := methodOf(callee); m != nil {
		return m, nil
	}
	m := &Method{engine: engineOf(vm)}
	m.Method = callee
	switch {
	case callee.IsTrampoline():
		m.inGo = trampoline(callee)
	case !callee.HasCode():
		m.runInGo(vm.BindNative(callee))
	default:
		if err := m.Init(callee); err != nil {
			return nil, loader.MetadataFull()
		}
		m.scope = ir.NewSegmentScope(callee)
		m.findIntrinsic()
	}
	// Segments count the slot of a synchronized method's monitor as a reference, and at the entry it is not set yet.
	if m.scope == nil || callee.IsSynchronized() {
		m.entrySite = rt.EntrySite(callee)
	} else {
		m.entrySite = m.scope.EntrySite()
	}
	callee.State.CompareAndSwap(nil, m)
	return methodOf(callee), nil
}

// open returns the method's entry, making the first if need be. Method.Entry may
// still be nil afterwards, while another thread is half-way through publish.
func (m *Method) open(t *rt.Thread) (op, error) {
	if m.inGo == nil {
		defer t.Samples.Spent(prof.Translation)
		return m.bytecodeEntry(t)
	}
	m.setEntry(m.inGo)
	return m.inGo, nil
}

// bytecodeEntry returns the closure that the bytecode starts with, translating it the first time.
func (m *Method) bytecodeEntry(t *rt.Thread) (first op, err error) {
	if entry := atomic.LoadPointer(&m.bytecode); entry != nil {
		return opAt(entry), nil
	}
	if m.Method.IsSynchronized() && m.Method.IsStatic() {
		if _, err := t.MirrorRef(m.Method.Class); err != nil {
			return nil, err
		}
	}
	defer t.NoteTranslation(m.Method, ir.MethodEntry)
	a := m.engine.assemblers.Get().(*assembler)
	defer m.engine.assemblers.Put(a)
	code := a.translator.Segment(t, &m.Profile, m.scope, ir.Place{BCI: ir.MethodEntry})
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.first == nil {
		if first, err = a.assemble(m, code, nil); err != nil {
			return nil, err
		}
		m.first = first.address()
		m.ResetEntry()
	}
	return opAt(m.first), nil
}

// SetEntry makes calls of the method start at an entry. Frames that are under way stay where they are.
func (m *Method) SetEntry(entry Entry) { m.publish(entry.first) }

// ResetEntry makes calls start in segments again.
func (m *Method) ResetEntry() { m.publish(opAt(m.first)) }

// publish makes calls run the bytecode from another closure.
func (m *Method) publish(entry op) {
	atomic.StorePointer(&m.bytecode, entry.address())
	if m.inGo == nil {
		m.setEntry(entry)
	}
}
