package format

import (
	"strings"
	"unicode"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A role is a use of a text, with rules of its own.
type role uint8

const (
	asClassName role = 1 << iota
	asFieldName
	asMethodName
	asFieldDescriptor
	asMethodDescriptor
)

// text checks a UTF8 entry in a role, once. For a descriptor, owner is the name that it goes with.
func (c *checker) text(index uint16, as role, owner string) {
	if !c.expect(index, classfile.TagUTF8, "Invalid constant pool index %d for a name or a descriptor") || c.passed[index]&as != 0 {
		return
	}
	c.passed[index] |= as
	text := c.pool.UTF8(index)
	switch as {
	case asClassName:
		c.className(text)
	case asFieldName:
		c.fieldName(text)
	case asMethodName:
		c.methodName(text)
	case asFieldDescriptor:
		c.fieldDescriptor(owner, text)
	case asMethodDescriptor:
		c.methodDescriptor(owner, text)
	}
}

func isArray(className string) bool { return strings.HasPrefix(className, "[") }

func (c *checker) className(name string) {
	var legal bool
	if isArray(name) {
		legal = classfile.IsFieldDescriptor(name) && c.namesLegalClass(name)
	} else {
		legal = name != "" && (c.AnyNames || name[0] != '<' && c.isQualified(name))
	}
	if !legal {
		c.fail(`Illegal class name "%s"`, name)
	}
}

func (c *checker) fieldName(name string) {
	if name == "" || !c.AnyNames && !c.isUnqualified(name) {
		c.fail(`Illegal field name "%s"`, name)
	}
}

func (c *checker) methodName(name string) {
	if name == "<init>" || name == "<clinit>" {
		return
	}
	if name == "" || !c.AnyNames && (!c.isUnqualified(name) || strings.ContainsAny(name, "<>")) {
		c.fail(`Illegal method name "%s"`, name)
	}
}

// isUnqualified applies JVMS §4.2.2. Before Java 5, a name had to be an identifier of the language.
func (c *checker) isUnqualified(name string) bool {
	if c.major < java5 {
		return isIdentifier(name, false)
	}
	found, _ := punctuationOf(name)
	return name != "" && found&(slash|forbidden) == 0
}

// punctuation is a set of the kinds of character that have rules in names.
type punctuation uint8

const (
	slash punctuation = 1 << iota
	forbidden
)

var punctuations = [256]punctuation{'/': slash, '.': forbidden, ';': forbidden, '[': forbidden}

// punctuationOf returns the kinds in a name, and those that come twice in a row. For this, each end counts as a slash.
func punctuationOf(name string) (found, doubled punctuation) {
	previous := slash
	for i := range len(name) {
		kind := punctuations[name[i]]
		found, doubled, previous = found|kind, doubled|kind&previous, kind
	}
	return found, doubled | previous&slash
}

func (c *checker) isQualified(name string) bool {
	if c.major < java5 {
		return isIdentifier(name, true) && !strings.Contains(name, "//")
	}
	found, doubled := punctuationOf(name)
	return found&forbidden == 0 && doubled&slash == 0
}

func isIdentifier(name string, withSlashes bool) bool {
	for i, r := range classfile.StandardText(name) {
		switch {
		case r == '/' && withSlashes, unicode.IsLetter(r), unicode.In(r, unicode.Sc, unicode.Pc, unicode.Nl):
		case i > 0 && (unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Cf) || r == 0 || r >= 0x80 && unicode.IsControl(r)):
		default:
			return false
		}
	}
	return name != ""
}

// namesLegalClass checks the name, if any, in a well-formed field descriptor.
func (c *checker) namesLegalClass(descriptor string) bool {
	element := strings.TrimLeft(descriptor, "[")
	return element[0] != 'L' || c.isQualified(classfile.ClassNameOf(element))
}

func (c *checker) fieldDescriptor(name, descriptor string) {
	if !classfile.IsFieldDescriptor(descriptor) || !c.namesLegalClass(descriptor) {
		c.illegalDescriptor("Field", name, descriptor)
	}
}

// methodDescriptor returns the slots that the parameters take.
func (c *checker) methodDescriptor(name, descriptor string) int {
	slots, result, legal := classfile.ParseSignature(descriptor)
	for parameter := range classfile.Parameters(descriptor) {
		legal = legal && c.namesLegalClass(parameter)
	}
	if !legal || !c.namesLegalClass(result) {
		c.illegalDescriptor("Method", name, descriptor)
	}
	return slots
}

func (c *checker) initializerDescriptor(name, descriptor string) {
	returnsValue := strings.HasPrefix(name, "<") && !strings.HasSuffix(descriptor, ")V")
	badClinit := name == "<clinit>" && c.major >= java7 && descriptor != "()V"
	if returnsValue || badClinit {
		c.illegalDescriptor("Method", name, descriptor)
	}
}

func (c *checker) illegalDescriptor(kind, name, descriptor string) {
	c.fail(`%s "%s" in class %s has illegal signature "%s"`, kind, name, c.file.Name, descriptor)
}
