package loader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A constraint is a set of loaders that must all mean the same class by one name (JVMS §5.3.4).
type constraint struct {
	loaders []*Loader
	class   *Class // once any of them has loaded it
}

// constrain makes two loaders agree on every class that a descriptor names.
// It returns a name on which they already differ, or "".
func constrain(a, b *Loader, descriptor string) (conflict string) {
	if a == b || a.Parent != nil {
		return ""
	}
	types := []string{descriptor}
	if strings.HasPrefix(descriptor, "(") {
		types = append(slices.Collect(classfile.Parameters(descriptor)), classfile.Result(descriptor))
	}
	a.Registry.mu.Lock()
	defer a.Registry.mu.Unlock()
	for _, t := range types {
		if t = strings.TrimLeft(t, "["); classfile.TypeOf(t) == classfile.Reference {
			if name := classfile.ClassNameOf(t); !unite(a, b, name) {
				return name
			}
		}
	}
	return ""
}

func unite(a, b *Loader, name string) bool {
	// Only the JDK's loaders can define a class in java.*, so no two loaders can differ on one.
	if strings.HasPrefix(name, "java/") {
		return true
	}
	first, second := a.constraintOn(name), b.constraintOn(name)
	if first.class != nil && second.class != nil {
		return first.class == second.class
	}
	if first != second {
		merged := &constraint{slices.Concat(first.loaders, second.loaders), first.class}
		if merged.class == nil {
			merged.class = second.class
		}
		// The name is part of a class file, which the key must not keep.
		all, name := a.Registry.constraints, strings.Clone(name)
		all[name] = append(slices.DeleteFunc(all[name], func(c *constraint) bool { return c == first || c == second }), merged)
	}
	return true
}

func (l *Loader) constraintOn(name string) *constraint {
	for _, c := range l.Registry.constraints[name] {
		if slices.Contains(c.loaders, l) {
			return c
		}
	}
	return &constraint{[]*Loader{l}, l.classes[name]}
}

// checkConstraint is called, with the registry locked, as l becomes an initiating loader of c.
func (l *Loader) checkConstraint(c *Class) error {
	if len(l.Registry.constraints[c.Name]) == 0 {
		return nil
	}
	bound := l.constraintOn(c.Name)
	if bound.class != nil && bound.class != c {
		return Errorf(LinkageError, "loader constraint violation: loader %s wants to load %s %v. "+
			"A different %s with the same name was previously loaded by %s. (%s)",
			l.Description, c.kind(), c, bound.class.kind(), bound.class.Loader.Description, bound.class.lineage())
	}
	bound.class = c
	return nil
}

// constrainField constrains the loaders of c and of a field that it uses.
func (c *Class) constrainField(f *Field) error {
	if name := Dotted(constrain(c.Loader, f.Class.Loader, f.Descriptor)); name != "" {
		return Errorf(LinkageError, `loader constraint violation: when resolving field "%s" of type %s, `+
			`the class loader %s of the current class, %v, `+
			"and the class loader %s for the field's defining %s, %v, have different Class objects for type %[2]s (%[8]s; %s)",
			f.Name, name, c.Loader.Description, c, f.Class.Loader.Description, f.Class.kind(), f.Class, c.lineage(), f.Class.lineage())
	}
	return nil
}

// constrainCall constrains the loaders of c and of a method that it calls.
func (c *Class) constrainCall(m *Method) error {
	if name := constrain(c.Loader, m.Class.Loader, m.Descriptor); name != "" {
		what := "method"
		if m.Class.IsInterface() {
			what = "interface method"
		}
		return violation(name, c, m.Class, ": when resolving %s '%v' the class loader %s of the current class, %v, "+
			"and the class loader %s for the method's defining class, %v,",
			what, m, c.Loader.Description, c, m.Class.Loader.Description, m.Class)
	}
	return nil
}

// constrainSelection constrains the loaders of a method that c inherits and of the one that it selects in its place.
func (c *Class) constrainSelection(inherited, selected *Method) error {
	super, own := inherited.Class, selected.Class
	switch name := constrain(own.Loader, super.Loader, selected.Descriptor); {
	case name == "":
		return nil
	case super.IsInterface():
		return violation(name, super, own, " in interface itable initialization for class %v: when selecting method '%v' "+
			"the class loader %s "+
			"for super interface %v, and the class loader %s of the selected method's %s, %v",
			c, inherited, super.Loader.Description, super, own.Loader.Description, own.kind(), own)
	default:
		return violation(name, own, super, " for class %v: when selecting overriding method '%v' "+
			"the class loader %s of the selected method's type %v, "+
			"and the class loader %s for its super type %v", c, selected, own.Loader.Description, own, super.Loader.Description, super)
	}
}

// violation says that the loaders of a and b, which the format introduces, differ on a name in a method's descriptor.
func violation(name string, a, b *Class, format string, args ...any) error {
	return Errorf(LinkageError, "loader constraint violation%s have different Class objects for the type %s used in the signature (%s; %s)",
		fmt.Sprintf(format, args...), Dotted(name), a.lineage(), b.lineage())
}

// CheckOverrides imposes the loader constraints of preparation (JVMS §5.4.2). Those on the methods of
// the boot loader's interfaces, which most classes have and few could break, wait until a method is selected.
func (c *Class) CheckOverrides() error {
	if c.Super == nil || c.IsInterface() || c.Loader.IsBoot() {
		return nil
	}
	for slot := range c.Super.virtualCount {
		if err := c.constrainSelection(c.Super.virtual(slot), c.virtual(slot)); err != nil {
			return err
		}
	}
	for _, implemented := range c.allInterfaces {
		if implemented.Loader.IsBoot() || implemented.Loader == c.Loader && c.Super.Loader.IsBoot() {
			continue
		}
		for i := range implemented.Methods {
			if m := &implemented.Methods[i]; m.isInherited() {
				// A method that cannot be selected is an error only when it is called.
				if selected, err := c.selectForInterface(m); err == nil {
					if err := c.constrainSelection(m, selected); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}
