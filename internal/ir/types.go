package ir

import (
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// declared returns what a declaration of type c says of a value. The verifier lets any object pass for an interface.
func declared(c *loader.Class) facts {
	if c == nil || c.Element().IsInterface() {
		return facts{}
	}
	return facts{class: c, exact: c.Element().Flags.Has(classfile.Final)}
}

// declaredBy is declared for a descriptor in a class, if that type has been loaded.
func (p *path) declaredBy(c *loader.Class, descriptor string) facts {
	if !p.optimizing || descriptor[0] != 'L' {
		return facts{}
	}
	return declared(c.Loader.Loaded(classfile.ClassNameOf(descriptor)))
}

// typeTest makes a node of the family that starts with IsClass or CastClass.
func (p *path) typeTest(family Op, t classfile.Type, value *Node, c *loader.Class) *Node {
	op, b := family, int64(c.Shape.Depth)
	switch {
	case c.Shape.Supers[c.Shape.Depth] == c.ID:
	case c.IsInterface():
		op, b = family-IsClass+IsInterface, int64(c.ID.Hash())
	case declared(c).exact:
		op = family - IsClass + IsExactly
	default:
		op = family - IsClass + IsOther
	}
	n := p.node(op, t, value)
	n.Class, n.A, n.B = c, int64(c.ID), b
	return n
}

func (p *path) cast(value *Node, c *loader.Class) *Node {
	known := value.facts
	if value.Op == Const || c.Super == nil || known.class != nil && known.class.IsSubtypeOf(c) {
		return value
	}
	n := p.typeTest(CastClass, classfile.Reference, value, c)
	n.facts = facts{class: c, exact: declared(c).exact, nonNull: known.nonNull}
	p.learn(value, n.facts)
	return n
}

func (p *path) instanceOf(value *Node, c *loader.Class) *Node {
	known := value.facts
	isSubtype := known.class != nil && known.class.IsSubtypeOf(c)
	switch {
	case value.Op == Const || known.exact && !isSubtype:
		p.discard(value)
		return p.intConstant(0)
	case isSubtype && known.nonNull:
		p.discard(value)
		return p.intConstant(1)
	}
	return p.typeTest(IsClass, classfile.Int, value, c)
}

// expectNull translates a checkcast or an instanceof whose class is not resolved, since it has seen only null.
func (p *path) expectNull(op classfile.Opcode) {
	null := p.constant(classfile.Reference, 0)
	if value := p.peek(p.top() - 1); value.Op != Const {
		p.emitIf(test{notEqual, value, null}, p.exit(p.bci))
	}
	p.drop(1)
	if op == classfile.Checkcast {
		p.push(null)
	} else {
		p.push(p.intConstant(0))
	}
}
