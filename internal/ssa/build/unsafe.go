package build

import (
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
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
		if !b.World.KeepsStoresInOrder() {
			b.Emit(ssa.Fence, ssa.Void).Order = ssa.Release
		}
		return true
	case loader.LoadFence:
		b.Emit(ssa.Fence, ssa.Void)
		return true
	case loader.FullFence:
		b.Emit(ssa.Fence, ssa.Void).Order = ssa.Volatile
		return true
	}
	access, isAccess := rawAccesses[m.Intrinsic]
	return isAccess && b.accessRaw(access, m, m.Result, args[1:]) // without Unsafe itself
}

// compareAndExchange tries to set, and otherwise reads the other value. If the expected one is back by then, the native method tries again.
func (b *Builder) compareAndExchange(m *loader.Method, c call) bool {
	const likely = 0.9
	args, expected := c.args[1:], c.args[3]
	if !m.IsNative() || !b.accessRaw(rawAccesses[loader.UnsafeCompareAndSet], m, classfile.Boolean, args) {
		return false
	}
	var outcomes []path
	returnIf := func(holds ssa.Condition, result *ssa.Value) {
		otherwise := b.split(holds, likely)
		b.push(result)
		outcomes = b.collect(outcomes, m.Result)
		b.takeOther(otherwise)
	}
	returnIf(b.isTrue(b.pop()), expected)
	b.accessRaw(rawAccesses[loader.UnsafeGetVolatile], m, m.Result, args[:2])
	found := b.pop()
	differs := b.Normalize(ssa.Condition{Cond: ssa.NotEqual, X: found, Y: expected})
	if _, isKnown, _ := b.Decide(differs); !isKnown {
		returnIf(differs, found)
	}
	b.callDirectly(m, c)
	b.continueAfter(b.collect(outcomes, m.Result), c)
	return true
}

// accessRaw pushes the result, if any, and reports whether it could do the access.
func (b *Builder) accessRaw(access rawAccess, m *loader.Method, result classfile.Type, args []*ssa.Value) bool {
	width := result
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
	if c := args[0].Facts.Class; c != nil && c.IsArray() && !b.hasFailed(feedback.Intrinsic) {
		b.guess(ssa.Condition{Cond: ssa.NotEqual, X: args[0], Y: b.Null()}, feedback.Intrinsic)
		args[0] = b.Refined(args[0])
	}
	b.checkpoint(args...)
	v := b.NewValue(access.op, ssa.TypeOf(result), args...)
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
// of it has to be in memory. It has only what handlers need, and nothing where an exception would end all of its methods anyway.
func (b *Builder) stateForFault() *ssa.FrameState {
	if b.At.CatchesAny() {
		return b.forHandlers(b.stateInCall(), b.scope)
	}
	return b.NewState(b.At, nil, 0)
}

func (b *Builder) forHandlers(full *ssa.FrameState, s *scope) *ssa.FrameState {
	if s == nil {
		return nil
	}
	state := b.NewState(full.Position, full.Caller, len(full.Values))
	if len(s.flow.Handlers(s.flow.BlockOf(int(full.BCI)))) == 0 { // otherwise the method may yet return to its callers
		state.Caller = b.forHandlers(full.Caller, s.caller)
	}
	needed := flow.NewSlotSet(s.method.Locals)
	s.flow.AddCaught(int(full.BCI), needed)
	for local := range s.method.Locals {
		if needed.Has(local) || s.caller == nil && b.Pinned.Has(local) {
			state.Values[local] = full.Values[local]
		}
	}
	return state
}
