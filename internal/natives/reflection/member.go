package reflection

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const (
	fieldClass       = "java/lang/reflect/Field"
	methodClass      = "java/lang/reflect/Method"
	constructorClass = "java/lang/reflect/Constructor"

	annotations     = "RuntimeVisibleAnnotations"
	typeAnnotations = "RuntimeVisibleTypeAnnotations"
)

// FieldOf returns the field that a java.lang.reflect.Field stands for.
func FieldOf(field rt.Handle) *loader.Field {
	return &field.Get("clazz").Mirrored().Fields[*rt.Field[int32](field, "slot")]
}

// MethodOf returns the method that a java.lang.reflect.Method or Constructor stands for.
func MethodOf(executable rt.Handle) *loader.Method {
	return &executable.Get("clazz").Mirrored().Methods[*rt.Field[int32](executable, "slot")]
}

// latestOf is MethodOf with the attributes that the method has now.
func latestOf(executable rt.Handle) *loader.Method {
	m := MethodOf(executable)
	return &m.Class.Latest().Methods[m.Index]
}

// A description is a Field, Method, Constructor or RecordComponent being filled in. After an error, its methods do nothing.
type description struct {
	t      *rt.Thread
	owner  *loader.Edition
	member classfile.Member
	object rt.Handle
	err    error
}

// describe starts an instance of the named class with the fields that all four have.
func describe(t *rt.Thread, class string, owner *loader.Edition, member classfile.Member) *description {
	d := &description{t: t, owner: owner, member: member}
	var c *loader.Class
	if c, d.err = t.BootClass(class); d.err == nil {
		d.object, d.err = t.Allocate(c)
	}
	d.set("clazz", func() (rt.Handle, error) { return t.Mirror(owner.Class()) })
	d.set("signature", func() (rt.Handle, error) { return signature(t, owner, member.Attributes) })
	d.setAttribute("annotations", annotations)
	return d
}

func (d *description) set(field string, compute func() (rt.Handle, error)) {
	if d.err != nil {
		return
	}
	var value rt.Handle
	if value, d.err = compute(); d.err == nil {
		d.object.Set(field, value)
	}
}

// setName interns the name, since the JDK compares names by identity.
func (d *description) setName() {
	d.set("name", func() (rt.Handle, error) { return d.t.Intern(d.member.Name) })
}

func (d *description) setAttribute(field, attribute string) {
	d.set(field, func() (rt.Handle, error) { return rawAttribute(d.t, d.owner, d.member.Attributes, attribute) })
}

func (d *description) setType(field, descriptor string) {
	d.set(field, func() (rt.Handle, error) { return d.mirrorOfType(descriptor) })
}

func (d *description) mirrorOfType(descriptor string) (rt.Handle, error) {
	c, err := d.owner.Class().Loader.LoadType(d.t, descriptor)
	if err != nil {
		return rt.Handle{}, err
	}
	return d.t.Mirror(c)
}

func (d *description) finish(slot uint16, modifiers classfile.Flags) (rt.Handle, error) {
	if d.err == nil {
		*rt.Field[int32](d.object, "slot"), *rt.Field[int32](d.object, "modifiers") = int32(slot), int32(modifiers)
	}
	return d.object, d.err
}

// ReflectField makes a Field.
func ReflectField(t *rt.Thread, f *loader.Field) (rt.Handle, error) {
	latest := f.Class.Latest()
	d := describe(t, fieldClass, latest, latest.Fields[f.Index].Member)
	if first := &f.Class.Edition; latest != first { // HotSpot keeps a field's first signature
		d.set("signature", func() (rt.Handle, error) { return signature(t, first, f.Attributes) })
	}
	d.setName()
	d.setType("type", f.Descriptor)
	if d.err == nil {
		*rt.Field[bool](d.object, "trustedFinal") = f.IsTrustedFinal()
	}
	return d.finish(f.Index, f.Flags&classfile.FieldFlags)
}

// ReflectMethod makes a Method or a Constructor.
func ReflectMethod(t *rt.Thread, m *loader.Method) (rt.Handle, error) {
	class := methodClass
	if m.Name == "<init>" {
		class = constructorClass
	}
	m = &m.Class.Latest().Methods[m.Index]
	d := describe(t, class, m.Edition(), m.Member)
	d.set("parameterTypes", func() (rt.Handle, error) {
		return rt.MapToArray(t, t.VM.Known.Class, slices.Collect(classfile.Parameters(m.Descriptor)), d.mirrorOfType)
	})
	if class == methodClass {
		d.setName()
		d.setType("returnType", classfile.Result(m.Descriptor))
		d.setAttribute("annotationDefault", "AnnotationDefault")
	}
	d.set("exceptionTypes", func() (rt.Handle, error) {
		pool := m.Pool()
		return rt.MapToArray(t, t.VM.Known.Class, m.Attributes.Indexes(pool, "Exceptions"), func(index uint16) (rt.Handle, error) {
			return d.mirrorOfType(classfile.DescriptorOf(pool.ClassName(index)))
		})
	})
	d.setAttribute("parameterAnnotations", "RuntimeVisibleParameterAnnotations")
	return d.finish(m.Index, m.Flags&classfile.MethodFlags)
}

// rawAttribute returns the body of an attribute as a byte[], or null.
func rawAttribute(t *rt.Thread, owner *loader.Edition, attributes classfile.Attributes, name string) (rt.Handle, error) {
	if body := owner.ReflectedAttribute(attributes, name); body != nil {
		return t.NewBytes(body)
	}
	return rt.Handle{}, nil
}

// signature returns the generic signature, or null.
func signature(t *rt.Thread, owner *loader.Edition, attributes classfile.Attributes) (rt.Handle, error) {
	if index := attributes.Index(owner.Pool(), "Signature"); index != 0 {
		return t.NewString(owner.Pool().UTF8(index))
	}
	return rt.Handle{}, nil
}
