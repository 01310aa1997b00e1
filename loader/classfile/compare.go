package classfile

import (
	"bytes"
	"slices"
)

// A Constant is an entry of a pool in a form that can be compared with those of other pools.
type Constant struct {
	tag                     Tag
	bits                    uint64
	owner, text, descriptor string
}

// Constant returns entry i. Of one that needs a bootstrap method, it leaves that out.
func (p *Pool) Constant(i uint16) Constant {
	c := Constant{tag: p.Tag(i), bits: p.Bits(i), text: p.UTF8(i) + p.Text(i) + p.ClassName(i)}
	switch c.tag {
	case TagFieldRef, TagMethodRef, TagInterfaceMethodRef:
		var owner uint16
		owner, c.text, c.descriptor = p.Member(i)
		c.owner = p.ClassName(owner)
	case TagNameAndType:
		c.text, c.descriptor = p.NameAndType(i)
	}
	return c
}

// A Body is the well-formed code of a method, with the pool that it refers to.
type Body struct {
	Code
	Pool *Pool
}

// RunsAs reports whether two bodies are the same but for the numbering of their constants.
// Those that use java.lang.invoke's constants or call sites are taken to differ.
func (b *Body) RunsAs(other *Body) bool {
	sameHandler := func(x, y Handler) bool {
		sameType := b.Pool.ClassName(x.CatchType) == other.Pool.ClassName(y.CatchType)
		x.CatchType = y.CatchType
		return sameType && x == y
	}
	if len(b.Bytes) != len(other.Bytes) || !slices.EqualFunc(b.Handlers, other.Handlers, sameHandler) {
		return false
	}
	for bci, in := range Instructions(b.Bytes) {
		if b.Bytes[bci] != other.Bytes[bci] || !b.hasOperandsOf(other, bci, in) {
			return false
		}
	}
	return true
}

func (b *Body) hasOperandsOf(other *Body, bci int, in Instruction) bool {
	if in.Op != Ldc && !in.Op.NamesMember() && !in.Op.NamesClass() {
		return bytes.Equal(b.Bytes[bci:in.Next], other.Bytes[bci:in.Next])
	}
	theirs, constant := Decode(other.Bytes, bci), b.Pool.Constant(uint16(in.A))
	return constant.tag < TagMethodHandle && constant == other.Pool.Constant(uint16(theirs.A)) && in.B == theirs.B
}

// ReadsAs reports whether two bodies that run alike have the same lines and names of locals too.
func (b *Body) ReadsAs(other *Body) bool { return slices.Equal(b.debugEntries(), other.debugEntries()) }

// A debugEntry is one of a LineNumberTable or of a LocalVariableTable.
type debugEntry struct {
	start, length, number uint16
	name                  string
}

func (b *Body) debugEntries() (entries []debugEntry) {
	for name, body := range b.Attributes.All(b.Pool) {
		r := NewReader(body)
		switch name {
		case "LineNumberTable":
			for range r.U2() {
				entries = append(entries, debugEntry{start: r.U2(), number: r.U2()})
			}
		case "LocalVariableTable":
			for range r.U2() {
				start, length, nameIndex, _, slot := r.U2(), r.U2(), r.U2(), r.U2(), r.U2()
				entries = append(entries, debugEntry{start, length, slot, b.Pool.UTF8(nameIndex)})
			}
		}
	}
	return entries
}
