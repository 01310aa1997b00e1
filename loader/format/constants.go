package format

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// firstVersion returns the major version that brought a kind of constant.
func firstVersion(tag classfile.Tag) uint16 {
	switch tag {
	case classfile.TagMethodHandle, classfile.TagMethodType, classfile.TagInvokeDynamic:
		return java7
	case classfile.TagDynamic:
		return java11
	}
	return 0
}

// constants checks the pool (JVMS §4.4).
func (c *checker) constants() {
	for i := uint16(1); int(i) < c.pool.Len() && c.err == nil; i++ {
		tag := c.pool.Tag(i)
		if c.major < firstVersion(tag) {
			c.fail("Class file version does not support constant tag %d", tag)
		}
		switch tag {
		case classfile.TagUTF8:
			if !isModifiedUTF8(c.pool.UTF8(i), c.major < java4) {
				c.fail("Illegal UTF8 string in constant pool")
			}
		case classfile.TagClass:
			c.text(c.pool.Link(i, 0), asClassName, "")
		case classfile.TagMethodType:
			c.text(c.pool.Link(i, 0), asMethodDescriptor, "")
		case classfile.TagNameAndType:
			c.nameAndType(i)
		case classfile.TagFieldRef, classfile.TagMethodRef, classfile.TagInterfaceMethodRef,
			classfile.TagDynamic, classfile.TagInvokeDynamic:
			c.reference(i, tag)
		case classfile.TagMethodHandle:
			c.methodHandle(i)
		case classfile.TagModule, classfile.TagPackage:
			c.fail("Unknown constant tag %d", tag)
		}
	}
}

func (c *checker) nameAndType(i uint16) {
	name, descriptor := c.pool.NameAndType(i)
	if strings.HasPrefix(descriptor, "(") {
		c.text(c.pool.Link(i, 0), asMethodName, "")
		c.text(c.pool.Link(i, 1), asMethodDescriptor, name)
		c.initializerDescriptor(name, descriptor)
	} else {
		c.text(c.pool.Link(i, 0), asFieldName, "")
		c.text(c.pool.Link(i, 1), asFieldDescriptor, name)
	}
}

func (c *checker) reference(i uint16, tag classfile.Tag) {
	_, name, descriptor := c.pool.Member(i)
	wantsField, isMethod := tag == classfile.TagFieldRef || tag == classfile.TagDynamic, strings.HasPrefix(descriptor, "(")
	switch {
	case wantsField && isMethod:
		c.illegalDescriptor("Field", name, descriptor)
	case !wantsField && !isMethod:
		c.illegalDescriptor("Method", name, descriptor)
	case tag == classfile.TagMethodRef && strings.HasPrefix(name, "<") && name != "<init>":
		c.fail("Bad method name at constant pool index %d", c.pool.Link(c.pool.NameAndTypeOf(i), 0))
	}
}

func (c *checker) methodHandle(i uint16) {
	kind, member := c.pool.MethodHandle(i)
	if kind < classfile.RefInvokeVirtual || kind == classfile.RefInvokeInterface {
		return
	}
	switch _, name, _ := c.pool.Member(member); {
	case c.major < java8 && c.pool.Tag(member) == classfile.TagInterfaceMethodRef:
		c.fail("Invalid constant pool index %d (not a method)", member)
	case kind == classfile.RefNewInvokeSpecial && name != "<init>":
		c.fail("Bad constructor name at constant pool index %d", c.pool.Link(c.pool.NameAndTypeOf(member), 0))
	case kind != classfile.RefNewInvokeSpecial && name == "<init>":
		c.fail("Bad method name at constant pool index %d", c.pool.Link(c.pool.NameAndTypeOf(member), 0))
	}
}

// isModifiedUTF8 applies JVMS §4.4.7. The oldest compilers wrote some characters with more bytes than they need.
func isModifiedUTF8(s string, anyLength bool) bool {
	if classfile.IsASCII(s) {
		return true
	}
	continues := func(i int) bool { return i < len(s) && s[i]&0xC0 == 0x80 }
	for i := 0; i < len(s); i++ {
		switch b := s[i]; {
		case b-1 < 0x7F:
		case b>>5 == 0b110 && continues(i+1) && (b >= 0xC2 || anyLength || s[i:i+2] == "\xC0\x80"):
			i++
		case b>>4 == 0b1110 && continues(i+1) && continues(i+2) && (b > 0xE0 || anyLength || s[i+1] >= 0xA0):
			i += 2
		default:
			return false
		}
	}
	return true
}
