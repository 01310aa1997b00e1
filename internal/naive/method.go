package naive

import (
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A method is the engine's record of a loader.Method, whose Entry points to it.
type method struct {
	*loader.Method
	// code is the bytecode or, if that is traced, a copy in which every opcode is breakpoint.
	code []byte
	// operands and sites are indexed by bci, and filled in as instructions first need them.
	operands []atomic.Pointer[operand]
	sites    []atomic.Pointer[site]

	resultSlots int
	// plain methods are bytecode that is neither synchronized nor traced: they can start at once.
	plain bool
	// locks is set if the engine, not rt, holds a monitor for the method.
	locks bool
	// unstructured is loader.Method.HasUnstructuredLocking.
	unstructured bool
	// tracer is nil unless the method is traced. finishes is set if it is, if it locks or is unstructured, and for Object's constructor.
	tracer   *tracer
	finishes bool
	// references is the tracer's own ir.InferFrame.
	references func(bci int) rt.RefMap
	trampoline bool
	native     *rt.BoundNative

	entry              rt.Site
	running, unwinding *rt.Scope
}

// A site is an instruction at which a frame can wait.
type site struct {
	// running describes the frame just before the instruction. Its Resume points to this site.
	running rt.Site
	// unwinding leaves out the operand stack, which a callee that threw has overwritten.
	unwinding rt.Site
	method    *method
	next      int
}

func methodOf(t *rt.Thread, m *loader.Method) *method {
	if known := atomic.LoadPointer(&m.Entry); known != nil {
		return (*method)(known)
	}
	return newMethod(t, m)
}

func newMethod(t *rt.Thread, of *loader.Method) *method {
	m := &method{Method: of, code: of.Code().Bytes, resultSlots: of.Result.Slots(), entry: rt.EntrySite(of)}
	switch {
	case of.IsTrampoline():
		m.trampoline = true
	case of.IsNative() || of.IsAbstract():
		m.native = t.VM.BindNative(of)
	default:
		m.plain = !of.IsSynchronized() && !of.IsReplaced()
		m.locks = of.IsSynchronized()
		m.unstructured = of.HasUnstructuredLocking()
		m.operands, m.sites = make([]atomic.Pointer[operand], len(m.code)), make([]atomic.Pointer[site], len(m.code))
		m.running, m.unwinding = rt.NewScope(of, ir.InferFrame(of)), rt.NewScope(of, ir.InferLocals(of))
		m.running.Body.Slots++ // for an appendix argument
	}
	if tracer := t.VM.Engine.(*engine).tracer; tracer != nil && !m.trampoline && tracer.Covers(of) {
		tracer.adopt(m)
	}
	m.finishes = m.locks || m.unstructured || m.tracer != nil || m.IsObjectConstructor()
	atomic.CompareAndSwapPointer(&of.Entry, nil, unsafe.Pointer(m))
	return (*method)(atomic.LoadPointer(&of.Entry))
}

func (m *method) emptyStack(f rt.Frame) stack { return stack{f.At(m.Locals + rt.HeaderSlots)} }

// siteAt never replaces a site, since a frame's header does not keep one alive.
func (m *method) siteAt(pc int) *site {
	if s := m.sites[pc].Load(); s != nil {
		return s
	}
	shared := (*method)(atomic.LoadPointer(&m.Entry)) // m may be a traced frame's own
	s := &site{method: shared, next: classfile.Decode(m.Code().Bytes, pc).Next, unwinding: rt.Site{Scope: m.unwinding, BCI: int32(pc)}}
	s.running = rt.Site{Resume: unsafe.Pointer(s), Scope: m.running, BCI: int32(pc)}
	m.sites[pc].CompareAndSwap(nil, s)
	return m.sites[pc].Load()
}

// caller returns the frame that called f and its site, which is nil if Go code made the call.
func (m *method) caller(f rt.Frame) (rt.Frame, *site) {
	header := f.Header(m.Locals)
	return header.Frame(), (*site)(header.Site().Resume)
}
