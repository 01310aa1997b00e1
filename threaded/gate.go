package threaded

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// This file has the ways between closures and code of another kind, which shares the thread's stack with them.

// A Next is where closures go on.
type Next struct {
	frame rt.Frame
	a     rt.Value
	op    op
}

// A Passer is code of another kind. Pass runs it, from a call or a return with frame f, until closures are to go on.
type Passer interface {
	Pass(t *rt.Thread, f rt.Frame) Next
}

// An Unwinder is the rt.Code of frames that are not closures'.
type Unwinder interface {
	// Unwind handles the pending exception in the thread's top frame, or else changes the top.
	Unwind(t *rt.Thread) (next Next, isCaught bool)
	// MayFault reports whether the access at a site is one outside the heap.
	MayFault(at *rt.Site) bool
}

// Gate returns an entry that leads to a Passer. It is not inlined, so that all gates have the same code.
//
//go:noinline
func Gate(p Passer) Entry {
	gate := func(t *rt.Thread, f rt.Frame, _, _, _, _ rt.Value, _ op) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op) {
		next := p.Pass(t, f)
		return t, next.frame, next.a, 0, 0, restartAt(next.op), nil
	}
	return Entry{gate}
}

// Address returns the entry as an rt.Site's Resume.
func (e Entry) Address() unsafe.Pointer { return e.first.address() }

// Return goes on after the call at a site, whose result is in its place.
func Return(f rt.Frame, call *rt.Site) Next { return Next{frame: f, op: opAt(call.Resume)} }

// Throw raises err in the thread's top frame, and goes on where it is handled.
func Throw(t *rt.Thread, err error) Next {
	_, f, _, _, _, _, handler := throw(t, err)
	return Next{frame: f, op: handler}
}

// Call begins a call whose arguments and header are in f.
func Call(callee *loader.Method, f rt.Frame) Next {
	return Next{f, rt.Value(callee.Address()), enterSlowly}
}

// NativeOf returns what a call of the method runs in Go, or nil. It is nil before the first call too.
func NativeOf(callee *loader.Method) *rt.BoundNative {
	if m := methodOf(callee); m != nil {
		return m.native
	}
	return nil
}

// AfterNative goes on with a call whose native has thrown or declined.
func AfterNative(t *rt.Thread, callee *loader.Method, f rt.Frame, err error) Next {
	m := methodOf(callee)
	if err == rt.ErrDeclined {
		t.SetTop(f, &m.entrySite)
	}
	return m.afterNative(t, f, err)
}

// RunsInGo reports whether a call of the method runs a native or an intrinsic.
func RunsInGo(callee *loader.Method) bool {
	m := methodOf(callee)
	return callee.IsNative() || m != nil && m.inGo != nil
}

// A Place is an instruction of a method, and the operand stack there.
type Place = ir.Place

// Resume has segments go on at a place of a method that has run.
func Resume(t *rt.Thread, m *loader.Method, f rt.Frame, place Place) Next {
	if place.BCI == ir.MethodEntry {
		return Call(m, f)
	}
	s, err := methodOf(m).lockedSegmentAt(place)
	if err != nil {
		return Throw(t, err)
	}
	return Next{frame: f, op: s.entry()}
}

// ReturnSite returns the site for the call instruction at a place, whose arguments have been popped.
func ReturnSite(m *loader.Method, call Place) (*rt.Site, error) { return methodOf(m).returnSite(call) }

// SiteAt returns a site that describes a frame of segments at a place, and leads nowhere.
func SiteAt(method *loader.Method, place Place) *rt.Site {
	m := methodOf(method)
	if place.BCI == ir.MethodEntry {
		return &m.entrySite
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stops == nil {
		m.stops = map[Place]*rt.Site{}
	}
	if m.stops[place] == nil {
		m.stops[place] = new(m.scope.SiteAt(place.BCI, place.Refs))
	}
	return m.stops[place]
}
