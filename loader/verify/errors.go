package verify

import (
	"cmp"
	"fmt"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A refusal is the panic that ends a verification.
type refusal struct{ error }

// fail throws a VerifyError whose first line is HotSpot's. reason may be empty.
func (v *verifier) fail(headline, reason string, args ...any) {
	c, m := v.class, v.method
	if reason = fmt.Sprintf(reason, args...); reason == "" {
		reason = headline
	}
	if v.inferring {
		headline = fmt.Sprintf("(class: %s, method: %s signature: %s) %s", c.Name, m.Name, m.Descriptor, headline)
	}
	instruction := "<illegal>"
	if v.bci < len(v.code.Bytes) {
		instruction = cmp.Or(classfile.Opcode(v.code.Bytes[v.bci]).String(), instruction)
	}
	panic(refusal{loader.Errorf(loader.VerifyError, "%s\nException Details:\n  Location:\n    %s.%s%s @%d: %s\n  Reason:\n    %s",
		headline, c.Name, m.Name, m.Descriptor, v.code.Origin(v.bci), instruction, reason)})
}

// either chooses between the words that HotSpot's two verifiers have for one fault.
func (v *verifier) either(checking, inferring string) string {
	if v.inferring {
		return inferring
	}
	return checking
}

func (v *verifier) require(holds bool, checking, inferring string) {
	if !holds {
		v.fail(v.either(checking, inferring), "")
	}
}

func (v *verifier) clash(headline string, found vtype, wanted string) {
	v.fail(headline, "Type %s is not assignable to %s", v.describe(found), wanted)
}

func (v *verifier) malformed(format string, args ...any) {
	panic(refusal{loader.Errorf(loader.ClassFormatError, "%s in method '%v'", fmt.Sprintf(format, args...), v.method)})
}

func (v *verifier) describe(t vtype) string {
	switch t.kind() {
	case reference:
		return "'" + v.nameOf(t) + "'"
	case uninitialized:
		return fmt.Sprintf("uninitialized %d", v.code.Origin(t.index()))
	}
	return [...]string{top: "top", integer: "integer", float: "float", long: "long", longEnd: "long_2nd", double: "double",
		doubleEnd: "double_2nd", returnAddress: "returnAddress", null: "null", uninitializedThis: "uninitializedThis"}[t.kind()]
}
