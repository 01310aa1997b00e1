package reflection

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// isShown reports whether reflection lists a member of c. The static members of a generated class only serve its call site.
func isShown(c *loader.Class, flags classfile.Flags, publicOnly bool) bool {
	return (!publicOnly || flags.Has(classfile.Public)) && (!c.Generated || !flags.Has(classfile.Static))
}

// reflectAll makes an array of the named class with an element for each member of c.
func reflectAll[M any](t *rt.Thread, c *loader.Class, class string, members []M,
	reflect func(*rt.Thread, M) (rt.Handle, error)) (rt.Handle, error) {
	if err := t.Prepare(c); err != nil {
		return rt.Handle{}, err
	}
	component, err := t.BootClass(class)
	if err != nil {
		return rt.Handle{}, err
	}
	return rt.MapToArray(t, component, members, func(member M) (rt.Handle, error) { return reflect(t, member) })
}

func declaredFields(t *rt.Thread, this rt.Handle, publicOnly bool) (rt.Handle, error) {
	c := this.Mirrored()
	var fields []*loader.Field
	for i := range c.Fields {
		if f := &c.Fields[i]; !f.Injected && isShown(c, f.Flags, publicOnly) {
			fields = append(fields, f)
		}
	}
	return reflectAll(t, c, fieldClass, fields, ReflectField)
}

func declaredMethods(t *rt.Thread, this rt.Handle, publicOnly bool) (rt.Handle, error) {
	c := this.Mirrored()
	return reflectAll(t, c, methodClass, listMethods(c, false, publicOnly), ReflectMethod)
}

func declaredConstructors(t *rt.Thread, this rt.Handle, publicOnly bool) (rt.Handle, error) {
	c := this.Mirrored()
	return reflectAll(t, c, constructorClass, listMethods(c, true, publicOnly), ReflectMethod)
}

func listMethods(c *loader.Class, constructors, publicOnly bool) (methods []*loader.Method) {
	for _, m := range inCustomaryOrder(c) {
		if m.Name != "<clinit>" && (m.Name == "<init>") == constructors && isShown(c, m.Flags, publicOnly) {
			methods = append(methods, m)
		}
	}
	return methods
}

func recordComponents(t *rt.Thread, c *loader.Class) (rt.Handle, error) {
	latest := c.Latest()
	components, isRecord := latest.File.RecordComponents()
	if !isRecord {
		return rt.Handle{}, nil
	}
	const class = "java/lang/reflect/RecordComponent"
	return reflectAll(t, c, class, components, func(t *rt.Thread, component classfile.Member) (rt.Handle, error) {
		if !classfile.IsFieldDescriptor(component.Descriptor) {
			const format = "Record component %q in class %s has illegal signature %q"
			return rt.Handle{}, rt.Errorf(loader.ClassFormatError, format, component.Name, c.Name, component.Descriptor)
		}
		r := describe(t, class, latest, component)
		r.setName()
		// HotSpot interns a component's signature, and no other.
		if index := component.Attributes.Index(latest.Pool(), "Signature"); index != 0 {
			r.set("signature", func() (rt.Handle, error) { return t.Intern(latest.Pool().UTF8(index)) })
		}
		r.setType("type", component.Descriptor)
		r.setAttribute("typeAnnotations", typeAnnotations)
		if accessor := c.LookupMethod(component.Name, "()"+component.Descriptor); accessor != nil {
			r.set("accessor", func() (rt.Handle, error) { return ReflectMethod(t, accessor) })
		}
		return r.object, r.err
	})
}
