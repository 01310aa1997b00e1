// Package assemble writes small class files (JVMS chapter 4).
//
// It keeps the constant pool, and works out each method's stack size and locals. It checks
// nothing and writes no stack maps. Text is taken as it is, so it must be in modified UTF-8.
package assemble

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// ErrTooLarge says that a text, the pool, a method or a jump is beyond what the format can hold.
var ErrTooLarge = errors.New("too large for a class file")

// A Class is a class file being written.
type Class struct {
	// Major is the version to write. It starts as Java 8's.
	Major uint16

	pool     []byte
	indexes  map[string]uint16 // by an entry's bytes
	header   []byte            // from the flags to the interfaces
	fields   []member
	methods  []member
	tooLarge bool
}

type member struct {
	flags            classfile.Flags
	name, descriptor uint16
	code             *Code
}

// NewClass starts a class file.
func NewClass(flags classfile.Flags, name, super string, interfaces ...string) *Class {
	c := &Class{Major: 52, pool: make([]byte, 0, 512), indexes: make(map[string]uint16, 32)}
	c.header = appendU2(nil, uint16(flags), c.ClassRef(name), c.ClassRef(super), uint16(len(interfaces)))
	for _, implemented := range interfaces {
		c.header = appendU2(c.header, c.ClassRef(implemented))
	}
	return c
}

func appendU2(b []byte, values ...uint16) []byte {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, v)
	}
	return b
}

// entry returns the index of a pool entry, adding it if it is new.
func (c *Class) entry(tag classfile.Tag, text string, words ...uint16) uint16 {
	start := len(c.pool)
	c.pool = append(appendU2(append(c.pool, byte(tag)), words...), text...)
	index, known := c.indexes[string(c.pool[start:])]
	if known {
		c.pool = c.pool[:start]
		return index
	}
	index = uint16(len(c.indexes) + 1)
	c.indexes[string(c.pool[start:])] = index
	return index
}

func (c *Class) utf8(text string) uint16 {
	c.tooLarge = c.tooLarge || len(text) > math.MaxUint16
	return c.entry(classfile.TagUTF8, text, uint16(len(text)))
}

// ClassRef returns the index of a Class entry.
func (c *Class) ClassRef(name string) uint16 { return c.entry(classfile.TagClass, "", c.utf8(name)) }

// MemberRef returns the index of a reference to a field, a method or an interface method.
func (c *Class) MemberRef(tag classfile.Tag, class, name, descriptor string) uint16 {
	return c.entry(tag, "", c.ClassRef(class), c.entry(classfile.TagNameAndType, "", c.utf8(name), c.utf8(descriptor)))
}

// AddField declares a field.
func (c *Class) AddField(flags classfile.Flags, name, descriptor string) {
	c.fields = append(c.fields, member{flags: flags, name: c.utf8(name), descriptor: c.utf8(descriptor)})
}

// AddMethod declares a method, and returns its body to be written; nil if it is native or abstract.
func (c *Class) AddMethod(flags classfile.Flags, name, descriptor string) *Code {
	m := member{flags: flags, name: c.utf8(name), descriptor: c.utf8(descriptor)}
	if !flags.Has(classfile.Native | classfile.Abstract) {
		m.code = &Code{class: c, attributeName: c.utf8("Code")}
		m.code.locals, _, _ = classfile.ParseSignature(descriptor)
		if !flags.Has(classfile.Static) {
			m.code.locals++
		}
	}
	c.methods = append(c.methods, m)
	return m.code
}

// Bytes returns the finished class file.
func (c *Class) Bytes() ([]byte, error) {
	b := appendU2(make([]byte, 0, len(c.pool)+256), 0xCAFE, 0xBABE, 0, c.Major, uint16(len(c.indexes)+1))
	b = append(append(b, c.pool...), c.header...)
	for _, members := range [...][]member{c.fields, c.methods} {
		b = appendU2(b, uint16(len(members)))
		for _, m := range members {
			b = appendU2(b, uint16(m.flags), m.name, m.descriptor)
			if m.code == nil {
				b = appendU2(b, 0)
			} else {
				b = m.code.appendAttribute(appendU2(b, 1))
			}
		}
	}
	if c.tooLarge || max(len(c.indexes)+1, len(c.fields), len(c.methods)) > math.MaxUint16 {
		return nil, ErrTooLarge
	}
	return appendU2(b, 0), nil
}
