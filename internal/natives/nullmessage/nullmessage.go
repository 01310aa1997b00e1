// Package nullmessage words the message of a NullPointerException that the VM threw (JEP 358).
//
// The message names the action that failed and, where one expression is known to have
// produced the null, that expression, rebuilt from the bytecode. The text is HotSpot's, to
// the letter, and in modified UTF-8. Nothing is kept between calls.
package nullmessage

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// maxDetail is how many steps of a chain such as a.b[i].c are spelled out.
const maxDetail = 5

// For returns the message for an exception whose top frame is at bci of m. ok is false if that
// instruction cannot fail on a null, as when the program made the exception itself.
func For(m *loader.Method, bci int) (message string, ok bool) {
	if bci < 0 || bci >= len(m.Code().Bytes) {
		return "", false
	}
	in := classfile.Decode(m.Code().Bytes, bci)
	if message = failedAction(m.Pool(), in); message == "" {
		return "", false
	}
	// The null is always the deepest operand.
	depth, _ := in.StackEffect(m.Pool())
	t := trace(m, bci)
	cause := t.describe(bci, depth, maxDetail)
	switch {
	case cause == "":
		return message, true
	case classfile.Opcode(m.Code().Bytes[t.producer(bci, depth)]).IsInvoke():
		return message + ` because the return value of "` + cause + `" is null`, true
	}
	return message + ` because "` + cause + `" is null`, true
}

func failedAction(pool *classfile.Pool, in classfile.Instruction) string {
	elements := [...]string{"int", "long", "float", "double", "object", "byte/boolean", "char", "short"}
	_, name, _ := pool.Member(uint16(in.A))
	switch op := in.Op; {
	case op.IsArrayLoad():
		return "Cannot load from " + elements[op-classfile.Iaload] + " array"
	case op.IsArrayStore():
		return "Cannot store to " + elements[op-classfile.Iastore] + " array"
	case op == classfile.Arraylength:
		return "Cannot read the array length"
	case op == classfile.Athrow:
		return "Cannot throw exception"
	case op == classfile.Monitorenter:
		return "Cannot enter synchronized block"
	case op == classfile.Monitorexit:
		return "Cannot exit synchronized block"
	case op == classfile.Getfield:
		return `Cannot read field "` + name + `"`
	case op == classfile.Putfield:
		return `Cannot assign field "` + name + `"`
	case op == classfile.Invokevirtual, op == classfile.Invokeinterface, op == classfile.Invokespecial && name != "<init>":
		return `Cannot invoke "` + methodName(pool, in) + `"`
	}
	return ""
}

// describe spells the operand at a depth of the stack before bci, or returns "".
func (t *tracer) describe(bci, depth, detail int) string {
	at := t.producer(bci, depth)
	if detail == 0 || at == several {
		return ""
	}
	pool, in := t.method.Pool(), classfile.Decode(t.method.Code().Bytes, at)
	_, name, _ := pool.Member(uint16(in.A))
	switch in.Op {
	case classfile.AconstNull:
		return "null"
	case classfile.Sipush:
		return strconv.Itoa(in.A)
	case classfile.Iload, classfile.Aload:
		return localName(t.method, in.A, at, t.before[bci].hasWritten(in.A))
	case classfile.Iaload, classfile.Aaload:
		return cmp.Or(t.describe(at, 2, detail-1), "<array>") + "[" + cmp.Or(t.describe(at, 1, detail), "...") + "]"
	case classfile.Getstatic:
		return ownerName(pool, in) + "." + name
	case classfile.Getfield:
		if object := t.describe(at, 1, detail-1); object != "" {
			return object + "." + name
		}
		return name
	case classfile.Invokevirtual, classfile.Invokespecial, classfile.Invokestatic, classfile.Invokeinterface:
		return methodName(pool, in)
	}
	return ""
}

func localName(m *loader.Method, local, bci int, written bool) string {
	if name := m.Code().LocalName(m.Pool(), local, bci); name != "" {
		return name
	}
	if written || local >= int(m.ArgumentSlots) {
		return fmt.Sprintf("<local%d>", local)
	}
	number := 0
	if !m.IsStatic() {
		number--
	}
	m.ArgumentTypes(func(slot int, _ classfile.Type) {
		if slot <= local {
			number++
		}
	})
	if number == 0 {
		return "this"
	}
	return fmt.Sprintf("<parameter%d>", number)
}

func ownerName(pool *classfile.Pool, in classfile.Instruction) string {
	owner, _, _ := pool.Member(uint16(in.A))
	name := loader.Dotted(pool.ClassName(owner))
	if name == "java.lang.Object" || name == "java.lang.String" {
		return strings.TrimPrefix(name, "java.lang.")
	}
	return name
}

func methodName(pool *classfile.Pool, in classfile.Instruction) string {
	_, name, descriptor := pool.Member(uint16(in.A))
	var parameters []string
	for parameter := range classfile.Parameters(descriptor) {
		// Here HotSpot looks only at how the name starts, so StringBuilder is shortened too.
		spelled := classfile.SourceName(parameter)
		if strings.HasPrefix(spelled, "java.lang.Object") || strings.HasPrefix(spelled, "java.lang.String") {
			spelled = strings.TrimPrefix(spelled, "java.lang.")
		}
		parameters = append(parameters, spelled)
	}
	return ownerName(pool, in) + "." + name + "(" + strings.Join(parameters, ", ") + ")"
}
