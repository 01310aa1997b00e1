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
// They count calls, loops, branches and receivers. A hot method, or a hot loop, is
// translated again as a whole, with inlining, for the paths seen so far. Leaving
// those paths is an exit back into segments; many exits bring a new translation.
//
// Closures live in the heap's metadata and name objects only through cells. A
// translation is published by one atomic pointer, and a full collection frees it once it is withdrawn and no frame runs it.
package threaded

//go:generate go run ./gen

import (
	"fmt"
	"io"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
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
	// HotThreshold is the number of calls after which a method is translated again; 0 means DefaultHotThreshold.
	HotThreshold uint32
	// Intrinsics, if not nil, are Go versions of boot classes' methods that have bytecode too.
	Intrinsics rt.Library
	// Census counts the runs of steps that execute, for WriteCensus.
	Census bool
	// Compilations, if not nil, gets a line whenever an optimized translation is made or dropped.
	Compilations io.Writer
	// The rest switch an optimization off, to measure what it is worth.
	NoSuperinstructions, NoRetranslation, NoInlining, NoIntrinsics, NoFolding, NoHoisting bool
}

// Disable switches off the optimization of that name.
func (o *Options) Disable(name string) error {
	switches := map[string]*bool{"superinstructions": &o.NoSuperinstructions, "retranslation": &o.NoRetranslation,
		"inlining": &o.NoInlining, "intrinsics": &o.NoIntrinsics, "folding": &o.NoFolding, "hoisting": &o.NoHoisting}
	if switches[name] == nil {
		return fmt.Errorf("there is no optimization %q to disable; choose from %s", name, strings.Join(slices.Sorted(maps.Keys(switches)), ", "))
	}
	*switches[name] = true
	return nil
}

// DefaultHotThreshold is the HotThreshold unless one is given.
const DefaultHotThreshold = 1000

// An Engine runs the methods of one VM.
type Engine struct {
	options    Options
	assemblers sync.Pool
	census     *census
	log        *compilationLog
	// patterns is the generated table. Its closures lead back to the assembler, so Go would
	// see a cycle of initialisation if that named the variable.
	patterns []pattern
	ops      func() map[word]string
}

// New returns an engine.
func New(options Options) *Engine {
	if options.HotThreshold == 0 {
		options.HotThreshold = DefaultHotThreshold
	}
	e := &Engine{options: options, patterns: patterns[:], log: newCompilationLog(options.Compilations)}
	if e.ops = e.opsByCode(); options.Census {
		e.census = &census{engine: e, runs: map[string]int64{}}
	}
	e.assemblers.New = func() any {
		return &assembler{engine: e, translator: ir.Translator{
			Options: ir.Options{HotCalls: options.HotThreshold,
				NoInlining: options.NoInlining, NoIntrinsics: options.NoIntrinsics, NoFolding: options.NoFolding, NoHoisting: options.NoHoisting},
			ProfileOf: profileOf,
		}}
	}
	return e
}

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

// faults runs closures until they return to Go, or until an access outside the heap faults.
func (e *Engine) faults(t *rt.Thread, f rt.Frame, a rt.Value, next op) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	finished := false
	defer func() {
		// Any other panic is the VM's own fault, and keeps its Go stack.
		if at := t.Top().Site(); !finished && at != nil && translationOf(at) != nil && (*site)(unsafe.Pointer(at)).op.IsRaw() {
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
