package rt

import (
	"slices"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/prof"
)

// Collect collects the whole heap.
func (t *Thread) Collect(cause gc.Cause) { t.StopFor(CollectFully, func() { t.CollectStopped(cause) }) }

// CollectStopped is Collect for a thread that has stopped the world.
func (t *Thread) CollectStopped(cause gc.Cause) {
	t.collect(func() { t.VM.Collector.CollectFully(roots{t.VM}, cause) })
}

// collect does the runtime's part before and after a collection. The world is stopped.
func (t *Thread) collect(collection func()) {
	vm := t.VM
	vm.Collecting.Lock()
	defer vm.Collecting.Unlock()
	vm.Collector.NoteStop(vm.stoppingSince)
	vm.stoppingSince = time.Time{} // a second collection in this stop has its own start
	vm.monitors.DeflateIdle(t.Memory)
	vm.cross.dropReleased()
	t.Samples.Spent("")
	collection()
	vm.findDormant()
	t.findSettled()
	if vm.Collector.Cycling() {
		vm.fitParallelism(2) // for the marker, and for the goroutine that maps memory
	}
	t.Samples.Spent(prof.Collection)
	if soft := vm.Known.softReference; soft != nil && soft.Initialized.Load() {
		*Static[int64](t, soft, "clock") = vm.Collector.Clock()
	}
	if vm.Collector.HasPendingReferences() {
		signal(vm.referencesPending)
	}
}

// AwaitPendingReferences blocks until the collector has found references to enqueue.
func (t *Thread) AwaitPendingReferences() {
	for !t.VM.Collector.HasPendingReferences() {
		t.Blocking(func() {
			select {
			case <-t.VM.referencesPending:
			case <-t.VM.Halted():
			}
		})
	}
}

// roots shows the collector the program.
type roots struct{ vm *VM }

// youngRoots are the roots without those of dormant threads.
type youngRoots struct{ roots }

func (r roots) Young() gc.Roots { return youngRoots{r} }

func (r roots) notDormant() []*Thread { return slices.Concat(r.vm.threads.awake, r.vm.threads.resting) }

func (r roots) unsettled() []*Thread {
	return slices.DeleteFunc(r.notDormant(), func(t *Thread) bool { return t.idleness == settled })
}

func (r roots) VisitBuffers(visit func(*heap.Buffer)) {
	for _, t := range r.notDormant() {
		allocated := t.Meter.Allocated()
		t.Meter.RestoreBuffer()
		visit(&t.Buffer)
		t.Meter.SetAllocated(allocated)
	}
}

func (r roots) VisitStrong(visit func(*heap.Ref))      { r.visitStrong(r.vm.Threads(), visit) }
func (r youngRoots) VisitStrong(visit func(*heap.Ref)) { r.visitStrong(r.unsettled(), visit) }
func (r roots) VisitWeak(visit func(*heap.Ref))        { r.visitWeak(r.vm.Threads(), visit) }
func (r youngRoots) VisitWeak(visit func(*heap.Ref))   { r.visitWeak(r.unsettled(), visit) }

func (t *Thread) visitRoots(visit func(*heap.Ref)) {
	visit(&t.object)
	t.visitHeld(visit)
	t.visitFrames(visit)
}

// visitHeld passes what the thread holds outside its frames.
func (t *Thread) visitHeld(visit func(*heap.Ref)) {
	visit(&t.exception)
	visit(&t.injected)
	t.handles.visit(visit)
	t.tracked.Visit(visit)
}

// VisitLocals passes the references in a stopped thread's frames, and then those in its handles.
func (t *Thread) VisitLocals(visit func(*heap.Ref)) {
	t.visitFrames(visit)
	t.handles.visit(visit)
}

func (r roots) visitStrong(threads []*Thread, visit func(*heap.Ref)) {
	for _, t := range threads {
		t.visitRoots(visit)
	}
	r.vm.scheduler.visit(visit)
	r.vm.cross.visitGlobals(visit)
	r.vm.GlobalRefs.visit(visit)
	r.vm.monitors.Visit(visit)
}

func (r roots) visitWeak(threads []*Thread, visit func(*heap.Ref)) {
	r.vm.interned.Sweep(visit)
	r.vm.cross.sweepCompanions(visit)
	r.vm.WeakRefs.visit(visit)
	r.vm.Observers.sweep(visit)
	for _, t := range threads {
		t.traces.sweep(visit)
	}
}
