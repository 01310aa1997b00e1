package threaded

import (
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An exit is a side exit: a way out of optimized code, into segments.
type exit struct {
	*ir.Exit
	route atomic.Pointer[route]
}

// A route is the segments that an exit leads to. It is worked out when the exit is first taken.
type route struct {
	// calls has, for each inlined method from the innermost, the site that it will return to.
	calls   []*rt.Site
	segment *segment
}

// take splits the optimized frame f into a frame for each inlined method, and returns the innermost.
func (e *exit) take(t *rt.Thread, f rt.Frame) (rt.Frame, op, error) {
	r := e.route.Load()
	if r == nil {
		var err error
		if r, err = e.findRoute(); err != nil {
			return f, nil, err
		}
		e.route.Store(r)
	}
	e.Restore(t.Memory, f)
	scope := e.Scope
	for _, call := range r.calls {
		f.Callee(scope.Base).Header(scope.Method.Locals).Set(f.Callee(scope.Caller.Base), call)
		scope = scope.Caller
	}
	translationOf(scope).OnExit()
	return f.Callee(e.Scope.Base), r.segment.entry(), nil
}

func (e *exit) findRoute() (r *route, err error) {
	r = &route{}
	if r.segment, err = methodOf(e.Scope.Method).lockedSegmentAt(e.placeIn(e.Scope, e.BCI, e.Top)); err != nil {
		return nil, err
	}
	for callee := e.Scope; callee.Caller != nil; callee = callee.Caller {
		call, err := methodOf(callee.Caller.Method).returnSite(e.placeIn(callee.Caller, callee.CallerBCI, callee.Base))
		if err != nil {
			return nil, err
		}
		r.calls = append(r.calls, call)
	}
	return r, nil
}

// placeIn describes the operand stack of one scope, up to slot top, as that method's own frame has it.
func (e *exit) placeIn(scope *rt.Scope, bci, top int32) ir.Place {
	var refs []byte
	for slot := scope.Method.Locals + rt.HeaderSlots; slot < top-scope.Base; slot++ {
		if e.Refs.Has(scope.Base + slot) {
			refs = rt.AddSlot(refs, slot)
		}
	}
	return ir.Place{BCI: bci, Top: top - scope.Base, Refs: rt.RefMap(refs)}
}

// returnSite makes a site for the call instruction at a place, whose arguments have been popped.
func (m *Method) returnSite(call ir.Place) (*rt.Site, error) {
	in := classfile.Decode(m.Method.Code().Bytes, int(call.BCI))
	_, _, descriptor := m.Method.Pool().Member(uint16(in.A))
	result := classfile.TypeOf(classfile.Result(descriptor))
	after := ir.Place{BCI: int32(in.Next), Top: call.Top + int32(result.Slots()), Refs: call.Refs}
	if result == classfile.Reference {
		after.Refs = rt.RefMap(rt.AddSlot([]byte(call.Refs), call.Top))
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if known := m.returns[call]; known != nil {
		return known, nil
	}
	s, err := m.segmentAt(after)
	if err != nil {
		return nil, err
	}
	made := &site{Site: m.scope.SiteAt(call.BCI, call.Refs)}
	if m.returns == nil {
		m.returns = map[ir.Place]*rt.Site{}
	}
	m.returns[call] = &made.Site
	s.link((*word)(unsafe.Pointer(&made.Resume)))
	return &made.Site, nil
}
