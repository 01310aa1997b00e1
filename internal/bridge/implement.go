package bridge

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Implement makes an instance of an interface whose methods are Go functions.
func (class *Class) Implement(ctx context.Context, funcs Funcs) (any, error) {
	if err := funcs.check(); err != nil {
		return nil, err
	}
	funcs = maps.Clone(funcs)
	return class.bridge.do(ctx, func(c *caller) (any, error) {
		if !class.class.IsInterface() {
			return nil, fmt.Errorf("%v is no interface; a class is extended", class)
		}
		methods, functions, err := matchFuncs(class.class, funcs)
		if err != nil {
			return nil, err
		}
		instance, err := c.implement(javaType{Class: class.class}, methods, functions)
		if err != nil {
			return nil, err
		}
		return c.exportObject(instance.Ref()), nil
	})
}

// Extend makes an instance of a subclass whose methods are Go functions. The arguments are for the class's constructor.
func (class *Class) Extend(ctx context.Context, funcs Funcs, args ...any) (any, error) {
	if err := funcs.check(); err != nil {
		return nil, err
	}
	funcs, args = maps.Clone(funcs), slices.Clone(args)
	return class.bridge.do(ctx, func(c *caller) (any, error) {
		constructors, err := c.constructorsForSubclass(class.class)
		if err != nil {
			return nil, err
		}
		methods, functions, err := matchFuncs(class.class, funcs)
		if err != nil {
			return nil, err
		}
		glue, companion := c.bridge.glueFor(javaType{Class: class.class}, methods, functions)
		blank, err := c.bridge.allocateGlue(c.Thread, glue, companion)
		if err != nil {
			return nil, err
		}
		return c.chooseAndCall(constructors, args, blank)
	})
}

func (c *caller) constructorsForSubclass(class *loader.Class) ([]*overload, error) {
	switch {
	case class.IsInterface():
		return nil, fmt.Errorf("%v is an interface, which is implemented", class)
	case !IsOpen(class):
		return nil, fmt.Errorf("%v cannot be extended: it is final or sealed", class)
	}
	var constructors []*loader.Method
	for i := range class.Methods {
		if m := &class.Methods[i]; m.Name == constructor && isInheritedBy(class, m) {
			constructors = append(constructors, m)
		}
	}
	if len(constructors) == 0 {
		return nil, fmt.Errorf("%v has no constructor for a subclass", class)
	}
	return c.newOverloads(class, constructors)
}

// IsOpen reports whether a class or an interface can have a subtype that it does not know of.
func IsOpen(class *loader.Class) bool {
	return !class.Flags.Has(classfile.Final|classfile.Enum) && !class.IsArray() && class.File.Attribute("PermittedSubclasses") == nil
}

// isInheritedBy reports whether a subclass in the package of class can use or override a method.
func isInheritedBy(class *loader.Class, m *loader.Method) bool {
	if class.IsInterface() {
		return m.Flags.Has(classfile.Public)
	}
	inPackage := !isInJDK(class) && !m.Flags.Has(classfile.Private) && class.SharesPackageWith(m.Class)
	return m.Flags.Has(classfile.Public|classfile.Protected) || inPackage
}

// goSuffix ends the name of a class whose methods are Go functions.
const goSuffix = "$$Go"

func isExtendedByGo(class *loader.Class) bool {
	return class.Generated && len(class.Interfaces) == 0 && strings.Contains(class.Name, goSuffix)
}

func matchFuncs(class *loader.Class, funcs Funcs) (methods []*loader.Method, functions []reflect.Value, err error) {
	unused := maps.Clone(funcs)
	var missing []*loader.Method
	for _, m := range Overridable(class) {
		name, f := funcs.find("", m)
		if !f.IsValid() {
			if m.IsAbstract() {
				missing = append(missing, m)
			}
			continue
		}
		// One name may stand for several overloads, and need not fit those that have a body.
		if _, err := shapeOf(f.Type(), m); err == nil {
			methods, functions = append(methods, m), append(functions, f)
			delete(unused, name)
		} else if m.IsAbstract() {
			return nil, nil, err
		}
	}
	if len(unused) > 0 {
		return nil, nil, fmt.Errorf("%v has no method that fits %q", class, slices.Sorted(maps.Keys(unused)))
	}
	if len(missing) > 0 {
		return nil, nil, fmt.Errorf("to implement %v, give functions for:%s", class, listMethods(missing))
	}
	return methods, functions, nil
}

// Overridable returns, for each signature that a subtype could declare, the method that it would otherwise have.
func Overridable(class *loader.Class) (methods []*loader.Method) {
	owners := Supertypes(class)
	if class.IsInterface() {
		owners[0], owners[1] = owners[1], owners[0] // Object gives a body to what an interface declares again
	}
	for _, owner := range owners {
		for i := range owner.Methods {
			m := &owner.Methods[i]
			if !isInheritedBy(class, m) || m.IsStatic() || m.Name == constructor || widensAccess(m) {
				continue
			}
			at := slices.IndexFunc(methods, func(other *loader.Method) bool {
				return other.Name == m.Name && other.Descriptor == m.Descriptor
			})
			if at < 0 {
				methods = append(methods, m)
			} else if rival := methods[at].Class; rival.IsInterface() && owner.IsSubtypeOf(rival) {
				methods[at] = m
			}
		}
	}
	return slices.DeleteFunc(methods, func(m *loader.Method) bool { return m.Flags.Has(classfile.Bridge | classfile.Final) })
}

// widensAccess reports whether m is the kind of bridge that only makes the method of a superclass public. Any other calls a sibling.
func widensAccess(m *loader.Method) bool {
	if !m.Flags.Has(classfile.Bridge) || m.Class.IsInterface() {
		return false
	}
	inherited := m.Class.Super.LookupMethod(m.Name, m.Descriptor)
	if inherited == nil || inherited.IsAbstract() || inherited.Class.Flags.Has(classfile.Public) {
		return false
	}
	for i := range m.Class.Methods {
		if sibling := &m.Class.Methods[i]; sibling != m && sibling.Name == m.Name && sibling.ArgumentSlots == m.ArgumentSlots {
			return false
		}
	}
	return true
}

// SoleMethod returns the abstract method of a functional interface, and nil for any other class.
func SoleMethod(class *loader.Class) *loader.Method {
	if !class.IsInterface() {
		return nil
	}
	abstract := slices.DeleteFunc(Overridable(class), func(m *loader.Method) bool { return !m.IsAbstract() })
	if len(abstract) != 1 {
		return nil
	}
	return abstract[0]
}

// soleMethodFor returns that method, if a function of that type can stand for it.
func soleMethodFor(f reflect.Type, class *loader.Class) (*loader.Method, bool) {
	m := SoleMethod(class)
	if m == nil {
		return nil, false
	}
	s, err := shapeOf(f, m)
	return m, err == nil && !s.takesObject
}

// implement makes an instance in which each method runs the function of the same index.
func (c *caller) implement(of javaType, methods []*loader.Method, functions []reflect.Value) (rt.Handle, error) {
	glue, companion := c.bridge.glueFor(of, methods, functions)
	return c.bridge.newGlue(c.Thread, glue, companion, "()V")
}

func (b *Bridge) glueFor(of javaType, methods []*loader.Method, functions []reflect.Value) (g glueClass, companion []goFunction) {
	g = glueClass{name: of.Name + goSuffix, loader: of.Loader, inherits: of.Class}
	for i, m := range methods {
		s, _ := shapeOf(functions[i].Type(), m) // checked when they were matched
		companion = append(companion, goFunction{functions[i], s, m, of})
		g.natives = append(g.natives, glueMethod{0, m.Name, m.Descriptor, func(t *rt.Thread, frame rt.Frame) (rt.Value, error) {
			functions, ok := companionOf[[]goFunction](t, t.Hold(*frame.RefSlot(0)))
			if !ok {
				return 0, rt.Errorf(rt.UnsupportedOperationException, "a copy of an object that Go implements cannot be called")
			}
			return b.callGo(t, frame, functions[i])
		}})
	}
	return g, companion
}
