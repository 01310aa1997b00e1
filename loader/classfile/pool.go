package classfile

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// A Tag is the kind of a constant pool entry.
type Tag uint8

// The tags of JVMS §4.4. TagNone is for an index that names no entry.
const (
	TagNone               Tag = 0
	TagUTF8               Tag = 1
	TagInteger            Tag = 3
	TagFloat              Tag = 4
	TagLong               Tag = 5
	TagDouble             Tag = 6
	TagClass              Tag = 7
	TagString             Tag = 8
	TagFieldRef           Tag = 9
	TagMethodRef          Tag = 10
	TagInterfaceMethodRef Tag = 11
	TagNameAndType        Tag = 12
	TagMethodHandle       Tag = 15
	TagMethodType         Tag = 16
	TagDynamic            Tag = 17
	TagInvokeDynamic      Tag = 18
	TagModule             Tag = 19
	TagPackage            Tag = 20
)

// A RefKind is what a method handle does with its member (JVMS §5.4.3.5).
type RefKind uint8

// The kinds of method handle.
const (
	RefGetField RefKind = iota + 1
	RefGetStatic
	RefPutField
	RefPutStatic
	RefInvokeVirtual
	RefInvokeStatic
	RefInvokeSpecial
	RefNewInvokeSpecial
	RefInvokeInterface
)

// A Pool is a constant pool. Entries are decoded when they are asked for.
type Pool struct {
	data []byte
	// offsets has the lower half of that of each entry's tag, and highOffsets the upper unless the file is too
	// small to need it. The offset of an unusable index is zero.
	offsets, highOffsets []uint16
}

func (p *Pool) offset(i uint16) int {
	if p.highOffsets == nil {
		return int(p.offsets[i])
	}
	return int(p.highOffsets[i])<<16 | int(p.offsets[i])
}

// entrySizes has, for each tag, the bytes of an entry apart from any text.
var entrySizes = [256]uint8{
	TagUTF8: 3, TagClass: 3, TagString: 3, TagMethodType: 3, TagModule: 3, TagPackage: 3, TagMethodHandle: 4,
	TagInteger: 5, TagFloat: 5, TagFieldRef: 5, TagMethodRef: 5, TagInterfaceMethodRef: 5, TagNameAndType: 5,
	TagDynamic: 5, TagInvokeDynamic: 5, TagLong: 9, TagDouble: 9,
}

// EntrySize returns the bytes of a constant with its tag and without any text, or 0 if there is no such tag.
func (t Tag) EntrySize() int { return int(entrySizes[t]) }

func (p *Pool) parse(r *Reader) error {
	offsets := make([]uint16, r.U2())
	data, at := r.data, r.at
	if len(data) > math.MaxUint16 {
		p.highOffsets = make([]uint16, len(offsets))
	}
	for i := 1; i < len(offsets); i++ {
		if at+int(entrySizes[TagUTF8]) > len(data) {
			return ErrTruncated
		}
		tag := Tag(data[at])
		offsets[i] = uint16(at)
		if p.highOffsets != nil {
			p.highOffsets[i] = uint16(at >> 16)
		}
		at += int(entrySizes[tag])
		switch {
		case tag == TagUTF8:
			at += u2(data, at-2)
		case tag == TagLong || tag == TagDouble:
			i++
			if i == len(offsets) {
				return formatError("Invalid constant pool entry %d", i-1)
			}
		case entrySizes[tag] == 0:
			return formatError("Unknown constant tag %d", tag)
		}
	}
	r.Bytes(at - r.at)
	if r.failed {
		return ErrTruncated
	}
	p.data, p.offsets = data, offsets
	return nil
}

func (p *Pool) checkLinks() error {
	for i := range p.offsets {
		if !p.linksAreValid(uint16(i)) {
			return formatError("Invalid constant pool index in entry %d", i)
		}
	}
	return nil
}

func (p *Pool) linksAreValid(i uint16) bool {
	switch p.Tag(i) {
	case TagClass, TagString, TagMethodType, TagModule, TagPackage:
		return p.Tag(p.u2(i, 0)) == TagUTF8
	case TagFieldRef, TagMethodRef, TagInterfaceMethodRef:
		return p.Tag(p.u2(i, 0)) == TagClass && p.Tag(p.u2(i, 2)) == TagNameAndType
	case TagNameAndType:
		return p.Tag(p.u2(i, 0)) == TagUTF8 && p.Tag(p.u2(i, 2)) == TagUTF8
	case TagDynamic, TagInvokeDynamic:
		return p.Tag(p.u2(i, 2)) == TagNameAndType
	case TagMethodHandle:
		kind, member := p.MethodHandle(i)
		switch p.Tag(member) {
		case TagFieldRef:
			return kind >= RefGetField && kind <= RefPutStatic
		case TagMethodRef:
			return kind >= RefInvokeVirtual && kind <= RefNewInvokeSpecial
		case TagInterfaceMethodRef:
			return kind == RefInvokeStatic || kind == RefInvokeSpecial || kind == RefInvokeInterface
		}
		return false
	}
	return true
}

func (p *Pool) body(i uint16) []byte { return p.data[p.offset(i)+1:] }

func (p *Pool) u2(i uint16, at int) uint16 { return binary.BigEndian.Uint16(p.body(i)[at:]) }

// Len returns one more than the highest index.
func (p *Pool) Len() int { return len(p.offsets) }

// Tag returns the kind of entry i.
func (p *Pool) Tag(i uint16) Tag {
	if int(i) >= len(p.offsets) || p.offset(i) == 0 {
		return TagNone
	}
	return Tag(p.data[p.offset(i)])
}

// UTF8 returns the text of a UTF8 entry, in modified UTF-8.
func (p *Pool) UTF8(i uint16) string {
	if p.Tag(i) != TagUTF8 {
		return ""
	}
	body := p.body(i)
	text := body[2:][:u2(body, 0)]
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// ClassName returns the name in a Class entry.
func (p *Pool) ClassName(i uint16) string {
	if p.Tag(i) != TagClass {
		return ""
	}
	return p.UTF8(p.u2(i, 0))
}

// Text returns the text that a String, MethodType, Module or Package entry names.
func (p *Pool) Text(i uint16) string {
	switch p.Tag(i) {
	case TagString, TagMethodType, TagModule, TagPackage:
		return p.UTF8(p.u2(i, 0))
	}
	return ""
}

// Bits returns the bits of an Integer, Float, Long or Double entry. An Integer is sign-extended.
func (p *Pool) Bits(i uint16) uint64 {
	switch p.Tag(i) {
	case TagInteger, TagFloat:
		return uint64(int32(binary.BigEndian.Uint32(p.body(i))))
	case TagLong, TagDouble:
		return binary.BigEndian.Uint64(p.body(i))
	}
	return 0
}

// NameAndType returns the two halves of a NameAndType entry.
func (p *Pool) NameAndType(i uint16) (name, descriptor string) {
	if p.Tag(i) != TagNameAndType {
		return "", ""
	}
	return p.UTF8(p.u2(i, 0)), p.UTF8(p.u2(i, 2))
}

// Member returns the parts of a reference to a field or a method, with the index of its class.
// For a Dynamic or InvokeDynamic entry, owner is the index of the bootstrap method instead.
func (p *Pool) Member(i uint16) (owner uint16, name, descriptor string) {
	switch p.Tag(i) {
	case TagFieldRef, TagMethodRef, TagInterfaceMethodRef, TagDynamic, TagInvokeDynamic:
		name, descriptor = p.NameAndType(p.u2(i, 2))
		return p.u2(i, 0), name, descriptor
	}
	return 0, "", ""
}

// NameAndTypeOf returns the index of the NameAndType of an entry that Member accepts.
func (p *Pool) NameAndTypeOf(i uint16) uint16 { return p.u2(i, 2) }

// MethodHandle returns the kind of a MethodHandle entry and the index of its member.
func (p *Pool) MethodHandle(i uint16) (kind RefKind, member uint16) {
	if p.Tag(i) != TagMethodHandle {
		return 0, 0
	}
	return RefKind(p.body(i)[0]), p.u2(i, 1)
}

// ConstantType returns the type of the value that ldc pushes for entry i, or Void if it cannot be loaded.
func (p *Pool) ConstantType(i uint16) Type {
	switch p.Tag(i) {
	case TagInteger:
		return Int
	case TagFloat:
		return Float
	case TagLong:
		return Long
	case TagDouble:
		return Double
	case TagString, TagClass, TagMethodType, TagMethodHandle:
		return Reference
	case TagDynamic:
		_, _, descriptor := p.Member(i)
		return TypeOf(descriptor)
	}
	return Void
}

// Link returns the first or the second index that an entry consists of, for n = 0 or 1. The entry must have it.
func (p *Pool) Link(i uint16, n int) uint16 { return p.u2(i, 2*n) }
