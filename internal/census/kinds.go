package census

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/prof"
)

// A kind is what a walk needs to know of the objects of one shape.
type kind struct {
	shape *heap.Shape
	name  string
	links []link
	// isLeaf is set if the objects keep nothing alive.
	isLeaf    bool
	isStatics bool
	// isApplications is set for a class that is neither the JDK's nor an array.
	isApplications  bool
	hasReachedArena bool
}

// A link is a field that holds a strong reference.
type link struct {
	name   string
	offset uint32
	// isRecursive is set if the field's declared type takes the objects that have it, as in a list or a tree.
	isRecursive bool
}

// kinds describes each shape when it is first met.
type kinds struct {
	memory heap.Memory
	known  map[heap.ClassID]*kind
	recent Recent[heap.ClassID, *kind]
	// owners has the class of each shape of static fields.
	owners map[heap.ClassID]*loader.Class
}

func (table *kinds) init(vm *rt.VM) {
	table.memory, table.known, table.owners = vm.Heap().Memory, map[heap.ClassID]*kind{}, map[heap.ClassID]*loader.Class{}
	for _, c := range vm.Classes.Classes() {
		table.owners[c.StaticsID] = c
	}
}

func (table *kinds) kindOf(id heap.ClassID) *kind {
	slot := table.recent.Slot(uint32(id))
	if slot.Key != id {
		if table.known[id] == nil {
			table.known[id] = table.describe(id)
		}
		slot.Key, slot.Value = id, table.known[id]
	}
	return slot.Value
}

func (table *kinds) describe(id heap.ClassID) *kind {
	shape := table.memory.Shape(id)
	k, c := &kind{shape: shape}, loader.ClassOf(shape)
	if owner := table.owners[id]; owner != nil {
		k.name, k.isStatics, c = "static "+prof.ClassLabel(owner), true, owner
	} else {
		k.name, k.isApplications = prof.ClassLabel(c), !c.IsArray() && !c.Loader.Trusted
	}
	k.addLinks(c)
	hasReferences := len(k.links) > 0 || shape.Kind == heap.RefArray
	k.isLeaf = !hasReferences && !shape.KeepsArenas()
	return k
}

func (k *kind) addLinks(holder *loader.Class) {
	for c := holder; c != nil; c = c.Super {
		for i := range c.Fields {
			f := &c.Fields[i]
			if f.Type == classfile.Reference && f.IsStatic() == k.isStatics && !f.Is(loader.Referent) {
				k.links = append(k.links, link{classfile.StandardText(f.Name), f.Offset, !k.isStatics && isRecursive(holder, f)})
			}
		}
		if k.isStatics {
			break
		}
	}
	slices.SortFunc(k.links, func(a, b link) int { return int(a.offset) - int(b.offset) })
}

// isRecursive disregards Object and the JDK's interfaces, such as Runnable, which say nothing of the shape of the data.
func isRecursive(holder *loader.Class, f *loader.Field) bool {
	name := classfile.ClassNameOf(f.Descriptor)
	for c := holder; c.Super != nil; c = c.Super {
		if c.Name == name {
			return true
		}
	}
	return slices.ContainsFunc(holder.AllInterfaces(), func(c *loader.Class) bool { return c.Name == name && !c.Loader.Trusted })
}
