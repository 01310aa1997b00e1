package loader

import (
	"math"
	"sync"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The library parses annotations when it needs them, with whatever constant pool the class has then. So the pool that
// reflection shows never changes: it is the first edition's, followed by what the annotations of later ones have needed.

type borrowedConstants struct {
	mu      sync.Mutex
	entries []borrowedConstant
	indexes map[classfile.Constant]uint16
}

type borrowedConstant struct {
	edition *Edition
	index   uint16
}

// ReflectedAttribute returns the body of an attribute with annotations, for the pool that reflection shows. It is nil if there is none.
func (e *Edition) ReflectedAttribute(attributes classfile.Attributes, name string) []byte {
	body := attributes.Find(e.Pool(), name)
	if body == nil || e == &e.class.Edition {
		return body
	}
	return classfile.RenumberAnnotations(name, body, e.lend)
}

// lend returns the index that one of the edition's constants has for reflection, or 0 if there is no room.
func (e *Edition) lend(index uint16) uint16 {
	first, constant := e.class.Pool(), e.Pool().Constant(index)
	if first.Constant(index) == constant && int(index) < first.Len() {
		return index
	}
	b := e.class.revision.Load().borrowed
	b.mu.Lock()
	defer b.mu.Unlock()
	if next := first.Len() + len(b.entries); b.indexes[constant] == 0 && next <= math.MaxUint16 {
		if b.indexes == nil {
			b.indexes = map[classfile.Constant]uint16{}
		}
		b.indexes[constant] = uint16(next)
		b.entries = append(b.entries, borrowedConstant{e, index})
	}
	return b.indexes[constant]
}

// ReflectedConstant returns where an entry of the pool that reflection shows really is.
func (c *Class) ReflectedConstant(index int32) (*Edition, int32) {
	beyond, r := int(index)-c.Pool().Len(), c.revision.Load()
	if beyond < 0 || r == nil || r.borrowed == nil {
		return &c.Edition, index
	}
	r.borrowed.mu.Lock()
	defer r.borrowed.mu.Unlock()
	if beyond >= len(r.borrowed.entries) {
		return &c.Edition, index
	}
	entry := r.borrowed.entries[beyond]
	return entry.edition, int32(entry.index)
}
