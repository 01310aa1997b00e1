package loader

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Class is a class, an interface, an array class or a primitive type.
type Class struct {
	// Name is the internal name, such as java/lang/String, [I or int. A hidden class's ends in +0x and digits.
	Name   string
	ID     heap.ClassID
	Shape  *heap.Shape
	Flags  classfile.Flags
	Loader *Loader
	Module *Module
	// Arena holds the class's metadata, and says how long it lives. It is the loader's unless the class can go before that.
	Arena *heap.Arena
	// Edition is the first, whatever agents have made of the class since.
	Edition
	Super      *Class
	Interfaces []*Class // the direct ones
	// Identity is nil unless the class can be in the Ledger.
	Identity *Identity
	// Recipe is set if the class was generated for a concatenation.
	Recipe *Recipe
	// Component is the element type of an array class.
	Component *Class
	// Type is Reference except for the primitive classes.
	Type classfile.Type

	Hidden bool
	// Trusted classes are the JDK's or the VM's own: the VM obeys their annotations.
	Trusted bool
	// Generated classes were written by the VM for a call site. They have no stack maps and need no verifying.
	Generated bool
	// HasFinalizer is set if finalize does anything.
	HasFinalizer bool

	wraps        classfile.Type
	traits       ClassTrait
	instanceKind heap.Kind
	// isJDKs is set for the classes of the image, and those that java.lang.invoke writes for the boot loader.
	isJDKs bool
	linked atomic.Bool
	// hasSubclass and hasFinalizedSubclass are about the classes that have been loaded so far.
	hasSubclass, hasFinalizedSubclass atomic.Bool

	// Mirror holds the java.lang.Class once the runtime has made it.
	Mirror heap.Cell
	// Statics holds the object with the static fields, whose class is StaticsID. Both are zero if there are none.
	Statics   heap.Cell
	StaticsID heap.ClassID
	// Initialized is set by the runtime once initialisation has succeeded (JVMS §5.5).
	Initialized atomic.Bool

	allInterfaces []*Class
	virtualCount  int
	fieldsEnd     uint32
	modifiers     atomic.Uint32
	array         atomic.Pointer[Class]
	setLate       atomic.Pointer[map[string]bool]
	nestHost      atomic.Pointer[Class]
	revision      atomic.Pointer[revision] `freeze:"-"`
	asResolved    Resolution               // of every entry that names this class
	polymorphic   sync.Map                 `freeze:"-"` // of Signature to *Method
	methodTags    []byte                   // the signatureTag of each method, unless there is a methodIndex
	methodIndex   map[Signature]*Method    `freeze:"-"`
	fieldIndex    map[Signature]*Field     `freeze:"-"`
}

// The offsets in a Class of what machine code reads besides the exported fields. Each is zero until it is first asked for.
const (
	ModifiersOffset  = int32(unsafe.Offsetof(Class{}.modifiers))
	ArrayClassOffset = int32(unsafe.Offsetof(Class{}.array))
)

// ClassOf returns the class that a shape belongs to.
func ClassOf(s *heap.Shape) *Class { return *(**Class)(unsafe.Pointer(&s.Owner)) }

// IsInterface reports whether c is an interface.
func (c *Class) IsInterface() bool { return c.Flags.Has(classfile.Interface) }

// IsArray reports whether c is an array class.
func (c *Class) IsArray() bool { return c.Component != nil }

// IsPrimitive reports whether c is a primitive type or void.
func (c *Class) IsPrimitive() bool { return c.Type != classfile.Reference }

// HasNoSubtypes reports whether a value of the type can only ever be of exactly that class.
func (c *Class) HasNoSubtypes() bool { return c.Element().Flags.Has(classfile.Final) }

// HasSubclass reports whether a class loaded so far extends c.
func (c *Class) HasSubclass() bool { return c.hasSubclass.Load() }

// MayBeFinalized reports whether c, or a subclass loaded so far, has a finalizer. Any class may implement an interface.
func (c *Class) MayBeFinalized() bool {
	return c.HasFinalizer || c.IsInterface() || c.hasFinalizedSubclass.Load()
}

// IsReference reports whether c is a kind of java.lang.ref.Reference that the collector knows.
func (c *Class) IsReference() bool { return c.instanceKind >= heap.SoftReference }

// IsRecord reports whether c is a record class.
func (c *Class) IsRecord() bool {
	return c.Super != nil && c.Super.Is(RecordBase) && c.Flags.Has(classfile.Final) &&
		c.File.Attribute("Record") != nil
}

// Wraps returns the primitive type of a wrapper class such as Integer, and otherwise Reference.
func (c *Class) Wraps() classfile.Type { return cmp.Or(c.wraps, classfile.Reference) }

// Modifiers returns what Class.getModifiers does.
func (c *Class) Modifiers() classfile.Flags {
	const known = 1 << 16 // above every flag
	if c.modifiers.Load() == 0 {
		c.modifiers.Store(known | uint32(c.readModifiers()))
	}
	return classfile.Flags(c.modifiers.Load())
}

func (c *Class) readModifiers() classfile.Flags {
	const visibility = classfile.Public | classfile.Protected | classfile.Private
	if c.IsArray() {
		return c.Component.Modifiers()&visibility | classfile.Abstract | classfile.Final
	}
	flags := c.Flags
	if c.File != nil {
		if inner, found := c.File.OwnInnerClass(); found {
			flags = inner.Flags
		}
	}
	return flags &^ (classfile.Super | classfile.Module)
}

// Element returns the class itself, or the innermost component of an array class.
func (c *Class) Element() *Class {
	for c.Component != nil {
		c = c.Component
	}
	return c
}

// Package returns the name of the class's package, with slashes.
func (c *Class) Package() string { return packageOf(c.Element().Name) }

// String returns what Class.getName does.
func (c *Class) String() string {
	name := Dotted(c.Name)
	if c.Element().Hidden {
		suffix := strings.LastIndexByte(name, '+')
		return name[:suffix] + "/" + name[suffix+1:]
	}
	return name
}

// Descriptor returns the field descriptor of the type.
func (c *Class) Descriptor() string {
	if c.IsPrimitive() {
		return string(rune(c.Type))
	}
	return classfile.DescriptorOf(c.Name)
}

// AllInterfaces returns every interface that c implements or extends, directly or not.
func (c *Class) AllInterfaces() []*Class { return c.allInterfaces }

// IsSubtypeOf reports whether a value of class c can be assigned to a variable of type other.
func (c *Class) IsSubtypeOf(other *Class) bool {
	switch {
	case c == other || c.Shape.Supers[other.Shape.Depth] == other.ID:
		return true
	case other.IsInterface():
		return c.Shape.FindInterface(other.ID, other.ID.Hash()) != 0
	case other.IsArray():
		return c.IsArray() && c.Component.IsSubtypeOf(other.Component)
	case other.Shape.Depth != 0:
		return false
	}
	for c != nil && c != other {
		c = c.Super
	}
	return c != nil
}

// whereabouts says where a class comes from, as HotSpot's messages do.
func (c *Class) whereabouts() string { return fmt.Sprintf("%v is in %s", c, c.home()) }

// WhereaboutsWith is whereabouts for two classes.
func (c *Class) WhereaboutsWith(other *Class) string {
	if c.Module == other.Module {
		return fmt.Sprintf("%v and %v are in %s", c, other, c.home())
	}
	return c.whereabouts() + "; " + other.whereabouts()
}

func (c *Class) home() string { return fmt.Sprintf("%v of loader %s", c.Module, c.Loader.Description) }

// lineage is whereabouts with the loader's parent, for errors that come from how loaders delegate.
func (c *Class) lineage() string {
	if parent := c.Loader.ParentDescription; parent != "" {
		return c.whereabouts() + ", parent loader " + parent
	}
	return c.whereabouts()
}

// kind is the word for c in messages.
func (c *Class) kind() string {
	switch {
	case c.IsInterface():
		return "interface"
	case c.Flags.Has(classfile.Abstract):
		return "abstract class"
	}
	return "class"
}

// LoadedArrayClass returns the class of arrays of c if that has been made, or nil.
func (c *Class) LoadedArrayClass() *Class { return c.array.Load() }

// ArrayClass returns the class of arrays of c (JVMS §5.3.3).
func (c *Class) ArrayClass() (*Class, error) {
	if a := c.array.Load(); a != nil {
		return a, nil
	}
	r := c.Loader.Registry
	a := &Class{Name: "[" + c.Descriptor(), Loader: c.Loader, Arena: c.Arena, Module: c.Module, Type: classfile.Reference, Component: c,
		Flags: c.Flags&classfile.Public | classfile.Final | classfile.Abstract,
		Super: r.Object, Interfaces: r.arrayTypes, allInterfaces: r.arrayTypes, virtualCount: r.Object.virtualCount}
	a.Initialized.Store(true)
	layout := heap.Layout{Kind: heap.RefArray, ElementShift: c.Type.Shift()}
	if c.IsPrimitive() {
		layout.Kind = heap.PrimitiveArray
	}
	if err := a.makeShape(layout); err != nil {
		return nil, err
	}
	a.Shape.Element = c.ID
	r.mu.Lock()
	defer r.mu.Unlock()
	if c.array.CompareAndSwap(nil, a) {
		r.keep(a)
	}
	return c.array.Load(), nil
}

func (r *Registry) newPrimitive(t classfile.Type) (*Class, error) {
	c := &Class{Name: t.Keyword(), Loader: r.Boot, Arena: r.Boot.Arena, Module: r.JavaBase, Type: t,
		Flags: classfile.Public | classfile.Final | classfile.Abstract}
	c.Initialized.Store(true)
	r.keep(c)
	return c, c.makeShape(heap.Layout{Size: heap.HeaderSize})
}
