package machine

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A mark names a Site or an Exit from within the code: it is the 48 bits of that record's address.
const (
	MarkSize = 6
	// CallMarkOffset is how far the mark is from a call's return address. The bytes before it make the whole an
	// instruction without effect, and are those that Backend.Invalidation replaces. An adapter's mark is zero.
	CallMarkOffset = 4
)

// pointerTo returns memory that is not Go's to move or free while the address is in use.
//
//go:nocheckptr
func pointerTo(address uintptr) unsafe.Pointer { return unsafe.Add(nil, address) }

// markAt returns the address of the record that the mark at an address names.
func markAt(address uintptr) uintptr { return *(*uintptr)(pointerTo(address)) & (1<<(8*MarkSize) - 1) }

func siteMarkedAt(address uintptr) *Site { return (*Site)(pointerTo(markAt(address))) }

// frameBelow returns the frame that ends where a callee's starts.
func (s *Site) frameBelow(callee rt.Frame) rt.Frame {
	return callee.Callee(-s.frameSlots)
}

// isCalledByClosures reports whether a frame has been made by an adapter, and so has a header just below it.
func isCalledByClosures(f rt.Frame) bool { return markAt(uintptr(*f.Slot(0))+CallMarkOffset) == 0 }

// Caller implements rt.FrameLayout.
func (c *Code) Caller(f rt.Frame) (caller rt.Header, arguments rt.Frame) {
	if isCalledByClosures(f) {
		return callerOf(f), f.Callee(-rt.HeaderSlots - c.root.Method.Locals)
	}
	return callerOf(f), f
}

// Header implements rt.FrameLayout.
func (c *Code) Header(f rt.Frame) *rt.Header {
	if isCalledByClosures(f) {
		return f.Header(-rt.HeaderSlots)
	}
	return nil
}

func callerOf(f rt.Frame) (caller rt.Header) {
	if isCalledByClosures(f) {
		return *f.Header(-rt.HeaderSlots)
	}
	site := siteMarkedAt(uintptr(*f.Slot(0)) + CallMarkOffset)
	caller.Set(site.frameBelow(f), &site.Site)
	return caller
}

// Local implements rt.FrameLayout.
func (c *Code) Local(f rt.Frame, at *rt.Site, scope *rt.Scope, local int32) heap.Ref {
	s := siteOf(at).state
	if s.frame == nil {
		return heap.Null
	}
	places := c.frameValues(s)
	for frame := s.frame; frame.Scope != scope; frame = frame.caller {
		places = places[frame.values:]
	}
	if !places[local].isRef() {
		return heap.Null
	}
	return c.read(c.arena.Memory(), f, places[local]).Ref()
}

// VisitAddresses implements rt.FrameLayout.
func (c *Code) VisitAddresses(f rt.Frame, at *rt.Site, visit func(*heap.Ref)) {
	addresses := siteOf(at).addresses
	if addresses == "" {
		return
	}
	base, ref := rt.Value(uintptr(c.arena.Memory().Pointer(0))), new(heap.Ref)
	for slot := range int32(8 * len(addresses)) {
		if addresses.Has(slot) {
			*ref = heap.Address(*f.Slot(slot) - base).Ref()
			visit(ref)
			*f.Slot(slot) = base + rt.Value(ref.Address())
		}
	}
}
