package bridge

import (
	"fmt"
	"slices"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/generic"
)

// A javaType is a class with what is known of its type arguments. They decide what the elements
// of a Go value become: for a List<Long>, an int must not be an Integer.
type javaType struct {
	*loader.Class
	// arguments is empty for a raw type. An array's is its component.
	arguments []javaType
}

// isA reports whether a class is or inherits from the one of that name. It loads nothing.
func isA(class *loader.Class, name string) bool { return supertypeNamed(class, name) != nil }

func supertypeNamed(class *loader.Class, name string) *loader.Class {
	for super := class; super != nil; super = super.Super {
		if super.Name == name {
			return super
		}
	}
	for _, implemented := range class.AllInterfaces() {
		if implemented.Name == name {
			return implemented
		}
	}
	return nil
}

func (t javaType) component() javaType {
	if len(t.arguments) == 1 && t.arguments[0].IsSubtypeOf(t.Component) {
		return t.arguments[0]
	}
	return javaType{Class: t.Component}
}

// argumentOf returns a type argument that t gives to one of its supertypes, such as the T of Iterable<T>.
func (c *caller) argumentOf(t javaType, supertype string, index int) javaType {
	if super := supertypeNamed(t.Class, supertype); super != nil {
		if arguments := c.viewAs(t, super).arguments; index < len(arguments) {
			return arguments[index]
		}
	}
	return javaType{Class: c.VM.Known.Object}
}

// viewAs returns a supertype of t, with the arguments that t gives it.
func (c *caller) viewAs(t javaType, super *loader.Class) javaType {
	for t.Class != super {
		direct := slices.Concat([]*loader.Class{t.Super}, t.Interfaces)
		next := slices.IndexFunc(direct, func(d *loader.Class) bool { return d != nil && d.IsSubtypeOf(super) })
		declared := c.signatureOf(t.Class).Supertypes
		if next < 0 || next >= len(declared) {
			return javaType{Class: super}
		}
		t = c.resolve(declared[next], direct[next], typeScope{owner: t})
	}
	return t
}

func (c *caller) signatureOf(class *loader.Class) generic.ClassSignature {
	if class.File == nil {
		return generic.ClassSignature{}
	}
	signature, _ := remembered(&c.bridge.signatures, class, class, func() (generic.ClassSignature, error) {
		return generic.OfClass(class.File), nil
	})
	return signature
}

// A typeScope gives meaning to the variables in a member's signature.
type typeScope struct {
	// owner declares the member.
	owner javaType
	// method has a generic method's own variables.
	method []generic.Parameter
}

// resolve returns a declared type whose erasure is known. The signature may be wrong, as nothing checks it; the erasure cannot be.
func (c *caller) resolve(declared generic.Type, erased *loader.Class, scope typeScope) javaType {
	if isRaw := declared.Kind == generic.Class && len(declared.Arguments) == 0; isRaw || erased.IsPrimitive() {
		return javaType{Class: erased}
	}
	if t := c.resolveAny(declared, scope); t.IsSubtypeOf(erased) {
		return t
	}
	return javaType{Class: erased}
}

func (c *caller) resolveAny(declared generic.Type, scope typeScope) javaType {
	switch declared.Kind {
	case generic.Extends, generic.Super:
		return c.resolveAny(*declared.Of, scope)
	case generic.Variable:
		return c.resolveVariable(declared.Name, scope)
	case generic.Array:
		component := c.resolveAny(*declared.Of, scope)
		if declared.Of.Kind == generic.Primitive {
			component = javaType{Class: c.classNamed("["+declared.Of.Name, scope.owner.Loader).Element()}
		}
		if array, err := component.ArrayClass(); err == nil {
			return javaType{array, []javaType{component}}
		}
	case generic.Class:
		t := javaType{Class: c.classNamed(declared.Name, scope.owner.Loader)}
		for _, argument := range declared.Arguments {
			t.arguments = append(t.arguments, c.resolveAny(argument, scope))
		}
		return t
	}
	return javaType{Class: c.VM.Known.Object}
}

func (c *caller) resolveVariable(name string, scope typeScope) javaType {
	isNamed := func(p generic.Parameter) bool { return p.Name == name }
	ofClass := c.signatureOf(scope.owner.Class).TypeParameters
	bound := c.classNamed(generic.Erasure(name, scope.method, ofClass).Name, scope.owner.Loader)
	i := slices.IndexFunc(ofClass, isNamed)
	isGiven := i >= 0 && i < len(scope.owner.arguments) && !slices.ContainsFunc(scope.method, isNamed)
	if isGiven && scope.owner.arguments[i].IsSubtypeOf(bound) {
		return scope.owner.arguments[i]
	}
	return javaType{Class: bound}
}

// classNamed returns Object for a class that is missing, which Java too does without if only a signature names it.
func (c *caller) classNamed(name string, from *loader.Loader) *loader.Class {
	class := from.Loaded(name)
	if class == nil && classfile.IsFieldDescriptor(classfile.DescriptorOf(name)) {
		_ = c.lettingGoLeave(func() (err error) {
			class, err = from.Load(c.Thread, name)
			return err
		})
	}
	if class == nil {
		return c.VM.Known.Object
	}
	return class
}

// classFor returns the class that a Go type names, which must be of the wanted type. If it names none, that is the wanted one itself.
func (c *caller) classFor(name string, to *loader.Class) (class *loader.Class, err error) {
	if name == "" || to.Name == boot.JavaName(loader.Slashed(name)) { // of whichever loader
		return to, nil
	}
	err = c.lettingGoLeave(func() (err error) {
		class, err = boot.FindClass(c.Thread, name)
		return err
	})
	if err == nil && !class.IsSubtypeOf(to) {
		err = fmt.Errorf("it stands for %v", class)
	}
	return class, err
}

// parameterTypes returns the types of a method's parameters for a receiver of that type. erased is their classes.
func (c *caller) parameterTypes(receiver javaType, m *loader.Method, erased []*loader.Class) []javaType {
	signature := generic.OfMethod(m.Pool(), m.Member)
	scope := typeScope{c.viewAs(receiver, m.Class), signature.TypeParameters}
	types := make([]javaType, len(erased))
	for i, class := range erased {
		types[i] = c.resolve(signature.Parameters[i], class, scope)
	}
	return types
}

func (c *caller) resultType(receiver javaType, m *loader.Method, erased *loader.Class) javaType {
	signature := generic.OfMethod(m.Pool(), m.Member)
	return c.resolve(signature.Result, erased, typeScope{c.viewAs(receiver, m.Class), signature.TypeParameters})
}

func (c *caller) fieldType(holder javaType, f *loader.Field) (t javaType, err error) {
	err = c.lettingGoLeave(func() (err error) {
		t.Class, err = f.Class.Loader.LoadType(c.Thread, f.Descriptor)
		return err
	})
	if err != nil {
		return t, err
	}
	return c.resolve(generic.OfField(&f.Class.File.Pool, f.Member), t.Class, typeScope{owner: c.viewAs(holder, f.Class)}), nil
}
