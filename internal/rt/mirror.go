package rt

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// Mirror returns the java.lang.Class of c, making it the first time.
func (t *Thread) Mirror(c *loader.Class) (Handle, error) { return t.held(t.MirrorRef(c)) }

// MirrorRef is Mirror without a handle.
func (t *Thread) MirrorRef(c *loader.Class) (heap.Ref, error) {
	if mirror := *t.Cell(c.Mirror); mirror != heap.Null {
		return mirror, nil
	}
	defer t.Release(t.Held())
	c.Arena.Pin() // the caller may have dropped the last instance
	defer c.Arena.Unpin()
	var component Handle
	if c.IsArray() {
		var err error
		if component, err = t.Mirror(c.Component); err != nil {
			return heap.Null, err
		}
	}
	mirror, err := t.held(t.allocateShape(t.VM.Known.Class.ID))
	if err != nil {
		return heap.Null, err
	}
	*heap.Field[heap.ClassID](t.Memory, mirror.Ref(), t.VM.Known.MirrorClass) = c.ID
	mirror.Set("componentType", component)
	mirror.Set("classLoader", t.HoldCell(c.Loader.Object))
	if c.Generated {
		if host := t.HoldCell(c.NestHost(t).Mirror); !host.IsNull() {
			mirror.Set("protectionDomain", host.Get("protectionDomain"))
		}
	}
	if mirror.Has("modifiers") {
		*Field[uint16](mirror, "modifiers"), *Field[bool](mirror, "primitive") = uint16(c.Modifiers()), c.IsPrimitive()
	}
	t.VM.publish.Lock()
	defer t.VM.publish.Unlock()
	if *t.Cell(c.Mirror) == heap.Null {
		mirror.Set("module", t.HoldCell(c.Module.Object))
		t.SetCell(c.Mirror, mirror.Ref())
	}
	return *t.Cell(c.Mirror), nil
}

// Mirrored returns the class that a java.lang.Class stands for, or nil for null.
func (h Handle) Mirrored() *loader.Class {
	if h.IsNull() {
		return nil
	}
	return h.t.VM.MirroredClass(*h.root)
}

// MirroredClass is Handle.Mirrored for a reference that is not null.
func (vm *VM) MirroredClass(mirror heap.Ref) *loader.Class {
	m := vm.Heap().Memory
	return loader.ClassOf(m.Shape(*heap.Field[heap.ClassID](m, mirror, vm.Known.MirrorClass)))
}

// NameOf is Class.getName. The mirror keeps the result.
func (t *Thread) NameOf(mirror Handle) (Handle, error) {
	if name := t.GetRef(mirror.Ref(), t.VM.Known.className); name != heap.Null {
		return t.Hold(name), nil
	}
	name, err := t.Intern(mirror.Mirrored().String())
	if err == nil {
		t.SetRef(mirror.Ref(), t.VM.Known.className, name.Ref())
	}
	return name, err
}

// DefineModule makes the VM's side of a java.lang.Module, and completes the mirrors that were made before that existed.
func (t *Thread) DefineModule(l *loader.Loader, object Handle, facts loader.ModuleFacts) (*loader.Module, error) {
	defer t.Release(t.Held())
	cell, err := l.NewCell(object.Ref())
	if err != nil {
		return nil, err
	}
	m, err := l.DefineModule(cell, facts)
	if err != nil {
		return nil, err
	}
	*Field[int32](object, "vmIndex") = m.Index + 1
	if m != t.VM.Classes.JavaBase {
		return m, nil
	}
	t.VM.publish.Lock()
	defer t.VM.publish.Unlock()
	for _, c := range t.VM.Classes.Classes() {
		if mirror := t.HoldCell(c.Mirror); c.Module == m && !mirror.IsNull() {
			mirror.Set("module", object)
		}
	}
	return m, nil
}

// ModuleOf returns the VM's side of a java.lang.Module, or nil for null or for a named one that is not defined yet.
func (t *Thread) ModuleOf(object Handle) (*loader.Module, error) {
	switch {
	case object.IsNull():
		return nil, nil
	case *Field[int32](object, "vmIndex") != 0:
		return t.VM.Classes.ModuleAt(*Field[int32](object, "vmIndex") - 1), nil
	case !object.Get("name").IsNull():
		return nil, nil
	}
	l, err := t.LoaderOf(object.Get("loader"))
	if err != nil {
		return nil, err
	}
	return l.Unnamed, nil
}
