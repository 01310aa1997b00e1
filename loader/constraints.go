package loader

import (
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
		all := a.Registry.constraints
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
		return Errorf(LinkageError, "loader constraint violation: loader %s wants to load %s %v. A different %s with the same name was previously loaded by %s. (%s)",
			l.Description, c.kind(), c, bound.class.kind(), bound.class.Loader.Description, bound.class.Whereabouts())
	}
	bound.class = c
	return nil
}

// checkConstraints constrains the loaders of a class and of a member that it uses or overrides.
func (c *Class) checkConstraints(declaring *Class, member classfile.Member) error {
	if name := constrain(c.Loader, declaring.Loader, member.Descriptor); name != "" {
		return Errorf(LinkageError, "loader constraint violation: when resolving %v.%s, the class loader %s of class %v and the class loader %s "+
			"of class %v have different Class objects for the type %s (%s)", declaring, member.Name,
			c.Loader.Description, c, declaring.Loader.Description, declaring, name, c.WhereaboutsWith(declaring))
	}
	return nil
}

// CheckOverrides imposes the loader constraints of preparation (JVMS §5.4.2) on the virtual table.
// Those on interface methods are imposed when a method is first selected.
func (c *Class) CheckOverrides() error {
	if c.Super == nil {
		return nil
	}
	for slot, inherited := range c.Super.virtuals {
		if m := c.virtuals[slot]; m != inherited {
			if err := c.checkConstraints(inherited.Class, m.Member); err != nil {
				return err
			}
		}
	}
	return nil
}
