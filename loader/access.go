package loader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// SharesPackageWith reports whether two classes are in the same run-time package.
func (c *Class) SharesPackageWith(other *Class) bool {
	return c.Loader == other.Loader && c.Package() == other.Package()
}

// CheckAccess returns an IllegalAccessError unless c may name other (JVMS §5.4.4).
func (c *Class) CheckAccess(other *Class) error {
	other = other.Element()
	switch {
	case other.IsPrimitive() || c.Is(SkipsAccessChecks):
	case other.Flags.Has(classfile.Public):
		if refusal := c.Module.refusal(other.Module, other.Package()); refusal != "" {
			const format = "class %v (in %v) cannot access class %v (in %v) because %s"
			return Errorf(IllegalAccessError, format, c, c.Module, other, other.Module, refusal)
		}
	case !c.SharesPackageWith(other):
		return Errorf(IllegalAccessError, "failed to access class %v from class %v (%s)", other, c, other.WhereaboutsWith(c))
	}
	return nil
}

func (c *Class) checkSupertype(super *Class) error {
	if err := c.checkPermitted(super); err != nil {
		return err
	}
	relation := "superclass"
	if super.IsInterface() {
		relation = "superinterface"
	}
	err := c.CheckAccess(super)
	switch refused, ok := errors.AsType[*Error](err); {
	case !ok:
		return err
	case super.Flags.Has(classfile.Public) && super.IsInterface():
		return Errorf(IllegalAccessError, "superinterface check failed: %s", refused.Message)
	case super.Flags.Has(classfile.Public):
		return Errorf(IllegalAccessError, "superclass access check failed: %s", refused.Message)
	case super.Flags.Has(classfile.Abstract) && !super.IsInterface():
		relation = "abstract superclass"
	}
	return Errorf(IllegalAccessError, "class %v cannot access its %s %v (%s)", c, relation, super, c.WhereaboutsWith(super))
}

// checkPermitted refuses a sealed supertype that c may not have (JVMS §5.3.5).
func (c *Class) checkPermitted(super *Class) error {
	var refusal string
	switch body := super.File.Attribute("PermittedSubclasses"); {
	case body == nil:
		return nil
	case c.Module != super.Module:
		refusal = fmt.Sprintf("same module check: subclass %v is in module '%s' with loader %s, "+
			"and sealed class %v is in module '%s' with loader %s",
			c, cmp.Or(c.Module.Name, "unnamed module"), c.Loader.Description,
			super, cmp.Or(super.Module.Name, "unnamed module"), super.Loader.Description)
	case !c.Flags.Has(classfile.Public) && !c.SharesPackageWith(super):
		refusal = fmt.Sprintf("same package check: non-public subclass %v is in package '%s' with classloader %s, "+
			"and sealed class %v is in package '%s' with classloader %s",
			c, cmp.Or(c.Package(), "unnamed"), c.Loader.Description, super, cmp.Or(super.Package(), "unnamed"), super.Loader.Description)
	case !super.listsClass(classfile.NewReader(body).Indexes(), c.Name):
		refusal = fmt.Sprintf("listed permitted subclass check: class %v is not a permitted subclass of %v", c, super)
	default:
		return nil
	}
	if c.Loader.Registry.Dialect() >= Dialect25 {
		return Errorf(IncompatibleClassChangeError, "Failed %s", refusal)
	}
	deed := "inherit from sealed class"
	if c.IsInterface() {
		deed = "extend sealed interface"
	} else if super.IsInterface() {
		deed = "implement sealed interface"
	}
	return Errorf(IncompatibleClassChangeError, "class %v cannot %s %v", c, deed, super)
}

func (c *Class) listsClass(indexes []uint16, name string) bool {
	return slices.ContainsFunc(indexes, func(i uint16) bool { return c.Pool().ClassName(i) == name })
}

// canAccessMember reports whether c may use a member that declaring declares and that was looked up in named.
func (c *Class) canAccessMember(env Env, flags classfile.Flags, declaring, named *Class) bool {
	switch {
	case flags.Has(classfile.Public) || c == declaring || c.Is(SkipsAccessChecks):
		return true
	case flags.Has(classfile.Private):
		return c.NestHost(env) == declaring.NestHost(env)
	case c.SharesPackageWith(declaring):
		return true
	}
	return flags.Has(classfile.Protected) && c.IsSubtypeOf(declaring) &&
		(flags.Has(classfile.Static) || named.IsSubtypeOf(c) || c.IsSubtypeOf(named))
}

// NestHost returns the host of the class's nest. A class whose claim does not hold up is its own host.
func (c *Class) NestHost(env Env) *Class {
	if host := c.nestHost.Load(); host != nil {
		return host
	}
	if c.File == nil {
		return c
	}
	host := c
	if index := classfile.NewReader(c.File.Attribute("NestHost")).U2(); index != 0 {
		claimed, err := c.ResolveClass(env, index)
		defer env.Forget(err)
		if err != nil && env.AsLinkageError(err) == nil {
			return c // out of memory or stack: do not remember
		}
		if err == nil && claimed.File != nil && c.SharesPackageWith(claimed) &&
			claimed.listsClass(classfile.NewReader(claimed.File.Attribute("NestMembers")).Indexes(), c.Name) {
			host = claimed
		}
	}
	c.nestHost.Store(host)
	return host
}

func describeAccess(flags classfile.Flags) string {
	switch {
	case flags.Has(classfile.Private):
		return "private "
	case flags.Has(classfile.Protected):
		return "protected "
	}
	return ""
}
