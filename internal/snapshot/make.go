package snapshot

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Make gives a VM the objects. It runs no Java code, and may be called as soon as the VM has its registry of classes.
func (o *Objects) Make(t *rt.Thread) (*Archive, error) {
	defer t.Release(t.Held())
	all, err := t.NewArray(t.VM.Known.Object, 1+len(o.interned)+len(o.mirrors)+len(o.rest))
	if err != nil {
		return nil, err
	}
	if err := o.makeNamed(t, all); err != nil {
		return nil, err
	}
	if err := o.allocate(t, all); err != nil {
		return nil, err
	}
	o.fill(t, all)
	archive := o.archive
	archive.objects, err = t.VM.Classes.Boot.NewCell(all.Ref())
	return &archive, err
}

func (o *Objects) makeNamed(t *rt.Thread, all rt.Handle) error {
	held := t.Held()
	for i, text := range o.interned {
		s, err := t.Intern(text)
		if err != nil {
			return err
		}
		all.SetElement(int32(1+i), s)
		t.Release(held)
	}
	for i, descriptor := range o.mirrors {
		c, err := t.VM.Classes.Boot.LoadType(t, descriptor)
		if err != nil {
			return err
		}
		mirror, err := t.Mirror(c)
		if err != nil {
			return err
		}
		all.SetElement(int32(1+len(o.interned)+i), mirror)
	}
	return nil
}

// allocate leaves the objects empty, since a collection may come between any two.
func (o *Objects) allocate(t *rt.Thread, all rt.Handle) error {
	first := all.Length() - int32(len(o.rest))
	for i, model := range o.rest {
		c, err := t.BootClass(model.class)
		if err != nil {
			return err
		}
		var object heap.Ref
		if c.IsArray() {
			object, err = t.NewArrayOf(c, int32(len(model.body)>>c.Shape.ElementShift))
		} else {
			object, err = t.NewInstance(c)
		}
		if err != nil {
			return err
		}
		t.CompareAndSwapMark(object, 0, heap.Mark(0).With(heap.Unlocked, model.hash))
		t.SetElement(all.Ref(), first+int32(i), object)
	}
	return nil
}

// fill reaches no safepoint, so no collection sees a number in place of a reference.
func (o *Objects) fill(t *rt.Thread, all rt.Handle) {
	byNumber := rt.Elements[heap.Ref](all)
	for i, object := range byNumber[len(byNumber)-len(o.rest):] {
		copy(bodyOf(t, object), o.rest[i].body)
		eachRefOffset(t, object, func(offset uint32) { t.SetRef(object, offset, byNumber[t.GetRef(object, offset)]) })
	}
}
