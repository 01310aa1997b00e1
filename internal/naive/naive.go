// Package naive is the baseline engine: a switch over the bytecode as it stands in the
// class file, with an operand stack. It is what the threaded engine is measured and
// checked against, so it caches resolved operands and does nothing cleverer.
//
// A Java call is not a Go call. Frames are linked by their rt.Header, and one Go
// activation runs until it returns to the header that it started with.
//
// Before anything that may reach a safepoint, the engine records the site of the current
// instruction and leaves that instruction's operands on the stack: the collector takes
// a frame to be as it was just before the instruction.
package naive

import (
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

type engine struct {
	rt.Interpreter
	tracer *tracer
}

// New returns the engine. Its state hangs off the methods that it has run.
func New() rt.Engine { return &engine{} }

// NewTracing returns an engine that prints what it executes.
func NewTracing(trace Trace) rt.Engine { return &engine{tracer: &tracer{Trace: trace}} }

// Replaced implements rt.Engine.
func (*engine) Replaced(outdated []*loader.Method) {
	for _, m := range outdated {
		if known := (*method)(atomic.LoadPointer(&m.Entry)); known != nil {
			known.plain = false
		}
	}
}
