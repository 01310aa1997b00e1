package rt

import (
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Handle lets Go code keep an object across safepoints. It belongs to one thread,
// and lasts until the native that made it returns or Release drops it. The zero Handle is null.
type Handle struct {
	t    *Thread
	root *heap.Ref
}

const handlesPerChunk = 64

// A handleStack grows by chunks, so that a root never moves.
type handleStack struct {
	chunks []*[handlesPerChunk]heap.Ref
	count  int
}

func (s *handleStack) at(i int) *heap.Ref { return &s.chunks[i/handlesPerChunk][i%handlesPerChunk] }

func (s *handleStack) visit(visit func(*heap.Ref)) {
	for i := range s.count {
		visit(s.at(i))
	}
}

// Hold returns a handle to an object. It is not a safepoint.
func (t *Thread) Hold(r heap.Ref) Handle {
	s := &t.handles
	if s.count == len(s.chunks)*handlesPerChunk {
		s.chunks = append(s.chunks, new([handlesPerChunk]heap.Ref))
	}
	root := s.at(s.count)
	*root = r
	s.count++
	return Handle{t, root}
}

// HoldCell returns a handle to what a cell holds; null for the zero Cell.
func (t *Thread) HoldCell(c heap.Cell) Handle {
	if c == 0 {
		return Handle{}
	}
	return t.Hold(*t.Cell(c))
}

// Held returns a mark for Release, as in: defer t.Release(t.Held()).
func (t *Thread) Held() int { return t.handles.count }

// HeldAt returns the handle that was made when Held was mark.
func (t *Thread) HeldAt(mark int) Handle { return Handle{t, t.handles.at(mark)} }

// IsArgument reports whether a handle is no more than a slot of a frame, or a cell.
func (h Handle) IsArgument() bool {
	offset := uintptr(unsafe.Pointer(h.root)) - uintptr(unsafe.Pointer(&h.t.stack[0]))
	return offset < uintptr(len(h.t.stack)) || h.t.IsMetadata(unsafe.Pointer(h.root))
}

// Release drops the handles made since Held returned mark.
func (t *Thread) Release(mark int) { t.handles.count = mark }

// Ref returns the object's present reference.
func (h Handle) Ref() heap.Ref {
	if h.root == nil {
		return heap.Null
	}
	return *h.root
}

// Value returns the object's present reference as the content of a slot.
func (h Handle) Value() Value { return Value(h.Ref()) }

// Replace makes a handle from Hold stand for another object.
func (h Handle) Replace(r heap.Ref) { *h.root = r }

// IsNull reports whether the handle holds null.
func (h Handle) IsNull() bool { return h.Ref() == heap.Null }

// Class returns the class of the object.
func (h Handle) Class() *loader.Class { return h.t.ClassOfObject(*h.root) }

// IsInstanceOf is Java's instanceof.
func (h Handle) IsInstanceOf(c *loader.Class) bool { return !h.IsNull() && h.Class().IsSubtypeOf(c) }

// ClassOfObject returns the class of an object.
func (t *Thread) ClassOfObject(r heap.Ref) *loader.Class { return loader.ClassOf(t.ShapeOf(r)) }

// Has reports whether the object has a field of that name.
func (h Handle) Has(field string) bool { return h.Class().FieldNamed(field) != nil }

// offsetOf finds a field by name. The JDK's declaration wins over that of a user's subclass.
func (h Handle) offsetOf(name string) uint32 {
	c := h.Class()
	for !c.Loader.Trusted {
		c = c.Super
	}
	return h.t.VM.fieldOffsets.of(c, name)
}

// An offsetCache spares natives the search of a class for each field that they name. A slot is filled once, by the first to want it.
type offsetCache [512]atomic.Pointer[namedOffset]

type namedOffset struct {
	class  *loader.Class
	name   string
	offset uint32
}

func (cache *offsetCache) of(c *loader.Class, name string) uint32 {
	const spread = 0x9E3779B9
	key := uint32(c.ID) + uint32(len(name))<<16 + uint32(name[0])<<24 + uint32(name[len(name)-1])
	slot := &cache[key*spread>>16%uint32(len(cache))]
	known := slot.Load()
	if known != nil && known.class == c && known.name == name {
		return known.offset
	}
	f := c.FieldNamed(name)
	if f == nil || f.IsStatic() {
		panic(fmt.Sprintf("%v has no instance field %s", c, name))
	}
	if known == nil && c.Arena.IsPermanent() {
		slot.Store(&namedOffset{c, name, f.Offset})
	}
	return f.Offset
}

// Get reads a reference field that a class of the JDK declares.
func (h Handle) Get(field string) Handle { return h.t.Hold(h.t.GetRef(*h.root, h.offsetOf(field))) }

// Set writes a reference field that a class of the JDK declares.
func (h Handle) Set(field string, value Handle) { h.t.SetRef(*h.root, h.offsetOf(field), value.Ref()) }

// Field returns a primitive field that a class of the JDK declares, valid until the next safepoint.
func Field[T heap.Primitive](h Handle, field string) *T {
	return heap.Field[T](h.t.Memory, *h.root, h.offsetOf(field))
}

// Load reads a field of any type that a class of the JDK declares.
func (h Handle) Load(field string, of classfile.Type) Value {
	return Load(h.t.Memory, *h.root, h.offsetOf(field), of)
}

// Store writes such a field.
func (h Handle) Store(field string, of classfile.Type, v Value) {
	h.t.Store(*h.root, h.offsetOf(field), of, v)
}

// Length returns the length of an array.
func (h Handle) Length() int32 { return h.t.Length(*h.root) }

// Element reads an element, which must exist, of an array of references.
func (h Handle) Element(index int32) Handle { return h.t.Hold(h.t.GetElement(*h.root, index)) }

// SetElement writes an element, which must exist and admit the value, of an array of references.
func (h Handle) SetElement(index int32, value Handle) { h.t.SetElement(*h.root, index, value.Ref()) }

// Elements returns the elements of an array of primitives, valid until the next safepoint.
func Elements[T heap.Primitive](array Handle) []T {
	return heap.Elements[T](array.t.Memory, *array.root)
}

// LoadPrimitive reads an element, which must exist, of an array of any primitive type.
func (h Handle) LoadPrimitive(index int) Value {
	of := h.Class().Component.Type
	return loadAt(unsafe.Add(h.t.At(*h.root, heap.ArrayBase), index<<of.Shift()), of)
}

// StorePrimitive writes such an element.
func (h Handle) StorePrimitive(index int, v Value) {
	of := h.Class().Component.Type
	storeAt(unsafe.Add(h.t.At(*h.root, heap.ArrayBase), index<<of.Shift()), of, v)
}

// Static returns a primitive static field of a prepared class, valid until the next safepoint.
func Static[T heap.Primitive](t *Thread, c *loader.Class, field string) *T {
	f := c.FieldNamed(field)
	return heap.Field[T](t.Memory, *t.Cell(f.Class.Statics), f.Offset)
}

// GetStatic reads a static reference field of a prepared class.
func (t *Thread) GetStatic(c *loader.Class, field string) Handle {
	return t.Hold(*Static[heap.Ref](t, c, field))
}

// SetStatic writes a static reference field of a prepared class.
func (t *Thread) SetStatic(c *loader.Class, field string, value Handle) {
	f := c.FieldNamed(field)
	t.SetRef(*t.Cell(f.Class.Statics), f.Offset, value.Ref())
}
