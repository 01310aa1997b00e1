// Package disasm lists class files as javap -c -p does, and can set an engine's closures beside the bytecode.
//
// It reads only class files: nothing here loads a class or runs Java code. Every control
// character of a name or a constant is escaped, so a listing is safe to show in a terminal.
package disasm

import (
	"fmt"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Instruction spells the instruction at bci of well-formed code on one line,
// as in "getfield #7 // Field size:I" or "tableswitch { 1: 28, default: 30 }".
func Instruction(file *classfile.File, code []byte, bci int) string {
	mnemonic, operands, comment := parts(file, code, bci)
	if isSwitch(code[bci]) {
		var cases []string
		for _, c := range casesOf(code, bci) {
			cases = append(cases, fmt.Sprintf("%s: %d", c.key, c.target))
		}
		return mnemonic + " { " + strings.Join(cases, ", ") + " }"
	}
	text := strings.Join(strings.Fields(mnemonic+" "+operands), " ")
	if comment != "" {
		text += " // " + comment
	}
	return text
}

// parts returns the three columns of javap's line for an instruction.
func parts(file *classfile.File, code []byte, bci int) (mnemonic, operands, comment string) {
	op, in := classfile.Opcode(code[bci]), classfile.Decode(code, bci)
	mnemonic = op.String()
	if op == classfile.Wide {
		mnemonic = in.Op.String() + "_w"
	}
	switch {
	case in.Next == bci+1:
	case op == classfile.Tableswitch:
		s := classfile.DecodeSwitch(code, bci)
		low, _ := s.Case(0)
		operands = fmt.Sprintf("{ // %d to %d", low, int(low)+s.Len()-1)
	case op == classfile.Lookupswitch:
		operands = fmt.Sprintf("{ // %d", classfile.DecodeSwitch(code, bci).Len())
	case op == classfile.Newarray:
		operands = " " + classfile.NewarrayType(in.A).Keyword()
	case in.Op == classfile.Iinc:
		operands = fmt.Sprintf("%d, %d", in.A, in.B)
	case op == classfile.Invokeinterface, op == classfile.Invokedynamic, op == classfile.Multianewarray:
		operands, comment = fmt.Sprintf("#%d,  %d", in.A, in.B), reference(file, uint16(in.A))
	case in.Op == classfile.Ldc, op.NamesMember(), op.NamesClass():
		operands, comment = fmt.Sprintf("#%d", in.A), reference(file, uint16(in.A))
	default:
		operands = fmt.Sprint(in.A)
	}
	return mnemonic, operands, comment
}

func isSwitch(op byte) bool {
	return classfile.Opcode(op).IsSwitch()
}

type switchCase struct {
	key    string
	target int
}

// casesOf returns the cases of a switch, and then its default.
func casesOf(code []byte, bci int) (cases []switchCase) {
	s := classfile.DecodeSwitch(code, bci)
	for i := range s.Len() {
		key, target := s.Case(i)
		cases = append(cases, switchCase{fmt.Sprint(key), target})
	}
	return append(cases, switchCase{"default", s.Default()})
}
