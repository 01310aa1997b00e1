package heap

import (
	"sync/atomic"
	"unsafe"
)

// Memory reads and writes the objects of one heap. It is one word: pass it by value.
// No accessor checks for null or for bounds.
type Memory struct{ base unsafe.Pointer }

// The layout of every object: a class word, a mark word, then fields or a length, four zero bytes and elements.
const (
	MarkOffset   = 4
	HeaderSize   = 8
	LengthOffset = 8
	ArrayBase    = 16
	RefSize      = 4
)

// Primitive is the Go form of Java's primitive types; char is uint16.
type Primitive interface {
	~bool | ~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// Pointer returns the memory at an address.
func (m Memory) Pointer(a Address) unsafe.Pointer { return unsafe.Add(m.base, a) }

// At returns the memory offset bytes into an object.
func (m Memory) At(r Ref, offset uint32) unsafe.Pointer {
	return unsafe.Add(m.base, uint64(r)*Alignment+uint64(offset))
}

// Field returns a primitive field of an object.
func Field[T Primitive](m Memory, r Ref, offset uint32) *T { return (*T)(m.At(r, offset)) }

// Elements returns the elements of an array, valid until the next safepoint.
// Whoever writes references through it must call OrderStores first, and DirtyRange.
func Elements[T Primitive](m Memory, array Ref) []T {
	return unsafe.Slice((*T)(m.At(array, ArrayBase)), m.Length(array))
}

// ClassOf returns the class of an object.
func (m Memory) ClassOf(r Ref) ClassID { return *(*ClassID)(m.At(r, 0)) }

// ShapeOf returns the shape of an object's class.
func (m Memory) ShapeOf(r Ref) *Shape { return m.Shape(m.ClassOf(r)) }

// Length returns the length of an array.
func (m Memory) Length(array Ref) int32 { return *(*int32)(m.At(array, LengthOffset)) }

// SizeOf returns the bytes that an object occupies.
func (m Memory) SizeOf(r Ref) uint64 {
	shape := m.ShapeOf(r)
	if shape.IsArray() {
		return ArraySize(m.Length(r), shape.ElementShift)
	}
	return uint64(shape.Size)
}

// ArraySize returns the bytes occupied by an array of length elements of 1<<shift bytes.
func ArraySize(length int32, shift uint8) uint64 {
	return (ArrayBase + uint64(length)<<(shift&3) + Alignment - 1) &^ (Alignment - 1)
}

// InitObject turns zeroed memory into an instance.
func (m Memory) InitObject(r Ref, class ClassID) { *(*ClassID)(m.At(r, 0)) = class }

// InitArray turns zeroed memory into an array.
func (m Memory) InitArray(r Ref, class ClassID, length int32) {
	*(*ClassID)(m.At(r, 0)) = class
	*(*int32)(m.At(r, LengthOffset)) = length
}

// GetRef reads a reference field.
func (m Memory) GetRef(r Ref, offset uint32) Ref { return *(*Ref)(m.At(r, offset)) }

// SetRef writes a reference field.
func (m Memory) SetRef(r Ref, offset uint32, value Ref) {
	m.StoreRef(r.Address()+Address(offset), value)
}

// ElementAddress returns where an element of an array of references is.
func ElementAddress(array Ref, index int32) Address {
	return array.Address() + ArrayBase + Address(uint32(index))*RefSize
}

// GetElement reads an element of an array of references.
func (m Memory) GetElement(array Ref, index int32) Ref {
	return *(*Ref)(m.Pointer(ElementAddress(array, index)))
}

// SetElement writes an element of an array of references, without a type check.
func (m Memory) SetElement(array Ref, index int32, value Ref) {
	m.StoreRef(ElementAddress(array, index), value)
}

// StoreRef writes the reference at an address inside an object, after all that the thread has written before.
func (m Memory) StoreRef(a Address, value Ref) {
	if storesInOrder {
		*(*Ref)(unsafe.Add(m.base, a)) = value
	} else {
		atomic.StoreUint32((*uint32)(unsafe.Add(m.base, a)), uint32(value))
	}
	m.Dirty(a)
}

// SwapRef is StoreRef for a volatile field. It returns the old value.
func (m Memory) SwapRef(a Address, value Ref) Ref {
	m.Dirty(a)
	return Ref(atomic.SwapUint32((*uint32)(m.Pointer(a)), uint32(value)))
}

// CompareAndSwapRef stores value if the reference at a is still expected.
func (m Memory) CompareAndSwapRef(a Address, expected, value Ref) bool {
	m.Dirty(a)
	return atomic.CompareAndSwapUint32((*uint32)(m.Pointer(a)), uint32(expected), uint32(value))
}

// Dirty is the write barrier. No safepoint may come between it and its store.
// Young cards are never cleaned, so most calls only read, and threads do not fight over cache lines.
func (m Memory) Dirty(a Address) {
	if *(*byte)(unsafe.Add(m.base, a>>CardShift+cardTable)) == 0 {
		*(*byte)(unsafe.Add(m.base, a>>CardShift+cardTable)) = CardDirty
		*(*byte)(unsafe.Add(m.base, a>>DeckShift+deckTable)) = CardDirty
	}
}

// DirtyRange is the write barrier for size bytes of references written in bulk.
func (m Memory) DirtyRange(from Address, size uint64) {
	if size == 0 {
		return
	}
	for a := from &^ (1<<CardShift - 1); a < from+Address(size); a += 1 << CardShift {
		m.Dirty(a)
	}
}

// Cards returns the card table. The card of address a is at index a>>CardShift.
func (m Memory) Cards() []byte {
	return (*[cardTableSize]byte)(unsafe.Add(m.base, -(cardTableSize + metadataSize)))[:]
}

// Decks returns the table that sums up the cards. The deck of address a is at index a>>DeckShift.
func (m Memory) Decks() []byte {
	return (*[deckTableSize]byte)(unsafe.Add(m.base, -below))[:]
}
