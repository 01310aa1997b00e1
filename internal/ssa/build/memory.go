package build

import (
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// initialize makes sure of a class. Only a class that is fully initialised needs no check, or
// the class of a static method that is running: other threads will run this code too.
func (b *Builder) initialize(c *loader.Class) {
	if c == nil || c.Initialized.Load() || c == b.method.Class && b.method.IsStatic() {
		return
	}
	check := b.Emit(ssa.Initialize, ssa.Void)
	check.Class, check.State = c, b.state()
}

func (b *Builder) allocate(op ssa.Op, c *loader.Class, lengths ...*ssa.Value) *ssa.Value {
	v := b.NewValue(op, ssa.Ref, lengths...)
	v.Class, v.State, v.Facts = c, b.state(), ssa.Instance(c)
	return b.Add(v)
}

func orderOf(f *loader.Field) ssa.Order {
	if f.Flags.Has(classfile.Volatile) {
		return ssa.Volatile
	}
	return ssa.Plain
}

// holderOf returns the object that has a field, which it pops unless the field is static.
func (b *Builder) holderOf(f *loader.Field) *ssa.Value {
	if f.IsStatic() {
		return b.staticsOf(f.Class)
	}
	return b.nonNull(b.pop())
}

func (b *Builder) loadField(holder *ssa.Value, f *loader.Field, order ssa.Order) *ssa.Value {
	if value := b.constantField(holder, f); value != nil {
		return value
	}
	load := b.FieldAccess(ssa.LoadField, f, holder)
	load.Order = order
	if f.Type == classfile.Reference {
		load.Facts = declaredBy(f.Class, f.Descriptor)
	}
	return b.addLoad(load)
}

// addLoad keeps what the declaration says of a reference, if a value that was stored earlier takes the load's place.
func (b *Builder) addLoad(load *ssa.Value) *ssa.Value {
	value := b.Add(load)
	if value == load || load.Type != ssa.Ref || load.Facts.Class == nil {
		return value
	}
	return b.Learn(value, load.Facts, b.Pin())
}

func (b *Builder) putField(f *loader.Field) {
	value := b.pop()
	if f.Type == classfile.Boolean {
		value = b.narrow(value, f.Type)
	}
	b.storeField(b.holderOf(f), f, value, orderOf(f))
}

func (b *Builder) storeField(holder *ssa.Value, f *loader.Field, value *ssa.Value, order ssa.Order) {
	b.checkpoint(value)
	store := b.FieldAccess(ssa.StoreField, f, holder, value)
	store.Order = order
	b.Add(store)
}

// checkBounds returns the array, and the proof that it has the index.
func (b *Builder) checkBounds(array, index *ssa.Value) (_, proof *ssa.Value) {
	// The length of null reads as zero, so one guard will do until it has failed.
	if b.hasFailed(feedback.Bounds | feedback.NullCheck) {
		array = b.nonNull(array)
	}
	length := b.length(array)
	proof = b.check(ssa.Condition{Cond: ssa.Below, X: index, Y: length}, feedback.Bounds, index, length)
	b.Learn(array, ssa.Facts{NonNull: true}, proof)
	return array, proof
}

func (b *Builder) loadElement(t classfile.Type) {
	index := b.pop()
	array := b.pop()
	if value := b.constantElement(array, index, t); value != nil {
		b.push(value)
		return
	}
	array, proof := b.checkBounds(array, index)
	load := b.ElementAccess(ssa.LoadElement, ssa.TypeOf(t), t, array, index, proof)
	if c := array.Facts.Class; t == classfile.Reference && c != nil && c.IsArray() {
		load.Facts = ssa.Declared(c.Component)
	}
	b.push(b.addLoad(load))
}

func (b *Builder) storeElement(t classfile.Type) {
	value := b.pop()
	index := b.pop()
	array, proof := b.checkBounds(b.pop(), index)
	switch t {
	case classfile.Reference:
		b.checkpoint(value)
		b.checkStore(array, value)
	case classfile.Byte:
		value = b.byteOrBoolean(array, value)
	}
	b.Add(b.ElementAccess(ssa.StoreElement, ssa.Void, t, array, index, proof, value))
}

// byteOrBoolean returns what bastore stores: a boolean[] keeps only one bit.
func (b *Builder) byteOrBoolean(array, value *ssa.Value) *ssa.Value {
	if b.method.Class.Trusted {
		return value
	}
	booleans, err := b.VM.Classes.Primitive(classfile.Boolean).ArrayClass()
	if err != nil {
		panic(giveUp{err})
	}
	holdsBooleans := ssa.Condition{Cond: ssa.Equal, X: b.Emit(ssa.ClassOf, ssa.Int, array), Y: b.ClassID(booleans)}
	if bit := b.With(ssa.And, value, 1); bit == value {
		return value
	}
	return b.Emit(ssa.And, ssa.Int, value, b.Choose(holdsBooleans, b.Int(1), b.Int(-1)))
}

// checkStore is the type check of aastore. It guesses that an array is of exactly the class that it is declared with.
func (b *Builder) checkStore(array, value *ssa.Value) {
	if value.IsNull() {
		return
	}
	declared := array.Facts.Class
	if declared == nil || !declared.IsArray() || b.hasFailed(feedback.ArrayStore) {
		check := b.Emit(ssa.CheckStore, ssa.Void, array, value)
		check.State, check.Failure = b.state(), feedback.ArrayStore
		return
	}
	if !array.Facts.Exact {
		b.guess(b.isOfClass(array, declared), feedback.ArrayStore)
	}
	b.guess(b.isTrue(b.testType(ssa.CanCast, value, declared.Component)), feedback.ArrayStore)
}
