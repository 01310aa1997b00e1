package classfile

import (
	"encoding/binary"
	"iter"
)

// An Instruction is a decoded instruction, with its short and wide forms made plain:
// iload_1 and wide iload are Iload, iconst_2 and bipush are Sipush, goto_w is Goto,
// jsr_w is Jsr, and ldc_w and ldc2_w are Ldc.
type Instruction struct {
	Op Opcode
	// A is the local, the constant, the pool index, the array type or the absolute target.
	A int
	// B is the increment of iinc, the dimensions of multianewarray or the count of invokeinterface.
	B int
	// Next is where the following instruction starts.
	Next int
}

// Decode reads the instruction at bci of well-formed code.
func Decode(code []byte, bci int) Instruction {
	op := Opcode(code[bci])
	in := Instruction{Op: op, Next: bci + int(opcodes[op].length)}
	switch {
	case in.Next == bci+1:
		in.Op, in.A = longForms[op].op, int(longForms[op].operand)
	case op >= Getstatic && op <= Invokestatic: // the commonest of the rest
		in.A = u2(code, bci+1)
	case op == Bipush:
		in.Op, in.A = Sipush, int(int8(code[bci+1]))
	case in.Next == bci+2:
		in.A = int(code[bci+1])
	case op == Sipush:
		in.A = int(int16(u2(code, bci+1)))
	case op == Iinc:
		in.A, in.B = int(code[bci+1]), int(int8(code[bci+2]))
	case op.IsConditional() || op == Goto || op == Jsr:
		in.A = bci + int(int16(u2(code, bci+1)))
	case op == GotoW || op == JsrW:
		in.Op, in.A = op-GotoW+Goto, bci+s4(code, bci+1)
	case op == LdcW || op == Ldc2W:
		in.Op, in.A = Ldc, u2(code, bci+1)
	case op.IsSwitch():
		in.Next = DecodeSwitch(code, bci).end()
	case op == Wide:
		in.Op, in.A, in.Next = Opcode(code[bci+1]), u2(code, bci+2), bci+4
		if in.Op == Iinc {
			in.B, in.Next = int(int16(u2(code, bci+4))), bci+6
		}
	case op == Multianewarray || op == Invokeinterface:
		in.A, in.B = u2(code, bci+1), int(code[bci+3])
	default:
		in.A = u2(code, bci+1)
	}
	return in
}

// longForms has, for each instruction of one byte, the opcode and the operand that Decode gives it.
var longForms = func() (forms [256]struct {
	op      Opcode
	operand int8
}) {
	for i := range forms {
		op, form := Opcode(i), &forms[i]
		switch {
		case op.isIconst():
			form.op, form.operand = Sipush, int8(op)-int8(Iconst0)
		case op.isShortLoad():
			form.op, form.operand = Iload+(op-Iload0)/4, int8(op-Iload0)%4
		case op.isShortStore():
			form.op, form.operand = Istore+(op-Istore0)/4, int8(op-Istore0)%4
		default:
			form.op = op
		}
	}
	return forms
}()

// Instructions yields each instruction of well-formed code with its index.
func Instructions(code []byte) iter.Seq2[int, Instruction] {
	return func(yield func(int, Instruction) bool) {
		for bci := 0; bci < len(code); {
			in := Decode(code, bci)
			if !yield(bci, in) {
				return
			}
			bci = in.Next
		}
	}
}

// FixedLength returns the bytes that an instruction takes, or 0 if that depends on its operands or op is no opcode.
func (op Opcode) FixedLength() int { return int(opcodes[op].length) }

// IsConditional reports whether op branches on a condition.
func (op Opcode) IsConditional() bool {
	return op >= Ifeq && op <= IfAcmpne || op == Ifnull || op == Ifnonnull
}

// IsInvoke reports whether op calls a method.
func (op Opcode) IsInvoke() bool { return op >= Invokevirtual && op <= Invokedynamic }

// IsLoad reports whether a decoded instruction pushes a local.
func (op Opcode) IsLoad() bool { return op >= Iload && op <= Aload }

// IsStore reports whether a decoded instruction pops into a local.
func (op Opcode) IsStore() bool { return op >= Istore && op <= Astore }

// These have their operand in the opcode, as in iconst_1, iload_1 and istore_1.
func (op Opcode) isIconst() bool     { return op >= IconstM1 && op <= Iconst5 }
func (op Opcode) isShortLoad() bool  { return op >= Iload0 && op <= Aload3 }
func (op Opcode) isShortStore() bool { return op >= Istore0 && op <= Astore3 }

// IsLiteral reports whether op pushes a constant that is not in the constant pool.
func (op Opcode) IsLiteral() bool { return op >= AconstNull && op <= Sipush }

// IsArrayLoad reports whether op reads an element of an array.
func (op Opcode) IsArrayLoad() bool { return op >= Iaload && op <= Saload }

// IsArrayStore reports whether op writes an element of an array.
func (op Opcode) IsArrayStore() bool { return op >= Iastore && op <= Sastore }

// IsFieldAccess reports whether op reads or writes a static field or a field of an object.
func (op Opcode) IsFieldAccess() bool { return op >= Getstatic && op <= Putfield }

// NamesMember reports whether op's operand is a constant with the name and descriptor of a field, a method or a call site.
func (op Opcode) NamesMember() bool { return op.IsFieldAccess() || op.IsInvoke() }

// NamesClass reports whether op's operand is always a class in the constant pool.
func (op Opcode) NamesClass() bool {
	return op == New || op == Anewarray || op == Multianewarray || op.IsTypeTest()
}

// IsReturn reports whether op is one of the return instructions.
func (op Opcode) IsReturn() bool { return op >= Ireturn && op <= Return }

// IsSwitch reports whether the instruction is a tableswitch or a lookupswitch.
func (op Opcode) IsSwitch() bool { return op == Tableswitch || op == Lookupswitch }

// IsTypeTest reports whether op is checkcast or instanceof, which resolve their class only for an object.
func (op Opcode) IsTypeTest() bool { return op == Checkcast || op == Instanceof }

// FallsThrough reports whether the next instruction can run directly after op.
func (op Opcode) FallsThrough() bool {
	return (op < Goto || op > Return) && op != Athrow && op != GotoW && op != JsrW
}

// Shuffle describes the opcodes from pop to swap by slots: op takes the top pops slots,
// then pushes those that order names, '0' being the deepest.
func (op Opcode) Shuffle() (pops int, order string) {
	return int("121232342"[op-Pop] - '0'),
		[...]string{"", "", "00", "101", "2012", "0101", "12012", "230123", "10"}[op-Pop]
}

// A Switch reads a tableswitch or a lookupswitch in place.
type Switch struct {
	code       []byte
	bci, table int // table is where the default offset is
}

// DecodeSwitch returns the switch at bci.
func DecodeSwitch(code []byte, bci int) Switch { return Switch{code, bci, (bci + 4) &^ 3} }

// Default returns the target when no key matches.
func (s Switch) Default() int { return s.bci + s4(s.code, s.table) }

// Len returns the number of cases.
func (s Switch) Len() int {
	if Opcode(s.code[s.bci]) == Tableswitch {
		return s4(s.code, s.table+8) - s4(s.code, s.table+4) + 1
	}
	return s4(s.code, s.table+4)
}

// Case returns the key and the target of case i. Keys ascend.
func (s Switch) Case(i int) (key int32, target int) {
	if Opcode(s.code[s.bci]) == Tableswitch {
		return int32(s4(s.code, s.table+4) + i), s.bci + s4(s.code, s.table+12+4*i)
	}
	return int32(s4(s.code, s.table+8+8*i)), s.bci + s4(s.code, s.table+12+8*i)
}

func (s Switch) end() int {
	if Opcode(s.code[s.bci]) == Tableswitch {
		return s.table + 12 + 4*s.Len()
	}
	return s.table + 8 + 8*s.Len()
}

// Targets yields every place that the instruction at bci can jump to.
func (in Instruction) Targets(code []byte, bci int) iter.Seq[int] {
	return func(yield func(int) bool) {
		switch {
		case in.Op.IsConditional() || in.Op == Goto || in.Op == Jsr:
			yield(in.A)
		case in.Op.IsSwitch():
			s := DecodeSwitch(code, bci)
			for i := range s.Len() {
				if _, target := s.Case(i); !yield(target) {
					return
				}
			}
			yield(s.Default())
		}
	}
}

func u2(code []byte, at int) int { return int(binary.BigEndian.Uint16(code[at:])) }

func s4(code []byte, at int) int { return int(int32(binary.BigEndian.Uint32(code[at:]))) }
