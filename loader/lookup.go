package loader

import (
	"errors"
	"slices"
	"strings"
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
		return c.virtual(int(index)), nil
	}
	table := c.Shape.FindInterface(resolved.Class.ID, resolved.Class.ID.Hash())
	if table == 0 {
		return nil, c.NotImplementing(resolved.Class)
	}
	slot := c.Shape.InterfaceMethod(table, index)
	if atomic.LoadUintptr(slot) == 0 {
		m, err := c.selectForInterface(resolved)
		if err == nil {
			err = c.constrainSelection(resolved, m)
		}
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
			return m, nil
		}
	}
	return c.selectDefault(resolved)
}

func (c *Class) selectDefault(resolved *Method) (*Method, error) {
	candidates := c.mostSpecific(resolved.Name, resolved.Descriptor)
	switch concrete := withBodies(candidates); len(concrete) {
	case 0:
		return nil, c.LacksBody(resolved)
	case 1:
		return concrete[0], nil
	}
	var names []string
	for _, m := range candidates {
		names = append(names, m.Class.Name+"."+m.Name)
	}
	return nil, conflict{Errorf(IncompatibleClassChangeError, "Conflicting default methods: %s", strings.Join(names, " "))}
}

// A conflict is the error of inheriting more than one default method.
type conflict struct{ error }

func (e conflict) Unwrap() error { return e.error }

// SelectAt is Select for the call at bci of caller. Where default methods conflict, an older HotSpot's invokeinterface
// throws AbstractMethodError, a subclass of the error that JVMS §6.5 asks for.
func (c *Class) SelectAt(caller *Method, bci int32, resolved *Method) (*Method, error) {
	m, err := c.Select(resolved)
	if err != nil && errors.As(err, new(conflict)) && classfile.Decode(caller.Code().Bytes, int(bci)).Op == classfile.Invokeinterface &&
		c.Loader.Registry.Dialect() < Dialect25 {
		err = c.LacksBody(resolved)
	}
	return m, err
}

// LacksBody returns the error of calling m on a receiver of class c, which selects no method with a body.
func (c *Class) LacksBody(m *Method) error {
	signature := classfile.SourceSignature("", m.Name, m.Descriptor)
	if m.IsAbstract() {
		signature = "abstract " + signature
	}
	const format = "Receiver class %v does not define or inherit an implementation of the resolved method '%s' of %s %v."
	return Errorf(AbstractMethodError, format, c, signature, m.Class.kind(), m.Class)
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
	if !c.Is(DeclaresPolymorphic) {
		return nil
	}
	key := Signature{name, descriptor}
	if m, ok := c.polymorphic.Load(key); ok {
		return m.(*Method)
	}
	for i := range c.Methods {
		if declared := &c.Methods[i]; declared.Name == name && declared.IsSignaturePolymorphic() {
			m, member := &Method{Index: declared.Index, Polymorphic: true}, declared.Member
			m.traits.Store(declared.traits.Load() &^ uint32(annotationsRead))
			member.Descriptor = strings.Clone(descriptor) // or it would keep the caller's class file
			if m.read(c, member) != nil {
				return nil
			}
			if !m.IsTrampoline() {
				return m // it only describes a call, and goes with the caller
			}
			winner, _ := c.polymorphic.LoadOrStore(Signature{m.Name, m.Descriptor}, m)
			return winner.(*Method)
		}
	}
	return nil
}

// IsTrampoline reports whether m is MethodHandle.invokeBasic or one of the linkTo methods. These have
// no frame: the engine moves the header and runs another method on the same arguments.
func (m *Method) IsTrampoline() bool {
	return m.Polymorphic && m.listed(Trampoline)
}

// IsSignaturePolymorphic reports whether the method accepts any descriptor.
func (m *Method) IsSignaturePolymorphic() bool {
	return m.IsNative() && m.Flags.Has(classfile.Varargs) && m.Class.Is(DeclaresPolymorphic)
}

// IsInvokeBasic reports whether the method is the trampoline that goes on with its receiver's form.
func (m *Method) IsInvokeBasic() bool { return m.IsTrampoline() && !m.IsStatic() }
