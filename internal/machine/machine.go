// Package machine runs compiled methods. It has what all processors share: the code cache, the records that describe
// frames, and the ways between machine code and Go. A Backend writes the code, with package emit.
//
// # Frames
//
// Machine code keeps its frames on the thread's Java stack, among those of closures, and leaves Go's stack alone:
//
//	return address | arguments that got no register | spilled values | (registers, during a slow path)
//	0                                                                  Code.FrameSlots
//
// A callee's frame starts at FrameSlots. Each call is followed by a mark that names its Site, so the return address is all
// that a stack walk needs. Closures call through an adapter, which puts the new frame just above the header that they wrote.
//
// # Leaving machine code
//
// Machine code calls no Go function. It jumps back to the assembly routine that entered it, which calls serve, and then
// either goes on in machine code or returns to the closures' dispatch loop. So Go never finds a frame that it does
// not know, except when a signal arrives. Go cannot preempt such code either, so every poll also looks for Go's own request,
// unless Go's signal is relayed.
//
// Where a guard fails, or an assumption has been broken, the frame is deoptimized:
// it is replaced by a frame of closures for each inlined method.
package machine

import (
	"errors"
	"sync"

	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/interrupt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

// A Backend writes the code for one kind of processor.
type Backend interface {
	// Supports reports whether the processor has an operation.
	Supports(op ssa.Op) bool
	// KeepsStoresInOrder reports whether other processors see them in the order in which they were made.
	KeepsStoresInOrder() bool
	// Stubs returns the code that all methods share, and where each stub starts in it.
	Stubs() (code []byte, starts [StubCount]int)
	// NewEmitter returns an emitter for one goroutine.
	NewEmitter(r *Runtime) Emitter
	Encoding() Encoding
	// Decode reads the instruction at an offset.
	Decode(code []byte, offset int) Decoded
}

// An Encoding is what Go must know of a processor's instructions.
type Encoding struct {
	// CallSize is the bytes of a call of a label. MarkSize is those of a mark as data, with any padding.
	CallSize, MarkSize int
	// Invalidation is what to write at a return address, so that a return there calls StubInvalidated.
	Invalidation []byte
}

// An Emitter writes the code of one graph after another.
type Emitter interface {
	// Emit allocates registers for a lowered graph, and writes its code. It records each site through the Recorder.
	Emit(g *ssa.Graph, recorder *Recorder) Assembly
}

// An Assembly is code that has no address yet. It lasts until its Emitter is used again.
type Assembly struct {
	Bytes []byte
	// Closures enter at the start, and machine code at Body. The instructions end at Data.
	Body, Data int
	// Relocate completes Bytes once their address is known.
	Relocate func(address uintptr)
}

// The room for registers above a frame, in slots.
const (
	// SavedRegisters is the size of that room. Each register is kept in the slot of its number.
	SavedRegisters = regalloc.RegisterCount
	// SavedArguments is where StubCall keeps them instead, out of the way of the callee's arguments.
	SavedArguments = 256
)

// A Runtime is the machine code of one VM.
type Runtime struct {
	Cache    *Cache
	Backend  Backend
	Encoding Encoding
	stubs    [StubCount]uintptr
	recorder Recorder
	// Unselected stands in for the callee of an interface call whose receiver has no method in its table yet.
	Unselected loader.Method

	// stopRelay is nil unless Go's signal is relayed.
	stopRelay func()

	mu          sync.Mutex
	conventions map[string][]Argument
}

// New returns a runtime whose code may take that many bytes, or says why machine code cannot run here.
func New(backend Backend, cacheSize int) (*Runtime, error) {
	if race.Enabled {
		return nil, errors.New("the race detector cannot see into machine code")
	}
	if err := checkGoRuntime(); err != nil {
		return nil, err
	}
	cache, err := newCache(cacheSize)
	if err != nil {
		return nil, err
	}
	code, starts := backend.Stubs()
	room, err := cache.allocate(len(code))
	if err != nil {
		return nil, errors.Join(err, cache.close())
	}
	cache.write(room.start, code)
	r := &Runtime{Cache: cache, Backend: backend, Encoding: backend.Encoding(), conventions: map[string][]Argument{}}
	for stub, start := range starts {
		r.stubs[stub] = cache.addressOf(room.start + start)
	}
	r.Unselected.Machine = r.stubs[StubCall]
	return r, nil
}

// Address returns that of a stub.
func (r *Runtime) Address(stub Stub) uintptr { return r.stubs[stub] }

// RelaySignal tries to have the signal with which Go preempts make a thread poll. It must come before any method is compiled.
func (r *Runtime) RelaySignal() {
	start, end := r.Cache.Bounds()
	r.stopRelay = interrupt.Relay(interrupt.Bounds{Start: start, End: end}, uintptr(rt.LimitOffset))
}

// PollsForGo reports whether code must look for Go's requests to yield.
func (r *Runtime) PollsForGo() bool { return r.stopRelay == nil }

// Close frees the code. No thread may run any.
func (r *Runtime) Close() error {
	if r.stopRelay != nil {
		r.stopRelay()
	}
	return r.Cache.close()
}
