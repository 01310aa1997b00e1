package hprof

import (
	"encoding/binary"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func (d *dump) writeObjects() {
	for r := range d.vm.Collector.Objects() {
		switch c := d.classOf(r); {
		case d.out.failed.Load():
			return
		case c == nil: // static fields, which their class has shown
		case c.Shape.Kind == heap.PrimitiveArray:
			d.writePrimitiveArray(r, c.Component.Type)
		case c.Shape.Kind == heap.RefArray:
			refs := heap.Elements[heap.Ref](d.Memory, r)
			length := d.beginObjectArray(id(r.Address()), c.id, len(refs))
			elements(&d.encoder, refs[:length], idSize, d.encodeRefs)
		case c.Class != d.vm.Known.Class || !d.standsForClass(r):
			d.writeInstance(r, c)
		}
	}
}

func (d *dump) classOf(r heap.Ref) *class {
	shape := d.ClassOf(r)
	slot := d.recent.Slot(uint32(shape))
	if slot.Key != shape {
		slot.Key, slot.Value = shape, d.byShape[shape]
	}
	return slot.Value
}

// standsForClass reports whether a mirror has been written as a class. That of a primitive type is an instance, as in HotSpot.
func (d *dump) standsForClass(mirror heap.Ref) bool {
	c := d.byShape[*heap.Field[heap.ClassID](d.Memory, mirror, d.vm.Known.MirrorClass)]
	return c != nil && c.id == id(mirror.Address())
}

func (d *dump) writeInstance(r heap.Ref, c *class) {
	const start = idSize + 4 + idSize + 4
	d.item(tagInstance, start+c.size)
	to := d.extend(start + c.size)
	binary.BigEndian.PutUint64(to, uint64(r.Address()))
	binary.BigEndian.PutUint32(to[idSize:], noTrace)
	binary.BigEndian.PutUint64(to[idSize+4:], uint64(c.id))
	binary.BigEndian.PutUint32(to[start-4:], uint32(c.size))
	d.encodeFields(to[start:], r, c.inherited)
	if c.isLoader {
		binary.BigEndian.PutUint64(to[len(to)-idSize:], uint64(d.arenaOfLoader(r)))
	}
}

func (d *dump) encodeFields(to []byte, r heap.Ref, fields []field) {
	m := d.Memory
	for _, f := range fields {
		switch f.of {
		case classfile.Reference:
			binary.BigEndian.PutUint64(to, uint64(d.idOf(m.GetRef(r, f.offset))))
			to = to[idSize:]
		case classfile.Long, classfile.Double:
			binary.BigEndian.PutUint64(to, *heap.Field[uint64](m, r, f.offset))
			to = to[8:]
		case classfile.Int, classfile.Float:
			binary.BigEndian.PutUint32(to, *heap.Field[uint32](m, r, f.offset))
			to = to[4:]
		case classfile.Char, classfile.Short:
			binary.BigEndian.PutUint16(to, *heap.Field[uint16](m, r, f.offset))
			to = to[2:]
		default:
			to[0] = *heap.Field[byte](m, r, f.offset)
			to = to[1:]
		}
	}
}

// beginArray writes all of an array but its type, of typeSize bytes, and its elements. It returns how many of those fit in a record.
func (d *dump) beginArray(t tag, array id, length, typeSize, elementSize int) int {
	start := idSize + 4 + 4 + typeSize
	if 1+start+length*elementSize > maxLength {
		length = (maxLength - 1 - start) / elementSize
		d.truncated++
	}
	d.item(t, start+length*elementSize)
	d.id(array)
	d.u4(noTrace)
	d.u4(uint32(length))
	return length
}

func (d *dump) beginObjectArray(array, class id, length int) int {
	length = d.beginArray(tagObjectArray, array, length, idSize, idSize)
	d.id(class)
	return length
}

func (d *dump) encodeRefs(to []byte, from []heap.Ref) {
	for i, r := range from {
		binary.BigEndian.PutUint64(to[i*idSize:], uint64(d.idOf(r)))
	}
}

func (d *dump) writePrimitiveArray(r heap.Ref, of classfile.Type) {
	size := sizeOf(of)
	length := d.beginArray(tagPrimitiveArray, id(r.Address()), int(d.Length(r)), 1, size)
	d.u1(typeCode(of))
	switch size {
	case 1:
		d.bytes(heap.Elements[byte](d.Memory, r))
	case 2:
		elements(&d.encoder, heap.Elements[uint16](d.Memory, r)[:length], size, encode16)
	case 4:
		elements(&d.encoder, heap.Elements[uint32](d.Memory, r)[:length], size, encode32)
	default:
		elements(&d.encoder, heap.Elements[uint64](d.Memory, r)[:length], size, encode64)
	}
}

func encode16(to []byte, from []uint16) {
	for i, n := range from {
		binary.BigEndian.PutUint16(to[2*i:], n)
	}
}

func encode32(to []byte, from []uint32) {
	for i, n := range from {
		binary.BigEndian.PutUint32(to[4*i:], n)
	}
}

func encode64(to []byte, from []uint64) {
	for i, n := range from {
		binary.BigEndian.PutUint64(to[8*i:], n)
	}
}
