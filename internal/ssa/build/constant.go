package build

import (
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// refOf returns the present reference of an Object, which is good until the next Yield.
func (b *Builder) refOf(object *ssa.Value) heap.Ref { return *b.Memory.Cell(heap.Cell(object.Aux)) }

// objectIn returns the constant for what a cell holds.
func (b *Builder) objectIn(cell heap.Cell) *ssa.Value {
	r := *b.Memory.Cell(cell)
	if known := b.knownObject(r); known != nil {
		return known
	}
	class := loader.ClassOf(b.Memory.ShapeOf(r))
	object := b.NewValue(ssa.Object, ssa.Ref)
	object.Aux, object.Facts = int64(cell), ssa.Instance(class)
	if class == b.VM.Known.Class {
		object.Class = b.VM.MirroredClass(r)
	}
	if class.ID != b.Memory.ClassOf(r) { // the holder of some class's statics
		object.Facts = ssa.Facts{NonNull: true}
	}
	b.objects = append(b.objects, object)
	return object
}

// knownObject returns the one constant for an object, if there is one yet. So two that differ are different objects.
func (b *Builder) knownObject(r heap.Ref) *ssa.Value {
	if r == heap.Null {
		return b.Null()
	}
	for _, object := range b.objects {
		if b.refOf(object) == r {
			return object
		}
	}
	return nil
}

// staticsOf returns the constant for the object with a class's static fields. It exists by the time that the code reads it.
func (b *Builder) staticsOf(c *loader.Class) *ssa.Value {
	if known := b.statics[c]; known != nil {
		return known
	}
	statics := b.knownObject(*b.Memory.Cell(c.Statics))
	if statics == nil || statics.IsNull() {
		statics = b.NewValue(ssa.Object, ssa.Ref)
		statics.Aux, statics.Facts = int64(c.Statics), ssa.Facts{NonNull: true}
		b.objects = append(b.objects, statics)
	}
	b.statics[c] = statics
	return statics
}

// constantAt returns the constant for what is in an object, or nil if there is no room for a cell.
func (b *Builder) constantAt(holder heap.Ref, offset uint32, t classfile.Type) *ssa.Value {
	value := rt.LoadVolatileAt(b.Memory.At(holder, offset), t)
	if t != classfile.Reference {
		return b.Constant(ssa.TypeOf(t), int64(value))
	}
	if known := b.knownObject(value.Ref()); known != nil {
		return known
	}
	cell, err := b.Arena.NewCell(value.Ref())
	if err != nil {
		return nil
	}
	return b.objectIn(cell)
}

// constantField returns the value of a field of a constant, if it can never change, or nil.
func (b *Builder) constantField(holder *ssa.Value, f *loader.Field) *ssa.Value {
	// On a path that a check has cut off, the constant may be of any class.
	fits := f.IsStatic() && f.Class.Initialized.Load() || !f.IsStatic() && holder.Facts.IsA(f.Class)
	switch {
	case b.NoFolding || holder.Op != ssa.Object || !fits:
		return nil
	case f.Is(loader.CallSiteTarget):
		return b.targetOf(holder, f)
	case f.Is(loader.Stable):
		dimensions := len(f.Descriptor) - len(strings.TrimLeft(f.Descriptor, "["))
		if value := b.stableAt(b.refOf(holder), f.Offset, f.Type, dimensions); value != nil {
			return value
		}
	}
	if !f.IsConstant() {
		return nil
	}
	return b.constantAt(b.refOf(holder), f.Offset, f.Type)
}

// targetOf returns the present target of a call site, on the assumption that it stays, or nil.
func (b *Builder) targetOf(site *ssa.Value, f *loader.Field) *ssa.Value {
	if !linking.WatchTarget(b.Memory, b.refOf(site), f) {
		return nil
	}
	target := b.constantAt(b.refOf(site), f.Offset, f.Type)
	if target == nil || target.IsNull() {
		return nil
	}
	same := Assumption{Kind: SameTarget, Class: f.Class, memory: b.Memory, offset: f.Offset}
	same.site, same.target = heap.Cell(site.Aux), heap.Cell(target.Aux)
	if !b.assumes(same) {
		return nil
	}
	return target
}

// stableAt returns what a @Stable field or element holds, or nil while that is still its default.
func (b *Builder) stableAt(holder heap.Ref, offset uint32, t classfile.Type, dimensions int) *ssa.Value {
	value := b.constantAt(holder, offset, t)
	if value == nil || value.Is(0) {
		return nil
	}
	if dimensions > 0 {
		b.stable[value] = dimensions
	}
	return value
}

// constantElement is constantField for an element of an array.
func (b *Builder) constantElement(array, index *ssa.Value, t classfile.Type) *ssa.Value {
	dimensions := b.stable[array]
	if dimensions == 0 || index.Op != ssa.Const || ssa.ElementsOf(array.Facts.Class.Component.Type) != ssa.ElementsOf(t) {
		return nil
	}
	r := b.refOf(array)
	if uint64(index.Aux) >= uint64(b.Memory.Length(r)) {
		return nil
	}
	return b.stableAt(r, heap.ArrayBase+uint32(index.Aux)<<t.Shift(), t, dimensions-1)
}

func (b *Builder) length(array *ssa.Value) *ssa.Value {
	if array.Op == ssa.Object && array.Facts.Class != nil && array.Facts.Class.IsArray() {
		return b.Int(int64(b.Memory.Length(b.refOf(array))))
	}
	return b.Emit(ssa.Length, ssa.Int, array)
}
