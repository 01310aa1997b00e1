package bridge

import (
	"context"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Class is a Java class or interface. As an argument it stands for its java.lang.Class.
type Class struct {
	bridge *Bridge
	class  *loader.Class
	name   string
	// mirror keeps the class loaded. It is nil if nothing could unload it.
	mirror *rt.Global
}

// Class loads a class through the system class loader, and returns the API's form of it.
func (b *Bridge) Class(ctx context.Context, name string) (any, error) {
	return b.do(ctx, func(c *caller) (any, error) {
		found, err := boot.FindClass(c.Thread, name)
		if err != nil {
			return nil, err
		}
		return c.exportClass(found)
	})
}

// goText returns a name in UTF-8, and in memory that outlasts the VM.
func goText(name string) string { return strings.Clone(classfile.StandardText(name)) }

func (c *caller) exportClass(class *loader.Class) (any, error) {
	exported := Class{bridge: c.bridge, class: class, name: goText(class.String())}
	if !class.Arena.IsPermanent() {
		mirror, err := c.MirrorRef(class)
		if err != nil {
			return nil, err
		}
		exported.mirror = c.NewGlobal(mirror)
	}
	return c.bridge.api.NewClass(exported), nil
}

// String returns the class's binary name.
func (class *Class) String() string { return class.name }

// New calls a constructor.
func (class *Class) New(ctx context.Context, args ...any) (any, error) {
	return class.Call(ctx, constructor, args...)
}

// Call calls a static method or a constructor. The name may end in a descriptor.
func (class *Class) Call(ctx context.Context, method string, args ...any) (any, error) {
	return class.bridge.call(ctx, callee{class: class, name: method}, args)
}

// A Method is a method that has been looked up, or the overloads of one name.
type Method struct {
	class      *Class
	candidates []*overload
}

// Method looks up a method once for many calls. The name is as for [Class.Call], and may be an instance method's.
func (class *Class) Method(ctx context.Context, name string) (Method, error) {
	found, err := class.bridge.do(ctx, func(c *caller) (any, error) {
		return c.overloadsOf(class.class, name, staticMembers|instanceMembers)
	})
	if err != nil {
		return Method{}, err
	}
	return Method{class, found.([]*overload)}, nil
}

// Call calls the method. The first argument of an instance method is the object.
func (m *Method) Call(ctx context.Context, args ...any) (any, error) {
	return m.class.bridge.call(ctx, callee{class: m.class, candidates: m.candidates}, args)
}

// Supertypes returns a class, its superclasses and then its interfaces.
func Supertypes(class *loader.Class) (all []*loader.Class) {
	for c := class; c != nil; c = c.Super {
		all = append(all, c)
	}
	return slices.Concat(all, class.AllInterfaces())
}

// isVisible reports whether Go may use a member that a class has from its owner: of the JDK's only the public ones, of others
// all but the private. In a subclass that Go has made, it may use the protected ones too.
func isVisible(class, owner *loader.Class, flags classfile.Flags) bool {
	if flags.Has(classfile.Protected) && isExtendedByGo(class) {
		return true
	}
	return flags.Has(classfile.Public) || !isInJDK(owner) && !flags.Has(classfile.Private)
}

func isInJDK(class *loader.Class) bool {
	return class.Module.Location == "jrt:/"+class.Module.Name || class.Loader.Trusted
}

// memberKinds is a set. Constructors count as static.
type memberKinds uint8

const (
	staticMembers memberKinds = 1 << iota
	instanceMembers
)

func kindOf(m classfile.Member) memberKinds {
	if m.Flags.Has(classfile.Static) || m.Name == constructor {
		return staticMembers
	}
	return instanceMembers
}

// String is the word for an error, with its space.
func (kinds memberKinds) String() string {
	return map[memberKinds]string{staticMembers: "static ", instanceMembers: "instance "}[kinds]
}
