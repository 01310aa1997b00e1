package build

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// operations are the intrinsics that are one operation on their arguments.
var operations = map[loader.Intrinsic]ssa.Op{
	loader.Min:                  ssa.Min,
	loader.Max:                  ssa.Max,
	loader.Abs:                  ssa.Abs,
	loader.Sqrt:                 ssa.Sqrt,
	loader.Floor:                ssa.Floor,
	loader.Ceil:                 ssa.Ceil,
	loader.FusedMultiplyAdd:     ssa.FusedMultiplyAdd,
	loader.MultiplyHigh:         ssa.MultiplyHigh,
	loader.MultiplyHighUnsigned: ssa.MultiplyHighUnsigned,
	loader.RotateLeft:           ssa.RotateLeft,
	loader.BitCount:             ssa.BitCount,
	loader.LeadingZeros:         ssa.LeadingZeros,
	loader.TrailingZeros:        ssa.TrailingZeros,
	loader.ReverseBytes:         ssa.ReverseBytes,
	loader.RawBits:              ssa.Bitcast,
	loader.IdentityHash:         ssa.IdentityHash,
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
	case loader.DivideUnsigned:
		return b.divideUnsigned(ssa.DivUnsigned, args[0], args[1])
	case loader.RemainderUnsigned:
		return b.divideUnsigned(ssa.RemUnsigned, args[0], args[1])
	case loader.Pow:
		if args[1].Op != ssa.Const || uint64(args[1].Aux) != math.Float64bits(2) {
			return false
		}
		b.push(b.Emit(ssa.Mul, ssa.Double, args[0], args[0]))
	case loader.CurrentThread:
		b.push(b.currentThread(m.Class))
	case loader.ScopedValueCache:
		b.push(b.loadField(b.currentThread(m.Class), m.Class.FieldNamed("vmScopedValueCache"), ssa.Plain))
	case loader.SetScopedValueCache:
		b.storeField(b.currentThread(m.Class), m.Class.FieldNamed("vmScopedValueCache"), args[0], ssa.Plain)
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
		b.push(b.Add(b.ElementAccess(ssa.SameBytes, ssa.Int, classfile.Byte, args...)))
	case loader.GetUTF16:
		b.push(b.Add(b.charAccess(ssa.LoadElement, ssa.Int, args[0], args[1], b.Pin())))
	case loader.PutUTF16:
		b.Add(b.charAccess(ssa.StoreElement, ssa.Void, args[0], args[1], b.Pin(), args[2]))
	case loader.ValueOf:
		return b.box(m, args[0])
	case loader.ArrayCopy:
		b.arrayCopy(m, c)
	case loader.UnsafeCompareAndExchange:
		return b.compareAndExchange(m, c)
	default:
		return b.classIntrinsic(m, args) || b.unsafeIntrinsic(m, args)
	}
	return true
}

func (b *Builder) currentThread(class *loader.Class) *ssa.Value {
	thread := b.NewValue(ssa.CurrentThread, ssa.Ref)
	thread.Facts = ssa.Facts{Class: class, NonNull: true}
	return b.Add(thread)
}

// divideUnsigned leaves a constant divisor to the method's bytecode, whose signed division becomes a product.
func (b *Builder) divideUnsigned(op ssa.Op, dividend, divisor *ssa.Value) bool {
	if divisor.Op == ssa.Const || b.hasFailed(feedback.Intrinsic) {
		return false
	}
	proof := b.guess(ssa.Condition{Cond: ssa.NotEqual, X: divisor, Y: b.Constant(divisor.Type, 0)}, feedback.Intrinsic)
	b.push(b.Emit(op, dividend.Type, dividend, b.Emit(ssa.Refine, divisor.Type, divisor, proof)))
	return true
}

// box is a wrapper's valueOf, once that has used its cache, which is the one array among the static fields that it reads.
func (b *Builder) box(valueOf *loader.Method, value *ssa.Value) bool {
	for bci := 0; bci < len(valueOf.Code().Bytes); {
		in := classfile.Decode(valueOf.Code().Bytes, bci)
		if in.Op == classfile.Getstatic {
			operand, isLinked := linking.Resolved(b.VM, valueOf, bci)
			if isLinked && operand.Field.Type == classfile.Reference {
				return b.boxWith(valueOf.Class, value, b.constantField(b.staticsOf(operand.Field.Class), operand.Field))
			}
		}
		bci = in.Next
	}
	return false
}

func (b *Builder) boxWith(wrapper *loader.Class, value, cache *ssa.Value) bool {
	if cache == nil {
		return false
	}
	box := b.allocate(ssa.Box, wrapper, value, cache)
	box.Field, box.Aux = wrapper.InstanceFields()[0], b.length(cache).Aux
	b.push(box)
	return true
}

// charAccess is for a byte[] that holds chars.
func (b *Builder) charAccess(op ssa.Op, result ssa.Type, args ...*ssa.Value) *ssa.Value {
	access := b.ElementAccess(op, result, classfile.Char, args...)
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

// arrayCopy tries machine code first. The native method does the rest: what throws, is huge, or needs each element checked.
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
