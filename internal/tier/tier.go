// Package tier decides when code is optimized, and drops it again when it has guessed wrong too often.
//
// A method starts in the threaded engine's segments, which gather feedback. When it or one of its loops is hot, it gets
// a version: optimized code for the paths seen so far. A frame that leaves those paths makes a side exit back into
// segments. After many exits the version is withdrawn, and a new one follows from what the segments have seen since.
//
// Each version has an arena of its own. That lasts while a frame runs the version, or else while
// the version is current and all its classes are loaded. A full collection frees it.
package tier

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// Options tune the engine. The zero value is the default, and the fastest.
type Options struct {
	threaded.Options
	// HotThreshold is the number of calls after which a method is optimized; 0 means DefaultHotThreshold.
	HotThreshold uint32
	// Compilations, if not nil, gets a line whenever a version is made or dropped.
	Compilations io.Writer
	// NoRetranslation leaves all code in segments.
	NoRetranslation bool
}

// DefaultHotThreshold is the HotThreshold unless one is given.
const DefaultHotThreshold = 1000

// Disable switches off the optimization of that name.
func (o *Options) Disable(name string) error {
	switches := map[string]*bool{
		"superinstructions": &o.NoSuperinstructions,
		"retranslation":     &o.NoRetranslation,
		"inlining":          &o.NoInlining,
		"intrinsics":        &o.NoIntrinsics,
		"folding":           &o.NoFolding,
		"hoisting":          &o.NoHoisting,
	}
	if switches[name] == nil {
		names := strings.Join(slices.Sorted(maps.Keys(switches)), ", ")
		return fmt.Errorf("there is no optimization %q to disable; choose from %s", name, names)
	}
	*switches[name] = true
	return nil
}

// An Engine runs the methods of one VM, each in the tier that it has earned.
type Engine struct {
	*threaded.Engine
	options Options
	log     *compilationLog
}

// New returns an engine.
func New(options Options) *Engine {
	options.HotThreshold = cmp.Or(options.HotThreshold, DefaultHotThreshold)
	e := &Engine{options: options, log: newCompilationLog(options.Compilations)}
	e.Engine = threaded.New(options.Options, e)
	return e
}

// HotCalls implements threaded.Policy.
func (e *Engine) HotCalls() uint32 { return e.options.HotThreshold }

// HotIterations implements threaded.Policy. A loop's version takes time in
// proportion to the whole method, so a long method's loops must earn more.
func (e *Engine) HotIterations(m *loader.Method) uint32 {
	const iterationsPerCall, shortMethod = 4, 256
	weight := uint64(1 + len(m.Code.Bytes)/shortMethod)
	return uint32(min(uint64(e.HotCalls())*iterationsPerCall*weight, math.MaxInt32))
}

// NewSchedule implements threaded.Policy.
func (e *Engine) NewSchedule(m *threaded.Method) threaded.Schedule {
	return &schedule{engine: e, method: m, versions: map[int32]*version{}}
}
