package ir

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// intrinsic replaces a call by Ops if the method is an intrinsic, and reports whether it did.
func (p *path) intrinsic(m *loader.Method) bool {
	switch m.Intrinsic {
	case loader.NoIntrinsic:
		return false
	case loader.GetClass:
		p.getClass()
	case loader.IdentityHash:
		p.push(p.node(IdentityHash, classfile.Int, p.popOne(classfile.Reference)))
	case loader.CurrentThread:
		thread := p.node(CurrentThread, classfile.Reference)
		thread.facts = facts{class: m.Class, nonNull: true}
		p.push(thread)
	case loader.IsCompileConstant:
		isConstant := p.readStack(p.top()-1).Op == Cell
		p.drop(1)
		p.push(p.boolConstant(isConstant))
	case loader.Latin1Equals:
		operands := p.pop("LL")
		p.push(p.node(SameBytes, classfile.Int, operands[:2]...))
	case loader.GetUTF16:
		operands := p.pop("LI")
		p.push(p.node(LoadU16, classfile.Int, operands[0], p.charOffset(operands[1])))
	case loader.PutUTF16:
		operands := p.pop("LII")
		p.emit(Store16, operands[0], p.charOffset(operands[1]), operands[2])
	case loader.ClassIsInstance, loader.ClassIsArray, loader.ClassIsInterface, loader.ClassIsPrimitive:
		return p.classIntrinsic(m)
	case loader.UnsafeGet, loader.UnsafeGetVolatile, loader.UnsafePut, loader.UnsafePutRelease, loader.UnsafePutVolatile,
		loader.UnsafeCompareAndSet, loader.UnsafeGetAndAdd:
		return p.unsafeIntrinsic(m)
	default:
		return p.numberIntrinsic(m)
	}
	return true
}

func (p *path) boolConstant(b bool) *Node {
	if b {
		return p.intConstant(1)
	}
	return p.intConstant(0)
}

// numberIntrinsic handles the static methods of Math and of the wrapper classes.
func (p *path) numberIntrinsic(m *loader.Method) bool {
	t := classfile.TypeOf(m.Descriptor[1:]) // of the first parameter
	byWidth := func(forInt, forLong Op) Op {
		if t == classfile.Long {
			return forLong
		}
		return forInt
	}
	switch m.Intrinsic {
	case loader.Min, loader.Max:
		switch {
		case t == classfile.Float || t == classfile.Double:
			return false
		case m.Intrinsic == loader.Min:
			p.applyBinary(byWidth(MinInt, MinLong), t, t)
		default:
			p.applyBinary(byWidth(MaxInt, MaxLong), t, t)
		}
	case loader.MultiplyHigh:
		p.applyBinary(MultiplyHigh, t, t)
	case loader.RotateLeft:
		p.applyBinary(byWidth(RotateInt, RotateLong), t, classfile.Int)
	case loader.RotateRight:
		p.applyUnary(Neg, classfile.Int, classfile.Int)
		p.applyBinary(byWidth(RotateInt, RotateLong), t, classfile.Int)
	case loader.Abs:
		switch t {
		case classfile.Double:
			p.applyWith(And, t, math.MaxInt64)
		case classfile.Float:
			p.applyWith(And, t, math.MaxInt32)
		default:
			p.applyUnary(byWidth(AbsInt, AbsLong), t, t)
		}
	case loader.Sqrt:
		p.applyUnary(Sqrt, t, t)
	case loader.Floor:
		p.applyUnary(Floor, t, t)
	case loader.Ceil:
		p.applyUnary(Ceil, t, t)
	case loader.BitCount:
		p.zeroExtend(t)
		p.applyUnary(BitCount, classfile.Long, classfile.Int)
	case loader.LeadingZeros:
		p.zeroExtend(t)
		p.applyUnary(LeadingZeros, classfile.Long, classfile.Int)
		if t == classfile.Int {
			p.applyWith(Add, t, -32)
		}
	case loader.TrailingZeros:
		if t == classfile.Int {
			p.applyUnary(IntToLong, t, classfile.Long)
			p.applyWith(Or, classfile.Long, 1<<32)
		}
		p.applyUnary(TrailingZeros, classfile.Long, classfile.Int)
	case loader.ReverseBytes:
		if t != classfile.Long {
			return false
		}
		p.applyUnary(ReverseBytes, t, t)
	case loader.RawBits:
		p.applyUnary(Retype, t, m.Result)
	default:
		return false
	}
	return true
}

// applyUnary replaces the value on top of the stack by the result of op.
func (p *path) applyUnary(op Op, operand, result classfile.Type) {
	p.pushAs(p.unary(op, result, p.popOne(operand)), result)
}

// applyBinary is applyUnary for two values. The result has the type of the first.
func (p *path) applyBinary(op Op, x, y classfile.Type) {
	operands := p.pop(string([]byte{byte(x), byte(y)}))
	p.push(p.binary(op, x, operands[0], operands[1]))
}

// applyWith is applyBinary with a constant as the second operand.
func (p *path) applyWith(op Op, t classfile.Type, constant int64) {
	p.pushAs(p.binary(op, t, p.popOne(t), p.constant(t, constant)), t)
}

// zeroExtend makes the int or long on top of the stack a long.
func (p *path) zeroExtend(t classfile.Type) {
	if t == classfile.Int {
		p.applyUnary(IntToLong, t, classfile.Long)
		p.applyWith(And, classfile.Long, math.MaxUint32)
	}
}

// unsafeIntrinsic handles the accessors that take an object and an offset.
func (p *path) unsafeIntrinsic(m *loader.Method) bool {
	pops, t := "", m.Result
	for parameter := range classfile.Parameters(m.Descriptor) {
		pops += string(rune(classfile.TypeOf(parameter).Computational()))
		if len(pops) > len("LJ") {
			t = classfile.TypeOf(parameter)
		}
	}
	isWord := t == classfile.Int || t == classfile.Long || t == classfile.Reference
	switch m.Intrinsic {
	case loader.UnsafeGet, loader.UnsafeGetVolatile:
		if t == classfile.Boolean {
			return false // any byte other than 0 must read as 1
		}
	case loader.UnsafeCompareAndSet, loader.UnsafeGetAndAdd:
		if !isWord {
			return false
		}
	}
	operands := p.pop(pops)
	p.drop(1)
	object, offset := operands[0], operands[1]
	beyondInt := storeWidth(t) - storeWidth(classfile.Int)
	switch m.Intrinsic {
	case loader.UnsafeGet:
		p.push(p.node(Load8+loadWidth(t), t.Computational(), object, offset))
	case loader.UnsafeGetVolatile:
		p.push(p.loadVolatile(t, object, offset))
	case loader.UnsafePut:
		p.emit(Store8+storeWidth(t), operands[:3]...)
	case loader.UnsafePutRelease, loader.UnsafePutVolatile:
		p.storeVolatile(t, object, offset, operands[2])
	case loader.UnsafeCompareAndSet:
		p.push(p.node(CompareAndSet32+beyondInt, classfile.Int, operands[:4]...))
	case loader.UnsafeGetAndAdd:
		p.push(p.node(GetAndAdd32+beyondInt, t, operands[:3]...))
	}
	return true
}

// charOffset returns the offset of a char in a byte[] that holds chars.
func (p *path) charOffset(index *Node) *Node {
	scaled := p.binary(ShlLong, classfile.Long, p.unary(IntToLong, classfile.Long, index), p.intConstant(1))
	return p.binary(Add, classfile.Long, scaled, p.constant(classfile.Long, heap.ArrayBase))
}

func (p *path) getClass() {
	if known := p.readStack(p.top() - 1).facts; known.exact && *p.memory.Cell(known.class.Mirror) != heap.Null {
		p.drop(1)
		p.push(p.object(known.class.Mirror))
		return
	}
	mirror := p.node(MirrorOf, classfile.Reference, p.popOne(classfile.Reference))
	mirror.facts = facts{class: p.vm.Known.Class, exact: true, nonNull: true}
	p.push(mirror)
}

// classIntrinsic answers questions to a constant Class.
func (p *path) classIntrinsic(m *loader.Method) bool {
	base := p.top() - m.ArgumentSlots
	receiver := p.readStack(base)
	if receiver.Op != Cell {
		return false
	}
	c := p.vm.MirroredClass(*p.memory.Cell(receiver.cell()))
	var result *Node
	switch {
	case m.Intrinsic == loader.ClassIsInstance && !c.IsPrimitive():
		result = p.instanceOf(p.popOne(classfile.Reference), c)
	case m.Intrinsic == loader.ClassIsArray:
		result = p.boolConstant(c.IsArray())
	case m.Intrinsic == loader.ClassIsInterface:
		result = p.boolConstant(c.IsInterface())
	case m.Intrinsic == loader.ClassIsPrimitive:
		result = p.boolConstant(c.IsPrimitive())
	default:
		return false
	}
	p.drop(1)
	p.push(result)
	return true
}
