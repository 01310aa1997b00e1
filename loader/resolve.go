package loader

import (
	"strings"
	"sync/atomic"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Resolution is the outcome of resolving one constant pool entry. It never changes (JVMS §5.4.3).
type Resolution struct {
	// Class is the class that the entry names, or through which it names a member.
	Class  *Class
	Field  *Field
	Method *Method
	// Cell holds an object that the runtime made for the entry, and Bits a primitive value.
	Cell heap.Cell
	Bits uint64

	failure *Error
}

// resolutions has a place for each entry of a constant pool, in pages that are made when they are needed. Most entries are never resolved.
type resolutions []atomic.Pointer[resolutionPage]

type resolutionPage [entriesPerPage]atomic.Pointer[Resolution]

const entriesPerPage = 8

func newResolutions(entries int) resolutions { return make(resolutions, entries/entriesPerPage+1) }

func (r resolutions) entry(index uint16) *atomic.Pointer[Resolution] {
	page := &r[index/entriesPerPage]
	if page.Load() == nil {
		page.CompareAndSwap(nil, new(resolutionPage))
	}
	return &page.Load()[index%entriesPerPage]
}

// Resolved returns the resolution of an entry if it has succeeded already, else nil.
func (e *Edition) Resolved(index uint16) *Resolution {
	page := e.resolved[index/entriesPerPage].Load()
	if page == nil {
		return nil
	}
	if r := page[index%entriesPerPage].Load(); r != nil && r.failure == nil {
		return r
	}
	return nil
}

// Resolve returns the remembered outcome for an entry, calling resolve if there is none.
// Threads may race; the first to finish decides for all.
func (e *Edition) Resolve(env Env, index uint16, resolve func() (*Resolution, error)) (*Resolution, error) {
	return e.remember(env, e.resolved.entry(index), resolve)
}

// ResolveCallSite is Resolve for the instruction at bci, which is linked apart from others that share its entry.
func (m *Method) ResolveCallSite(env Env, bci int, resolve func() (*Resolution, error)) (*Resolution, error) {
	e, key := m.Edition(), callSite{m.Index, m.Code().Origin(bci)}
	entry, ok := e.callSites.Load(key)
	if !ok {
		entry, _ = e.callSites.LoadOrStore(key, new(atomic.Pointer[Resolution]))
	}
	return e.remember(env, entry.(*atomic.Pointer[Resolution]), resolve)
}

type callSite struct {
	method uint16
	bci    int
}

func (e *Edition) remember(env Env, entry *atomic.Pointer[Resolution], resolve func() (*Resolution, error)) (*Resolution, error) {
	if entry.Load() == nil {
		outcome, err := resolve()
		if err != nil {
			if outcome = (&Resolution{failure: env.AsLinkageError(err)}); outcome.failure == nil {
				return nil, err
			}
		}
		e.class.needResolved(outcome)
		if entry.CompareAndSwap(nil, outcome) && err != nil {
			return nil, err
		}
		env.Forget(err)
	}
	outcome := entry.Load()
	if outcome.failure != nil {
		return nil, outcome.failure
	}
	return outcome, nil
}

// ResolveClass resolves a Class entry (JVMS §5.4.3.1).
func (e *Edition) ResolveClass(env Env, index uint16) (*Class, error) {
	r, err := e.Resolve(env, index, func() (*Resolution, error) {
		found, err := e.class.Loader.Load(env, e.Pool().ClassName(index))
		if err != nil {
			return nil, err
		}
		return &found.asResolved, e.class.CheckAccess(found)
	})
	if err != nil {
		return nil, err
	}
	return r.Class, nil
}

// ResolveMember resolves a reference to a field, a method or an interface method.
func (e *Edition) ResolveMember(env Env, index uint16) (*Resolution, error) {
	return e.Resolve(env, index, func() (*Resolution, error) {
		owner, name, descriptor := e.Pool().Member(index)
		named, err := e.ResolveClass(env, owner)
		if err != nil {
			return nil, err
		}
		r := &Resolution{Class: named}
		if tag := e.Pool().Tag(index); tag == classfile.TagFieldRef {
			r.Field, err = named.ResolveField(env, e.class, name, descriptor)
		} else {
			r.Method, err = named.ResolveMethod(env, e.class, name, descriptor, tag == classfile.TagInterfaceMethodRef)
		}
		return r, err
	})
}

// ResolveField finds a field of c for caller (JVMS §5.4.3.2). A nil caller may access anything.
func (c *Class) ResolveField(env Env, caller *Class, name, descriptor string) (*Field, error) {
	f := c.LookupField(name, descriptor)
	switch {
	case f == nil:
		return nil, c.lacksField(name, descriptor)
	case caller == nil:
		return f, nil
	case !caller.canAccessMember(env, f.Flags, f.Class, c):
		return nil, Errorf(IllegalAccessError, "class %v tried to access %sfield %v.%s (%s)",
			caller, describeAccess(f.Flags), f.Class, name, caller.WhereaboutsWith(f.Class))
	}
	return f, caller.constrainField(f)
}

func (c *Class) lacksField(name, descriptor string) error {
	if c.Loader.Registry.Dialect() < Dialect21 {
		return Errorf(NoSuchFieldError, "%s", name)
	}
	return Errorf(NoSuchFieldError, "Class %v does not have member field '%s %s'", c, classfile.SourceName(descriptor), name)
}

// ResolveMethod finds a method of c for caller (JVMS §5.4.3.3, §5.4.3.4). A nil caller may access anything.
func (c *Class) ResolveMethod(env Env, caller *Class, name, descriptor string, asInterface bool) (*Method, error) {
	m := c.LookupMethod(name, descriptor)
	switch {
	case !asInterface && c.IsInterface() && m != nil && m.IsStatic() && caller != nil:
		return nil, Errorf(IncompatibleClassChangeError, "Method '%v' must be InterfaceMethodref constant", m)
	case asInterface && !c.IsInterface():
		return nil, Errorf(IncompatibleClassChangeError, "Found class %v, but interface was expected", c)
	case !asInterface && c.IsInterface():
		return nil, Errorf(IncompatibleClassChangeError, "Found interface %v, but class was expected", c)
	case m != nil && name == "<init>" && m.Class != c:
		return nil, Errorf(NoSuchMethodError, "%v: method '%s' not found", c, strings.Replace(m.String(), m.Class.String()+".", "", 1))
	case m == nil:
		return nil, Errorf(NoSuchMethodError, "'%s'", classfile.SourceSignature(c.String(), name, descriptor))
	case caller == nil || m.Polymorphic && m.Flags.Has(classfile.Public) || c.IsArray() && name == "clone":
		return m, nil
	case !caller.canAccessMember(env, m.Flags, m.Class, c):
		return nil, Errorf(IllegalAccessError, "class %v tried to access %smethod '%v' (%s)",
			caller, describeAccess(m.Flags), m, caller.WhereaboutsWith(m.Class))
	}
	return m, caller.constrainCall(m)
}
