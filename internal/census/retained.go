package census

import (
	"fmt"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/prof"
)

// The retained profile is a spanning tree of the heap: each object is counted on the first path that reaches it.
//
// Many paths reach most objects, so the order decides whether the answer helps. Roots are taken in rounds, from the
// most lasting to the most fleeting, and each round takes all that it can reach before the next. Otherwise a leaking map
// would belong to whichever method happens to be resizing it. Within a round, shorter paths come first.
//
// Objects are not kept apart, only their paths: see paths.go.

// The names of the roots and of the other steps that are no object.
const (
	staticFields   = "[static fields]"
	classes        = "[classes]"
	virtualThreads = "[virtual threads]"
	vmRoots        = "[virtual machine]"
	handles        = "[native code]"
)

// Retained returns the paths that keep each object alive. The world must be stopped, after a full collection.
func Retained(vm *rt.VM) (profile *prof.Retained, err error) {
	withoutCompiler(vm, func() { profile, err = retained(vm) })
	return profile, err
}

func retained(vm *rt.VM) (*prof.Retained, error) {
	w, err := newWalk(vm)
	if err != nil {
		return nil, fmt.Errorf("no memory to walk the heap: %w", err)
	}
	r := &rounds{walk: w, profile: prof.NewRetained(), threads: map[*rt.Thread]*path{}}
	for _, round := range []func(){r.staticsAndThreads, r.constants, r.globals, r.frames, r.running, r.referents, r.rest} {
		round()
		w.drain()
	}
	w.paths.report(r.profile)
	return r.profile, w.close()
}

// rounds give a walk its roots.
type rounds struct {
	*walk
	profile *prof.Retained
	threads map[*rt.Thread]*path
}

func (r *rounds) root(name string) *path { return r.paths.group(r.paths.top, name) }

func (r *rounds) rootOf(t *rt.Thread) *path {
	switch {
	case t.IsVirtual():
		return r.root(virtualThreads)
	case t.Object() == heap.Null:
		return r.root(vmRoots)
	case r.threads[t] == nil:
		r.threads[t] = r.root("[thread " + r.profile.ThreadLabel(t.Name()) + "]")
	}
	return r.threads[t]
}

// staticsAndThreads also claims the mirrors and the threads, which would otherwise be scattered under whatever names them.
func (r *rounds) staticsAndThreads() {
	for _, c := range r.vm.Classes.Classes() {
		if c.Arena.IsPermanent() && c.Statics != 0 {
			r.claim(r.root(staticFields), nil, *r.Cell(c.Statics))
		}
		if c.Arena.IsPermanent() {
			r.claim(r.root(classes), nil, *r.Cell(c.Mirror))
		}
	}
	r.vm.VisitRoots(func(root rt.Root) {
		switch root.Kind {
		case rt.ThreadRoot:
			r.claim(r.rootOf(root.Thread), nil, root.Object)
		case rt.UnstartedRoot:
			r.claim(r.root(virtualThreads), nil, root.Object)
		}
	})
}

func (r *rounds) constants() {
	for _, arena := range r.vm.Heap().Arenas() {
		if arena.IsPermanent() {
			r.claimArena(r.root(classes), arena)
		}
	}
}

func (r *rounds) globals() {
	r.vm.VisitRoots(func(root rt.Root) {
		switch root.Kind {
		case rt.GoRoot:
			r.claim(r.root("[Go program]"), nil, root.Object)
		case rt.JNIRoot:
			r.claim(r.root("[JNI global references]"), nil, root.Object)
		}
	})
}

// frames takes one thread after another.
func (r *rounds) frames() {
	var stack []rt.Root
	r.vm.VisitRoots(func(root rt.Root) {
		if root.Kind != rt.FrameRoot {
			return
		}
		if len(stack) > 0 && stack[0].Thread != root.Thread {
			r.claimStack(stack)
			stack = stack[:0]
		}
		stack = append(stack, root)
	})
	r.claimStack(stack)
}

// claimStack makes a round of each frame, from the outermost inwards.
func (r *rounds) claimStack(stack []rt.Root) {
	slices.SortStableFunc(stack, func(a, b rt.Root) int { return b.Depth - a.Depth })
	for i, root := range stack {
		if !r.isClaimed(root.Object) {
			r.claim(r.frameOf(root.Thread, root.Method), nil, root.Object)
		}
		if i == len(stack)-1 || stack[i+1].Depth != root.Depth {
			r.drain()
		}
	}
}

func (r *rounds) frameOf(t *rt.Thread, m *loader.Method) *path {
	return r.paths.group(r.rootOf(t), "local in "+prof.ClassLabel(m.Class)+"."+classfile.StandardText(m.Name))
}

// running is for what else the threads and the VM are working on.
func (r *rounds) running() {
	for _, t := range r.vm.Threads() {
		for m := range t.Activations() {
			if !r.isReached(m.Class.Arena) {
				r.reachArena(r.frameOf(t, m), m.Class.Arena)
			}
		}
	}
	r.drain()
	r.vm.VisitRoots(func(root rt.Root) {
		switch {
		case r.isClaimed(root.Object):
		case root.Kind == rt.HandleRoot:
			r.claim(r.paths.group(r.rootOf(root.Thread), handles), nil, root.Object)
		default:
			r.claim(r.root(vmRoots), nil, root.Object)
		}
	})
}

// referents are what only soft references keep, or the need to be finalized.
func (r *rounds) referents() {
	for len(r.withReferents) > 0 {
		waiting := r.withReferents
		r.withReferents = nil
		for _, p := range waiting {
			for !p.referents.isEmpty() {
				r.claim(p, &r.paths.referentOf, p.referents.pop())
			}
		}
		r.drain()
	}
}

// rest is for the constants of optimized code, for pinned classes and for whatever else the collector has kept.
func (r *rounds) rest() {
	for _, arena := range r.vm.Heap().Arenas() {
		r.claimArena(r.root(vmRoots), arena)
	}
	r.drain()
	r.referents()
	if r.paths.bytes == r.vm.Collector.Stats().Total.Used {
		return
	}
	for object := range r.vm.Collector.Objects() {
		r.claim(r.root(vmRoots), nil, object)
	}
}
