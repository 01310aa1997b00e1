package build

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// operations are the intrinsics that are one operation on their arguments.
var operations = map[loader.Intrinsic]ssa.Op{
	loader.Min:              ssa.Min,
	loader.Max:              ssa.Max,
	loader.Abs:              ssa.Abs,
	loader.Sqrt:             ssa.Sqrt,
	loader.Floor:            ssa.Floor,
	loader.Ceil:             ssa.Ceil,
	loader.FusedMultiplyAdd: ssa.FusedMultiplyAdd,
	loader.MultiplyHigh:     ssa.MultiplyHigh,
	loader.RotateLeft:       ssa.RotateLeft,
	loader.BitCount:         ssa.BitCount,
	loader.LeadingZeros:     ssa.LeadingZeros,
	loader.TrailingZeros:    ssa.TrailingZeros,
	loader.ReverseBytes:     ssa.ReverseBytes,
	loader.RawBits:          ssa.Bitcast,
	loader.IdentityHash:     ssa.IdentityHash,
}

// intrinsic does the work of a call of an intrinsic, pushes the result, and reports whether it did.
func (b *Builder) intrinsic(m *loader.Method, c call) bool {
	args := c.args
	if op, isOperation := operations[m.Intrinsic]; isOperation {
		if !b.World.Supports(op) {
			return false
		}
		b.push(b.Emit(op, ssa.TypeOf(m.Result), args...))
		return true
	}
	switch m.Intrinsic {
	case loader.RotateRight:
		b.push(b.Emit(ssa.RotateLeft, args[0].Type, args[0], b.Emit(ssa.Neg, ssa.Int, args[1])))
	case loader.Pow:
		if args[1].Op != ssa.Const || uint64(args[1].Aux) != math.Float64bits(2) {
			return false
		}
		b.push(b.Emit(ssa.Mul, ssa.Double, args[0], args[0]))
	case loader.CurrentThread:
		thread := b.NewValue(ssa.CurrentThread, ssa.Ref)
		thread.Facts = ssa.Facts{Class: m.Class, NonNull: true}
		b.push(b.Add(thread))
	case loader.IsCompileConstant:
		b.push(b.Bool(args[0].Op == ssa.Object))
	case loader.ReachabilityFence:
		b.Emit(ssa.KeepAlive, ssa.Void, args[0])
	case loader.RefersTo:
		referent := b.loadField(args[0], m.Class.FieldNamed("referent"), ssa.Plain)
		b.push(b.Ask(ssa.Condition{Cond: ssa.Equal, X: referent, Y: args[1]}))
	case loader.CheckIndex:
		return b.checkIndex(args[0], args[1])
	case loader.Latin1Equals:
		b.push(b.Add(b.elementAccess(ssa.SameBytes, ssa.Int, classfile.Byte, args...)))
	case loader.GetUTF16:
		b.push(b.Add(b.charAccess(ssa.LoadElement, ssa.Int, args[0], args[1], b.Pin())))
	case loader.PutUTF16:
		b.Add(b.charAccess(ssa.StoreElement, ssa.Void, args[0], args[1], b.Pin(), args[2]))
	case loader.ArrayCopy:
		b.arrayCopy(m, c)
	default:
		return b.classIntrinsic(m, args) || b.unsafeIntrinsic(m, args)
	}
	return true
}

// charAccess is for a byte[] that holds chars.
func (b *Builder) charAccess(op ssa.Op, result ssa.Type, args ...*ssa.Value) *ssa.Value {
	access := b.elementAccess(op, result, classfile.Char, args...)
	access.Alias = ssa.ElementsOf(classfile.Byte)
	return access
}

// checkIndex makes the library's check the same guard as an array's, so that one may stand for the other.
func (b *Builder) checkIndex(index, length *ssa.Value) bool {
	if b.hasFailed(feedback.Intrinsic) {
		return false
	}
	b.guess(ssa.Condition{Cond: ssa.GreaterOrEqual, X: length, Y: b.Int(0)}, feedback.Intrinsic)
	proof := b.guess(ssa.Condition{Cond: ssa.Below, X: index, Y: length}, feedback.Intrinsic)
	if index.Op != ssa.Const {
		checked := b.Emit(ssa.Refine, ssa.Int, index, proof)
		checked.Facts = ssa.Between(0, math.MaxInt32-1)
		index = checked
	}
	b.push(index)
	return true
}

// arrayCopy tries machine code first. The native method does the rest: what throws, or needs each element checked.
func (b *Builder) arrayCopy(m *loader.Method, c call) {
	const simple = 0.9
	try := b.NewValue(ssa.ArrayCopy, ssa.Int, c.args...)
	try.Alias = ssa.AnyElements
	if array := c.args[2].Facts.Class; array != nil && array.IsArray() {
		try.Alias = ssa.ElementsOf(array.Component.Type)
	}
	isDone := b.isTrue(b.Add(try))
	if !b.hasFailed(feedback.Intrinsic) {
		b.guess(isDone, feedback.Intrinsic)
		return
	}
	other := b.split(isDone, simple)
	outcomes := b.collect(nil, classfile.Void)
	b.takeOther(other)
	b.callDirectly(m, c)
	b.continueAfter(b.collect(outcomes, classfile.Void), c)
}

// classIntrinsic handles the methods that return a Class or ask one.
func (b *Builder) classIntrinsic(m *loader.Method, args []*ssa.Value) bool {
	switch m.Intrinsic {
	case loader.GetClass:
		b.push(b.mirrorOf(args[0]))
		return true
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
	switch c := mirrored(args[0]); {
	case m.Intrinsic == loader.ClassIsInstance && !c.IsPrimitive():
		b.push(b.testType(ssa.IsInstance, args[1], c))
	case m.Intrinsic == loader.ClassIsAssignableFrom && mirrored(args[1]) != nil:
		b.push(b.Bool(mirrored(args[1]).IsSubtypeOf(c)))
	case m.Intrinsic == loader.ClassIsArray:
		b.push(b.Bool(c.IsArray()))
	case m.Intrinsic == loader.ClassIsInterface:
		b.push(b.Bool(c.IsInterface()))
	case m.Intrinsic == loader.ClassIsPrimitive:
		b.push(b.Bool(c.IsPrimitive()))
	default:
		return false
	}
	return true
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
