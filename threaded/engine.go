// Package threaded is the fast engine. It turns the IR of a method into an array
// of closures with resolved operands, and runs them.
//
// # The machine
//
// A statement is flattened into steps, operands first: "c = a + b" is Slot, Slot,
// Add, Set. A closure does a run of steps, as long a run as the generator has a
// superinstruction for, and returns the closure that comes next. A value that
// passes from one closure to the next travels in one of four registers, a being
// the top. One loop calls them all. No closure calls another, so most need no
// Go frame, and a Java call is no more than returning the callee's first closure.
//
// Whatever is rare (a fault, a full buffer, a poll) makes a closure return
// slowPath, with the site in a and the step's operands in the other registers.
//
// # Tiers
//
// A method first runs as segments, each translated when control first reaches it.
// They count calls, loops, branches and receivers, and tell a Policy what is hot. That can have
// a method, or a loop, translated again as a whole, with inlining, for the paths seen so far.
// Leaving those paths is a side exit back into segments.
//
// Closures live in the heap's metadata and name objects only through cells. A method's entry is published by one atomic pointer.
package threaded

//go:generate go run ./gen

import (
	"runtime/debug"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// An op is a closure: a func value, which points to the address of its code and then to its operands.
// It is passed itself, and returns its first six arguments, changed or not, in the machine registers
// that they came in, and then the op to call next. If that is nil, d is from restartAt.
type op func(t *rt.Thread, f rt.Frame, a, b, c, d rt.Value, self op) (*rt.Thread, rt.Frame, rt.Value, rt.Value, rt.Value, rt.Value, op)

// Options tune the engine. The zero value is the default, and the fastest.
type Options struct {
	ir.Options
	NoSuperinstructions bool
	// Intrinsics, if not nil, are Go versions of boot classes' methods that have bytecode too.
	Intrinsics rt.Library
	// Compiles says that hot methods become machine code, which makes some of those needless.
	Compiles bool
	// Census counts the runs of steps that execute, for WriteCensus.
	Census bool
}

// An Engine runs the methods of one VM.
type Engine struct {
	rt.Interpreter
	options    Options
	assemblers sync.Pool
	census     *census
	policy     Policy
	// addresses is set by NoteAddresses.
	addresses *[]*uintptr
	// patterns is the generated table. Its closures lead back to the assembler, so Go would
	// see a cycle of initialisation if that named the variable.
	patterns       []pattern
	patternsByCode func() map[word]knownPattern
}

// New returns an engine.
func New(options Options, policy Policy) *Engine {
	e := &Engine{options: options, policy: policy, patterns: patterns[:]}
	e.patternsByCode = e.indexPatterns()
	if options.Census {
		e.census = &census{engine: e, runs: map[string]int64{}}
	}
	e.assemblers.New = func() any {
		return &assembler{engine: e, translator: ir.Translator{Options: options.Options, Thresholds: policy, ProfileOf: ProfileOf}}
	}
	return e
}

// engineOf returns the Engine that a VM's engine is or embeds.
func engineOf(vm *rt.VM) *Engine { return vm.Engine.(interface{ closures() *Engine }).closures() }

func (e *Engine) closures() *Engine { return e }

// threw is the index in Thread.Scratch of the flag that the run ended in an exception.
const threw = 0

// Run implements rt.Engine.
func (e *Engine) Run(t *rt.Thread, m *loader.Method, f rt.Frame) bool {
	for next := op(enterSlowly); next != nil && e.faults(t, f, rt.Value(m.Address()), next); {
		_, f, _, _, _, _, next = throw(t, rt.Errorf(rt.InternalError, "a fault occurred in an unsafe memory access operation"))
	}
	ok := t.Scratch[threw] == 0
	t.Scratch[threw] = 0
	return ok
}

// CanUnmount implements rt.Engine.
func (e *Engine) CanUnmount() bool { return true }

// faults runs closures until they return to Go, or until an access outside the heap faults.
func (e *Engine) faults(t *rt.Thread, f rt.Frame, a rt.Value, next op) (faulted bool) {
	panickedOnFault, finished := debug.SetPanicOnFault(true), false
	defer func() {
		debug.SetPanicOnFault(panickedOnFault)
		if finished {
			return
		}
		// Any other panic is the VM's own fault, and keeps its Go stack.
		if at := t.Top().Site(); at != nil && mayFault(at) {
			faulted = recover() != nil
		}
	}()
	switch {
	case e.census != nil:
		e.census.dispatch(t, f, a, next)
	case race.Enabled:
		dispatchObserving(t, f, a, next)
	default:
		dispatch(t, f, a, next)
	}
	finished = true
	return false
}

// mayFault reports whether a site is that of an access outside the heap, in optimized code.
func mayFault(at *rt.Site) bool {
	if other, isOther := at.Scope.Body.Code.(Unwinder); isOther {
		return other.MayFault(at)
	}
	return translationOf(at.Scope) != nil && (*site)(unsafe.Pointer(at)).op.IsRaw()
}
