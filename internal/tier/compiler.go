package tier

import (
	"cmp"
	"errors"
	"fmt"
	"time"
	"weak"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/internal/ssa/build"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// A compiler makes one VM's machine code, on a goroutine of its own.
type compiler struct {
	engine  *Engine
	options CompilerOptions
	runtime *machine.Runtime
	queue   queue

	// stages is nil between jobs. spare has the same, until Go collects it, so a compiler that is idle keeps no memory.
	*stages
	spare weak.Pointer[stages]
}

// The stages keep their memory from one job to the next.
type stages struct {
	graph     ssa.Graph
	builder   build.Builder
	optimizer ssa.Optimizer
	emitter   machine.Emitter
	// listing is that of the current job, or nil.
	listing *listing
}

func (c *compiler) takeStages() *stages {
	if s := c.spare.Value(); s != nil {
		return s
	}
	s := &stages{emitter: c.runtime.Backend.NewEmitter(c.runtime)}
	s.optimizer.Options, s.optimizer.Checks = c.options.Options, c.options.Checks
	s.optimizer.NoVectors = c.options.NoVectors || !c.Supports(ssa.VectorLoop)
	c.spare = weak.Make(s)
	return s
}

func newCompiler(e *Engine) (*compiler, error) {
	options := e.options.Compiler
	runtime, err := machine.New(newBackend(!options.NoExtensions), cmp.Or(options.CacheSize, DefaultCacheSize))
	if err != nil {
		return nil, err
	}
	if options.OwnsSignals {
		runtime.RelaySignal()
	}
	c := &compiler{engine: e, options: options, runtime: runtime}
	c.queue.compile, c.queue.waiting = c.compile, map[job]*ticket{}
	return c, nil
}

// accepts reports whether a method may become machine code.
func (c *compiler) accepts(m *loader.Method) bool {
	return !c.options.excludes(m) && !m.IsObjectConstructor()
}

// ProfileOf implements build.World.
func (c *compiler) ProfileOf(m *loader.Method) *feedback.Profile {
	if !c.accepts(m) || c.options.NeverInlines != nil && c.options.NeverInlines(m) {
		return nil
	}
	return threaded.ProfileOf(m)
}

// RunsInGo implements build.World.
func (c *compiler) RunsInGo(m *loader.Method) bool {
	return threaded.RunsInGo(m) && !m.IsInvokeBasic() && c.stubOf(m) == c.runtime.Address(machine.StubCall)
}

func (c *compiler) stubOf(m *loader.Method) uintptr {
	if c.engine.options.NoIntrinsics {
		return c.runtime.Address(machine.StubCall)
	}
	return c.runtime.Address(machine.StubOf(m))
}

// Supports implements build.World.
func (c *compiler) Supports(op ssa.Op) bool { return c.runtime.Backend.Supports(op) }

// KeepsStoresInOrder implements build.World.
func (c *compiler) KeepsStoresInOrder() bool { return c.runtime.Backend.KeepsStoresInOrder() }

// compile does a job. If it cannot, the method is left to closures.
func (c *compiler) compile(vm *rt.VM, j job) {
	vm.Collecting.RLock()
	defer vm.Collecting.RUnlock()
	s, start := j.schedule, time.Now()
	if s.method.Method.Class.Arena.IsUnloaded() || vm.Life().Err() != nil {
		return
	}
	c.stages = c.takeStages()
	defer func() { c.stages = nil }()
	v := &version{job: j, arena: vm.Heap().NewArenaFor(heap.Dependent), mayRedefine: vm.Classes.MayRedefine.Load()}
	v.arena.Pin()
	defer v.arena.Unpin()
	err := c.translate(vm, v)
	c.engine.log.compiled(v, time.Since(start), err)
	if err != nil {
		v.arena.Retire()
		s.compiles.Store(false)
		return
	}
	c.printListing(v)
	values := c.graph.ValueCount()
	if j.bci == ir.MethodEntry {
		s.method.CompiledSize.Store(int32(values))
	}
	v.entry, v.code.OnExit, v.code.Owner = v.code.Entry(), v.noteExit, v
	if !c.engine.dependents.addIfValid(vm, v, func() { s.install(v, 20+values/16) }) {
		c.engine.log.dropped(v, whileCompiled)
		v.arena.Retire()
		v.code.Free()
	}
}

var errUnanalyzable = errors.New("it has too many locals or handlers, or unstructured locking")

// translate gives a version its code. It is called with collections held off, and lets them run whenever it can.
func (c *compiler) translate(vm *rt.VM, v *version) (err error) {
	s := v.schedule
	defer func() {
		cause := recover()
		if cause != nil && c.options.Checks {
			panic(fmt.Sprintf("compiling %v: %v", s.method.Method, cause))
		} else if cause != nil {
			err = fmt.Errorf("a fault in the compiler: %v", cause)
		}
	}()
	if s.method.Flow() == nil {
		return errUnanalyzable
	}
	c.graph.Reset(vm.Heap().Memory)
	if err := c.builder.Build(&c.graph, c.request(vm, v)); err != nil {
		return err
	}
	v.assumptions = c.builder.Assumptions
	vm.Collecting.RUnlock()
	defer vm.Collecting.RLock()
	c.optimizer.Optimize(&c.graph)
	v.code, err = c.runtime.Compile(c.emitterFor(v), &c.graph, v.arena)
	return err
}

func (c *compiler) request(vm *rt.VM, v *version) build.Request {
	o, profile := c.engine.options, &v.schedule.method.Profile
	request := build.Request{
		Options:     build.Options{NoInlining: o.NoInlining, NoIntrinsics: o.NoIntrinsics, NoFolding: o.NoFolding},
		World:       c,
		VM:          vm,
		Profile:     profile,
		Entry:       v.bci,
		Arena:       v.arena,
		IsCautious:  v.schedule.hasGuessedBadly(),
		MayRedefine: v.mayRedefine,
		Stress:      c.options.Stress,
		Yield: func() {
			vm.Collecting.RUnlock()
			vm.Collecting.RLock()
		},
	}
	if v.bci != ir.MethodEntry {
		request.Pinned = ir.PinnedLocals(profile, int(v.bci))
	}
	return request
}
