package build

import (
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A rawAccess is what one of Unsafe's accessors does.
type rawAccess struct {
	op    ssa.Op
	order ssa.Order
}

var rawAccesses = map[loader.Intrinsic]rawAccess{
	loader.UnsafeGet:           {ssa.LoadRaw, ssa.Plain},
	loader.UnsafeGetVolatile:   {ssa.LoadRaw, ssa.Volatile},
	loader.UnsafePut:           {ssa.StoreRaw, ssa.Plain},
	loader.UnsafePutRelease:    {ssa.StoreRaw, ssa.Release},
	loader.UnsafePutVolatile:   {ssa.StoreRaw, ssa.Volatile},
	loader.UnsafeCompareAndSet: {ssa.CompareAndSet, ssa.Volatile},
	loader.UnsafeGetAndAdd:     {ssa.GetAndAdd, ssa.Volatile},
	loader.UnsafeGetAndSet:     {ssa.GetAndSet, ssa.Volatile},
}

// unsafeIntrinsic handles the fences, and the accessors that take an object and an offset.
func (b *Builder) unsafeIntrinsic(m *loader.Method, args []*ssa.Value) bool {
	switch m.Intrinsic {
	case loader.StoreFence:
		return true // stores stay in order
	case loader.LoadFence:
		b.Emit(ssa.Fence, ssa.Void)
		return true
	case loader.FullFence:
		b.Emit(ssa.Fence, ssa.Void).Order = ssa.Volatile
		return true
	}
	access, isAccess := rawAccesses[m.Intrinsic]
	if !isAccess {
		return false
	}
	args = args[1:] // Unsafe itself
	width := m.Result
	if len(args) > 2 {
		for parameter := range classfile.Parameters(m.Descriptor) {
			width = classfile.TypeOf(parameter)
		}
	}
	isAtomic := access.op != ssa.LoadRaw && access.op != ssa.StoreRaw
	if isAtomic && width != classfile.Int && width != classfile.Long && width != classfile.Reference {
		return false
	}
	if !isAtomic && b.accessAsField(access, width, args) {
		return true
	}
	v := b.NewValue(access.op, ssa.TypeOf(m.Result), args...)
	v.Order, v.Width, v.Alias = access.order, width, rawAlias(args[0])
	if width == classfile.Boolean {
		v.Width = classfile.Byte
	}
	if !args[0].Facts.NonNull && width != classfile.Reference {
		v.State = b.stateForFault()
	}
	v = b.Add(v)
	switch {
	case access.op == ssa.LoadRaw && width == classfile.Boolean: // any byte other than 0 is true
		b.push(b.Ask(b.isTrue(v)))
	case v.Type != ssa.Void:
		b.push(v)
	}
	return true
}

// rawAlias returns the part of the heap that a raw access may change.
func rawAlias(base *ssa.Value) ssa.Alias {
	switch c := base.Facts.Class; {
	case base.IsNull():
		return ssa.OffHeap
	case c != nil && c.IsArray():
		return ssa.ElementsOf(c.Component.Type)
	}
	return ssa.AnyMemory
}

// accessAsField makes an access with a constant offset one to the field there, as a VarHandle's is. It reports whether it did.
func (b *Builder) accessAsField(access rawAccess, width classfile.Type, args []*ssa.Value) bool {
	object, offset := args[0], args[1]
	if offset.Op != ssa.Const || !object.Facts.NonNull || object.Facts.Class == nil {
		return false
	}
	for _, f := range object.Facts.Class.InstanceFields() {
		// A store to a final field must not pass for its constructor's.
		if int64(f.Offset) != offset.Aux || f.Type != width || f.IsConstant() && access.op == ssa.StoreRaw {
			continue
		}
		if access.op == ssa.LoadRaw {
			b.push(b.loadField(object, f, access.order))
		} else {
			b.storeField(object, f, args[2], access.order)
		}
		return true
	}
	return false
}

// stateForFault returns the state for an access outside the heap. A fault loses the registers, so every value
// of it has to be in memory. It has none where an exception would end all of its methods anyway.
func (b *Builder) stateForFault() *ssa.FrameState {
	if b.At.CatchesAny() {
		return b.stateInCall()
	}
	return b.NewState(b.At, nil, 0)
}
