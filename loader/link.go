package loader

import (
	"slices"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Verification says which classes are verified.
type Verification uint8

// The choices of -Xverify.
const (
	VerifyRemote Verification = iota // all but the JDK's own
	VerifyAll
	VerifyNone
)

// NeedsVerifying reports whether c's code must be verified before it runs. The VM's
// own classes and reflection's accessors never are: they break the rules on purpose.
func (c *Class) NeedsVerifying() bool {
	mode := c.Loader.Registry.Verification
	return !c.Generated && !c.Is(SkipsAccessChecks) && (mode == VerifyAll || mode == VerifyRemote && !c.isJDKs)
}

// IsLinked reports whether the code of c and of its supertypes may run. Until then, nothing may trust or keep a Method's Code.
func (c *Class) IsLinked() bool { return c.File == nil || c.linked.Load() }

// UnlinkedCode appends a copy of each method's Code to bodies, for FinishLinking. Threads may race to
// link a class, since holding a lock while a class loader runs could deadlock.
func (c *Class) UnlinkedCode(bodies []classfile.Code) []classfile.Code {
	bodies = slices.Grow(bodies, len(c.Methods))
	for i := range c.Methods {
		bodies = append(bodies, c.Methods[i].codeInFile())
	}
	return bodies
}

// FinishLinking marks c as linked. The first thread to do so gives it the bodies whose subroutines were expanded.
func (c *Class) FinishLinking(bodies []classfile.Code) {
	c.Loader.Registry.mu.Lock()
	defer c.Loader.Registry.mu.Unlock()
	for i := range bodies {
		if bodies[i].Origins != nil && !c.IsLinked() {
			c.Methods[i].code.Store(new(bodies[i]))
		}
	}
	c.linked.Store(true)
}

// virtual returns the method in a slot of the class's virtual table.
func (c *Class) virtual(slot int) *Method { return MethodIn(c.Shape.VirtualMethod(uint32(slot))) }

// link lays out a class's fields and builds its method tables.
func (c *Class) link() error {
	c.collectInterfaces()
	w := c.Loader.Registry.takeWorkspace()
	defer c.Loader.Registry.giveBack(w)
	virtuals, err := c.buildVirtualTable(w.virtuals)
	if err != nil {
		return err
	}
	w.virtuals = virtuals
	c.informSuperclasses()
	fields := c.layOutInstance()
	c.fieldsEnd = fields.end
	layout := heap.Layout{Kind: c.instanceKind, Size: fields.size(), RefOffsets: fields.refOffsets}
	c.virtualCount = len(virtuals)
	if err := c.makeShape(layout); err != nil {
		return err
	}
	for slot, m := range virtuals {
		*c.Shape.VirtualMethod(uint32(slot)) = m.Address()
	}
	return c.makeStaticsShape()
}

func (c *Class) informSuperclasses() {
	for super := c.Super; super != nil; super = super.Super {
		super.hasSubclass.Store(true)
		if c.HasFinalizer {
			super.hasFinalizedSubclass.Store(true)
		}
	}
}

func (c *Class) collectInterfaces() {
	if c.Super != nil {
		c.allInterfaces = slices.Clip(c.Super.allInterfaces)
	}
	add := func(implemented *Class) {
		if !slices.Contains(c.allInterfaces, implemented) {
			c.allInterfaces = append(c.allInterfaces, implemented)
		}
	}
	for _, direct := range c.Interfaces {
		add(direct)
		for _, inherited := range direct.allInterfaces {
			add(inherited)
		}
	}
}

// buildVirtualTable has slots only for methods that classes declare. A method
// inherited from an interface is always called through that interface's table.
func (c *Class) buildVirtualTable(virtuals []*Method) ([]*Method, error) {
	if c.Super != nil {
		c.HasFinalizer = c.Super.HasFinalizer
		for slot := range c.Super.virtualCount {
			virtuals = append(virtuals, c.Super.virtual(slot))
		}
	}
	if !c.IsInterface() {
		for slot, inherited := range virtuals {
			m := c.DeclaredMethod(inherited.Name, inherited.Descriptor)
			if m == nil || !m.overridesSlot(slot) {
				continue
			}
			if inherited.Flags.Has(classfile.Final) {
				const format = "class %v overrides final method %v.%s%s"
				return nil, Errorf(IncompatibleClassChangeError, format, c, inherited.Class, m.Name, m.Descriptor)
			}
			virtuals[slot] = m
			// A package-private method must not share its calls with one that more classes can override.
			if !m.isPackagePrivate() || inherited.isPackagePrivate() && inherited.TableIndex == int32(slot) {
				m.TableIndex = int32(slot)
			}
			inherited.traits.Or(uint32(overridden))
			if m.Name == "finalize" && m.Descriptor == "()V" {
				c.HasFinalizer = len(m.Code().Bytes) != 1
			}
		}
	}
	for i := range c.Methods {
		switch m := &c.Methods[i]; {
		case m.TableIndex != NoTableIndex || !m.isInherited():
		case c.IsInterface():
			m.TableIndex = int32(i)
		default:
			m.TableIndex = int32(len(virtuals))
			virtuals = append(virtuals, m)
		}
	}
	return virtuals, nil
}

// isInherited reports whether the method takes part in overriding.
func (m *Method) isInherited() bool {
	return !m.Flags.Has(classfile.Static|classfile.Private) && m.Name != "<init>"
}

func (m *Method) isPackagePrivate() bool {
	return !m.Flags.Has(classfile.Public | classfile.Protected | classfile.Private)
}

// overridesSlot is JVMS §5.4.5 for an inherited slot of m's signature: m takes it if it can override any method that has had it.
// In an older class, HotSpot looks only at the method that has it now.
func (m *Method) overridesSlot(slot int) bool {
	const firstTransitiveVersion = 51
	if !m.isInherited() {
		return false
	}
	for super := m.Class.Super; super != nil && slot < super.virtualCount; super = super.Super {
		if other := super.virtual(slot); !other.isPackagePrivate() || m.Class.SharesPackageWith(other.Class) {
			return true
		}
		if m.Edition().File.Major < firstTransitiveVersion {
			break
		}
	}
	return false
}

func (c *Class) makeShape(layout heap.Layout) (err error) {
	const usualInterfaces = 16
	layout.Interfaces = make([]heap.InterfaceLayout, 0, usualInterfaces)
	for _, implemented := range c.allInterfaces {
		entry := heap.InterfaceLayout{Class: implemented.ID}
		if !c.Flags.Has(classfile.Abstract) {
			entry.Methods = len(implemented.Methods)
		}
		layout.Interfaces = append(layout.Interfaces, entry)
	}
	if c.ID, c.Shape, err = c.newShape(c, layout); err != nil {
		return err
	}
	if c.Super != nil {
		c.Shape.Supers = c.Super.Shape.Supers
	}
	if free := slices.Index(c.Shape.Supers[:], 0); free >= 0 && !c.IsInterface() && c.File != nil {
		c.Shape.Supers[free], c.Shape.Depth = c.ID, uint8(free)
	}
	c.asResolved.Class = c
	c.Mirror, err = c.NewCell(heap.Null)
	c.Shape.Mirror, c.Shape.NamesArenas = c.Mirror, c.Is(NamesArenas)
	return err
}

// makeStaticsShape describes the object that holds the static fields. To Java, which
// can get it from Unsafe.staticFieldBase, it is a plain Object.
func (c *Class) makeStaticsShape() (err error) {
	fields := c.layOutStatics()
	if fields.end == heap.HeaderSize {
		return nil
	}
	layout := heap.Layout{Size: fields.size(), RefOffsets: fields.refOffsets}
	object := c.Loader.Registry.Object
	var shape *heap.Shape
	if c.StaticsID, shape, err = c.newShape(object, layout); err != nil {
		return err
	}
	shape.Supers, shape.Mirror = object.Shape.Supers, object.Mirror
	c.Statics, err = c.NewCell(heap.Null)
	return err
}

// newShape makes a shape, which lives as long as c, for instances of owner. Arrays and statics get the methods of Object.
func (c *Class) newShape(owner *Class, layout heap.Layout) (heap.ClassID, *heap.Shape, error) {
	layout.VirtualMethods = owner.virtualCount
	id, err := c.Arena.NewShape(layout)
	if err != nil {
		return 0, nil, MetadataFull()
	}
	shape := c.Loader.Registry.Heap.Shape(id)
	shape.Owner = uintptr(unsafe.Pointer(owner))
	if owner != c || c.IsArray() {
		object := c.Loader.Registry.Object
		for slot := range object.virtualCount {
			*shape.VirtualMethod(uint32(slot)) = object.virtual(slot).Address()
		}
	}
	return id, shape, nil
}
