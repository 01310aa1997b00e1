package hprof

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// metadataField is the made-up field through which a loader or a hidden class holds its arena.
const metadataField = "<metadata>"

// A class is what a dump needs of one to write it and its instances.
type class struct {
	*loader.Class
	id     id
	serial uint32
	super  *class
	// declared are its own instance fields. An instance has those and then the ones of each superclass, in size bytes.
	declared, inherited []field
	size                int
	statics             []static
	isLoader            bool
}

type field struct {
	name   id
	offset uint32
	of     classfile.Type
}

// A static is a field with the object that it is in, or else with a made-up value.
type static struct {
	field
	holder heap.Ref
	value  id
}

// declareClasses writes the names of all classes and fields, and a serial number for each class.
func (d *dump) declareClasses() {
	d.byShape, d.statics.classes = map[heap.ClassID]*class{}, map[heap.Ref]id{}
	for _, c := range d.vm.Classes.Classes() {
		if !c.IsPrimitive() {
			d.declare(c)
		}
	}
}

func (d *dump) declare(of *loader.Class) *class {
	if c := d.byShape[of.ID]; c != nil {
		return c
	}
	c := &class{Class: of, id: id(d.inCell(of.Mirror).Address())}
	if c.id == 0 {
		c.id = d.makeUpID()
	}
	if of.Super != nil {
		c.super = d.declare(of.Super)
	}
	d.byShape[of.ID], d.classes = c, append(d.classes, c)
	c.serial = uint32(len(d.classes))
	d.describeFields(c)
	d.describeMirror(c)

	name := d.name(of.Name)
	d.record(tagLoadClass, 4+idSize+4+idSize)
	d.u4(c.serial)
	d.id(c.id)
	d.u4(noTrace)
	d.id(name)
	return c
}

func (d *dump) inCell(cell heap.Cell) heap.Ref {
	if cell == 0 {
		return heap.Null
	}
	return *d.Cell(cell)
}

func (d *dump) describeFields(c *class) {
	statics := d.inCell(c.Statics)
	if statics != heap.Null {
		d.statics.add(statics, c.id)
	}
	for i := range c.Fields {
		switch f := &c.Fields[i]; {
		case f.Injected && f.Type != classfile.Reference: // a number that means something only to the VM
		case f.IsStatic():
			c.statics = append(c.statics, static{field: field{d.name(f.Name), f.Offset, f.Type}, holder: statics})
		default:
			c.declared = append(c.declared, field{d.name(f.Name), f.Offset, f.Type})
			c.size += sizeOf(f.Type)
		}
	}
	c.inherited = c.declared
	if c.super != nil {
		c.inherited = append(c.declared[:len(c.declared):len(c.declared)], c.super.inherited...)
		c.size += c.super.size
		c.isLoader = c.super.isLoader
	}
	if c.Class == d.vm.Known.ClassLoader {
		// It comes last, so that writeInstance can append it.
		c.declared = append(c.declared, field{name: d.name(metadataField), of: classfile.Reference})
		c.size += idSize
		c.isLoader = true
	}
}

// describeMirror makes static fields of what the Class object refers to, since a CLASS DUMP has no other place for that.
func (d *dump) describeMirror(c *class) {
	add := func(name string, value id) {
		if value != 0 && len(c.statics) < math.MaxUint16 {
			c.statics = append(c.statics, static{field: field{name: d.name(name), of: classfile.Reference}, value: value})
		}
	}
	if c.Arena != c.Loader.Arena {
		add(metadataField, d.arenas[c.Arena])
	}
	mirror := d.inCell(c.Mirror)
	if mirror == heap.Null {
		return
	}
	for i := range d.vm.Known.Class.Fields {
		if f := &d.vm.Known.Class.Fields[i]; !f.IsStatic() && f.Type == classfile.Reference && f.Name != "classLoader" {
			add("<"+f.Name+">", id(d.GetRef(mirror, f.Offset).Address()))
		}
	}
}

func (d *dump) writeClass(c *class) {
	const links = 6 // to the superclass, the loader, the signers and the protection domain, and two that are reserved
	length := idSize + 4 + links*idSize + 4 + 2 + 2 + 2 + len(c.declared)*(idSize+1)
	for _, s := range c.statics {
		length += idSize + 1 + sizeOf(s.of)
	}
	d.item(tagClass, length)
	d.id(c.id)
	d.u4(noTrace)
	linked := [links]id{1: d.idOf(d.inCell(c.Loader.Object))}
	if c.super != nil {
		linked[0] = c.super.id
	}
	if mirror := d.inCell(c.Mirror); mirror != heap.Null {
		linked[2] = d.idOf(d.GetRef(mirror, d.vm.Known.Class.FieldNamed("signers").Offset))
		linked[3] = d.idOf(d.GetRef(mirror, d.vm.Known.Class.FieldNamed("protectionDomain").Offset))
	}
	for _, link := range linked {
		d.id(link)
	}
	d.u4(uint32(c.size))
	d.u2(0) // of constants
	d.u2(uint16(len(c.statics)))
	for _, s := range c.statics {
		d.writeStatic(s)
	}
	d.u2(uint16(len(c.declared)))
	for _, f := range c.declared {
		d.id(f.name)
		d.u1(typeCode(f.of))
	}
}

func (d *dump) writeStatic(s static) {
	d.id(s.name)
	d.u1(typeCode(s.of))
	switch {
	case s.value != 0:
		d.id(s.value)
	case s.holder == heap.Null: // the class has not been prepared
		clear(d.extend(sizeOf(s.of)))
	default:
		d.encodeFields(d.extend(sizeOf(s.of)), s.holder, []field{s.field})
	}
}
