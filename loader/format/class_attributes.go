package format

import "github.com/fastjvm/fastjvm/loader/classfile"

func (c *checker) classAttributes() {
	bootstraps, nestRoles := 0, 0
	c.attributes(c.file.Attributes, onClass, func(name string, r *classfile.Reader) {
		switch name {
		case "InnerClasses":
			c.innerClasses(r)
		case "EnclosingMethod":
			c.expect(r.U2(), classfile.TagClass, "Invalid or out-of-range class index %d in EnclosingMethod attribute")
			if method := r.U2(); method != 0 {
				c.expect(method, classfile.TagNameAndType, "Invalid or out-of-range method index %d in EnclosingMethod attribute")
			}
		case "BootstrapMethods":
			bootstraps = c.bootstrapMethods(r)
		case "NestHost":
			nestRoles++
			c.expect(r.U2(), classfile.TagClass, "Nest-host class_info_index %d has bad constant type")
		case "NestMembers":
			nestRoles++
			c.classes(r, "Nest member class_info_index %d has bad constant type")
		case "Record":
			c.record(r)
		case "PermittedSubclasses":
			if c.file.Flags.Has(classfile.Final) {
				c.fail("PermittedSubclasses attribute in final class")
			}
			c.classes(r, "Permitted subclass class_info_index %d has bad constant type")
		}
	})
	if nestRoles > 1 {
		c.fail("Conflicting NestHost and NestMembers attributes")
	}
	for i := range uint16(c.pool.Len()) {
		tag := c.pool.Tag(i)
		hasBootstrap := tag == classfile.TagDynamic || tag == classfile.TagInvokeDynamic
		if hasBootstrap && int(c.pool.Link(i, 0)) >= bootstraps {
			c.fail("Missing entry %d of the BootstrapMethods attribute", c.pool.Link(i, 0))
		}
	}
}

// innerClasses applies JVMS §4.7.6.
func (c *checker) innerClasses(r *classfile.Reader) {
	seen := map[classfile.InnerClass]bool{}
	for n := r.U2(); n > 0 && c.err == nil; n-- {
		entry := classfile.InnerClass{Inner: r.U2(), Outer: r.U2(), Name: r.U2(), Flags: classfile.Flags(r.U2())}
		c.expect(entry.Inner, classfile.TagClass, "inner_class_info_index %d has bad constant type")
		if entry.Outer != 0 {
			c.expect(entry.Outer, classfile.TagClass, "outer_class_info_index %d has bad constant type")
		}
		if entry.Name != 0 {
			c.expect(entry.Name, classfile.TagUTF8, "inner_name_index %d has bad constant type")
		}
		c.classFlags(entry.Flags)
		entry.Flags &= classfile.NestedFlags
		switch {
		case isArray(c.pool.ClassName(entry.Outer)):
			c.fail("Outer class is an array class in InnerClasses attribute")
		case entry.Inner == entry.Outer:
			c.fail("Class is both outer and inner class")
		case seen[entry] && c.major >= java5:
			c.fail("Duplicate entry in InnerClasses attribute")
		}
		seen[entry] = true
	}
	if c.major < java5 {
		r.Rest()
	}
}

// bootstrapMethods applies JVMS §4.7.23, and returns the number of entries.
func (c *checker) bootstrapMethods(r *classfile.Reader) int {
	count := int(r.U2())
	for n := count; n > 0 && c.err == nil; n-- {
		c.expect(r.U2(), classfile.TagMethodHandle, "bootstrap_method_index %d has bad constant type")
		for _, argument := range r.Indexes() {
			if c.pool.ConstantType(argument) == classfile.Void {
				c.fail("argument_index %d has bad constant type", argument)
			}
		}
	}
	return count
}

// record applies JVMS §4.7.30.
func (c *checker) record(r *classfile.Reader) {
	for n := r.U2(); n > 0 && c.err == nil; n-- {
		name, descriptor := r.U2(), r.U2()
		c.text(name, asFieldName, "")
		c.text(descriptor, asFieldDescriptor, c.pool.UTF8(name))
		table, err := classfile.ParseAttributes(r, c.pool)
		if err != nil {
			c.fail("%v", err)
		}
		c.attributes(table, onComponent, nil)
	}
}
