package loader

import (
	"slices"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// LookupField finds a field in c, its interfaces or its superclasses, or returns nil.
func (c *Class) LookupField(name, descriptor string) *Field {
	for ; c != nil; c = c.Super {
		if f := c.DeclaredField(name, descriptor); f != nil {
			return f
		}
		for _, direct := range c.Interfaces {
			if f := direct.DeclaredField(name, descriptor); f != nil {
				return f
			}
			for _, inherited := range direct.allInterfaces {
				if f := inherited.DeclaredField(name, descriptor); f != nil {
					return f
				}
			}
		}
	}
	return nil
}

// LookupMethod finds a method in c, its superclasses or its interfaces, or returns nil.
func (c *Class) LookupMethod(name, descriptor string) *Method {
	for holder := c; holder != nil; holder = holder.Super {
		if m := holder.PolymorphicMethod(name, descriptor); m != nil {
			return m
		}
		// An interface sees only Object's public methods.
		if m := holder.DeclaredMethod(name, descriptor); m != nil && (holder == c || !c.IsInterface() || m.Flags.Has(classfile.Public)) {
			return m
		}
	}
	candidates := c.mostSpecific(name, descriptor)
	if concrete := withBodies(candidates); len(concrete) == 1 {
		return concrete[0]
	}
	if len(candidates) == 0 {
		return nil
	}
	return candidates[0]
}

// mostSpecific returns the maximally-specific superinterface methods of JVMS §5.4.3.3.
func (c *Class) mostSpecific(name, descriptor string) []*Method {
	var all, specific []*Method
	for _, implemented := range c.allInterfaces {
		if m := implemented.DeclaredMethod(name, descriptor); m != nil && m.isInherited() {
			all = append(all, m)
		}
	}
	for _, m := range all {
		if !slices.ContainsFunc(all, func(other *Method) bool { return other != m && other.Class.IsSubtypeOf(m.Class) }) {
			specific = append(specific, m)
		}
	}
	return specific
}

func withBodies(methods []*Method) []*Method {
	return slices.DeleteFunc(slices.Clone(methods), (*Method).IsAbstract)
}

// Select returns the method that a call of resolved runs on a receiver of class c (JVMS §5.4.6).
// The result may be abstract; calling it then throws.
func (c *Class) Select(resolved *Method) (*Method, error) {
	index := uint32(resolved.TableIndex)
	switch {
	case resolved.TableIndex == NoTableIndex:
		return resolved, nil
	case !resolved.Class.IsInterface():
		return c.virtuals[index], nil
	}
	table := c.Shape.FindInterface(resolved.Class.ID, resolved.Class.ID.Hash())
	if table == 0 {
		return nil, c.NotImplementing(resolved.Class)
	}
	slot := c.Shape.InterfaceMethod(table, index)
	if atomic.LoadUintptr(slot) == 0 {
		m, err := c.selectForInterface(resolved)
		if err != nil {
			return nil, err
		}
		atomic.StoreUintptr(slot, m.Address())
	}
	return MethodIn(slot), nil
}

// NotImplementing returns the error of an interface call on a receiver of class c, which lacks that interface.
func (c *Class) NotImplementing(wanted *Class) error {
	return Errorf(IncompatibleClassChangeError, "Class %v does not implement the requested interface %v", c, wanted)
}

func (c *Class) selectForInterface(resolved *Method) (*Method, error) {
	for holder := c; holder != nil; holder = holder.Super {
		if m := holder.DeclaredMethod(resolved.Name, resolved.Descriptor); m != nil && m.isInherited() {
			if !m.Flags.Has(classfile.Public) {
				return nil, Errorf(IllegalAccessError, "'%v'", m)
			}
			return m, m.Class.checkConstraints(resolved.Class, m.Member)
		}
	}
	m, err := c.selectDefault(resolved)
	if err != nil {
		return nil, err
	}
	return m, m.Class.checkConstraints(resolved.Class, m.Member)
}

func (c *Class) selectDefault(resolved *Method) (*Method, error) {
	switch concrete := withBodies(c.mostSpecific(resolved.Name, resolved.Descriptor)); len(concrete) {
	case 0:
		return nil, c.LacksBody(resolved)
	case 1:
		return concrete[0], nil
	default:
		return nil, Errorf(IncompatibleClassChangeError, "Conflicting default methods: %s.%s %s.%s",
			concrete[0].Class.Name, resolved.Name, concrete[1].Class.Name, resolved.Name)
	}
}

// LacksBody returns the error of calling the abstract method m on a receiver of class c.
func (c *Class) LacksBody(m *Method) error {
	return Errorf(AbstractMethodError, "Receiver class %v does not define or inherit an implementation of the resolved method 'abstract %s' of %s %v.",
		c, classfile.SourceSignature("", m.Name, m.Descriptor), m.Class.kind(), m.Class)
}

// SelectSpecial returns the method that invokespecial runs when code in c calls resolved through named.
func (c *Class) SelectSpecial(named *Class, resolved *Method) (*Method, error) {
	m := resolved
	if m.Name != "<init>" && !named.IsInterface() && named != c && c.IsSubtypeOf(named) {
		named = c.Super
		m = named.LookupMethod(m.Name, m.Descriptor)
	}
	if m.Class.IsInterface() && m.Class != named {
		return named.selectDefault(m)
	}
	return m, nil
}

// PolymorphicMethod returns c's signature polymorphic method (JVMS §2.9.3) of that name,
// in a copy that has the given descriptor, or nil.
func (c *Class) PolymorphicMethod(name, descriptor string) *Method {
	if c.Name != "java/lang/invoke/MethodHandle" && c.Name != "java/lang/invoke/VarHandle" {
		return nil
	}
	key := Signature{name, descriptor}
	if m, ok := c.polymorphic.Load(key); ok {
		return m.(*Method)
	}
	for i := range c.Methods {
		if declared := &c.Methods[i]; declared.Name == name && declared.IsSignaturePolymorphic() {
			m, member := &Method{Index: declared.Index, Polymorphic: true}, declared.Member
			member.Descriptor = descriptor
			if m.read(c, member) != nil {
				return nil
			}
			winner, _ := c.polymorphic.LoadOrStore(key, m)
			return winner.(*Method)
		}
	}
	return nil
}

// IsSignaturePolymorphic reports whether the method accepts any descriptor.
func (m *Method) IsSignaturePolymorphic() bool {
	return m.IsNative() && m.Flags.Has(classfile.Varargs) &&
		(m.Class.Name == "java/lang/invoke/MethodHandle" || m.Class.Name == "java/lang/invoke/VarHandle")
}
