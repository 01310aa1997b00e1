package format

import (
	"cmp"
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A local identifies an entry of a table of local variables: start, length, name and slot, 16 bits each.
type local uint64

func (l local) name() uint16 { return uint16(l >> 16) }

// code checks the tables of a Code attribute (JVMS §4.7.12 to §4.7.14).
func (c *checker) code(body []byte) {
	code, err := classfile.ParseCode(body, c.pool)
	if err != nil {
		c.err = cmp.Or(c.err, err)
		return
	}
	c.locals, c.generic = c.locals[:0], c.generic[:0]
	c.attributes(code.Attributes, onCode, func(name string, r *classfile.Reader) {
		switch name {
		case "LineNumberTable":
			for n := r.U2(); n > 0 && !r.Failed(); n-- {
				if start, _ := r.U2(), r.U2(); int(start) >= len(code.Bytes) {
					c.fail("Invalid pc in LineNumberTable")
				}
			}
		case "LocalVariableTable":
			c.locals = c.localsTable(c.locals, name, r, &code)
		case "LocalVariableTypeTable":
			c.generic = c.localsTable(c.generic, name, r, &code)
		}
	})
	if c.major < java5 || len(c.locals) == 0 {
		return
	}
	c.sortDistinct(c.locals, "LocalVariableTable")
	c.sortDistinct(c.generic, "LocalVariableTypeTable")
	for _, l := range c.generic {
		if _, found := slices.BinarySearch(c.locals, l); !found {
			c.fail("LVTT entry for '%s' does not match any LVT entry", c.pool.UTF8(l.name()))
		}
	}
}

// localsTable checks a table, and appends its entries to list.
func (c *checker) localsTable(list []local, table string, r *classfile.Reader, code *classfile.Code) []local {
	for n := r.U2(); n > 0 && c.err == nil; n-- {
		start, length, name, descriptor, slot := r.U2(), r.U2(), r.U2(), r.U2(), r.U2()
		if r.Failed() {
			break
		}
		if int(start) >= len(code.Bytes) {
			c.fail("Invalid pc %d in %s", start, table)
		} else if int(start)+int(length) > len(code.Bytes) {
			c.fail("Invalid length %d in %s", length, table)
		}
		c.text(name, asFieldName, "")
		slots := 1
		if table == "LocalVariableTable" {
			c.text(descriptor, asFieldDescriptor, c.pool.UTF8(name))
			slots = classfile.TypeOf(c.pool.UTF8(descriptor)).Slots()
		} else {
			c.expect(descriptor, classfile.TagUTF8, "Signature index %d in LocalVariableTypeTable has bad constant type")
		}
		if int(slot)+slots > int(code.MaxLocals) {
			c.fail("Invalid index %d in %s", slot, table)
		}
		list = append(list, local(start)<<48|local(length)<<32|local(name)<<16|local(slot))
	}
	return list
}

func (c *checker) sortDistinct(list []local, table string) {
	slices.Sort(list)
	for i := 1; i < len(list); i++ {
		if list[i] == list[i-1] {
			c.fail("Duplicated %s attribute entry '%s'", table, c.pool.UTF8(list[i].name()))
		}
	}
}
