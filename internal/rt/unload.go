package rt

import (
	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// classRoots shows the collector what keeps classes alive, besides their instances.
type classRoots struct{ vm *VM }

func (c classRoots) VisitRunning(visit func(*heap.Arena)) {
	for _, t := range c.vm.Threads() {
		for _, site := range t.Frames() {
			// An optimized body's arena needs those of the methods inlined into it.
			if code := site.Scope.Body.Code; code != nil {
				visit(code.Arena())
			} else if !site.IsUpcall() {
				visit(site.Scope.Method.Class.Arena)
			}
		}
	}
}

// VisitNamed knows mirrors, throwables and class loaders. A MemberName has the mirror of its method's class, or of a subclass.
func (c classRoots) VisitNamed(r heap.Ref, visit func(*heap.Arena)) {
	m, known := c.vm.Heap().Memory, &c.vm.Known
	switch class := loader.ClassOf(m.ShapeOf(r)); {
	case class == known.Class:
		if arena := m.Shape(*heap.Field[heap.ClassID](m, r, known.MirrorClass)).Arena(); arena != nil {
			visit(arena)
		}
	case class.IsSubtypeOf(known.Throwable):
		if backtrace := m.GetRef(r, known.backtrace); backtrace != heap.Null {
			for _, entry := range heap.Elements[TraceEntry](m, backtrace) {
				if entry != 0 { // a reserved error has room to spare
					visit(entry.Method().Class.Arena)
				}
			}
		}
	default:
		visit(c.vm.LoaderNamedBy(r).Arena)
	}
}

// LoaderNamedBy returns the VM's side of a java.lang.ClassLoader, or the boot loader if it has none yet.
func (vm *VM) LoaderNamedBy(object heap.Ref) *loader.Loader {
	return vm.Classes.LoaderAt(*heap.Field[int32](vm.Heap().Memory, object, vm.Known.loaderIndex))
}

func (c classRoots) Unloaded() {
	unloaded := c.vm.Classes.Purge()
	for _, class := range unloaded {
		c.vm.inits.forget(class)
		c.vm.attached.Delete(class)
	}
	c.vm.logUnloading(unloaded)
}

// HoldClassesOf makes handles that keep the methods of a trace alive. Those of another thread's frames need them.
func (t *Thread) HoldClassesOf(trace []TraceEntry) {
	var last *heap.Arena
	for _, entry := range trace {
		// Hidden classes are in no trace, so the others go only with their loader.
		if l := entry.Method().Class.Loader; l.Arena != last && !l.Arena.IsPermanent() {
			last = l.Arena
			t.HoldCell(l.Object)
		}
	}
}

// ReserveMetadata comes before a class of about size bytes is defined. It unloads classes if
// they have grown enough or the limit requires it, and fails if there is still no room.
func (t *Thread) ReserveMetadata(size int) error {
	vm := t.VM
	exceeds := func() bool {
		return vm.Tuning.MaxMetadata != 0 && vm.Heap().MetadataUsed()+uint64(size) > vm.Tuning.MaxMetadata
	}
	if !exceeds() && !vm.Collector.MetadataIsDue() {
		return nil
	}
	full := false
	t.StopFor(collectForMetadata, func() {
		if exceeds() || vm.Collector.MetadataIsDue() { // else another thread has just made room
			t.collect(func() { vm.Collector.CollectMetadata(roots{vm}, gc.MetadataThreshold) })
		}
		if exceeds() {
			t.collect(func() { vm.Collector.CollectMetadata(roots{vm}, gc.MetadataClearSoft) })
		}
		full = exceeds()
	})
	if !full {
		return nil
	}
	t.VM.Tuning.reportOutOfMemory(t, "Metaspace")
	return loader.MetadataFull()
}
