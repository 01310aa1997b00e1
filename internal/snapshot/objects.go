package snapshot

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Objects are what the library's archived fields reach, apart from any VM. Those fields are some that it is written to find set,
// and all of some classes whose initialisation makes only constants.
type Objects struct {
	// An object's number is its place, from 1, among the interned strings, the mirrors and the rest, in that order.
	interned, mirrors []string
	rest              []object
	archive           Archive
}

type object struct {
	class string
	hash  uint32
	// body is the object without its header, and with numbers for its references.
	body []byte
}

// A taker reads objects, and so reaches no safepoint.
type taker struct {
	*Objects
	t *rt.Thread
	// reached has the objects in the order in which they were found, and numbers has each one's number once all are.
	reached []heap.Ref
	numbers map[heap.Ref]uint32
}

// CopyObjects returns those of a VM whose library has started and done nothing else. That VM is of no further use, but has their names.
func CopyObjects(t *rt.Thread) (*Objects, error) {
	if err := readyLibrary(t); err != nil {
		return nil, err
	}
	k := &taker{Objects: &Objects{}, t: t, numbers: map[heap.Ref]uint32{}}
	classes := slices.DeleteFunc(t.VM.Classes.Classes(), func(c *loader.Class) bool { return c.File == nil || !c.Initialized.Load() })
	for _, c := range classes {
		for _, f := range savedFields(c) {
			k.reach(k.staticRef(f))
		}
	}
	for i := 0; i < len(k.reached); i++ {
		if r := k.reached[i]; !k.isMadeByName(r) {
			eachRefOffset(t, r, func(offset uint32) { k.reach(t.GetRef(r, offset)) })
		}
	}
	err := k.writeObjects()
	for _, c := range classes {
		k.writePreset(c)
	}
	return k.Objects, errors.Join(err, k.checkIdentities(classes), k.writeModules())
}

// readyLibrary does what HotSpot does before it archives.
func readyLibrary(t *rt.Thread) error {
	layer := t.GetStatic(t.VM.Classes.Boot.Loaded("java/lang/System"), "bootLayer")
	if _, err := t.CallStatic("jdk/internal/module/ArchivedBootLayer", "archive", "(Ljava/lang/ModuleLayer;)V", layer); err != nil {
		return err
	}
	loaders := t.VM.Classes.Boot.Loaded("jdk/internal/loader/ClassLoaders")
	t.GetStatic(loaders, "BOOT_LOADER").Set("classLoaderValueMap", rt.Handle{})
	for _, name := range [...]string{"PLATFORM_LOADER", "APP_LOADER"} {
		builtIn := t.GetStatic(loaders, name)
		for c := builtIn.Class(); c != nil; c = c.Super {
			reset := c.DeclaredMethod("resetArchivedStates", "()V")
			if reset == nil {
				continue
			}
			if _, err := t.Invoke(reset, []rt.Value{builtIn.Value()}); err != nil {
				return err
			}
		}
	}
	return nil
}

func savedFields(c *loader.Class) (fields []*loader.Field) {
	for i := range c.Fields {
		if f := &c.Fields[i]; f.IsStatic() && (c.Is(loader.HasOnlyConstants) || f.Is(loader.Archived)) {
			fields = append(fields, f)
		}
	}
	return fields
}

func (k *taker) static(f *loader.Field) rt.Value {
	return rt.LoadVolatileAt(k.t.At(*k.t.Cell(f.Class.Statics), f.Offset), f.Type)
}

// staticRef returns null for a primitive.
func (k *taker) staticRef(f *loader.Field) heap.Ref {
	if f.Type != classfile.Reference {
		return heap.Null
	}
	return k.static(f).Ref()
}

func (k *taker) reach(r heap.Ref) {
	if _, isReached := k.numbers[r]; r != heap.Null && !isReached {
		k.reached, k.numbers[r] = append(k.reached, r), 0
	}
}

func (k *taker) isMirror(r heap.Ref) bool { return k.t.ClassOfObject(r) == k.t.VM.Known.Class }

func (k *taker) isInterned(r heap.Ref) bool {
	return k.t.ClassOfObject(r) == k.t.VM.Known.String && k.t.IsInterned(r)
}

// isMadeByName reports whether another VM has an object of its own that stands for this one.
func (k *taker) isMadeByName(r heap.Ref) bool { return k.isMirror(r) || k.isInterned(r) }

// eachRefOffset visits the places of an object's references.
func eachRefOffset(t *rt.Thread, r heap.Ref, visit func(offset uint32)) {
	shape := t.ShapeOf(r)
	for _, offset := range shape.RefOffsets() {
		visit(offset)
	}
	if shape.Kind == heap.RefArray {
		for i := range uint32(t.Length(r)) {
			visit(heap.ArrayBase + i*heap.RefSize)
		}
	}
}

// bodyOf returns the memory of an object's fields or elements.
func bodyOf(t *rt.Thread, r heap.Ref) []byte {
	shape := t.ShapeOf(r)
	if shape.IsArray() {
		return unsafe.Slice((*byte)(t.At(r, heap.ArrayBase)), int(t.Length(r))<<shape.ElementShift)
	}
	return unsafe.Slice((*byte)(t.At(r, heap.HeaderSize)), shape.Size-heap.HeaderSize)
}

func (k *taker) writeObjects() (err error) {
	var interned, mirrors, rest []heap.Ref
	for _, r := range k.reached {
		switch {
		case k.isInterned(r):
			interned, k.interned = append(interned, r), append(k.interned, k.t.Hold(r).Name())
		case k.isMirror(r) && k.t.Mark(r).Payload() != 0:
			err = fmt.Errorf("the identity hash of %v cannot be saved", k.t.VM.MirroredClass(r))
		case k.isMirror(r):
			mirrors, k.mirrors = append(mirrors, r), append(k.mirrors, k.t.VM.MirroredClass(r).Descriptor())
		default:
			rest = append(rest, r)
		}
	}
	for i, r := range slices.Concat(interned, mirrors, rest) {
		k.numbers[r] = uint32(i + 1)
	}
	for _, r := range rest {
		err = errors.Join(err, k.writeObject(r))
	}
	return err
}

func (k *taker) writeObject(r heap.Ref) error {
	t := k.t
	c, mark, body := t.ClassOfObject(r), t.Mark(r), slices.Clone(bodyOf(t, r))
	if c.IsReference() || c.HasFinalizer || c.Element().Hidden || !c.Loader.IsBoot() || mark.State() != heap.Unlocked {
		return fmt.Errorf("an instance of %v cannot be saved", c)
	}
	if !slices.Contains(k.archive.classes, c.Name) {
		k.archive.classes = append(k.archive.classes, c.Name)
	}
	k.rest = append(k.rest, object{c.Name, mark.Payload(), body})
	// saved is the copy of the body, but indexed by the offsets in the object.
	saved := func(offset uint32) *uint32 { return (*uint32)(unsafe.Pointer(&body[int(offset)-bodyOffset(c)])) }
	eachRefOffset(t, r, func(offset uint32) { *saved(offset) = k.numbers[t.GetRef(r, offset)] })
	for _, f := range c.InstanceFields() {
		if f.Injected { // the index of a loader or a module, which the other VM gives anew
			*saved(f.Offset) = 0
		}
	}
	return nil
}

func bodyOffset(c *loader.Class) int {
	if c.IsArray() {
		return heap.ArrayBase
	}
	return heap.HeaderSize
}

func (k *taker) writePreset(c *loader.Class) {
	p := preset{class: c.Name, isWhole: c.Is(loader.HasOnlyConstants)}
	for _, f := range savedFields(c) {
		value := uint64(k.static(f))
		if f.Type == classfile.Reference {
			value = uint64(k.numbers[k.staticRef(f)])
		}
		p.fields = append(p.fields, field{int(f.Index), value})
	}
	if p.fields != nil {
		k.archive.presets = append(k.archive.presets, p)
	}
}

// checkIdentities refuses a saved object that a class's initialiser would make a second time.
// A class may hold one that it can have got from a field that is restored.
func (k *taker) checkIdentities(classes []*loader.Class) (err error) {
	isRestored := map[heap.Ref]bool{}
	var others []*loader.Field
	for _, c := range classes {
		for i := range c.Fields {
			switch f := &c.Fields[i]; {
			case !f.IsStatic() || k.numbers[k.staticRef(f)] == 0:
			case c.Is(loader.HasOnlyConstants|loader.UsesArchive) || f.Is(loader.Archived):
				r := k.staticRef(f)
				isRestored[r] = true
				if k.t.ShapeOf(r).IsArray() {
					eachRefOffset(k.t, r, func(offset uint32) { isRestored[k.t.GetRef(r, offset)] = true })
				}
			default:
				others = append(others, f)
			}
		}
	}
	for _, f := range others {
		if r := k.staticRef(f); !isRestored[r] && !k.isMadeByName(r) {
			err = errors.Join(err, fmt.Errorf("%v.%s holds a saved object, but is not saved", f.Class, f.Name))
		}
	}
	return err
}

func (k *taker) writeModules() error {
	modules, facts := k.t.VM.Classes.DescribeModules()
	for i, m := range modules {
		object := k.numbers[*k.t.Cell(m.Object)]
		if object == 0 {
			return fmt.Errorf("%v is not saved", m)
		}
		k.archive.modules = append(k.archive.modules, module{int(object), facts[i]})
	}
	return nil
}
