package rt

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
)

// A Global keeps an object for Go code, in any thread, until Release or until Go collects the Global.
type Global struct {
	root *globalRoot
	// Go's runtime keeps the weak pointers and cleanups of a span in one sorted list. Fewer Globals to a span make it short.
	_ [120]byte
}

type globalRoot struct {
	ref      heap.Ref
	released atomic.Bool
	owner    weak.Pointer[Global]
}

// A companion is a Go value that lives as long as a Java object does.
type companion struct {
	object heap.Ref
	value  any
}

// crossReferences are all that ties the two heaps together.
type crossReferences struct {
	mu         sync.Mutex
	globals    []*globalRoot
	companions map[int64]*companion
	lastKey    int64
}

// NewGlobal is not a safepoint.
func (t *Thread) NewGlobal(object heap.Ref) *Global {
	g := &Global{root: &globalRoot{ref: object}}
	g.root.owner = weak.Make(g)
	runtime.AddCleanup(g, func(root *globalRoot) { root.released.Store(true) }, g.root)
	x := &t.VM.cross
	x.mu.Lock()
	defer x.mu.Unlock()
	if len(x.globals) == cap(x.globals) {
		x.dropReleased()
		x.globals = slices.Grow(x.globals, len(x.globals))
	}
	x.globals = append(x.globals, g.root)
	return g
}

// Release lets the object go. Any goroutine may call it, any number of times.
func (g *Global) Release() { g.root.released.Store(true) }

// Ref returns the object's present reference to a running thread, or null after Release.
func (g *Global) Ref() heap.Ref {
	defer runtime.KeepAlive(g)
	if g.root.released.Load() {
		return heap.Null
	}
	return g.root.ref
}

func (x *crossReferences) dropReleased() {
	x.globals = slices.DeleteFunc(x.globals, func(root *globalRoot) bool { return root.released.Load() })
}

// dropUnreachable reports whether Go has lost any Global. A full Java heap is nothing
// that Go's collector would notice, so it is run here. The world is stopped.
func (x *crossReferences) dropUnreachable() bool {
	before := len(x.globals)
	if before > 0 {
		runtime.GC()
	}
	x.globals = slices.DeleteFunc(x.globals, func(root *globalRoot) bool { return root.owner.Value() == nil })
	return len(x.globals) < before
}

// CollectWhatGoHasDropped collects the whole heap, with the objects whose handles Go has lost but not yet collected.
func (t *Thread) CollectWhatGoHasDropped() {
	t.StopFor(CollectFully, func() {
		t.VM.cross.dropUnreachable()
		t.CollectStopped(gc.NativeMemoryThreshold)
	})
}

func (x *crossReferences) visitGlobals(visit func(*heap.Ref)) {
	for _, root := range x.globals {
		visit(&root.ref)
	}
}

// Accompany keeps a Go value until the object dies, and returns its key, which is not 0. It is not a safepoint.
func (t *Thread) Accompany(object Handle, value any) (key int64) {
	x := &t.VM.cross
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.companions == nil {
		x.companions = map[int64]*companion{}
	}
	x.lastKey++
	x.companions[x.lastKey] = &companion{object.Ref(), value}
	return x.lastKey
}

// Companion returns the value that has a key, or nil.
func (t *Thread) Companion(key int64) any {
	x := &t.VM.cross
	x.mu.Lock()
	defer x.mu.Unlock()
	if c := x.companions[key]; c != nil {
		return c.value
	}
	return nil
}

// Accompanied returns the object that has a key, or null once it has died.
func (t *Thread) Accompanied(key int64) heap.Ref {
	x := &t.VM.cross
	x.mu.Lock()
	defer x.mu.Unlock()
	if c := x.companions[key]; c != nil {
		return c.object
	}
	return heap.Null
}

func (x *crossReferences) sweepCompanions(visit func(*heap.Ref)) {
	for key, c := range x.companions {
		visit(&c.object)
		if c.object == heap.Null {
			delete(x.companions, key)
		}
	}
}
