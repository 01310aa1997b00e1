package heap

import "unsafe"

// A ClassID names a class in an object's header. It is the place of the
// class's Shape in the metadata, so a type check or a virtual call needs no table.
type ClassID uint32

// A Kind tells the collector how to treat an object.
type Kind uint8

// The kinds of object. The last four are subclasses of java.lang.ref.Reference,
// whose referent is not among their RefOffsets.
const (
	Instance Kind = iota
	PrimitiveArray
	RefArray
	SoftReference
	WeakReference
	FinalReference
	PhantomReference
)

// DisplaySize is the depth to which a superclass is found with one load.
const DisplaySize = 8

// A Shape is what the collector and the engines need of a class without leaving
// our own memory. The virtual method table follows it directly.
type Shape struct {
	// Supers[d] is the superclass at depth d, the class itself included; Object is at 0.
	Supers [DisplaySize]ClassID
	// Owner is the address of the loader's record of the class, which the loader keeps alive.
	Owner uintptr
	// arena is the address of the Arena, or 0 if that is permanent.
	arena uintptr
	// Size is the size of an instance in bytes; zero for arrays.
	Size uint32
	// Element is the component class of an array.
	Element ClassID
	// Mirror holds the class's java.lang.Class, once there is one.
	Mirror       Cell
	Kind         Kind
	ElementShift uint8 // an array's elements take 1<<ElementShift bytes
	// Depth is the class's own index in Supers, or 0 if it is not there.
	Depth uint8
	// NamesArenas is set if an instance keeps arenas alive through its fields, as a java.lang.Class does.
	NamesArenas bool

	refCount      uint32
	refs          uint32 // distances from the Shape
	interfaces    uint32
	interfaceMask uint32 // of the distances in that table at which a search can start
	// shortcuts repeat entries of that table at places that are the same in every shape, so machine code needs no search for most.
	// Where several interfaces have one place, the first takes it. If it is empty, the class has none of them.
	shortcuts [shortcutCount]interfaceEntry
}

const shortcutCount = 16

// An interfaceEntry is a slot of a Shape's open hash table of interfaces. That has spare slots at its end, so no search wraps around.
type interfaceEntry struct {
	class   ClassID
	methods uint32 // distance from the Shape to the methods that implement it
}

const (
	shapeSize  = uint32(unsafe.Sizeof(Shape{}))
	methodSize = 8
)

// A Layout describes a Shape to be made.
type Layout struct {
	Kind           Kind
	Size           uint32
	ElementShift   uint8
	RefOffsets     []uint32 // ascending
	VirtualMethods int
	Interfaces     []InterfaceLayout
}

// An InterfaceLayout names an interface that a class implements, and how many methods it has.
type InterfaceLayout struct {
	Class   ClassID
	Methods int
}

// NewShape makes a shape with empty method tables.
func (a *Arena) NewShape(l Layout) (ClassID, error) {
	slots := uint32(1)
	for slots < 2*uint32(len(l.Interfaces)) {
		slots *= 2
	}
	table := shapeSize + uint32(l.VirtualMethods)*methodSize
	methods := table + (slots+uint32(len(l.Interfaces)))*InterfaceEntrySize
	refs := uint64(methods)
	for _, implemented := range l.Interfaces {
		refs += uint64(implemented.Methods) * methodSize
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	size := refs + uint64(len(l.RefOffsets))*4
	at, err := a.allocate(size)
	if err != nil {
		return 0, err
	}
	a.account(int64(size), 0)
	s := a.heap.Shape(ClassID(at))
	*s = Shape{Kind: l.Kind, Size: l.Size, ElementShift: l.ElementShift,
		refCount: uint32(len(l.RefOffsets)), refs: uint32(refs), interfaces: table, interfaceMask: (slots - 1) * InterfaceEntrySize}
	a.hasShapes = true
	if !a.IsPermanent() {
		s.arena = uintptr(unsafe.Pointer(a))
	}
	copy(s.RefOffsets(), l.RefOffsets)
	for _, implemented := range l.Interfaces {
		entry, hash := interfaceEntry{implemented.Class, methods}, implemented.Class.Hash()
		*s.searchInterfaces(entry.class, hash) = entry
		if shortcut := &s.shortcuts[hash%shortcutCount]; shortcut.class == 0 {
			*shortcut = entry
		}
		methods += uint32(implemented.Methods) * methodSize
	}
	return ClassID(at), nil
}

// The constants of a Shape's table of interfaces.
const (
	InterfaceEntrySize      = 8
	InterfaceHashMultiplier = 0x9E3779B1
	InterfaceHashShift      = 16
)

// Hash is where the search for an interface starts in a Shape's table.
func (c ClassID) Hash() uint32 { return uint32(c) * InterfaceHashMultiplier >> InterfaceHashShift }

// Shape returns the shape of a class.
func (m Memory) Shape(class ClassID) *Shape {
	return (*Shape)(unsafe.Add(m.base, int64(class)-metadataSize))
}

// Arena returns the arena that the shape is in, or nil if that is permanent.
func (s *Shape) Arena() *Arena { return *(**Arena)(unsafe.Pointer(&s.arena)) }

// KeepsArenas reports whether an instance keeps alive any arena that could be unloaded.
func (s *Shape) KeepsArenas() bool { return s.arena != 0 || s.NamesArenas }

// IsFreed reports whether the shape's memory is zero, as it is from unloading until its next use.
func (s *Shape) IsFreed() bool { return s.interfaces == 0 }

// IsArray reports whether objects of this shape have a length and elements.
func (s *Shape) IsArray() bool { return s.Size == 0 }

// RefOffsets returns the offsets of an instance's strong reference fields, ascending.
func (s *Shape) RefOffsets() []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Add(unsafe.Pointer(s), s.refs)), s.refCount)
}

// VirtualMethod returns a slot of the virtual method table. It holds the address of a loader's method.
func (s *Shape) VirtualMethod(index uint32) *uintptr { return s.InterfaceMethod(shapeSize, index) }

// InterfaceMethod returns a slot of the table that FindInterface found. Zero means not yet selected.
func (s *Shape) InterfaceMethod(table, index uint32) *uintptr {
	return (*uintptr)(unsafe.Add(unsafe.Pointer(s), uint64(table)+uint64(index)*methodSize))
}

// FindInterface returns the table of methods for an interface, or 0 if the class does not implement it.
// The caller passes class.Hash(), which a translation computes once.
func (s *Shape) FindInterface(class ClassID, hash uint32) uint32 {
	return s.searchInterfaces(class, hash).methods
}

// searchInterfaces returns the entry for a class, or the empty one that it would take.
func (s *Shape) searchInterfaces(class ClassID, hash uint32) *interfaceEntry {
	for at := s.interfaces + hash*InterfaceEntrySize&s.interfaceMask; ; at += InterfaceEntrySize {
		if entry := (*interfaceEntry)(unsafe.Add(unsafe.Pointer(s), at)); entry.class == class || entry.class == 0 {
			return entry
		}
	}
}
