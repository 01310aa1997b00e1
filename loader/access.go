package loader

import (
	"errors"
	"slices"
	"strings"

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
	case other.IsPrimitive() || c.skipsAccessChecks:
	case other.Flags.Has(classfile.Public):
		if refusal := c.Module.refusal(other.Module, other.Package()); refusal != "" {
			return Errorf(IllegalAccessError, "class %v (in %v) cannot access class %v (in %v) because %s", c, c.Module, other, other.Module, refusal)
		}
	case !c.SharesPackageWith(other):
		return Errorf(IllegalAccessError, "failed to access class %v from class %v (%s)", other, c, other.WhereaboutsWith(c))
	}
	return nil
}

func (c *Class) checkSupertype(super *Class) error {
	relation, verb := "superclass", "inherit from"
	if super.IsInterface() {
		if relation, verb = "superinterface", "implement"; c.IsInterface() {
			verb = "extend"
		}
	}
	if body := super.File.Attribute("PermittedSubclasses"); body != nil {
		permitted := c.Module == super.Module && (c.Flags.Has(classfile.Public) || c.SharesPackageWith(super)) &&
			super.listsClass(classfile.NewReader(body).Indexes(), c.Name)
		if !permitted {
			return Errorf(IncompatibleClassChangeError, "class %v cannot %s sealed %s %v", c, verb, strings.TrimPrefix(relation, "super"), super)
		}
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

func (c *Class) listsClass(indexes []uint16, name string) bool {
	return slices.ContainsFunc(indexes, func(i uint16) bool { return c.Pool().ClassName(i) == name })
}

// CanAccessMember reports whether c may use a member that declaring declares and that was looked up in named.
func (c *Class) CanAccessMember(env Env, flags classfile.Flags, declaring, named *Class) bool {
	switch {
	case flags.Has(classfile.Public) || c == declaring || c.skipsAccessChecks:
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
