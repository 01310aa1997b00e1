// Package format checks a parsed class file against the rules of JVMS §4.8, as HotSpot applies
// them to the file's version. The bytecode itself is left to package verify.
//
// Parsing has shown that the file is whole and that its constants link up. What is checked
// here is what the pieces say: text, names, descriptors, flags and the known attributes.
package format

import (
	"fmt"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The major versions at which the rules change.
const (
	java4  = 48
	java5  = 49
	java6  = 50
	java7  = 51
	java8  = 52
	java9  = 53
	java11 = 55
	java16 = 60
	java17 = 61
)

// Options adapt the checks to a class's loader.
type Options struct {
	// AnyNames admits names with forbidden characters, as HotSpot does for the JDK's own loaders.
	AnyNames bool
}

// A checker remembers the first fault and goes on, which is safe since readers and pools yield zeros for what is not there.
type checker struct {
	Options
	file  *classfile.File
	pool  *classfile.Pool
	major uint16
	// passed has, for each text of the pool, the roles in which it was checked. A long text may be used often.
	passed []role
	// readers has one for each table of attributes under way. Only Code and Record hold tables.
	readers [2]classfile.Reader
	// locals and generic have the entries of a method's LocalVariableTable and LocalVariableTypeTable.
	locals, generic []local
	err             error
}

// Check returns a *classfile.FormatError for the first fault of the file, or nil.
func Check(file *classfile.File, options Options) error {
	c := &checker{Options: options, file: file, pool: &file.Pool, major: file.Major, passed: make([]role, file.Pool.Len())}
	c.constants()
	if c.err != nil {
		return c.err
	}
	c.classFlags(file.Flags)
	c.supertypes()
	c.members("field", file.Fields, c.field)
	c.members("method", file.Methods, c.method)
	c.classAttributes()
	return c.err
}

func (c *checker) fail(format string, args ...any) {
	if c.err == nil {
		c.err = &classfile.FormatError{Reason: fmt.Sprintf(format, args...)}
	}
}

// expect fails with a message about the index unless it names an entry with that tag.
func (c *checker) expect(index uint16, tag classfile.Tag, message string) bool {
	found := c.pool.Tag(index) == tag
	if !found {
		c.fail(message, index)
	}
	return found
}

func (c *checker) supertypes() {
	switch super := c.file.SuperName; {
	case super == "" && c.file.Name != "java/lang/Object":
		c.fail("Invalid superclass index 0")
	case isArray(super):
		c.fail("Bad superclass name")
	case c.isInterface() && super != "java/lang/Object":
		c.fail("Interfaces must have java.lang.Object as superclass")
	}
	seen := map[string]bool{}
	for _, name := range c.file.Interfaces {
		if isArray(name) {
			c.fail("Bad interface name")
		} else if seen[name] {
			c.fail(`Duplicate interface name "%s"`, name)
		}
		seen[name] = true
	}
}

func (c *checker) isInterface() bool { return c.file.Flags.Has(classfile.Interface) }

func (c *checker) members(kind string, members []classfile.Member, check func(*classfile.Member)) {
	duplicate := firstDuplicate(members)
	for i := 0; i < len(members) && c.err == nil; i++ {
		m := &members[i]
		check(m)
		if i == duplicate {
			c.fail(`Duplicate %s name "%s" with signature "%s"`, kind, m.Name, m.Descriptor)
		}
	}
}

// firstDuplicate returns the index of the first member with the name and descriptor of an earlier one, or -1.
func firstDuplicate(members []classfile.Member) int {
	const few = 64 // up to here, comparing every pair beats a map
	if len(members) <= few {
		for i := range members {
			for j := range i {
				if members[i].Name == members[j].Name && members[i].Descriptor == members[j].Descriptor {
					return i
				}
			}
		}
		return -1
	}
	seen := make(map[[2]string]struct{}, len(members))
	for i, m := range members {
		seen[[2]string{m.Name, m.Descriptor}] = struct{}{}
		if len(seen) <= i {
			return i
		}
	}
	return -1
}

func (c *checker) field(f *classfile.Member) {
	c.fieldFlags(f.Flags)
	c.fieldName(f.Name)
	c.fieldDescriptor(f.Name, f.Descriptor)
	c.fieldAttributes(f)
}

func (c *checker) method(m *classfile.Member) {
	const maxArgumentSlots = 255
	c.methodName(m.Name)
	c.methodFlags(m.Name, m.Flags)
	slots := c.methodDescriptor(m.Name, m.Descriptor)
	c.initializerDescriptor(m.Name, m.Descriptor)
	if !m.Flags.Has(classfile.Static) && m.Name != "<clinit>" {
		slots++
	}
	if slots > maxArgumentSlots {
		c.fail("Too many arguments in method signature")
	}
	c.methodAttributes(m)
}
