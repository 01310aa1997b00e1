package fastjvm

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/bridge"
	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/jdk"
)

// This file puts the API's types into the terms of the internal packages. It exports nothing.

func (c Config) bootOptions() (options boot.Options, err error) {
	options = boot.Options{
		JavaHome: c.JavaHome, Engine: boot.Engine(c.Engine), Disable: c.Disable, Trace: boot.Trace(c.Trace), Logs: c.Logs,
		ClassPath: c.ClassPath, BootClassPath: c.BootClassPath, Modules: boot.Modules(c.Modules), Properties: c.Properties,
		StackSize: c.Stack, EnablePreview: c.EnablePreview, Verification: c.Verification, OnOutOfMemory: c.OnOutOfMemoryError,
		Stdin: c.Stdin, Agents: c.Agents, Cache: cache.Folder{Path: c.CacheDir},
	}
	options.Surroundings = posix.Surroundings{Environment: c.Env, Stdout: c.Stdout, Stderr: c.Stderr}
	options.Tiers.HotThreshold, options.Tiers.Compilations = c.HotThreshold, c.Compilations
	options.Tiers.Compiler.CacheSize = int(c.CodeCache)
	options.Heap = gc.Config{
		InitialSize: c.InitialHeap, MaxSize: c.MaxHeap, NurserySize: c.Nursery, MinNursery: c.MinNursery, MaxNursery: c.MaxNursery,
		Memory: c.Memory, MaxPercent: c.MaxHeapPercent, SmallPercent: c.SmallHeapPercent, InitialPercent: c.InitialHeapPercent,
		NewRatio: c.NewRatio, SurvivorRatio: c.SurvivorRatio, PromoteBy: c.PromoteBy, Workers: c.GCWorkers,
		PauseGoal: c.PauseGoal, StopsTheWorld: c.NoConcurrentGC, Verify: c.VerifyAfterGC, VerifyMarks: c.VerifyAfterGC, Stress: c.GCStress,
	}
	options.Tuning = rt.Tuning{
		Processors: c.Processors, MaxMetadata: c.MaxMetaspace, IgnoreExplicitGC: c.IgnoreExplicitGC, NoFinalization: c.NoFinalization,
		TraceDepth: c.MaxTraceDepth, NoStackTraces: c.NoStackTraces, NoNullMessages: c.NoNullMessages, ShowHiddenFrames: c.ShowHiddenFrames,
	}
	options.Assertions.System = c.SystemAssertions
	for _, rule := range c.Assertions {
		options.SetAssertions(rule.Scope, rule.Enable)
	}
	if c.OnOutOfMemoryError == nil && c.OnOutOfMemory != nil {
		options.OnOutOfMemory = func(string) (int, bool) { return c.OnOutOfMemory() }
	}
	if c.JavaFS == nil {
		return options, nil
	}
	if c.JavaHome != "" && c.JavaHome != jdk.EmbeddedHome { // which is what VM.Config gives
		return options, errors.New("give Config.JavaHome or Config.JavaFS, and not both")
	}
	if options.JDK, err = jdk.FromFS(c.JavaFS); err != nil {
		err = fmt.Errorf("cannot use Config.JavaFS: %w", err)
	}
	return options, err
}

func (c Config) bridgeOptions() bridge.Options {
	return bridge.Options{ClassFS: c.ClassFS, Natives: bridge.Funcs(c.Natives), CancelGrace: c.CancelGrace}
}

// bridgeAPI implements bridge.API.
type bridgeAPI struct{}

func (bridgeAPI) NewObject(handle bridge.Object) any { return &Object{handle} }
func (bridgeAPI) NewClass(handle bridge.Class) any   { return &Class{handle} }
func (bridgeAPI) ObjectType() reflect.Type           { return reflect.TypeFor[*Object]() }
func (bridgeAPI) ClassType() reflect.Type            { return reflect.TypeFor[*Class]() }
func (bridgeAPI) NewPanicError(value any) error      { return &PanicError{value} }
func (bridgeAPI) PublicError(err error) error        { return publicError(err) }

func (bridgeAPI) ObjectOf(value any) *bridge.Object {
	object, _ := value.(*Object)
	return object.orNull()
}

func (bridgeAPI) ClassOf(value any) *bridge.Class {
	if class, _ := value.(*Class); class != nil {
		return &class.handle
	}
	return nil
}

func (bridgeAPI) NewException(from bridge.Exception) error {
	e := &Exception{Class: from.Class, Message: from.Message, Cause: from.Cause, superclasses: from.Superclasses}
	if from.Object != (bridge.Object{}) {
		e.Object = &Object{from.Object}
	}
	if earlier, ok := from.StackOf.(*Exception); ok {
		e.Stack = earlier.Stack
	}
	e.Stack = slices.Grow(e.Stack, len(from.Stack))
	for _, frame := range from.Stack {
		e.Stack = append(e.Stack, Frame(frame))
	}
	return e
}

func (bridgeAPI) ExceptionOf(err error) (bridge.Exception, bool) {
	e, _ := err.(*Exception)
	if e == nil {
		return bridge.Exception{}, false
	}
	thrown := bridge.Exception{Class: e.Class, Message: e.Message}
	if e.Object != nil {
		thrown.Object, thrown.StackOf = e.Object.handle, &Exception{Stack: e.Stack} // a copy, since the program may change its own
	}
	return thrown, true
}
