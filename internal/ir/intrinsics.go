package ir

import (
	"math"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// intrinsic replaces a call of a boot class's method by Ops, and reports whether it did.
func (p *path) intrinsic(m *loader.Method) bool {
	switch m.Class.Name {
	case "java/lang/Math", "java/lang/StrictMath", "java/lang/Integer", "java/lang/Long", "java/lang/Float", "java/lang/Double":
		return m.IsStatic() && p.numberIntrinsic(m)
	case "jdk/internal/misc/Unsafe":
		return p.unsafeIntrinsic(m)
	case "java/lang/Class":
		return !m.IsStatic() && p.classIntrinsic(m)
	case "java/lang/Object":
		return m.Name == "getClass" && p.getClass() || m.Name == "hashCode" && p.identityHash()
	case "java/lang/System":
		return m.Name == "identityHashCode" && p.identityHash()
	case "java/lang/StringLatin1":
		// Only String calls it, and never with null.
		if m.Name == "equals" && p.method.Class.Name == "java/lang/String" {
			operands := p.pop("LL")
			p.push(p.node(SameBytes, classfile.Int, operands[:2]...))
			return true
		}
	case "java/lang/StringUTF16":
		return p.charIntrinsic(m)
	case "java/lang/Thread":
		if m.Name == "currentThread" {
			thread := p.node(CurrentThread, classfile.Reference)
			thread.facts = facts{class: m.Class, nonNull: true}
			p.push(thread)
			return true
		}
	case "java/lang/invoke/MethodHandleImpl":
		if m.Name == "isCompileConstant" {
			isConstant := p.readStack(p.top()-1).Op == Cell
			p.drop(1)
			p.push(p.boolConstant(isConstant))
			return true
		}
	}
	return false
}

func (p *path) boolConstant(b bool) *Node {
	if b {
		return p.intConstant(1)
	}
	return p.intConstant(0)
}

func (p *path) numberIntrinsic(m *loader.Method) bool {
	const i, j, d = classfile.Int, classfile.Long, classfile.Double
	unary := func(op Op, operand classfile.Type) { p.pushAs(p.unary(op, m.Result, p.popOne(operand)), m.Result) }
	binary := func(op Op, types string) {
		operands := p.pop(types)
		p.push(p.binary(op, m.Result, operands[0], operands[1]))
	}
	// with applies op to the value on the stack and a constant.
	with := func(op Op, t classfile.Type, constant int64) {
		p.pushAs(p.binary(op, t, p.popOne(t), p.constant(t, constant)), t)
	}
	widen := func() {
		p.pushAs(p.unary(IntToLong, j, p.popOne(i)), j)
		with(And, j, math.MaxUint32)
	}
	switch m.Name + m.Descriptor {
	case "min(II)I":
		binary(MinInt, "II")
	case "max(II)I":
		binary(MaxInt, "II")
	case "min(JJ)J":
		binary(MinLong, "JJ")
	case "max(JJ)J":
		binary(MaxLong, "JJ")
	case "multiplyHigh(JJ)J":
		binary(MultiplyHigh, "JJ")
	case "rotateLeft(II)I":
		binary(RotateInt, "II")
	case "rotateLeft(JI)J":
		binary(RotateLong, "JI")
	case "rotateRight(II)I":
		p.pushAs(p.unary(Neg, i, p.popOne(i)), i)
		binary(RotateInt, "II")
	case "rotateRight(JI)J":
		p.pushAs(p.unary(Neg, i, p.popOne(i)), i)
		binary(RotateLong, "JI")
	case "abs(I)I":
		unary(AbsInt, i)
	case "abs(J)J":
		unary(AbsLong, j)
	case "abs(D)D":
		with(And, d, math.MaxInt64)
	case "abs(F)F":
		with(And, classfile.Float, math.MaxInt32)
	case "sqrt(D)D":
		unary(Sqrt, d)
	case "floor(D)D":
		unary(Floor, d)
	case "ceil(D)D":
		unary(Ceil, d)
	case "bitCount(I)I":
		widen()
		unary(BitCount, j)
	case "bitCount(J)I":
		unary(BitCount, j)
	case "numberOfLeadingZeros(I)I":
		widen()
		unary(LeadingZeros, j)
		with(Add, i, -32)
	case "numberOfLeadingZeros(J)I":
		unary(LeadingZeros, j)
	case "numberOfTrailingZeros(I)I":
		p.pushAs(p.unary(IntToLong, j, p.popOne(i)), j)
		with(Or, j, 1<<32)
		unary(TrailingZeros, j)
	case "numberOfTrailingZeros(J)I":
		unary(TrailingZeros, j)
	case "reverseBytes(J)J":
		unary(ReverseBytes, j)
	case "floatToRawIntBits(F)I", "intBitsToFloat(I)F":
		unary(Retype, i)
	case "doubleToRawLongBits(D)J", "longBitsToDouble(J)D":
		unary(Retype, j)
	default:
		return false
	}
	return true
}

// unsafeIntrinsic handles the accessors that take an object and an offset.
func (p *path) unsafeIntrinsic(m *loader.Method) bool {
	rest, ok := strings.CutPrefix(m.Descriptor, "(Ljava/lang/Object;J")
	if !ok || m.IsStatic() {
		return false
	}
	pops, t := "LJ", m.Result
	for parameter := range classfile.Parameters("(" + rest) {
		t = classfile.TypeOf(parameter)
		pops += string(rune(t.Computational()))
	}
	name := t.Keyword()
	if t == classfile.Reference {
		name = "reference"
	}
	verb, mode, found := strings.Cut(strings.ToLower(m.Name), name)
	isPlain := mode == "" || mode == "unaligned"
	var op Op
	switch {
	case !found || t == classfile.Boolean && verb == "get":
		return false
	case verb == "get" && len(pops) == 2:
		op = Load8 + loadWidth(t)
	case verb == "put" && len(pops) == 3:
		op = Store8 + storeWidth(t)
	case (verb == "compareandset" || verb == "weakcompareandset") && (t == classfile.Int || t == classfile.Long || t == classfile.Reference):
		op = CompareAndSet32 + storeWidth(t) - storeWidth(classfile.Int)
	case verb == "getandadd" && (t == classfile.Int || t == classfile.Long):
		op = GetAndAdd32 + storeWidth(t) - storeWidth(classfile.Int)
	default:
		return false
	}
	operands := p.pop(pops)
	p.drop(1)
	switch {
	case verb == "get" && !isPlain:
		p.push(p.loadVolatile(t, operands[0], operands[1]))
	case verb == "put" && !isPlain:
		p.storeVolatile(t, operands[0], operands[1], operands[2])
	case verb == "put":
		p.emit(op, operands[:3]...)
	default:
		p.push(p.node(op, m.Result.Computational(), operands[:len(pops)]...))
	}
	return true
}

// charIntrinsic handles the unchecked accessors of a byte[] that holds chars.
func (p *path) charIntrinsic(m *loader.Method) bool {
	offset := func(index *Node) *Node {
		scaled := p.binary(ShlLong, classfile.Long, p.unary(IntToLong, classfile.Long, index), p.intConstant(1))
		return p.binary(Add, classfile.Long, scaled, p.constant(classfile.Long, heap.ArrayBase))
	}
	switch m.Name + m.Descriptor {
	case "getChar([BI)C":
		operands := p.pop("LI")
		p.push(p.node(LoadU16, classfile.Int, operands[0], offset(operands[1])))
	case "putChar([BII)V":
		operands := p.pop("LII")
		p.emit(Store16, operands[0], offset(operands[1]), operands[2])
	default:
		return false
	}
	return true
}

func (p *path) identityHash() bool {
	p.push(p.node(IdentityHash, classfile.Int, p.popOne(classfile.Reference)))
	return true
}

func (p *path) getClass() bool {
	if known := p.readStack(p.top() - 1).facts; known.exact && *p.thread.Cell(known.class.Mirror) != heap.Null {
		p.drop(1)
		p.push(p.object(known.class.Mirror))
		return true
	}
	mirror := p.node(MirrorOf, classfile.Reference, p.popOne(classfile.Reference))
	mirror.facts = facts{class: p.thread.VM.Known.Class, exact: true, nonNull: true}
	p.push(mirror)
	return true
}

// classIntrinsic answers questions to a constant Class.
func (p *path) classIntrinsic(m *loader.Method) bool {
	base := p.top() - m.ArgumentSlots
	receiver := p.readStack(base)
	if receiver.Op != Cell {
		return false
	}
	defer p.thread.Release(p.thread.Held())
	c := p.thread.HoldCell(receiver.cell()).Mirrored()
	var result *Node
	switch {
	case m.Name == "isInstance" && !c.IsPrimitive():
		result = p.instanceOf(p.popOne(classfile.Reference), c)
	case m.Name == "isArray":
		result = p.boolConstant(c.IsArray())
	case m.Name == "isInterface":
		result = p.boolConstant(c.IsInterface())
	case m.Name == "isPrimitive":
		result = p.boolConstant(c.IsPrimitive())
	default:
		return false
	}
	p.drop(1)
	p.push(result)
	return true
}
