package build

import (
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// classIntrinsic handles the methods that return a Class or ask one.
func (b *Builder) classIntrinsic(m *loader.Method, args []*ssa.Value) bool {
	switch m.Intrinsic {
	case loader.GetClass:
		b.push(b.mirrorOf(args[0]))
		return true
	case loader.ClassIsInstance:
		b.push(b.isInstance(args[1], args[0]))
		return true
	case loader.ClassIsAssignableFrom:
		return b.isAssignable(args[1], args[0])
	case loader.CallerClass:
		return b.callerClass()
	case loader.NewArray:
		return b.newArrayOf(args[0], args[1])
	case loader.AllocateInstance:
		c := mirrored(args[1])
		canBeMade := c != nil && c.File != nil && !c.Flags.Has(classfile.Abstract|classfile.Interface) && c != b.VM.Known.Class
		if !canBeMade || !c.Initialized.Load() {
			return false
		}
		b.push(b.allocate(ssa.New, c))
		return true
	}
	if len(args) == 0 || mirrored(args[0]) == nil {
		return false
	}
	c := mirrored(args[0])
	switch m.Intrinsic {
	case loader.ClassIsArray:
		b.push(b.Bool(c.IsArray()))
	case loader.ClassIsInterface:
		b.push(b.Bool(c.IsInterface()))
	case loader.ClassIsPrimitive:
		b.push(b.Bool(c.IsPrimitive()))
	case loader.ClassIsHidden:
		b.push(b.Bool(c.Hidden))
	case loader.ClassModifiers:
		b.push(b.Int(int64(c.Modifiers())))
	default:
		return false
	}
	return true
}

func (b *Builder) isInstance(object, mirror *ssa.Value) *ssa.Value {
	if c := mirrored(mirror); c != nil && !c.IsPrimitive() {
		return b.testType(ssa.IsInstance, object, c)
	}
	return b.Emit(ssa.IsSubclass, ssa.Int, b.Emit(ssa.ClassOf, ssa.Int, object), b.classID(mirror))
}

func (b *Builder) isAssignable(from, to *ssa.Value) bool {
	switch origin := from.Origin(); {
	case mirrored(from) != nil && mirrored(to) != nil:
		b.push(b.Bool(mirrored(from).IsSubtypeOf(mirrored(to))))
	case origin.Op == ssa.MirrorOf && origin.Args[0].Op == ssa.ClassOf:
		b.push(b.isInstance(b.Refined(origin.Args[0].Args[0]), to))
	case b.hasFailed(feedback.Intrinsic):
		return false
	default:
		b.guess(ssa.Condition{Cond: ssa.NotEqual, X: from, Y: b.Null()}, feedback.Intrinsic)
		b.push(b.Emit(ssa.IsSubclass, ssa.Int, b.classID(b.Refined(from)), b.classID(to)))
	}
	return true
}

// classID returns the heap.ClassID of what a java.lang.Class stands for.
func (b *Builder) classID(mirror *ssa.Value) *ssa.Value {
	if origin := mirror.Origin(); origin.Op == ssa.MirrorOf {
		return origin.Args[0]
	}
	id := b.FieldAccess(ssa.LoadField, b.VM.Known.Class.FieldNamed("vmClass"), mirror)
	id.IsImmutable = true
	return b.Add(id)
}

// callerClass is Reflection.getCallerClass, where the method that asks has been inlined into its caller.
func (b *Builder) callerClass() bool {
	caller := b.caller
	for caller != nil && caller.method.Has(loader.CallMachinery) {
		caller = caller.caller
	}
	if caller == nil || !b.method.Has(loader.CallerSensitive) {
		return false
	}
	mirror := b.objectIn(caller.method.Class.Mirror)
	if !mirror.IsNull() {
		b.push(mirror)
	}
	return !mirror.IsNull()
}

// mirrored returns the class that a constant java.lang.Class stands for, or nil.
func mirrored(v *ssa.Value) *loader.Class {
	if v.Op != ssa.Object {
		return nil
	}
	return v.Class
}

func (b *Builder) mirrorOf(object *ssa.Value) *ssa.Value {
	if facts := object.Facts; facts.Exact {
		if mirror := b.objectIn(facts.Class.Mirror); !mirror.IsNull() {
			return mirror
		}
	}
	mirror := b.NewValue(ssa.MirrorOf, ssa.Ref, b.Emit(ssa.ClassOf, ssa.Int, object))
	mirror.Facts = ssa.Declared(b.VM.Known.Class)
	mirror = b.Add(mirror)
	b.guess(ssa.Condition{Cond: ssa.NotEqual, X: mirror, Y: b.Null()}, feedback.Unlinked)
	return b.Refined(mirror)
}

// newArrayOf is Array.newInstance, for a constant class of elements.
func (b *Builder) newArrayOf(component, length *ssa.Value) bool {
	c := mirrored(component)
	if c == nil || c.LoadedArrayClass() == nil || b.hasFailed(feedback.Intrinsic) {
		return false
	}
	// The exception must come from the native method's frame.
	b.guess(ssa.Condition{Cond: ssa.GreaterOrEqual, X: length, Y: b.Int(0)}, feedback.Intrinsic)
	b.push(b.allocate(ssa.NewArray, c.LoadedArrayClass(), length))
	return true
}
