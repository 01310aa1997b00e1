package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A mark says what is at an index of the code.
type mark uint8

const (
	startsInstruction mark = 1 << iota
	startsTry
)

func (v *verifier) isInstruction(bci int) bool {
	return bci >= 0 && bci < len(v.marks) && v.marks[bci]&startsInstruction != 0
}

func (v *verifier) isBoundary(bci int) bool { return bci == len(v.marks) || v.isInstruction(bci) }

func (v *verifier) markInstructions() {
	code := v.code.Bytes
	v.marks = zeroed(v.marks, len(code))
	for v.bci = 0; v.bci < len(code); {
		length := classfile.Opcode(code[v.bci]).FixedLength()
		if length == 0 && classfile.IsWhole(code, v.bci) {
			length = classfile.Decode(code, v.bci).Next - v.bci
		}
		if length == 0 || length > len(code)-v.bci {
			v.require(classfile.Opcode(code[v.bci]) > classfile.JsrW, "Bad instruction", "Code stops in the middle of instruction")
			v.fail(v.either("Bad instruction", fmt.Sprintf("Illegal instruction found at offset %d", v.bci)), "")
		}
		v.marks[v.bci] = startsInstruction
		v.bci += length
	}
	v.bci = 0
}

func (v *verifier) checkHandlerTable() {
	for _, h := range v.code.Handlers {
		switch {
		case !v.isInstruction(int(h.Start)) || !v.isBoundary(int(h.End)):
			v.malformed("Illegal exception table range")
		case !v.isInstruction(int(h.Target)):
			v.malformed("Illegal exception table handler")
		}
		v.marks[h.Start] |= startsTry
		v.bci = int(h.Target)
		if !v.isAssignable(v.caughtBy(h), throwable) {
			v.clash(v.either(fmt.Sprintf("Catch type is not a subclass of Throwable in exception handler %d", h.Target),
				"catch_type not a subclass of Throwable"), v.caughtBy(h), v.describe(throwable))
		}
	}
}

func (v *verifier) caughtBy(h classfile.Handler) vtype {
	if h.CatchType == 0 {
		return throwable
	}
	return v.classAt(int(h.CatchType))
}

func (v *verifier) checkLocalVariableTables() {
	for name, body := range v.code.Attributes.All(v.pool) {
		if name != "LocalVariableTable" {
			continue
		}
		r := classfile.NewReader(body)
		for n := r.U2(); n > 0 && !r.Failed(); n-- {
			const nameTypeAndIndex = 6
			start, length := int(r.U2()), int(r.U2())
			r.Bytes(nameTypeAndIndex)
			if !v.isInstruction(start) {
				v.malformed("Illegal local variable table start_pc %d", start)
			} else if !v.isBoundary(start + length) {
				v.malformed("Illegal local variable table length %d", length)
			}
		}
	}
}

// checkOperands applies the static constraints on one instruction (JVMS §4.9.1), apart from those on its targets.
func (v *verifier) checkOperands(in classfile.Instruction) {
	switch op := in.Op; {
	case op.IsLoad():
		if op == classfile.Lload || op == classfile.Dload {
			v.require(in.A+2 <= int(v.code.MaxLocals), pairOverflows, badLocal)
		}
		v.checkLocal(in.A + 1)
	case in.Stores() != classfile.Void:
		v.checkLocal(in.A + in.Stores().Slots())
	case op == classfile.Iinc || op == classfile.Ret:
		v.checkLocal(in.A + 1)
	case op == classfile.Ldc:
		v.checkConstant(in.A)
	case op == classfile.Tableswitch || op == classfile.Lookupswitch:
		v.checkSwitch()
	case op.IsFieldAccess():
		v.checkTag(in.A, classfile.TagFieldRef)
		if v.isArray(v.memberAt(in.A).owner) && !v.inferring {
			v.fail(fmt.Sprintf("Expecting reference to class in class %v at constant pool index %d", v.class, in.A), "")
		}
	case op.IsInvoke():
		v.checkCall(in)
	case op == classfile.New:
		v.require(!v.isArray(v.classAt(in.A)), "Illegal new instruction", "Illegal creation of multi-dimensional array")
	case op == classfile.Newarray:
		v.require(classfile.NewarrayType(in.A) != classfile.Void, "Illegal newarray instruction", "Bad type passed to newarray")
	case op == classfile.Anewarray:
		v.require(v.dimensions(v.classAt(in.A)) < classfile.MaxDimensions,
			"Illegal anewarray instruction, array has more than 255 dimensions", "Array with too many dimensions")
	case op == classfile.Multianewarray:
		if in.B == 0 || in.B > v.dimensions(v.classAt(in.A)) {
			v.fail(v.either(fmt.Sprintf("Illegal dimension in multianewarray instruction: %d", in.B), "Illegal dimension argument"), "")
		}
	case op == classfile.Checkcast || op == classfile.Instanceof:
		v.classAt(in.A)
	}
}

const badLocal, pairOverflows = "Illegal local variable number", "get long/double overflows locals"

func (v *verifier) checkLocal(end int) {
	v.require(end <= int(v.code.MaxLocals), "Local variable table overflow", badLocal)
}

func (v *verifier) checkTag(index int, allowed ...classfile.Tag) {
	switch {
	case index == 0 || index >= v.pool.Len():
		v.fail(v.either(fmt.Sprintf("Illegal constant pool index %d in class %v", index, v.class), "Illegal constant pool index"), "")
	case !slices.Contains(allowed, v.pool.Tag(uint16(index))):
		detailed := fmt.Sprintf("Illegal type at constant pool entry %d in class %v", index, v.class)
		v.fail(v.either(detailed, "Illegal type in constant pool"), "")
	}
}

func (v *verifier) checkConstant(index int) {
	wide := classfile.Opcode(v.code.Bytes[v.bci]) == classfile.Ldc2W
	switch {
	case wide:
		v.checkTag(index, classfile.TagLong, classfile.TagDouble, classfile.TagDynamic)
	case v.class.File.Major < firstWithClassConstants:
		v.checkTag(index, classfile.TagInteger, classfile.TagFloat, classfile.TagString)
	default:
		v.checkTag(index, classfile.TagInteger, classfile.TagFloat, classfile.TagString, classfile.TagClass,
			classfile.TagMethodType, classfile.TagMethodHandle, classfile.TagDynamic)
	}
	if t := v.constantAt(index); t == top || t.isWide() != wide {
		v.checkTag(index)
	}
}

func (v *verifier) checkSwitch() {
	code := v.code.Bytes
	for at := v.bci + 1; at%4 != 0 && v.class.File.Major < firstWithoutSubroutines; at++ {
		v.require(code[at] == 0, "Nonzero padding byte in lookupswitch or tableswitch", "Non zero padding bytes in switch")
	}
	s := classfile.DecodeSwitch(code, v.bci)
	for i := 1; i < s.Len(); i++ {
		before, _ := s.Case(i - 1)
		key, _ := s.Case(i)
		v.require(before < key, "Bad lookupswitch instruction", "Unsorted lookup switch")
	}
}

func (v *verifier) checkCall(in classfile.Instruction) {
	code := v.code.Bytes
	switch {
	case in.Op == classfile.Invokedynamic:
		v.checkTag(in.A, classfile.TagInvokeDynamic)
		v.require(code[v.bci+3]|code[v.bci+4] == 0 && !v.inferring,
			"Third and fourth operand bytes of invokedynamic must be zero",
			"invokedynamic bytecode is not supported in this class file version")
	case in.Op == classfile.Invokeinterface:
		v.checkTag(in.A, classfile.TagInterfaceMethodRef)
		const badCount = "Inconsistent args count operand in invokeinterface"
		const badZero = "Fourth operand byte of invokeinterface must be zero"
		v.require(in.B == v.memberAt(in.A).slots+1, badCount, "Inconsistent args_size for opc_invokeinterface")
		v.require(code[v.bci+4] == 0, badZero, badZero)
	case in.Op == classfile.Invokevirtual || v.class.File.Major < firstWithInterfaceCode:
		v.checkTag(in.A, classfile.TagMethodRef)
	default:
		v.checkTag(in.A, classfile.TagMethodRef, classfile.TagInterfaceMethodRef)
	}
	switch m := v.memberAt(in.A); {
	case in.Op == classfile.Invokespecial && m.name == "<init>":
		v.require(m.value == top, "Return type must be void in <init> method", "Initializer must return void")
	case m.name == "<init>":
		v.require(false, "Illegal call to internal method", "Must call initializers using invokespecial")
	case strings.HasPrefix(m.name, "<"):
		v.fail("Illegal call to internal method", "")
	case in.Op == classfile.Invokespecial:
		v.checkSuperCall(m.owner, v.pool.Tag(uint16(in.A)))
	}
}

// checkSuperCall checks the class that invokespecial names (JVMS §4.9.2).
func (v *verifier) checkSuperCall(owner vtype, tag classfile.Tag) {
	const unrelated = "Illegal use of nonvirtual function call"
	switch name := v.nameOf(owner); {
	case owner == v.this || name == v.class.File.SuperName:
	case v.inferring:
		v.require(v.superclassNamed(name) != nil, unrelated, unrelated)
	case !slices.Contains(v.class.File.Interfaces, name):
		const notAssignable = "Bad invokespecial instruction: current class isn't assignable to reference class."
		v.require(v.isAssignable(v.this, owner), notAssignable, unrelated)
		if tag == classfile.TagInterfaceMethodRef {
			complaint := "reference is in an indirect superinterface."
			if v.class.Loader.Registry.Dialect() >= loader.Dialect25 {
				complaint = "to invoke is not in a direct superinterface."
			}
			v.fail("Bad invokespecial instruction: interface method "+complaint, unrelated)
		}
	}
}
