package bridge

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const constructor = "<init>"

// An overload is one method of a name, with the classes of its parameters. An instance method's first is its receiver.
type overload struct {
	*loader.Method
	// class is where the method was looked for, which declares or inherits it.
	class      *loader.Class
	parameters []*loader.Class
	// isSuper says that the call passes by a subclass's override.
	isSuper bool
	// types has the parameters with their type arguments, once a call has needed those.
	types atomic.Pointer[[]javaType]
}

func (c *caller) typeOfParameter(o *overload, i int) javaType {
	if o.types.Load() == nil {
		var types []javaType
		if kindOf(o.Member) == instanceMembers {
			types = append(types, javaType{Class: o.class})
		}
		types = append(types, c.parameterTypes(javaType{Class: o.class}, o.Method, o.parameters[len(types):])...)
		o.types.Store(&types)
	}
	return (*o.types.Load())[i]
}

type overloadKey struct {
	class *loader.Class
	name  string
	kinds memberKinds
}

// overloadsOf returns the methods of a name, which may end in a descriptor. There is at least one.
func (c *caller) overloadsOf(class *loader.Class, name string, kinds memberKinds) ([]*overload, error) {
	return remembered(&c.bridge.overloads, class, overloadKey{class, name, kinds}, func() ([]*overload, error) {
		return c.findOverloads(class, name, kinds)
	})
}

func (c *caller) findOverloads(class *loader.Class, name string, kinds memberKinds) ([]*overload, error) {
	if err := c.Prepare(class); err != nil {
		return nil, err
	}
	owners := Supertypes(class)
	inherited, isSuper := strings.CutPrefix(name, "super.")
	if isSuper = isSuper && isExtendedByGo(class); isSuper {
		name, owners = inherited, owners[1:]
	}
	methods, err := methodsOf(class, owners, name, kinds)
	if err != nil {
		return nil, err
	}
	candidates, err := c.newOverloads(class, methods)
	for _, o := range candidates {
		o.isSuper = isSuper
	}
	return candidates, err
}

func (c *caller) newOverloads(class *loader.Class, methods []*loader.Method) ([]*overload, error) {
	var candidates []*overload
	for _, m := range methods {
		// Java itself does without the classes that only other overloads name.
		switch o, err := c.newOverload(class, m); {
		case err == nil:
			candidates = append(candidates, o)
		case len(methods) == 1 || !c.IsException(err, loader.NoClassDefFoundError):
			return nil, err
		default:
			c.Catch(err)
		}
	}
	if len(candidates) == 0 {
		return nil, fmt.Errorf("every method %v.%s has a parameter whose class is missing", class, methods[0].Name)
	}
	return candidates, nil
}

func (c *caller) newOverload(class *loader.Class, m *loader.Method) (*overload, error) {
	parameters, err := c.parameterClasses(m)
	if kindOf(m.Member) == instanceMembers {
		parameters = slices.Insert(parameters, 0, class)
	}
	return &overload{Method: m, class: class, parameters: parameters}, err
}

func (c *caller) parameterClasses(m *loader.Method) (classes []*loader.Class, err error) {
	for descriptor := range classfile.Parameters(m.Descriptor) {
		class, err := m.Class.Loader.LoadType(c.Thread, descriptor)
		if err != nil {
			return nil, err
		}
		classes = append(classes, class)
	}
	return classes, nil
}

// splitName parts "max(II)I" into a name and a descriptor, which may be empty.
func splitName(text string) (name, descriptor string) {
	text = boot.JavaName(text)
	if i := strings.IndexByte(text, '('); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

func parametersOf(m *loader.Method) string {
	return m.Descriptor[:strings.IndexByte(m.Descriptor, ')')]
}

// methodsOf returns the methods that a class has from those owners under a name, without those that it overrides.
func methodsOf(class *loader.Class, owners []*loader.Class, text string, kinds memberKinds) ([]*loader.Method, error) {
	name, descriptor := splitName(text)
	var found, others []*loader.Method
	for _, owner := range owners {
		for i := range owner.Methods {
			m := &owner.Methods[i]
			if m.Name != name {
				continue
			}
			inherited := owner == class || name != constructor && (!owner.IsInterface() || !m.IsStatic())
			callable := name != "<clinit>" && isVisible(class, owner, m.Flags) && !m.IsSignaturePolymorphic()
			switch {
			case !inherited || !callable:
			case kinds&kindOf(m.Member) == 0 || descriptor != "" && m.Descriptor != descriptor:
				others = append(others, m)
			case !slices.ContainsFunc(found, func(first *loader.Method) bool { return parametersOf(first) == parametersOf(m) }):
				found = append(found, m)
			}
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	problem := fmt.Sprintf("%v has no accessible %smethod %q", class, kinds, text)
	if name == constructor {
		problem = fmt.Sprintf("%v has no accessible constructor%s", class, descriptor)
	}
	if len(others) > 0 {
		problem += "; it has:" + listMethods(others)
	}
	return nil, fmt.Errorf("%s", problem)
}

// listMethods gives each method a line, with the name and descriptor that would choose it.
func listMethods(methods []*loader.Method) string {
	var list strings.Builder
	for _, m := range methods {
		modifier := ""
		if m.IsStatic() {
			modifier = "static "
		}
		fmt.Fprintf(&list, "\n\t%s%s: %q", modifier, classfile.Printable(m.String()), classfile.StandardText(m.Name+m.Descriptor))
	}
	return list.String()
}
