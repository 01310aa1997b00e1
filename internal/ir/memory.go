package ir

import (
	"strings"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// loadWidth is the distance of a type's load from the 8-bit one in each family of Ops.
func loadWidth(t classfile.Type) Op {
	if t == classfile.Char || t.Shift() >= 2 {
		return Op(t.Shift() + 1)
	}
	return Op(t.Shift())
}

// storeWidth is loadWidth for stores.
func storeWidth(t classfile.Type) Op {
	if t == classfile.Reference {
		return PutFieldRef - PutField8
	}
	return Op(t.Shift())
}

func (p *path) loadElement(t classfile.Type) {
	operands := p.pop("LI")
	array, index := operands[0], operands[1]
	if array.Op == Cell && array.stable > 0 && index.Op == Const {
		if r := *p.memory.Cell(array.cell()); uint32(index.A) < uint32(p.memory.Length(r)) {
			if value := p.stableValue(r, heap.ArrayBase+uint32(index.A)<<t.Shift(), t, array.stable-1); value != nil {
				p.push(value)
				return
			}
		}
	}
	element := p.node(GetElement8+loadWidth(t), t.Computational(), array, index)
	if c := array.facts.class; t == classfile.Reference && c != nil && c.IsArray() {
		element.facts = declared(c.Component)
	}
	p.learn(array, facts{nonNull: true})
	p.push(element)
}

func (p *path) storeElement(t classfile.Type, pops string) {
	operands := p.pop(pops)
	store := p.emit(PutElement8+storeWidth(t), operands[:3]...)
	if t == classfile.Byte {
		if booleans, err := p.vm.Classes.Primitive(classfile.Boolean).ArrayClass(); err == nil {
			store.A = int64(booleans.ID)
		}
	}
}

func (p *path) length(array *Node) *Node {
	if array.Op == Cell {
		return p.intConstant(int(p.memory.Length(*p.memory.Cell(array.cell()))))
	}
	return p.dereference(p.node(Length, classfile.Int, array))
}

// dereference completes a node that throws only if its first operand is null.
func (p *path) dereference(n *Node) *Node {
	n.safe = n.Args[0].facts.nonNull
	p.learn(n.Args[0], facts{nonNull: true})
	return n
}

func (p *path) checkNull(leaf *Node) {
	if !leaf.facts.nonNull {
		p.dereference(p.emit(CheckNull, leaf))
	}
}

// statics returns a leaf for the object with a class's static fields. It exists by the time that the leaf is read.
func (p *path) statics(c *loader.Class) *Node {
	n := p.node(Cell, classfile.Reference)
	n.A, n.facts.nonNull = int64(c.Statics), true
	return n
}

func (p *path) getField(f *loader.Field) {
	var holder *Node
	isVolatile := f.Flags.Has(classfile.Volatile)
	switch {
	case f.IsStatic():
		holder = p.statics(f.Class)
	case isVolatile && !p.readStack(p.top()-1).facts.nonNull:
		p.checkNull(p.peek(p.top() - 1))
		fallthrough
	default:
		holder = p.popOne(classfile.Reference)
	}
	value := p.constantField(holder, f)
	switch {
	case value != nil:
	case isVolatile:
		value = p.loadVolatile(f.Type, holder, p.constant(classfile.Long, int64(f.Offset)))
		value.facts = p.declaredBy(f.Class, f.Descriptor)
	default:
		value = p.dereference(p.node(GetField8+loadWidth(f.Type), f.Type.Computational(), holder))
		value.A, value.Field, value.facts = int64(f.Offset), f, p.declaredBy(f.Class, f.Descriptor)
	}
	p.push(value)
}

func (p *path) loadVolatile(t classfile.Type, holder, offset *Node) *Node {
	op := [...]Op{LoadVolatileNarrow, LoadVolatileNarrow, LoadVolatile32, LoadVolatile64}[t.Shift()]
	n := p.node(op, t.Computational(), holder, offset)
	n.A = int64(t)
	return n
}

func (p *path) storeVolatile(t classfile.Type, holder, offset, value *Node) {
	op := [...]Op{StoreVolatileNarrow, StoreVolatileNarrow, StoreVolatile32, StoreVolatile64, StoreVolatileRef}[storeWidth(t)]
	p.emit(op, holder, offset, value).A = int64(t)
}

func (p *path) putField(f *loader.Field) {
	isVolatile := f.Flags.Has(classfile.Volatile)
	held := uint8(1)
	if isVolatile {
		held++
		if !f.IsStatic() {
			p.checkNull(p.peek(p.top() - 1 - int32(f.Type.Slots())))
		}
	}
	value := p.popOneAbove(held, f.Type)
	if f.Type == classfile.Boolean {
		value = p.narrow(value, f.Type)
	}
	holder := p.statics(f.Class)
	if !f.IsStatic() {
		holder = p.popOne(classfile.Reference)
	}
	if isVolatile {
		p.storeVolatile(f.Type, holder, p.constant(classfile.Long, int64(f.Offset)), value)
	} else {
		store := p.dereference(p.emit(PutField8+storeWidth(f.Type), holder, value))
		store.A, store.Field = int64(f.Offset), f
	}
}

// constantField returns the value of a field of a constant, if it can never change, or nil.
func (p *path) constantField(holder *Node, f *loader.Field) *Node {
	c := f.Class
	if !p.optimizing || p.NoFolding || holder.Op != Cell || f.IsStatic() && !c.Initialized.Load() {
		return nil
	}
	r := *p.memory.Cell(holder.cell())
	if f.Is(loader.Stable) {
		dimensions := len(f.Descriptor) - len(strings.TrimLeft(f.Descriptor, "["))
		if value := p.stableValue(r, f.Offset, f.Type, uint8(dimensions)); value != nil {
			return value
		}
	}
	if !f.IsConstant() {
		return nil
	}
	return p.valueOf(rt.Load(p.memory, r, f.Offset, f.Type), f.Type)
}

// stableValue returns what a @Stable field or element holds, or nil while that is still its default.
func (p *path) stableValue(r heap.Ref, offset uint32, t classfile.Type, dimensions uint8) *Node {
	v := rt.Load(p.memory, r, offset, t)
	if v == 0 {
		return nil
	}
	value := p.valueOf(v, t)
	if value != nil {
		value.stable = dimensions
	}
	return value
}

// initialize makes sure of a class. Only a class that is fully initialised needs no check, or
// the class of a static method that is running: other threads will run this code too.
func (p *path) initialize(c *loader.Class) {
	if c == nil || c.Initialized.Load() || c == p.method.Class && p.method.IsStatic() {
		return
	}
	check := p.emit(Initialize)
	check.Class, check.A = c, int64(uintptr(unsafe.Pointer(&c.Initialized)))
}

func (p *path) newInstance(c *loader.Class) {
	p.push(p.allocation(New, c, int64(c.Shape.Size)))
}

func (p *path) allocation(op Op, c *loader.Class, b int64, operands ...*Node) *Node {
	n := p.node(op, classfile.Reference, operands...)
	n.Class, n.A, n.B, n.facts = c, int64(c.ID), b, facts{class: c, exact: true, nonNull: true}
	return n
}
