package rt

import (
	"iter"
	"math"
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// A Frame is a run of 8-byte slots on a thread's stack, which grows upwards:
//
//	arguments, other locals | header | operand stack
//	0                        Locals   Locals+HeaderSlots
//
// A callee's frame starts at the arguments on its caller's operand stack, and its
// result replaces the first of them. A long or a double takes two slots and is in the first.
type Frame struct{ start unsafe.Pointer }

// The sizes of a frame's parts.
const (
	SlotSize    = 8
	HeaderSlots = 2
)

// A Value is the content of a slot. The upper half of a 32-bit value means nothing.
type Value uint64

// Int returns the value as an int, or a narrower type widened to one.
func (v Value) Int() int32 { return int32(v) }

// Long returns the value as a long.
func (v Value) Long() int64 { return int64(v) }

// Bool returns the value as a boolean.
func (v Value) Bool() bool { return v&1 != 0 }

// Float returns the value as a float.
func (v Value) Float() float32 { return math.Float32frombits(uint32(v)) }

// Double returns the value as a double.
func (v Value) Double() float64 { return math.Float64frombits(uint64(v)) }

// Ref returns the value as a reference.
func (v Value) Ref() heap.Ref { return heap.Ref(v) }

// FloatValue returns the Value of a float.
func FloatValue(x float32) Value { return Value(math.Float32bits(x)) }

// DoubleValue returns the Value of a double.
func DoubleValue(x float64) Value { return Value(math.Float64bits(x)) }

// BoolValue returns the Value of a boolean.
func BoolValue(b bool) Value {
	if b {
		return 1
	}
	return 0
}

// FrameAt returns the frame that starts at the memory of a slot.
func FrameAt(slot unsafe.Pointer) Frame { return Frame{slot} }

// At returns the memory of a slot.
func (f Frame) At(slot int32) unsafe.Pointer { return unsafe.Add(f.start, int(slot)*SlotSize) }

// Slot returns a slot.
func (f Frame) Slot(slot int32) *Value { return (*Value)(f.At(slot)) }

// RefSlot returns the half of a slot that holds a reference.
func (f Frame) RefSlot(slot int32) *heap.Ref { return (*heap.Ref)(f.At(slot)) }

// Callee returns the frame that starts at a slot.
func (f Frame) Callee(slot int32) Frame { return Frame{f.At(slot)} }

// Header returns the header of a frame whose method has that many Locals.
func (f Frame) Header(locals int32) *Header { return (*Header)(f.At(locals)) }

// A Header says where a frame's caller stands. Its words are not Go pointers, so storing
// them needs no write barrier; the Site is kept alive by the method that it belongs to.
type Header struct{ site, frame uintptr }

// Set records a caller.
func (h *Header) Set(caller Frame, site *Site) {
	h.site, h.frame = uintptr(unsafe.Pointer(site)), uintptr(caller.start)
}

// Site returns the place of the call.
func (h *Header) Site() *Site { return *(**Site)(unsafe.Pointer(&h.site)) }

// Frame returns the caller's frame.
func (h *Header) Frame() Frame { return *(*Frame)(unsafe.Pointer(&h.frame)) }

// A Site is a place at which a frame can be found waiting: a call, a safepoint or a fault.
type Site struct {
	// Resume is where the engine goes on afterwards. It is nil at the Site that Go code calls from.
	Resume unsafe.Pointer
	Scope  *Scope
	// Refs are the slots that hold references, together with those that Body.Inferred gives.
	Refs PackedRefs
	BCI  int32
}

// IsUpcall reports whether the caller at this site is Go code.
func (s *Site) IsUpcall() bool { return s.Scope.Method == nil }

// A Scope is a method within a Body: the Body's own, or one inlined into it.
type Scope struct {
	Body      *Body
	Method    *loader.Method
	Caller    *Scope // nil unless inlined
	CallerBCI int32
	// Base is the slot of the method's first local.
	Base int32
}

func (s *Scope) isActivation() bool { return s.Method != nil && !s.Method.IsAbstract() }

// SiteAt returns a site in the scope, without a Resume. Calls for one Body must not overlap.
func (s *Scope) SiteAt(bci int32, refs RefMap) Site {
	return Site{Scope: s, Refs: s.Body.Pack(refs), BCI: bci}
}

// A Body describes the frames of one way to run a method.
type Body struct {
	// Locals is the slot of the header, and Slots the size of the whole frame.
	Locals, Slots int32
	// Inferred, if not nil, gives more slots that hold references. It is called with the world stopped.
	Inferred func(bci int) RefMap `freeze:"-"`
	// Code, if not nil, is optimized code. Otherwise the code belongs to the method's class.
	Code Code
	// Layout, if not nil, says that the frames have neither locals in their slots nor a header.
	Layout FrameLayout

	// longMaps are the RefMaps of its sites that PackedRefs have no room for.
	longMaps atomic.Pointer[[]RefMap]
}

// A FrameLayout reads the frames of machine code.
type FrameLayout interface {
	// Caller returns where a frame's caller stands, and where the arguments of its call start.
	Caller(f Frame) (caller Header, arguments Frame)
	// Header returns the header that lies with a frame if closures have called it, or else nil.
	// Nothing else in a frame may hold an address in the stack, since the frames of a virtual thread move.
	Header(f Frame) *Header
	// Local returns the object in a local of one of the scopes at a site, or null.
	Local(f Frame, at *Site, scope *Scope, local int32) heap.Ref
	// VisitAddresses passes the references that the frame holds in another form than that of Site.Refs.
	VisitAddresses(f Frame, at *Site, visit func(*heap.Ref))
}

// Local returns the object in a local that is live in one of the site's scopes, in a frame of any kind.
func (s *Site) Local(f Frame, scope *Scope, local int32) heap.Ref {
	if layout := scope.Body.Layout; layout != nil {
		return layout.Local(f, s, scope, local)
	}
	return *f.RefSlot(scope.Base + local)
}

// caller is FrameLayout.Caller for any frame.
func (b *Body) caller(f Frame) (caller Header, arguments Frame) {
	if b.Layout != nil {
		return b.Layout.Caller(f)
	}
	return *f.Header(b.Locals), f
}

// header is FrameLayout.Header for any frame.
func (b *Body) header(f Frame) *Header {
	if b.Layout != nil {
		return b.Layout.Header(f)
	}
	return f.Header(b.Locals)
}

// Code is an optimized form of a method, which has a lifetime of its own.
type Code interface {
	// Arena returns the arena that must last while a frame runs the code.
	Arena() *heap.Arena
}

// NewScope returns the outermost Scope of a new Body for m.
func NewScope(m *loader.Method, inferred func(bci int) RefMap) *Scope {
	return &Scope{Method: m, Body: &Body{Locals: m.Locals, Slots: m.Locals + HeaderSlots + int32(m.Code().MaxStack), Inferred: inferred}}
}

// SetTop records where the thread stands, before a safepoint.
func (t *Thread) SetTop(f Frame, site *Site) { t.top.Set(f, site) }

// Top returns what SetTop recorded.
func (t *Thread) Top() *Header { return &t.top }

// Frames yields the thread's frames from the top, with the site at which each waits.
// The thread must be the caller's own or stopped.
func (t *Thread) Frames() iter.Seq2[Frame, *Site] { return t.top.frames() }

func (h *Header) frames() iter.Seq2[Frame, *Site] {
	return func(yield func(Frame, *Site) bool) {
		for at := *h; at.site != 0 && yield(at.Frame(), at.Site()); {
			at, _ = at.Site().Scope.Body.caller(at.Frame())
		}
	}
}

// Activations yields each Java method under way, innermost first and inlined ones
// included, with its bytecode index. Hidden frames are yielded too.
func (t *Thread) Activations() iter.Seq2[*loader.Method, int] { return t.top.Activations() }

// Activations is Thread.Activations from a copy of an earlier Top, whose frame must still be there.
func (h *Header) Activations() iter.Seq2[*loader.Method, int] {
	return func(yield func(*loader.Method, int) bool) {
		for _, site := range h.frames() {
			for scope, bci := site.Scope, site.BCI; scope != nil; scope, bci = scope.Caller, scope.CallerBCI {
				if scope.isActivation() && !yield(scope.Method, int(bci)) {
					return
				}
			}
		}
	}
}

// visitFrames passes each reference on the stack once.
func (t *Thread) visitFrames(visit func(*heap.Ref)) { t.visitEachFrame(nil, visit) }

// visitEachFrame is visitFrames that calls enter, unless it is nil, before each frame's references. Arguments belong to the callee.
func (t *Thread) visitEachFrame(enter func(Frame, *Site), visit func(*heap.Ref)) {
	callee := uintptr(math.MaxUint64)
	for at := t.top; at.site != 0; {
		f, site, body := at.Frame(), at.Site(), at.Site().Scope.Body
		if enter != nil {
			enter(f, site)
		}
		var inferred RefMap
		if body.Inferred != nil {
			inferred = body.Inferred(int(site.BCI))
		}
		if body.Layout != nil {
			body.Layout.VisitAddresses(f, site, visit)
		}
		var room [packedBytes]byte
		own := body.Unpack(site.Refs, room[:0])
		for i := range max(len(own), len(inferred)) {
			for set := byteAt(own, i) | byteAt(inferred, i); set != 0; set &= set - 1 {
				if ref := f.RefSlot(int32(8*i + bits.TrailingZeros8(set))); uintptr(unsafe.Pointer(ref)) < callee {
					visit(ref)
				}
			}
		}
		at, f = body.caller(f)
		callee = uintptr(f.start)
	}
}
