package bridge

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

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
		methods, functions, err := matchFuncs(class.class, funcs)
		if err != nil {
			return nil, err
		}
		instance, err := c.implement(class.class, methods, functions)
		if err != nil {
			return nil, err
		}
		return c.exportObject(instance.Ref()), nil
	})
}

func matchFuncs(class *loader.Class, funcs Funcs) (methods []*loader.Method, functions []reflect.Value, err error) {
	if !class.IsInterface() {
		return nil, nil, fmt.Errorf("%v is no interface", class)
	}
	unused := maps.Clone(funcs)
	var missing []*loader.Method
	for _, m := range overridable(class) {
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

// overridable returns, for each signature that a class with this interface could declare, the method that it would otherwise have.
func overridable(class *loader.Class) (methods []*loader.Method) {
	owners := slices.Concat([]*loader.Class{class.Super, class}, class.AllInterfaces())
	for _, owner := range owners {
		for i := range owner.Methods {
			m := &owner.Methods[i]
			if !m.Flags.Has(classfile.Public) || m.Flags.Has(classfile.Static|classfile.Final) || m.Name == constructor {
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
	return slices.DeleteFunc(methods, func(m *loader.Method) bool { return m.Flags.Has(classfile.Bridge) })
}

// soleMethodFor returns the abstract method of a functional interface, if a function of that type can stand for it.
func soleMethodFor(f reflect.Type, class *loader.Class) (*loader.Method, bool) {
	if !class.IsInterface() {
		return nil, false
	}
	abstract := slices.DeleteFunc(overridable(class), func(m *loader.Method) bool { return !m.IsAbstract() })
	if len(abstract) != 1 {
		return nil, false
	}
	s, err := shapeOf(f, abstract[0])
	return abstract[0], err == nil && !s.takesObject
}

// implement makes an instance in which each method runs the function of the same index.
func (c *caller) implement(class *loader.Class, methods []*loader.Method, functions []reflect.Value) (rt.Handle, error) {
	b, g := c.bridge, glueClass{name: class.Name + "$$Go", loader: class.Loader, implements: class}
	for i, m := range methods {
		g.natives = append(g.natives, glueMethod{0, m.Name, m.Descriptor, func(t *rt.Thread, frame rt.Frame) (rt.Value, error) {
			functions, ok := companionOf[[]reflect.Value](t, t.Hold(*frame.RefSlot(0)))
			if !ok {
				return 0, rt.Errorf(rt.UnsupportedOperationException, "a copy of an object that Go implements cannot be called")
			}
			s, _ := shapeOf(functions[i].Type(), m) // checked when the instance was made
			return b.callGo(t, frame, m, functions[i], s)
		}})
	}
	return b.newGlue(c.Thread, g, functions, "()V")
}
