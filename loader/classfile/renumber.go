package classfile

import (
	"encoding/binary"
	"slices"
)

// RenumberAnnotations returns a copy of the body of a run-time visible attribute with annotations, or of AnnotationDefault, with each
// pool index replaced (JVMS §4.7.16 to §4.7.22). From a place that is malformed on, the copy is as the body was.
func RenumberAnnotations(attribute string, body []byte, replace func(index uint16) uint16) []byte {
	r := renumberer{Reader: Reader{data: slices.Clone(body)}, replace: replace}
	renumbered := r.data
	switch attribute {
	case "AnnotationDefault":
		r.value()
	case "RuntimeVisibleParameterAnnotations":
		for range r.U1() {
			r.list(r.annotation)
		}
	case "RuntimeVisibleTypeAnnotations":
		r.list(r.typeAnnotation)
	default:
		r.list(r.annotation)
	}
	return renumbered
}

type renumberer struct {
	Reader
	replace func(uint16) uint16
	depth   int
}

func (r *renumberer) index() {
	if place := r.Bytes(2); place != nil {
		binary.BigEndian.PutUint16(place, r.replace(binary.BigEndian.Uint16(place)))
	}
}

func (r *renumberer) list(item func()) {
	const maxDepth = 10_000 // the library's own parser overflows its stack before
	r.depth++
	for left := r.U2(); left > 0 && !r.Done() && r.depth < maxDepth; left-- {
		item()
	}
	r.depth--
}

func (r *renumberer) annotation() {
	r.index()
	r.list(func() {
		r.index()
		r.value()
	})
}

func (r *renumberer) value() {
	switch r.U1() {
	case '@':
		r.annotation()
	case '[':
		r.list(r.value)
	case 'e':
		r.index()
		r.index()
	default:
		r.index()
	}
}

// typeAnnotation knows the targets that a class, a field, a method or a record's component can have.
func (r *renumberer) typeAnnotation() {
	switch r.U1() {
	case 0x00, 0x01, 0x16: // a type parameter or a formal one
		r.Bytes(1)
	case 0x10, 0x11, 0x12, 0x17: // a supertype, a bound or a thrown type
		r.Bytes(2)
	}
	const pathStep = 2
	r.Bytes(pathStep * int(r.U1()))
	r.annotation()
}
