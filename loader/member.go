package loader

import (
	"bytes"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// A Signature identifies a member within its class.
type Signature struct{ Name, Descriptor string }

// A Field is a field of a class.
type Field struct {
	classfile.Member
	Class *Class
	// Offset is the field's place in an instance or, if it is static, in its class's Statics.
	Offset uint32
	Index  uint16 // in Class.Fields
	Type   classfile.Type
	// Injected fields are the VM's own, and invisible to Java.
	Injected bool
	traits   FieldTrait
}

func newField(c *Class, member classfile.Member, index int) Field {
	return Field{Member: member, Class: c, Index: uint16(index), Type: classfile.TypeOf(member.Descriptor)}
}

// A Method is a method of a class.
type Method struct {
	// Entry is where the engine starts the method, or nil before the first call. Access it atomically.
	Entry unsafe.Pointer
	// Machine is where machine code calls the method: at first, where the Registry has been told to. Access it atomically.
	Machine uintptr
	// Locals is the number of frame slots before the frame's header: the arguments, the
	// other local variables and, last, the object that a synchronized method has locked.
	Locals int32
	// ArgumentSlots counts the receiver too.
	ArgumentSlots int32
	// TableIndex is the method's place in the virtual table or, for an interface's method,
	// in that interface's table. It is NoTableIndex if calls never dispatch.
	TableIndex int32
	Index      uint16 // in Class.Methods
	Result     classfile.Type
	// Polymorphic is set for the methods that Class.PolymorphicMethod makes.
	Polymorphic bool
	classfile.Member
	Class *Class
	// State is the engine's record of the method.
	State atomic.Value

	Intrinsic Intrinsic

	traits atomic.Uint32 // a MethodTrait
	// code is nil until it is asked for. Most methods never run.
	code atomic.Pointer[classfile.Code]
}

// Code returns the method's Code attribute, which is empty for an abstract or a native method.
func (m *Method) Code() *classfile.Code {
	if code := m.code.Load(); code != nil {
		return code
	}
	return m.keepCode()
}

func (m *Method) keepCode() *classfile.Code {
	m.code.CompareAndSwap(nil, new(m.codeInFile()))
	return m.code.Load()
}

// codeInFile decodes the attribute anew.
func (m *Method) codeInFile() (code classfile.Code) {
	if m.HasCode() {
		code, _ = classfile.ParseCode(m.Attributes.Find(m.Pool(), "Code"), m.Pool()) // Define has checked it
	}
	return code
}

// HasCode reports whether the method is neither abstract nor native.
func (m *Method) HasCode() bool { return !m.Flags.Has(classfile.Native | classfile.Abstract) }

// NoTableIndex is the TableIndex of a method that is never selected by its receiver.
const NoTableIndex = -1

// MethodIn returns the method whose Address is stored at place, or nil for zero.
func MethodIn(place *uintptr) *Method { return *(**Method)(unsafe.Pointer(place)) }

// Address returns the number that stands for the method in our own memory.
func (m *Method) Address() uintptr { return uintptr(unsafe.Pointer(m)) }

// IsStatic reports whether the field is static.
func (f *Field) IsStatic() bool { return f.Flags.Has(classfile.Static) }

// IsStatic reports whether the method is static.
func (m *Method) IsStatic() bool { return m.Flags.Has(classfile.Static) }

// IsSynchronized reports whether the method holds a monitor while it runs.
func (m *Method) IsSynchronized() bool { return m.Flags.Has(classfile.Synchronized) }

// IsNative reports whether the method is written in Go.
func (m *Method) IsNative() bool { return m.Flags.Has(classfile.Native) }

// IsAbstract reports whether the method has no body.
func (m *Method) IsAbstract() bool { return m.Flags.Has(classfile.Abstract) }

// IsFinal reports whether no other method can be selected in this one's place.
func (m *Method) IsFinal() bool {
	return m.TableIndex == NoTableIndex || (m.Flags | m.Class.Flags).Has(classfile.Final)
}

// IsOverridden reports whether a class loaded so far overrides a class's method.
func (m *Method) IsOverridden() bool { return m.listed(overridden) }

// HasUnstructuredLocking is flow.HasUnstructuredLocking, but takes the JDK's own code at its word.
func (m *Method) HasUnstructuredLocking() bool {
	return !m.Class.Trusted && flow.HasUnstructuredLocking(m.Code())
}

// Line returns the source line of the instruction at bci: -1 if unknown, -2 in a native method.
func (m *Method) Line(bci int) int {
	if m.IsNative() {
		return -2
	}
	return m.Code().Line(m.Pool(), bci)
}

// String spells the method as HotSpot's messages do.
func (m *Method) String() string {
	return classfile.SourceSignature(m.Class.String(), m.Name, m.Descriptor)
}

// ArgumentTypes calls visit with the slot and the type of each argument, the receiver first.
func (m *Method) ArgumentTypes(visit func(slot int, t classfile.Type)) {
	slot := 0
	if !m.IsStatic() {
		visit(0, classfile.Reference)
		slot++
	}
	for parameter := range classfile.Parameters(m.Descriptor) {
		t := classfile.TypeOf(parameter)
		visit(slot, t)
		slot += t.Slots()
	}
}

// indexThreshold is the number of members above which a map beats a search.
const indexThreshold = 512

// signatureTag tells most signatures apart without reading their text.
func signatureTag(name, descriptor string) byte { return byte(37*len(name) + len(descriptor)) }

// DeclaredMethod returns the method that c itself declares, or nil.
func (c *Class) DeclaredMethod(name, descriptor string) *Method {
	if c.methodIndex != nil {
		return c.methodIndex[Signature{name, descriptor}]
	}
	for i, tag := 0, signatureTag(name, descriptor); ; i++ {
		skipped := bytes.IndexByte(c.methodTags[i:], tag)
		if skipped < 0 {
			return nil
		}
		i += skipped
		if m := &c.Methods[i]; m.Name == name && m.Descriptor == descriptor {
			return m
		}
	}
}

// DeclaredField returns the field that c itself declares for Java code, or nil.
func (c *Class) DeclaredField(name, descriptor string) *Field {
	if c.fieldIndex != nil {
		return c.fieldIndex[Signature{name, descriptor}]
	}
	for i := range c.Fields {
		if f := &c.Fields[i]; f.Name == name && f.Descriptor == descriptor && !f.Injected {
			return f
		}
	}
	return nil
}

// FieldNamed returns the field of c or of its nearest superclass with that name, injected or not, or nil.
func (c *Class) FieldNamed(name string) *Field {
	for ; c != nil; c = c.Super {
		for i := range c.Fields {
			if c.Fields[i].Name == name {
				return &c.Fields[i]
			}
		}
	}
	return nil
}

func (c *Class) indexMembers() {
	c.indexLargeTables()
	if c.methodIndex == nil {
		c.methodTags = make([]byte, len(c.Methods))
		for i := range c.Methods {
			c.methodTags[i] = signatureTag(c.Methods[i].Name, c.Methods[i].Descriptor)
		}
	}
}

func (c *Class) indexLargeTables() {
	if len(c.Methods) > indexThreshold {
		c.methodIndex = make(map[Signature]*Method, len(c.Methods))
		for i := range c.Methods {
			m := &c.Methods[i]
			c.methodIndex[Signature{m.Name, m.Descriptor}] = m
		}
	}
	if len(c.Fields) > indexThreshold {
		c.fieldIndex = make(map[Signature]*Field, len(c.Fields))
		for i := range c.Fields {
			if f := &c.Fields[i]; !f.Injected {
				c.fieldIndex[Signature{f.Name, f.Descriptor}] = f
			}
		}
	}
}

// IsConstructor reports whether the method initialises an instance.
func (m *Method) IsConstructor() bool { return m.Name == "<init>" }

// IsObjectConstructor reports whether the method is the one that every constructor ends in.
func (m *Method) IsObjectConstructor() bool { return m.Class.Super == nil && m.IsConstructor() }

// InstanceFields returns all the fields of an instance, those of its superclasses first.
func (c *Class) InstanceFields() (fields []*Field) {
	if c.Super != nil {
		fields = c.Super.InstanceFields()
	}
	for i := range c.Fields {
		if !c.Fields[i].IsStatic() {
			fields = append(fields, &c.Fields[i])
		}
	}
	return fields
}
