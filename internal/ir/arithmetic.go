package ir

import (
	"math"
	"math/bits"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An arithmeticForm spells an arithmetic instruction in Ops: each operand passes
// through before, then comes op, and its result passes through after. Slot stands for none.
type arithmeticForm struct{ before, op, after Op }

var arithmeticForms = [classfile.Dcmpg + 1]arithmeticForm{
	classfile.Iadd: {op: Add}, classfile.Ladd: {op: Add}, classfile.Fadd: {op: AddFloat}, classfile.Dadd: {op: AddDouble},
	classfile.Isub: {op: Sub}, classfile.Lsub: {op: Sub}, classfile.Fsub: {op: SubFloat}, classfile.Dsub: {op: SubDouble},
	classfile.Imul: {op: Mul}, classfile.Lmul: {op: Mul}, classfile.Fmul: {op: MulFloat}, classfile.Dmul: {op: MulDouble},
	classfile.Idiv: {op: DivInt}, classfile.Ldiv: {op: DivLong}, classfile.Fdiv: {op: DivFloat}, classfile.Ddiv: {op: DivDouble},
	classfile.Irem: {op: RemInt}, classfile.Lrem: {op: RemLong}, classfile.Drem: {op: RemDouble},
	classfile.Frem: {FloatToDouble, RemDouble, DoubleToFloat}, // a remainder is exact, so nothing is rounded twice
	classfile.Ineg: {op: Neg}, classfile.Lneg: {op: Neg}, classfile.Fneg: {op: NegFloat}, classfile.Dneg: {op: NegDouble},

	classfile.Ishl: {op: ShlInt}, classfile.Ishr: {op: ShrInt}, classfile.Iushr: {op: UshrInt},
	classfile.Lshl: {op: ShlLong}, classfile.Lshr: {op: ShrLong}, classfile.Lushr: {op: UshrLong},
	classfile.Iand: {op: And}, classfile.Ior: {op: Or}, classfile.Ixor: {op: Xor},
	classfile.Land: {op: And}, classfile.Lor: {op: Or}, classfile.Lxor: {op: Xor},

	classfile.I2l: {op: IntToLong}, classfile.I2f: {before: IntToLong, op: LongToFloat},
	classfile.I2d: {before: IntToLong, op: LongToDouble},
	classfile.L2i: {op: Retype}, classfile.L2f: {op: LongToFloat}, classfile.L2d: {op: LongToDouble},
	classfile.F2i: {before: FloatToDouble, op: DoubleToInt}, classfile.F2l: {before: FloatToDouble, op: DoubleToLong},
	classfile.F2d: {op: FloatToDouble},
	classfile.D2i: {op: DoubleToInt}, classfile.D2l: {op: DoubleToLong}, classfile.D2f: {op: DoubleToFloat},
	classfile.I2b: {op: IntToByte}, classfile.I2c: {op: IntToChar}, classfile.I2s: {op: IntToShort},

	classfile.Lcmp: {op: CompareLong}, classfile.Dcmpl: {op: CompareDoubleLow}, classfile.Dcmpg: {op: CompareDoubleHigh},
	classfile.Fcmpl: {before: FloatToDouble, op: CompareDoubleLow}, classfile.Fcmpg: {before: FloatToDouble, op: CompareDoubleHigh},
}

func (p *path) arithmetic(opcode classfile.Opcode, pops string, result classfile.Type) {
	form, operands := arithmeticForms[opcode], p.pop(pops)
	for i := range len(pops) {
		switch form.before {
		case IntToLong:
			operands[i] = p.unary(IntToLong, classfile.Long, operands[i])
		case FloatToDouble:
			operands[i] = p.unary(FloatToDouble, classfile.Double, operands[i])
		}
	}
	switch {
	case len(pops) == 1:
		p.pushAs(p.unary(form.op, result, operands[0]), result)
	case form.after != Slot:
		p.push(p.unary(form.after, result, p.node(form.op, classfile.Double, operands[0], operands[1])))
	default:
		p.pushAs(p.binary(form.op, result, operands[0], operands[1]), result)
	}
}

// unary makes a node with one operand, or its constant result.
func (p *path) unary(op Op, t classfile.Type, x *Node) *Node {
	if op == Retype && x.Op == Slot {
		return p.slotNode(x.slot(), t)
	}
	if x.Op == Const {
		switch op {
		case IntToLong, Retype:
			return p.constant(t, x.A)
		case Neg:
			return p.constant(t, -x.A)
		case IntToByte:
			return p.constant(t, int64(int8(x.A)))
		case IntToChar:
			return p.constant(t, int64(uint16(x.A)))
		case IntToShort:
			return p.constant(t, int64(int16(x.A)))
		case LongToDouble:
			return p.constant(t, int64(math.Float64bits(float64(x.A))))
		case FloatToDouble:
			return p.constant(t, int64(rt.DoubleValue(float64(rt.Value(x.A).Float()))))
		}
	}
	return p.node(op, t, x)
}

// binary makes a node with two operands in its simplest form: folded, or with the constant last.
func (p *path) binary(op Op, t classfile.Type, x, y *Node) *Node {
	if x.Op == Const && y.Op == Const {
		if folded, ok := fold(op, x.A, y.A); ok {
			return p.constant(t, folded)
		}
	}
	if ops[op].traits&commutes != 0 && rank(x) < rank(y) {
		x, y = y, x
	}
	if y.Op != Const {
		return p.node(op, t, x, y)
	}
	switch op {
	case Sub:
		return p.binary(Add, t, x, p.constant(t, -y.A))
	case Add, Or, Xor, ShlInt, ShrInt, UshrInt, ShlLong, ShrLong, UshrLong:
		if y.A == 0 {
			return x
		}
	case DivInt, RemInt:
		if y.A >= 2 {
			n := p.node(op-DivInt+DivIntBy, t, x)
			n.A, n.B = y.A, int64(math.MaxUint64/uint64(y.A)+1)
			return n
		}
	case DivLong, RemLong:
		if y.A >= 2 {
			n := p.node(op-DivLong+DivLongBy, t, x)
			n.A = y.A
			n.B, n.C = LongReciprocal(y.A)
			return n
		}
	}
	n := p.node(op, t, x, y)
	n.safe = y.A != 0
	return n
}

// LongReciprocal returns 2^(64+shift)/d rounded up. It has 64 significant bits, which
// is exact for dividends up to 2^63 (Granlund and Montgomery, 1994, theorem 4.2).
func LongReciprocal(d int64) (reciprocal, shift int64) {
	shift = int64(bits.Len64(uint64(d-1))) - 1
	q, r := bits.Div64(1<<shift, 0, uint64(d))
	return int64(q + min(r, 1)), shift
}

// rank orders the operands of a commutative Op: trees, slots, constants. A leaf has no effects, so it
// may go last. That holds fewer values at once, and leaves fewer shapes of statement for the engine.
func rank(n *Node) int {
	switch n.Op {
	case Const:
		return 0
	case Slot:
		return 1
	}
	return 2
}

func fold(op Op, x, y int64) (result int64, ok bool) {
	switch op {
	case Add:
		return x + y, true
	case Sub:
		return x - y, true
	case Mul:
		return x * y, true
	case And:
		return x & y, true
	case Or:
		return x | y, true
	case Xor:
		return x ^ y, true
	case ShlInt:
		return x << (y & 31), true
	case ShrInt:
		return x >> (y & 31), true
	case UshrInt:
		return int64(uint32(x) >> (y & 31)), true
	case ShlLong:
		return x << (y & 63), true
	case ShrLong:
		return x >> (y & 63), true
	case UshrLong:
		return int64(uint64(x) >> (y & 63)), true
	case RotateInt:
		return int64(bits.RotateLeft32(uint32(x), int(y))), true
	case CompareLong:
		return int64(rt.BoolValue(x > y)) - int64(rt.BoolValue(x < y)), true
	}
	return 0, false
}

// narrow cuts an int down to a result's or a field's type, unless it plainly fits.
// javac has always done so already, so the JDK's own code is taken at its word.
func (p *path) narrow(value *Node, to classfile.Type) *Node {
	if to == to.Computational() || p.method.Class.Trusted {
		return value
	}
	switch to {
	case classfile.Byte:
		return p.unary(IntToByte, classfile.Int, value)
	case classfile.Char:
		return p.unary(IntToChar, classfile.Int, value)
	case classfile.Short:
		return p.unary(IntToShort, classfile.Int, value)
	}
	isBoolean := value.Op.Family() == TypeTest || value.Op == GetField8 && value.Field.Type == classfile.Boolean
	if isBoolean {
		return value
	}
	return p.binary(And, classfile.Int, value, p.intConstant(1))
}
