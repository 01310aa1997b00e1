package rehearsal

import (
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/slab"
	"github.com/fastjvm/fastjvm/loader"
)

// A Rehearsal is an rt.Watcher for one VM.
type Rehearsal struct {
	script *Script
	// wake has a signal if steps may have become ready.
	wake chan struct{}

	// mu guards the rest. Nobody reaches a safepoint while holding it.
	mu sync.Mutex
	// linked has the classes of the other two loaders whose code may be translated.
	linked map[string]*loader.Class
	// waiting has the places in the script of the steps that are blocked, and ready has those that no longer are.
	waiting map[obstacle][]int32
	ready   []int32
	// changes counts the calls that could have removed an obstacle.
	changes             int
	isOver, isAbandoned bool
	// done is what the program's threads have done.
	done slab.Values[work]
	// unforeseen is at most how much of their work has been in no script.
	unforeseen int
}

// An obstacle is a class that is still to be found or linked, or a method in which a thread must first get further.
type obstacle struct {
	class  string
	method *loader.Method
}

// A work is a step as a thread has done it. method is nil for a class that has been loaded.
type work struct {
	class  *loader.Class
	method *loader.Method
	start  int32
}

// New returns the rehearsal of a script.
func New(script *Script) *Rehearsal {
	return &Rehearsal{script: script, wake: make(chan struct{}, 1), linked: map[string]*loader.Class{}, waiting: map[obstacle][]int32{}}
}

func isCovered(c *loader.Class) bool { return c.Arena.IsPermanent() && !c.Hidden && c.File != nil }

// Loaded implements rt.Watcher.
func (r *Rehearsal) Loaded(t *rt.Thread, c *loader.Class) {
	if isCovered(c) && c.Loader.IsBoot() && !t.IsUnseen() {
		r.note(work{class: c}, obstacle{class: c.Name})
	}
}

// Found implements rt.Watcher.
func (r *Rehearsal) Found(c *loader.Class) {
	if !isCovered(c) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if c.IsLinked() && !c.Loader.IsBoot() && !r.isOver {
		r.linked[c.Name] = c
	}
	r.remove(obstacle{class: c.Name})
}

// Translated implements rt.Watcher.
func (r *Rehearsal) Translated(t *rt.Thread, m *loader.Method, start int32) {
	if isCovered(m.Class) && !t.IsUnseen() {
		r.note(work{m.Class, m, start}, obstacle{method: m})
	}
}

func (r *Rehearsal) note(w work, removed obstacle) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.isOver && r.done.Count() < maxSteps {
		*r.done.New() = w
		r.unforeseen++
	}
	r.remove(removed)
}

// remove readies the steps that an obstacle has blocked. The caller holds mu.
func (r *Rehearsal) remove(o obstacle) {
	r.changes++
	blocked := r.waiting[o]
	if blocked == nil {
		return
	}
	delete(r.waiting, o)
	r.ready = append(r.ready, blocked...)
	r.signal()
}

func (r *Rehearsal) signal() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Forget keeps the work that has been done so far out of the script.
func (r *Rehearsal) Forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done.Reset()
	r.unforeseen = 0
}

// Abandon stops the work for a program that has loaded an agent, which is to see classes load. Its later runs get an empty script.
func (r *Rehearsal) Abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.isOver, r.isAbandoned = true, true
	r.signal()
}

// End ends the rehearsal. The function that it returns may be called while the VM's classes are there.
// That gives a better script if the program has done much that this one lacks, and else nil.
func (r *Rehearsal) End() (revise func() *Script) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.isOver = true
	r.signal()
	if r.isAbandoned && len(r.script.steps) > 0 {
		return func() *Script { return new(Script) }
	}
	if r.isAbandoned || r.unforeseen <= len(r.script.steps)/muchMore {
		return func() *Script { return nil }
	}
	return func() *Script { return r.script.revised(&r.done, r.linked) }
}
