package invoke

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/natives/reflection"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// The bits of MemberName.flags above the modifiers.
const (
	isMethod          = 0x1_0000
	isConstructor     = 0x2_0000
	isField           = 0x4_0000
	isCallerSensitive = 0x10_0000
	isTrustedFinal    = 0x20_0000
	kindShift         = 24
)

// A memberName is a java.lang.invoke.MemberName. Once it is resolved, its vmTarget holds a method's Address or a field's Offset.
type memberName struct{ rt.Handle }

func (n memberName) flags() int32 { return *rt.Field[int32](n.Handle, "flags") }

func (n memberName) kind() classfile.RefKind { return classfile.RefKind(n.flags() >> kindShift & 0xF) }

func (n memberName) isStatic() bool { return classfile.Flags(n.flags()).Has(classfile.Static) }

func (n memberName) class() *loader.Class { return n.Get("clazz").Mirrored() }

func (n memberName) target() int64 { return *rt.Field[int64](n.Handle, "vmTarget") }

func (n memberName) bind(t *rt.Thread, class *loader.Class, flags int32, kind classfile.RefKind, target int64) error {
	mirror, err := t.Mirror(class)
	if err == nil {
		n.Set("clazz", mirror)
		*rt.Field[int32](n.Handle, "flags"), *rt.Field[int64](n.Handle, "vmTarget") = flags|int32(kind)<<kindShift, target
	}
	return err
}

func (n memberName) bindField(t *rt.Thread, f *loader.Field, setter bool) error {
	flags, kind := isField|int32(f.Flags&classfile.FieldFlags), classfile.RefGetField
	if f.IsTrustedFinal() {
		flags |= isTrustedFinal
	}
	if f.IsStatic() {
		kind = classfile.RefGetStatic
	}
	if setter {
		kind += classfile.RefPutField - classfile.RefGetField
	}
	return n.bind(t, f.Class, flags, kind, int64(f.Offset))
}

// bindMethod resolves n to m, found through the class named. The kind says what a call must do, whatever was asked for.
func (n memberName) bindMethod(t *rt.Thread, named *loader.Class, m *loader.Method, dispatch bool) error {
	modifiers := m.Flags & classfile.MethodFlags
	if m.Polymorphic {
		modifiers &^= classfile.Varargs
	}
	class, flags, kind := m.Class, isMethod|int32(modifiers), classfile.RefInvokeSpecial
	switch {
	case m.IsStatic():
		kind = classfile.RefInvokeStatic
	case m.Name == "<init>":
		flags = isConstructor | int32(modifiers)
	case dispatch && !m.IsFinal():
		class, kind = dispatching(named, m)
	}
	if m.Has(loader.CallerSensitive) {
		flags |= isCallerSensitive
	}
	return n.bind(t, class, flags, kind, int64(m.Address()))
}

// dispatching returns how Java sees a virtual call of m. An interface's method that is reached through a class counts as that class's.
func dispatching(named *loader.Class, m *loader.Method) (*loader.Class, classfile.RefKind) {
	switch {
	case !m.Class.IsInterface():
		return m.Class, classfile.RefInvokeVirtual
	case !named.IsInterface():
		return named, classfile.RefInvokeVirtual
	}
	return m.Class, classfile.RefInvokeInterface
}

// initMember resolves a MemberName to a Field, Method or Constructor. A signature polymorphic method is left to Java.
func initMember(t *rt.Thread, self, reflected rt.Handle) error {
	if reflected.Class().Is(loader.ReflectedField) {
		return memberName{self}.bindField(t, reflection.FieldOf(reflected), false)
	}
	if m := reflection.MethodOf(reflected); !m.IsSignaturePolymorphic() {
		return memberName{self}.bindMethod(t, m.Class, m, true)
	}
	return nil
}

// expandMember fills in the name and the type of a resolved MemberName, where they are missing.
func expandMember(t *rt.Thread, self rt.Handle) error {
	n := memberName{self}
	if n.target() == 0 {
		return rt.Errorf(rt.InternalError, "nothing to expand")
	}
	var member classfile.Member
	if n.flags()&isField == 0 {
		member = linking.MemberTarget(t.VM, n.Ref()).Member
	} else {
		for _, f := range n.class().Fields {
			if f.IsStatic() == n.isStatic() && int64(f.Offset) == n.target() {
				member = f.Member
			}
		}
	}
	for _, part := range [...]struct{ field, text string }{{"name", member.Name}, {"type", member.Descriptor}} {
		if n.Get(part.field).IsNull() {
			text, err := t.Intern(part.text)
			if err != nil {
				return err
			}
			n.Set(part.field, text)
		}
	}
	return nil
}

// resolveMember links a MemberName that has a class, a name and a type. If it is speculative, a failure gives null.
func resolveMember(t *rt.Thread, self, callerMirror rt.Handle, lookupModes int32, speculative bool) (rt.Handle, error) {
	const unconditional = 0x20 // the public lookup, which imposes no loader constraints
	n := memberName{self}
	if n.target() != 0 {
		return self, nil
	}
	if n.class() == nil || n.Get("name").IsNull() || n.Get("type").IsNull() {
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "nothing to resolve")
	}
	if err := t.Prepare(n.class()); err != nil {
		return rt.Handle{}, err
	}
	caller := callerMirror.Mirrored()
	if lookupModes&unconditional != 0 && n.namesPublicMember(t) {
		caller = nil
	}
	err := n.resolve(t, caller)
	if err != nil && speculative {
		t.TakeException()
		return rt.Handle{}, nil
	}
	return self, err
}

func (n memberName) namesPublicMember(t *rt.Thread) bool {
	name, descriptor := n.Get("name").Name(), descriptorOf(t, n.Get("type"))
	if n.flags()&isField != 0 {
		f := n.class().LookupField(name, descriptor)
		return f != nil && f.Flags.Has(classfile.Public)
	}
	m := n.class().LookupMethod(name, descriptor)
	return m != nil && m.Flags.Has(classfile.Public)
}

func (n memberName) resolve(t *rt.Thread, caller *loader.Class) error {
	named := n.class()
	name := n.Get("name").Name()
	descriptor := descriptorOf(t, n.Get("type"))
	kind := n.kind()
	if n.flags()&isField != 0 {
		f, err := named.ResolveField(t, caller, name, descriptor)
		if err != nil {
			return err
		}
		return n.bindField(t, f, kind == classfile.RefPutField || kind == classfile.RefPutStatic)
	}
	asInterface := kind == classfile.RefInvokeInterface || kind != classfile.RefInvokeVirtual && named.IsInterface()
	m, err := named.ResolveMethod(t, caller, name, descriptor, asInterface)
	switch {
	case err != nil:
	case m.Polymorphic && !m.IsTrampoline() || name == "<clinit>" || (name == "<init>") != (n.flags()&isConstructor != 0):
		err = rt.Errorf(loader.NoSuchMethodError, "method resolution failed")
	case m.IsStatic() && kind == classfile.RefInvokeVirtual:
		err = rt.Errorf(loader.IncompatibleClassChangeError, "Expecting non-static method '%v'", m)
	case m.IsStatic() && kind != classfile.RefInvokeStatic:
		err = rt.Errorf(loader.IncompatibleClassChangeError, "Expected instance not static method '%v'", m)
	case !m.IsStatic() && kind == classfile.RefInvokeStatic:
		err = rt.Errorf(loader.IncompatibleClassChangeError, "Expected static method '%v'", m)
	case kind == classfile.RefInvokeSpecial:
		if caller != nil {
			m, err = caller.SelectSpecial(named, m)
		}
		if err == nil && m.IsAbstract() {
			err = rt.Errorf(loader.AbstractMethodError, "'%v'", m)
		}
	}
	if err != nil {
		return err
	}
	return n.bindMethod(t, named, m, kind != classfile.RefInvokeSpecial)
}

// descriptorOf spells a MemberName's type, which is a descriptor already, a Class or a MethodType.
func descriptorOf(t *rt.Thread, memberType rt.Handle) string {
	switch memberType.Class() {
	case t.VM.Known.String:
		return memberType.Name()
	case t.VM.Known.Class:
		return memberType.Mirrored().Descriptor()
	}
	var descriptor strings.Builder
	descriptor.WriteByte('(')
	parameters := memberType.Get("ptypes")
	for i := range parameters.Length() {
		descriptor.WriteString(parameters.Element(i).Mirrored().Descriptor())
	}
	descriptor.WriteByte(')')
	descriptor.WriteString(memberType.Get("rtype").Mirrored().Descriptor())
	return descriptor.String()
}

func fieldOffset(n memberName, static bool) (int64, error) {
	switch {
	case n.target() == 0:
		return 0, rt.Errorf(rt.InternalError, "mname not resolved")
	case n.flags()&isField != 0 && n.isStatic() == static:
		return n.target(), nil
	case static:
		return 0, rt.Errorf(rt.InternalError, "static field required")
	}
	return 0, rt.Errorf(rt.InternalError, "non-static field required")
}

func objectFieldOffset(_ *rt.Thread, self rt.Handle) (int64, error) {
	return fieldOffset(memberName{self}, false)
}

func staticFieldOffset(_ *rt.Thread, self rt.Handle) (int64, error) {
	return fieldOffset(memberName{self}, true)
}

func staticFieldBase(t *rt.Thread, self rt.Handle) (rt.Handle, error) {
	n := memberName{self}
	_, err := fieldOffset(n, true)
	if err == nil {
		err = t.Prepare(n.class())
	}
	if err != nil {
		return rt.Handle{}, err
	}
	return t.HoldCell(n.class().Statics), nil
}

// memberInfo serves the JDK's assertions: a field's offset and class, or a method's table index and MemberName.
func memberInfo(t *rt.Thread, self rt.Handle) (rt.Handle, error) {
	n := memberName{self}
	index, holder := int64(loader.NoTableIndex), self
	if n.flags()&isField != 0 {
		index, holder = n.target(), n.Get("clazz")
	} else if n.kind() == classfile.RefInvokeVirtual || n.kind() == classfile.RefInvokeInterface {
		index = int64(linking.MemberTarget(t.VM, n.Ref()).TableIndex)
	}
	boxed, err := boxing.Box(t, rt.Value(index), classfile.Long)
	if err != nil {
		return rt.Handle{}, err
	}
	return rt.MapToArray(t, t.VM.Known.Object, []rt.Handle{boxed, holder}, func(h rt.Handle) (rt.Handle, error) { return h, nil })
}
