package rt

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// A RootKind says what holds a root.
type RootKind uint8

// The kinds of root. Those up to HandleRoot belong to a thread.
const (
	ThreadRoot    RootKind = iota // the thread's own java.lang.Thread
	FrameRoot                     // a local variable or an operand
	HandleRoot                    // a native method's handle, a local reference of JNI's, or an exception on its way
	MonitorRoot                   // an object whose monitor is in use
	JNIRoot                       // a global reference of JNI's
	GoRoot                        // a Global
	UnstartedRoot                 // a virtual thread that has yet to run
	PendingRoot                   // the first of the references that await enqueueing
)

// A Root is a reference from outside the heap that keeps an object alive, with what an inspection of the heap says of it.
type Root struct {
	Object heap.Ref
	Kind   RootKind
	Thread *Thread
	// Method is that of a FrameRoot, and Depth its place among the thread's Activations.
	Method *loader.Method
	Depth  int
}

// VisitRoots passes what roots.VisitStrong does, but for nulls, and the pending references. The world must be stopped.
func (vm *VM) VisitRoots(visit func(Root)) {
	var root Root
	pass := func(place *heap.Ref) {
		if *place != heap.Null {
			root.Object = *place
			visit(root)
		}
	}
	for _, t := range vm.Threads() {
		root = Root{Kind: ThreadRoot, Thread: t}
		pass(&t.object)
		t.visitFrameRoots(visit)
		root.Kind = HandleRoot
		t.visitHeld(pass)
	}
	root = Root{Kind: MonitorRoot}
	vm.monitors.Visit(pass)
	root.Kind = JNIRoot
	vm.GlobalRefs.visit(pass)
	root.Kind = GoRoot
	vm.cross.dropReleased()
	vm.cross.visitGlobals(pass)
	root.Kind = UnstartedRoot
	vm.scheduler.visit(pass)
	root.Kind = PendingRoot
	pass(new(vm.Collector.PendingReferences()))
}

func (t *Thread) visitFrameRoots(visit func(Root)) {
	var (
		frame        Frame
		site         *Site
		depth, below int
	)
	enter := func(f Frame, at *Site) {
		frame, site, depth = f, at, below
		below += activationsBetween(at.Scope, nil)
	}
	t.visitEachFrame(enter, func(place *heap.Ref) {
		if *place == heap.Null {
			return
		}
		root, holder := Root{Object: *place, Kind: HandleRoot, Thread: t}, site.holderOf(frame, place)
		if holder.isActivation() { // else the slot is Go's, under a call of Java
			root.Kind, root.Method, root.Depth = FrameRoot, holder.Method, depth+activationsBetween(site.Scope, holder)
		}
		visit(root)
	})
}

// activationsBetween counts those from a scope outwards, up to but without another.
func activationsBetween(inner, outer *Scope) (count int) {
	for scope := inner; scope != outer; scope = scope.Caller {
		if scope.isActivation() {
			count++
		}
	}
	return count
}

// holderOf returns which of the methods that share a frame has a reference of that frame.
func (s *Site) holderOf(f Frame, place *heap.Ref) *Scope {
	holder, layout := s.Scope, s.Scope.Body.Layout
	if layout == nil {
		for holder.Caller != nil && uintptr(unsafe.Pointer(place)) < uintptr(f.At(holder.Base)) {
			holder = holder.Caller
		}
		return holder
	}
	// In machine code one slot serves all the methods that have the object. The outermost has had it longest.
	for scope := s.Scope.Caller; scope != nil; scope = scope.Caller {
		for local := range int32(scope.Method.Code().MaxLocals) {
			if layout.Local(f, s, scope, local) == *place {
				holder = scope
			}
		}
	}
	return holder
}

// VisitArenasOf passes the arenas that an object keeps alive. Some may be permanent. The world must be stopped.
func (vm *VM) VisitArenasOf(r heap.Ref, visit func(*heap.Arena)) {
	shape := vm.Heap().ShapeOf(r)
	if arena := shape.Arena(); arena != nil {
		visit(arena)
	}
	if shape.NamesArenas {
		classRoots{vm}.VisitNamed(r, visit)
	}
}

// IsStatics reports whether a shape is that of the object with some class's static fields.
func IsStatics(m heap.Memory, id heap.ClassID) bool { return loader.ClassOf(m.Shape(id)).ID != id }
