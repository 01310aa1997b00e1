package format

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A place is a set of the structures that can have attributes.
type place uint8

const (
	onClass place = 1 << iota
	onField
	onStaticField
	onMethod
	onCode
	onComponent
	onDeclaration = onClass | onField | onMethod
)

// meaning returns where an attribute counts, from which version on, and whether it may come twice (JVMS §4.7).
// Anywhere else, and in an older file, it is ignored like one of an unknown name.
func meaning(name string) (where place, since uint16, repeats bool) {
	switch name {
	case "Code", "MethodParameters":
		return onMethod, 0, false
	case "Exceptions":
		return onMethod, 0, true
	case "LineNumberTable", "LocalVariableTable":
		return onCode, 0, true
	case "LocalVariableTypeTable":
		return onCode, java5, true
	case "StackMapTable":
		return onCode, java6, false
	case "ConstantValue":
		return onStaticField, 0, false
	case "Synthetic", "Deprecated":
		return onDeclaration, 0, true
	case "Signature", "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations",
		"RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations":
		return onDeclaration | onComponent, java5, false
	case "RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations", "AnnotationDefault":
		return onMethod, java5, false
	case "SourceFile", "SourceDebugExtension", "InnerClasses":
		return onClass, 0, false
	case "EnclosingMethod":
		return onClass, java5, false
	case "BootstrapMethods":
		return onClass, java7, false
	case "NestHost", "NestMembers":
		return onClass, java11, false
	case "Record":
		return onClass, java16, false
	case "PermittedSubclasses":
		return onClass, java17, false
	}
	return 0, 0, false
}

// attributes checks a table. particular gets each attribute that counts there and is not common to
// several places. Whatever it does not skip must be read to its exact end.
func (c *checker) attributes(table classfile.Attributes, at place, particular func(name string, r *classfile.Reader)) {
	seen := make([]string, 0, 8)
	r := &c.readers[0]
	if at == onCode || at == onComponent {
		r = &c.readers[1]
	}
	for name, body := range table.All(c.pool) {
		where, since, repeats := meaning(name)
		if where&at == 0 || c.major < since {
			continue
		}
		if !repeats {
			if slices.Contains(seen, name) {
				c.fail("Multiple '%s' attributes", name)
			}
			seen = append(seen, name)
		}
		*r = *classfile.NewReader(body)
		switch name {
		case "Synthetic", "Deprecated":
		case "Signature", "SourceFile":
			if index := r.U2(); c.pool.Tag(index) != classfile.TagUTF8 {
				c.fail("Invalid constant pool index %d in %s attribute", index, name)
			}
		case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations", "RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations",
			"RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations",
			"AnnotationDefault", "SourceDebugExtension", "StackMapTable":
			r.Rest() // these are for reflection, debuggers and the verifier to judge
		default:
			particular(name, r)
		}
		if r.Failed() || !r.Done() {
			c.fail("Wrong %s attribute length %d", name, len(body))
		}
		if c.err != nil {
			return
		}
	}
}

// classes checks a count and that many indexes of classes.
func (c *checker) classes(r *classfile.Reader, message string) {
	for range r.U2() {
		if !c.expect(r.U2(), classfile.TagClass, message) {
			return
		}
	}
}

func (c *checker) fieldAttributes(f *classfile.Member) {
	at := onField
	if f.Flags.Has(classfile.Static) {
		at |= onStaticField
	}
	c.attributes(f.Attributes, at, func(_ string, r *classfile.Reader) { c.constantValue(f.Descriptor, r.U2()) })
}

func (c *checker) constantValue(descriptor string, index uint16) {
	switch tag := c.pool.Tag(index); {
	case tag == classfile.TagString && descriptor == "Ljava/lang/String;":
	case isNumber(tag) && c.pool.ConstantType(index) == classfile.TypeOf(descriptor).Computational():
	default:
		c.fail("Inconsistent constant value type")
	}
}

func (c *checker) methodAttributes(m *classfile.Member) {
	c.attributes(m.Attributes, onMethod, func(name string, r *classfile.Reader) {
		switch name {
		case "Code":
			if m.Flags.Has(classfile.Native|classfile.Abstract) && m.Name != "<clinit>" {
				c.fail("Code attribute in native or abstract methods")
			}
			c.code(r.Rest())
		case "Exceptions":
			c.classes(r, "Exception name has bad type at constant pool %d")
		case "MethodParameters":
			r.Bytes(4 * int(r.U1()))
		}
	})
}

func isNumber(tag classfile.Tag) bool {
	return tag >= classfile.TagInteger && tag <= classfile.TagDouble
}
