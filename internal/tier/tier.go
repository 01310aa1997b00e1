// Package tier decides when code is optimized, and drops it again when it has guessed wrong.
//
// A method starts in the threaded engine's segments, which gather feedback. When it or one of its loops is hot, it gets
// a version: optimized code for the paths seen so far. That is machine code, made in the background or, where there
// can be none, optimized closures. A frame that leaves those paths goes back into segments. After many
// such exits the version is replaced by one that follows from what the segments have seen since.
//
// Each version has an arena of its own. That lasts while a frame runs the version, or else while
// the version is current and all its classes are loaded. A full collection frees it.
package tier

import (
	"cmp"
	"math"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// An Engine runs the methods of one VM, each in the tier that it has earned.
type Engine struct {
	*threaded.Engine
	options Options
	log     *compilationLog
	// compiler is nil if there is to be no machine code, or if there can be none. noCompiler says why then.
	compiler    *compiler
	noCompiler  error
	dependents  dependents
	isDeferring atomic.Bool
}

// New returns an engine.
func New(options Options) *Engine {
	options.HotThreshold = cmp.Or(options.HotThreshold, DefaultHotThreshold)
	e := &Engine{options: options, log: newCompilationLog(options)}
	if e.noCompiler = options.forbidCompiler(); e.noCompiler == nil {
		e.compiler, e.noCompiler = newCompiler(e)
	}
	if e.noCompiler != nil {
		e.log.hasNoCompiler(e.noCompiler)
	}
	options.Compiles = e.compiler != nil
	e.Engine = threaded.New(options.Options, e)
	return e
}

// Defer leaves hot code in segments until resume is called, unless a HotThreshold has been given.
// What is hot while the class library starts is seldom hot for long enough.
func (e *Engine) Defer() (resume func()) {
	e.isDeferring.Store(e.options.HotThreshold == DefaultHotThreshold)
	return func() { e.isDeferring.Store(false) }
}

// Machine returns the VM's machine code, or nil if it has none.
func (e *Engine) Machine() *machine.Runtime {
	if e.compiler == nil {
		return nil
	}
	return e.compiler.runtime
}

// Uncompiled implements rt.Engine.
func (e *Engine) Uncompiled(m *loader.Method) uintptr {
	if e.compiler == nil {
		return 0
	}
	return e.compiler.stubOf(m)
}

// CodeBounds implements rt.Engine.
func (e *Engine) CodeBounds() (start, end uintptr) {
	if e.compiler == nil {
		return 0, 0
	}
	return e.compiler.runtime.Cache.Bounds()
}

// Changed implements rt.Engine.
func (e *Engine) Changed(t *rt.Thread, c *loader.Class) bool { return e.dependents.invalidateFor(t, c) }

// Close implements rt.Engine.
func (e *Engine) Close() error {
	if e.compiler == nil {
		return nil
	}
	e.compiler.queue.close()
	return e.compiler.runtime.Close()
}

// HotCalls implements threaded.Policy.
func (e *Engine) HotCalls() uint32 { return e.options.HotThreshold }

// HotIterations implements threaded.Policy. A loop's version takes time in
// proportion to the whole method, so a long method's loops must earn more.
func (e *Engine) HotIterations(m *loader.Method) uint32 {
	const iterationsPerCall, shortMethod = 4, 256
	weight := uint64(1 + len(m.Code().Bytes)/shortMethod)
	return uint32(min(uint64(e.HotCalls())*iterationsPerCall*weight, math.MaxInt32))
}

// NewSchedule implements threaded.Policy.
func (e *Engine) NewSchedule(m *threaded.Method) threaded.Schedule {
	s := &schedule{engine: e, method: m, versions: map[int32]*version{}}
	s.compiles.Store(e.compiler != nil && e.compiler.accepts(m.Method))
	if e.compiler != nil && e.options.Compiler.excludes(m.Method) {
		e.log.excluded(m.Method)
	}
	return s
}
