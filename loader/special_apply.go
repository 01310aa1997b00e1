package loader

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// specialRow returns the class's row of the table, which is empty for most.
func (c *Class) specialRow() special {
	if !c.Loader.Trusted {
		return special{}
	}
	row := specials[c.Name]
	topLevel, _, _ := strings.Cut(c.Name, "$")
	row.traits |= specialPackages[packageOf(c.Name)] | specialNests[topLevel]
	return row
}

// markFields gives the fields their traits, and adds the VM's own.
func (c *Class) markFields(row *special) {
	for _, f := range row.injected {
		if c.FieldNamed(f.Name) == nil {
			member := classfile.Member{Name: f.Name, Descriptor: f.Descriptor, Flags: classfile.Private}
			c.Fields = append(c.Fields, newField(c, member, len(c.Fields)))
			c.Fields[len(c.Fields)-1].Injected = true
		}
	}
	for _, listed := range row.fields {
		if f := c.FieldNamed(listed.name); f != nil {
			f.traits = listed.traits
		}
	}
	if !c.Trusted {
		return
	}
	for i := range c.Fields {
		f := &c.Fields[i]
		if _, found := f.Attributes.Annotation(c.Pool(), stableAnnotation); found {
			f.traits |= Stable
		}
	}
}

// markMethod gives a method the traits and the intrinsic that the row has for it.
func (row *special) markMethod(m *Method, member classfile.Member) {
	listed := row.find(member)
	if listed == nil {
		return
	}
	m.traits.Store(uint32(listed.traits))
	m.Intrinsic = listed.intrinsic
	if listed.short != nil {
		m.traits.Or(uint32(CompilesWellIfShort))
	}
}

func (row *special) find(member classfile.Member) *specialMethod {
	for i := range row.methods {
		if listed := &row.methods[i]; listed.matches(member) {
			return listed
		}
	}
	return nil
}

// SizeLimit returns that of a method that CompilesWellIfShort.
func (m *Method) SizeLimit() *SizeLimit {
	row := specials[m.Class.Name]
	return row.find(m.Member).short
}

var unsafeTypeNames = []string{"Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "Reference"}

func (s *specialMethod) matches(member classfile.Member) bool {
	if !strings.HasPrefix(member.Descriptor, s.descriptor) {
		return false
	}
	prefix, suffix, isPattern := strings.Cut(s.name, "%")
	if !isPattern {
		return member.Name == s.name
	}
	rest, hasPrefix := strings.CutPrefix(member.Name, prefix)
	typeName, hasSuffix := strings.CutSuffix(rest, suffix)
	return hasPrefix && hasSuffix && slices.Contains(unsafeTypeNames, typeName)
}

// inheritTraits follows the loading of the class's supertypes.
func (c *Class) inheritTraits() {
	c.traits |= c.Super.traits & inheritedTraits
	for _, implemented := range c.Interfaces {
		c.traits |= implemented.traits & inheritedTraits
	}
	// Only the JDK's own loaders may extend an accessor and keep its rights.
	if c.Loader.IsBoot() || c.Loader.Parent != nil {
		c.traits |= c.Super.traits & SkipsAccessChecks
	}
	if c.instanceKind == 0 {
		c.instanceKind = c.Super.instanceKind
	}
}
