package heap

import "unsafe"

// These distances from the base let machine code read the tables. A ClassID or a Cell is a distance within the metadata.
const (
	MetadataOffset = -metadataSize
	CardsOffset    = MetadataOffset - cardTableSize
	DecksOffset    = CardsOffset - deckTableSize
)

// The offsets of a Shape's parts, for machine code.
const (
	SupersOffset         = int32(unsafe.Offsetof(Shape{}.Supers))
	OwnerOffset          = int32(unsafe.Offsetof(Shape{}.Owner))
	ElementOffset        = int32(unsafe.Offsetof(Shape{}.Element))
	MirrorOffset         = int32(unsafe.Offsetof(Shape{}.Mirror))
	KindOffset           = int32(unsafe.Offsetof(Shape{}.Kind))
	ElementShiftOffset   = int32(unsafe.Offsetof(Shape{}.ElementShift))
	DepthOffset          = int32(unsafe.Offsetof(Shape{}.Depth))
	InterfacesOffset     = int32(unsafe.Offsetof(Shape{}.interfaces))
	InterfaceMaskOffset  = int32(unsafe.Offsetof(Shape{}.interfaceMask))
	VirtualMethodsOffset = int32(shapeSize)
	// InterfaceMethodsOffset is within an entry of the table of interfaces, which starts with the class.
	InterfaceMethodsOffset = int32(unsafe.Offsetof(interfaceEntry{}.methods))
)

// ShortcutOffset returns where in a Shape an interface's entry is, unless another's is there.
func (c ClassID) ShortcutOffset() int32 {
	return int32(unsafe.Offsetof(Shape{}.shortcuts)) + int32(c.Hash()%shortcutCount)*InterfaceEntrySize
}
