package machine

import (
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// A Code is the machine code for a method, or for the rest of one from the header of a loop.
type Code struct {
	// OnExit is called each time that a frame is deoptimized because the code has guessed wrong. Set it before the code runs.
	OnExit func(t *rt.Thread, why feedback.Failure, at ssa.Position)
	// Owner is for whoever has had the code compiled.
	Owner any
	// FrameSlots is the size of its frames.
	FrameSlots int32

	runtime *Runtime
	arena   *heap.Arena
	root    *rt.Scope
	extent  extent
	// adapter and body are the addresses at which closures and machine code enter.
	adapter, body uintptr
	// data is the address at which the instructions of values end.
	data      uintptr
	entry     threaded.Entry
	isInvalid atomic.Bool

	// The code holds the addresses of sites and exits, where Go's collector cannot see them.
	sites []Site
	exits []Exit
	// places and constants are those of all the states.
	places    []place
	constants []int64
	classes   []*loader.Class
	lines     []line
	frameless []offsets
}

// A Site is a place at which a frame of machine code can be found waiting: a call, a slow path or an access that may fault.
type Site struct {
	rt.Site
	// What a call into Go and its return need comes first, to share a cache line.
	code *Code
	// native is what a CallGo runs, if that was known when the code was made.
	native *rt.BoundNative
	// Return is where a call returns to, and Landing, unless it is zero, where its exceptions go. Both are offsets in the code.
	Return, Landing uint32
	frameSlots      int32
	op              ssa.Op
	// resultType and result are what the value gives, and its register after a slow path.
	resultType ssa.Type
	result     regalloc.Register
	// catches says that an exception needs a handler or an unlocking in this frame.
	catches bool
	// callsC says that the code calls the native's C function itself, if it is on C's stack.
	callsC bool

	state
	// addresses are the slots that hold decoded references.
	addresses rt.RefMap

	// class and callee are the value's, and arguments the callee's.
	class     *loader.Class
	callee    *loader.Method
	arguments []Argument
	// operands and operandCount are the value's arguments, among the code's places.
	operands     uint32
	operandCount uint8
	failure      feedback.Failure
}

// The offsets of what stubs read in a Site.
const (
	SiteFrameSlotsOffset = int32(unsafe.Offsetof(Site{}.frameSlots))
	SiteCalleeOffset     = int32(unsafe.Offsetof(Site{}.callee))
)

// CallsC says that the code for a CallGo calls the C function of a native that DirectC has given.
func (s *Site) CallsC(native *rt.BoundNative) { s.native, s.callsC = native, true }

// An Exit is a place at which machine code may give up.
type Exit struct {
	state
	// counter, unless it is zero, counts the branch that leads here.
	counter heap.Word
	failure feedback.Failure
	// throws says that the state's first value is an exception, which is to be thrown from its instruction.
	throws bool
}

// A line says from which instruction the code up to the next line comes.
type line struct {
	scope  *rt.Scope
	offset uint32
	bci    int32
}

func siteOf(s *rt.Site) *Site { return (*Site)(unsafe.Pointer(s)) }

func codeOf(scope *rt.Scope) *Code { return scope.Body.Code.(*Code) }

// Arena implements rt.Code.
func (c *Code) Arena() *heap.Arena { return c.arena }

// Entry returns the way in for closures.
func (c *Code) Entry() threaded.Entry { return c.entry }

// Body returns the way in for machine code. The code for a loop has none.
func (c *Code) Body() uintptr { return c.body }

// Bytes returns the code, whose first byte is at Address.
func (c *Code) Bytes() []byte { return c.runtime.Cache.executable[c.extent.start:c.extent.end] }

// Address returns that of an offset in the code.
func (c *Code) Address(offset uint32) uintptr {
	return c.runtime.Cache.addressOf(c.extent.start + int(offset))
}

// Compile writes the code for a lowered graph into the cache. It lasts until Free. Calls must not overlap.
func (r *Runtime) Compile(emitter Emitter, g *ssa.Graph, arena *heap.Arena) (*Code, error) {
	c := &Code{runtime: r, arena: arena, root: g.Root}
	recorder := &r.recorder
	recorder.reset(c, g)
	assembly := emitter.Emit(g, recorder)
	if err := recorder.finish(); err != nil {
		return nil, err
	}
	err := prepareToPublish()
	if err != nil {
		return nil, err
	}
	if c.extent, err = r.Cache.allocate(len(assembly.Bytes)); err != nil {
		return nil, err
	}
	assembly.Relocate(c.Address(0))
	r.Cache.write(c.extent.start, assembly.Bytes)
	r.Cache.publish(c.extent)
	c.adapter, c.body, c.data = c.Address(0), c.Address(uint32(assembly.Body)), c.Address(uint32(assembly.Data))
	c.entry = threaded.Gate(c)
	frames := g.Root.Body
	frames.Slots, frames.Code, frames.Layout = c.FrameSlots+SavedRegisters, c, c
	r.Cache.register(c)
	return c, nil
}

// Free gives the code's memory back. No frame may run it, and nothing may lead to it.
func (c *Code) Free() { c.runtime.Cache.release(c) }

// Invalidate makes each frame of the code deoptimize before it goes on. The world must be stopped,
// so a frame waits at a site: a slow path looks at the flag, and a call returns to an instruction that has been changed.
func (c *Code) Invalidate() {
	c.isInvalid.Store(true)
	for i := range c.sites {
		if s := &c.sites[i]; s.op.IsCall() {
			c.runtime.Cache.write(c.extent.start+int(s.Return), c.runtime.Encoding.Invalidation)
		}
	}
	c.runtime.Cache.publish(c.extent)
}

// PositionAt returns the instruction that the code at an address comes from.
func (c *Code) PositionAt(address uintptr) ssa.Position {
	at := ssa.Position{Scope: c.root}
	for _, l := range c.lines {
		if c.Address(l.offset) > address {
			break
		}
		at = ssa.Position{Scope: l.scope, BCI: l.bci}
	}
	return at
}
