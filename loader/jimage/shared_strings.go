package jimage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// jlink's compact-cp moves the texts of a class's constant pool to the image's strings,
// and leaves entries with these tags in place of the Utf8 ones.
const (
	// tagSharedText has the offset of the text.
	tagSharedText = 23
	// tagSharedDescriptor has the offset of a descriptor without its class names, and then a
	// length in bytes and a list: the offsets of the package and the simple name for each L.
	tagSharedDescriptor = 25
)

// unshare rebuilds a class file of size bytes from its compact-cp form.
func (img *Image) unshare(compact []byte, size uint64) ([]byte, error) {
	const magicAndVersion = 8
	r := classfile.NewReader(compact)
	class := append([]byte(nil), r.Bytes(magicAndVersion)...)
	count := r.U2()
	class = binary.BigEndian.AppendUint16(class, count)
	for i := 1; i < int(count) && !r.Failed() && uint64(len(class)) <= size; i++ {
		var text []byte
		switch tag := classfile.Tag(r.U1()); tag {
		case classfile.TagUTF8:
			text = r.Bytes(int(r.U2()))
		case tagSharedText:
			text = img.stringAt(readPacked(r))
		case tagSharedDescriptor:
			text = img.readDescriptor(r)
		default:
			length := tag.EntrySize()
			if length == 0 {
				return nil, fmt.Errorf("constant %d has the unknown tag %d", i, tag)
			}
			if tag == classfile.TagLong || tag == classfile.TagDouble {
				i++ // JVMS §4.4.5
			}
			class = append(append(class, byte(tag)), r.Bytes(length-1)...)
			continue
		}
		if len(text) > math.MaxUint16 {
			return nil, fmt.Errorf("constant %d is too long", i)
		}
		class = append(binary.BigEndian.AppendUint16(append(class, byte(classfile.TagUTF8)), uint16(len(text))), text...)
	}
	if r.Failed() {
		return nil, errors.New("its constant pool is cut short")
	}
	return append(class, r.Rest()...), nil
}

// readDescriptor gives up once the text is too long for a class file.
func (img *Image) readDescriptor(r *classfile.Reader) (text []byte) {
	outline := img.stringAt(readPacked(r))
	names := classfile.NewReader(r.Bytes(int(readPacked(r))))
	for _, c := range outline {
		if text = append(text, c); len(text) > math.MaxUint16 {
			break
		} else if c == 'L' {
			if pkg := img.stringAt(readPacked(names)); len(pkg) > 0 {
				text = append(append(text, pkg...), '/')
			}
			text = append(text, img.stringAt(readPacked(names))...)
		}
	}
	return text
}

// readPacked reads a big-endian number. If its top bit is set, the next two give its length in bytes; otherwise that is 4.
func readPacked(r *classfile.Reader) uint64 {
	n, length := uint64(r.U1()), 4
	if n&0x80 != 0 {
		n, length = n&0x1F, int(n>>5&3)
	}
	for range length - 1 {
		n = n<<8 | uint64(r.U1())
	}
	return n
}
