package heap

import (
	"sync/atomic"
	"unsafe"
)

// A Header is the start of every object.
type Header struct {
	Class ClassID
	Mark  Mark
}

// Header gives plain access to an object's header. The world must be stopped.
func (m Memory) Header(r Ref) *Header { return (*Header)(m.At(r, 0)) }

// Forward records in an object that has been copied where the copy is, in place of its class.
func (h *Header) Forward(to Ref) { *h = Header{ClassID(to), Forwarded} }

// Load reads a header that another worker of the collector may be forwarding.
func (h *Header) Load() Header {
	word := atomic.LoadUint64((*uint64)(unsafe.Pointer(h)))
	return Header{ClassID(word), Mark(word >> 32)}
}

// TryForward is Forward, unless the header is no longer what Load returned.
func (h *Header) TryForward(loaded Header, to Ref) bool {
	return atomic.CompareAndSwapUint64((*uint64)(unsafe.Pointer(h)),
		uint64(loaded.Class)|uint64(loaded.Mark)<<32, uint64(to)|uint64(Forwarded)<<32)
}

// Forwardee returns the copy of an object whose state is Forwarded.
func (h Header) Forwardee() Ref { return Ref(h.Class) }

// Slot returns the reference at an address. Writing through it bypasses the barrier.
func (m Memory) Slot(a Address) *Ref { return (*Ref)(unsafe.Add(m.base, a)) }

// Slots is Slot for every reference from one address up to another.
func (m Memory) Slots(from, to Address) []Ref {
	return unsafe.Slice(m.Slot(from), (to-from)/RefSize)
}
