package format

import (
	"math/bits"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

const visibility = classfile.Public | classfile.Private | classfile.Protected

func hasAll(flags, wanted classfile.Flags) bool { return flags&wanted == wanted }

func hasTwoVisibilities(flags classfile.Flags) bool {
	return bits.OnesCount16(uint16(flags&visibility)) > 1
}

// since returns the flags if the file is of that version or a later one, and otherwise none.
func (c *checker) since(major uint16, flags classfile.Flags) classfile.Flags {
	if c.major < major {
		return 0
	}
	return flags
}

// classFlags checks the flags of the class or of an entry of InnerClasses (JVMS §4.1).
func (c *checker) classFlags(flags classfile.Flags) {
	illegal := flags.Has(c.since(java5, classfile.Annotation))
	if flags.Has(classfile.Interface) {
		if c.major < java6 {
			flags |= classfile.Abstract // old compilers left it out
		}
		illegal = !flags.Has(classfile.Abstract) || flags.Has(c.since(java5, classfile.Super|classfile.Enum))
	}
	if illegal || hasAll(flags, classfile.Abstract|classfile.Final) || flags.Has(c.since(java9, classfile.Module)) {
		c.fail("Illegal class modifiers 0x%X", flags)
	}
}

// fieldFlags applies JVMS §4.5.
func (c *checker) fieldFlags(flags classfile.Flags) {
	illegal := hasTwoVisibilities(flags) || hasAll(flags, classfile.Final|classfile.Volatile)
	if c.isInterface() {
		illegal = illegal || !hasAll(flags, classfile.Public|classfile.Static|classfile.Final) ||
			flags.Has(classfile.Transient|c.since(java5, classfile.Enum))
	}
	if illegal {
		c.fail("Illegal field modifiers 0x%X", flags)
	}
}

// methodFlags applies JVMS §4.6.
func (c *checker) methodFlags(name string, flags classfile.Flags) {
	switch {
	case name == "<clinit>":
		if c.major >= java7 && !flags.Has(classfile.Static) {
			c.fail("Method <clinit> is not static")
		}
	case name == "<init>" && c.isInterface():
		c.fail("Interface cannot have a method named <init>")
	case !c.areMethodFlags(name, flags):
		c.fail("Method %s has illegal modifiers 0x%X", name, flags)
	}
}

func (c *checker) areMethodFlags(name string, flags classfile.Flags) bool {
	const needBody = classfile.Static | classfile.Final | classfile.Native
	notAbstract := needBody | classfile.Private | c.since(java5, classfile.Synchronized|classfile.Strict)&^c.since(java17, classfile.Strict)
	switch {
	case c.isInterface() && c.major < java5:
		return hasAll(flags, classfile.Public|classfile.Abstract) && !flags.Has(needBody)
	case hasTwoVisibilities(flags), flags.Has(classfile.Abstract) && flags.Has(notAbstract):
		return false
	case c.isInterface() && c.major < java8:
		return hasAll(flags, classfile.Public|classfile.Abstract)
	case c.isInterface():
		return flags.Has(classfile.Public|classfile.Private) && !flags.Has(classfile.Final|classfile.Native|classfile.Synchronized)
	case name == "<init>":
		return !flags.Has(needBody | classfile.Synchronized | classfile.Abstract | c.since(java5, classfile.Bridge))
	}
	return true
}
