package snapshot

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/cache"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/startup"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Restoration is an rt.Archive whose objects one thread makes while another starts the library.
type Restoration struct {
	*Snapshot
	done chan struct{}
	// made holds an array of the objects by their numbers. It is zero if they could not be made.
	made heap.Cell
}

// Restoration returns the way to restore the snapshot in one VM.
func (s *Snapshot) Restoration() *Restoration {
	return &Restoration{Snapshot: s, done: make(chan struct{})}
}

// Run makes the objects. It runs no Java code, and may be called as soon as the VM has its registry of classes.
func (r *Restoration) Run(t *rt.Thread) (err error) {
	defer close(r.done)
	defer t.Release(t.Held())
	named := 1 + len(r.interned) + len(r.mirrors)
	objects, err := t.NewArray(t.VM.Known.Object, named+r.count)
	if err != nil {
		return err
	}
	for _, step := range []func(*rt.Thread, rt.Handle) error{r.makeNamed, r.allocate, r.fill, r.checkUses} {
		if err := step(t, objects); err != nil {
			return err
		}
	}
	r.made, err = t.VM.Classes.Boot.NewCell(objects.Ref())
	return err
}

func (r *Restoration) makeNamed(t *rt.Thread, objects rt.Handle) error {
	held := t.Held()
	for i, text := range r.interned {
		s, err := t.Intern(text)
		if err != nil {
			return err
		}
		objects.SetElement(int32(1+i), s)
		t.Release(held)
	}
	for i, descriptor := range r.mirrors {
		if descriptor != "V" && !classfile.IsFieldDescriptor(descriptor) {
			return cache.ErrDamaged
		}
		c, err := t.VM.Classes.Boot.LoadType(t, descriptor)
		if err != nil {
			return err
		}
		mirror, err := t.Mirror(c)
		if err != nil {
			return err
		}
		objects.SetElement(int32(1+len(r.interned)+i), mirror)
	}
	return nil
}

// allocate leaves the objects empty, since a collection may come between any two.
func (r *Restoration) allocate(t *rt.Thread, objects rt.Handle) (err error) {
	classes := make([]*loader.Class, len(r.classes))
	for i, name := range r.classes {
		if classes[i], err = t.BootClass(name); err != nil {
			return err
		}
	}
	d := cache.NewDecoder(r.objects)
	for number := objects.Length() - int32(r.count); number < objects.Length() && len(classes) > 0; number++ {
		c, hash, size := classes[d.Below(len(classes))], d.Below(1<<heap.PayloadBits), d.Below(len(r.bodies)+1)
		var object heap.Ref
		if c.IsArray() {
			object, err = t.NewArrayOf(c, int32(size>>c.Shape.ElementShift))
		} else {
			object, err = t.NewInstance(c)
		}
		if err != nil {
			return err
		}
		if hash != 0 {
			t.CompareAndSwapMark(object, 0, heap.Mark(0).With(heap.Unlocked, uint32(hash)))
		}
		t.SetElement(objects.Ref(), number, object)
	}
	return d.Err()
}

// fill reaches no safepoint, so no collection sees a number in place of a reference.
func (r *Restoration) fill(t *rt.Thread, objects rt.Handle) (err error) {
	byNumber, rest := rt.Elements[heap.Ref](objects), r.bodies
	for _, object := range byNumber[len(byNumber)-r.count:] {
		body := bodyOf(t, object)
		if len(body) > len(rest) {
			return cache.ErrDamaged
		}
		rest = rest[copy(body, rest):]
		eachRefOffset(t, object, func(offset uint32) {
			number := int(t.GetRef(object, offset))
			if number >= len(byNumber) {
				number, err = 0, cache.ErrDamaged
			}
			t.SetRef(object, offset, byNumber[number])
		})
	}
	return err
}

// checkUses makes sure that nothing can fail once the library has begun to rely on the snapshot.
func (r *Restoration) checkUses(t *rt.Thread, objects rt.Handle) error {
	count := uint64(objects.Length())
	for _, p := range r.presets {
		c, err := t.BootClass(p.class)
		if err != nil {
			return err
		}
		isAmiss := func(f field) bool {
			isStatic := f.index < len(c.Fields) && c.Fields[f.index].IsStatic()
			return !isStatic || c.Fields[f.index].Type == classfile.Reference && f.value >= count
		}
		if slices.ContainsFunc(p.fields, isAmiss) {
			return cache.ErrDamaged
		}
	}
	isAmiss := func(m module) bool { return uint64(m.object) >= count || !m.NamesOnly(len(r.modules)) }
	if slices.ContainsFunc(r.modules, isAmiss) {
		return cache.ErrDamaged
	}
	return nil
}

// Preset implements rt.Archive.
func (r *Restoration) Preset(t *rt.Thread, c *loader.Class) (isInitialized bool) {
	at := slices.IndexFunc(r.presets, func(p preset) bool { return p.class == c.Name })
	if at < 0 || !c.Loader.IsBoot() {
		return false
	}
	t.Blocking(func() {
		select {
		case <-r.done:
		case <-t.VM.Halted():
		}
	})
	if r.made == 0 {
		return false
	}
	for _, saved := range r.presets[at].fields {
		f, value := &c.Fields[saved.index], rt.Value(saved.value)
		if f.Type == classfile.Reference {
			value = rt.Value(t.GetElement(*t.Cell(r.made), int32(saved.value)))
		}
		t.Store(*t.Cell(c.Statics), f.Offset, f.Type, value)
	}
	return r.presets[at].isWhole
}

// DefineModules implements rt.Archive.
func (r *Restoration) DefineModules(t *rt.Thread) error {
	defer t.Release(t.Held())
	defined := make([]*loader.Module, len(r.modules))
	for i, m := range r.modules {
		object := t.HoldCell(r.made).Element(int32(m.object))
		l, err := t.LoaderOf(object.Get("loader"))
		if err != nil {
			return err
		}
		if defined[i], err = t.DefineModule(l, object, m.ModuleFacts); err != nil {
			return err
		}
	}
	for i, m := range r.modules {
		defined[i].Connect(m.ModuleFacts, defined)
	}
	// An initialiser may do more than set its own fields: a class loader's registers it as parallel capable.
	return startup.InitializeBootClasses(t, r.classes...)
}
