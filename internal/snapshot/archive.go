package snapshot

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/startup"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An Archive is the rt.Archive of a VM that has the Objects.
type Archive struct {
	// objects holds an array of them, by their numbers.
	objects heap.Cell
	// classes are those of the objects.
	classes []string
	presets []preset
	modules []module
}

// A preset has static fields of one class.
type preset struct {
	class string
	// isWhole says that the fields are all, and that the initialiser is not to run.
	isWhole bool
	fields  []field
}

type field struct {
	index int
	// value is a primitive's bits, or an object's number.
	value uint64
}

// A module is what the VM had been told of one. The order of an archive's modules gives them numbers from 1.
type module struct {
	object int
	loader.ModuleFacts
}

// Preset implements rt.Archive.
func (a *Archive) Preset(t *rt.Thread, c *loader.Class) (isInitialized bool) {
	if !c.Loader.IsBoot() {
		return false
	}
	at := slices.IndexFunc(a.presets, func(p preset) bool { return p.class == c.Name })
	if at < 0 {
		return false
	}
	for _, saved := range a.presets[at].fields {
		f, value := &c.Fields[saved.index], rt.Value(saved.value)
		if f.Type == classfile.Reference {
			value = rt.Value(t.GetElement(*t.Cell(a.objects), int32(saved.value)))
		}
		t.Store(*t.Cell(c.Statics), f.Offset, f.Type, value)
	}
	return a.presets[at].isWhole
}

// DefineModules implements rt.Archive.
func (a *Archive) DefineModules(t *rt.Thread) error {
	defer t.Release(t.Held())
	defined := make([]*loader.Module, len(a.modules))
	for i, m := range a.modules {
		object := t.HoldCell(a.objects).Element(int32(m.object))
		l, err := t.LoaderOf(object.Get("loader"))
		if err != nil {
			return err
		}
		if defined[i], err = t.DefineModule(l, object, m.ModuleFacts); err != nil {
			return err
		}
	}
	for i, m := range a.modules {
		defined[i].Connect(m.ModuleFacts, defined)
	}
	// An initialiser may do more than set its own fields: a class loader's registers it as parallel capable.
	return startup.InitializeBootClasses(t, a.classes...)
}

// Discard lets go of the objects, in a VM that is to do without them.
func (a *Archive) Discard(t *rt.Thread) { t.SetCell(a.objects, heap.Null) }
