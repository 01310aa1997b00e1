package verify

import (
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A member is a pool entry with a name and a descriptor, in verification types.
type member struct {
	name, descriptor string
	owner            vtype // top for the entries that have a bootstrap method
	value            vtype // of the field or constant, or the method's result
	parameters       []vtype
	slots            int // of the parameters
	isMethod         bool
	// isProtected is valid once isLookedUp is set.
	isLookedUp, isProtected bool
}

func (v *verifier) classAt(index int) vtype {
	if index >= len(v.classes) || v.classes[index] == top {
		v.checkTag(index, classfile.TagClass)
		name := v.pool.ClassName(uint16(index))
		v.spend(len(name))
		if name == "" || name[0] == '[' && !classfile.IsFieldDescriptor(name) {
			v.malformed("Illegal class name %q", name)
		}
		v.classes[index] = v.typeNamed(name)
	}
	return v.classes[index]
}

func (v *verifier) memberAt(index int) *member {
	if m := v.members[index]; m != nil {
		return m
	}
	owner, name, descriptor := v.pool.Member(uint16(index))
	v.spend(len(descriptor))
	tag := v.pool.Tag(uint16(index))
	isMethod := tag != classfile.TagFieldRef && tag != classfile.TagDynamic
	m := &v.memberStore.keep(member{name: name, descriptor: descriptor, isMethod: isMethod})[0]
	if tag != classfile.TagDynamic && tag != classfile.TagInvokeDynamic {
		m.owner = v.classAt(int(owner))
	}
	value, valid := descriptor, classfile.IsFieldDescriptor(descriptor)
	if m.isMethod {
		m.slots, value, valid = classfile.ParseSignature(descriptor)
		v.scratch = v.scratch[:0]
		for parameter := range classfile.Parameters(descriptor) {
			v.scratch = append(v.scratch, v.typeOf(parameter))
		}
		m.parameters = v.signatures.keep(v.scratch...)
	}
	if !valid {
		v.malformed("Illegal signature %q of %q", descriptor, name)
	}
	m.value, v.members[index] = v.typeOf(value), m
	return m
}

func (v *verifier) constantAt(index int) vtype {
	switch v.pool.Tag(uint16(index)) {
	case classfile.TagString:
		return v.typeNamed("java/lang/String")
	case classfile.TagClass:
		return v.typeNamed("java/lang/Class")
	case classfile.TagMethodType:
		return v.typeNamed("java/lang/invoke/MethodType")
	case classfile.TagMethodHandle:
		return v.typeNamed("java/lang/invoke/MethodHandle")
	case classfile.TagDynamic:
		return v.memberAt(index).value
	}
	return primitive(v.pool.ConstantType(uint16(index)))
}

func (v *verifier) accessField(op classfile.Opcode, f *member) {
	if op == classfile.Putstatic || op == classfile.Putfield {
		v.pop(f.value, "Bad type in putfield/putstatic")
	}
	// A constructor may set its class's own fields before it calls another.
	if last := len(v.stack) - 1; op == classfile.Putfield && last >= 0 && v.stack[last] == uninitializedThis &&
		f.owner == v.this && v.class.DeclaredField(f.name, f.descriptor) != nil {
		v.stack[last] = v.this
	}
	switch op {
	case classfile.Getfield:
		v.checkProtected(f, v.pop(f.owner, "Incompatible type for getting or setting field"), "data in getfield")
		v.push(f.value)
	case classfile.Putfield:
		if last := len(v.stack) - 1; !v.inferring && last >= 0 && !v.isAssignable(v.stack[last], f.owner) {
			v.clash(badOperand+" in putfield", v.stack[last], v.describe(f.owner))
		}
		v.checkProtected(f, v.pop(f.owner, "Incompatible type for getting or setting field"), "data in putfield")
	case classfile.Getstatic:
		v.push(f.value)
	}
}

func (v *verifier) invoke(op classfile.Opcode, m *member) {
	v.spend(len(m.parameters))
	for i := len(m.parameters) - 1; i >= 0; i-- {
		v.pop(m.parameters[i], "Incompatible argument to function")
	}
	const wrongReceiver = "Incompatible object argument for function call"
	switch {
	case m.name == "<init>":
		v.construct(m)
	case op == classfile.Invokespecial:
		v.pop(v.this, "Incompatible object argument for invokespecial")
	case op == classfile.Invokeinterface:
		v.pop(m.owner, wrongReceiver)
	case op == classfile.Invokevirtual:
		// An array's clone is public.
		if receiver := v.pop(m.owner, wrongReceiver); m.owner != object || m.name != "clone" || !v.isArray(receiver) {
			v.checkProtected(m, receiver, "data in invokevirtual")
		}
	}
	if m.value != top {
		v.push(m.value)
	}
}

// construct is a call of a constructor, which makes every copy of its receiver an ordinary object.
func (v *verifier) construct(m *member) {
	const wrongClass = "Call to wrong initialization method"
	receiver, made := v.popSlot(), v.this
	switch receiver.kind() {
	case uninitializedThis:
		if m.owner != v.this && v.nameOf(m.owner) != v.class.File.SuperName {
			v.clash(v.either("Bad <init> method call", wrongClass), m.owner, v.describe(v.this))
		}
	case uninitialized:
		if made = v.classAt(classfile.Decode(v.code.Bytes, receiver.index()).A); made != m.owner {
			v.clash(v.either("Call to wrong <init> method", wrongClass), m.owner, v.describe(made))
		}
		v.checkProtected(m, made, "<init> method")
	default:
		headline := badOperand
		if receiver.isReference() {
			headline = "Bad operand type when invoking <init>"
		}
		state := "uninitialized"
		if v.class.Loader.Registry.Dialect() < loader.Dialect21 {
			state = "unitialized" //nolint:misspell // as HotSpot spells it
		}
		v.clash(v.either(headline, "Expecting to find "+state+" object on stack"), receiver, "an uninitialized object")
	}
	v.replace(receiver, made)
	// The constructor may throw when it is half done, so a handler can count on neither state.
	v.reachHandlers()
	if receiver == uninitializedThis {
		v.mustConstruct = false
	}
}

// checkProtected lets a class use a protected member of a superclass in another package only on its own instances (JVMS §4.10.1.8).
func (v *verifier) checkProtected(m *member, receiver vtype, what string) {
	if receiver == v.this {
		return
	}
	if !m.isLookedUp {
		m.isProtected, m.isLookedUp = v.isProtectedElsewhere(m), true
	}
	if m.isProtected && (receiver == object && v.class.IsInterface() || !v.isAssignable(receiver, v.this)) {
		v.clash(v.either("Bad access to protected "+what, "Bad access to protected data"), receiver, v.describe(v.this))
	}
}

func (v *verifier) isProtectedElsewhere(m *member) bool {
	if v.superclassNamed(v.nameOf(m.owner)) == nil || !v.class.IsSubtypeOf(v.load(m.owner)) {
		return false
	}
	owner := v.load(m.owner)
	if m.isMethod {
		found := owner.LookupMethod(m.name, m.descriptor)
		return found != nil && found.Flags.Has(classfile.Protected) && !v.class.SharesPackageWith(found.Class)
	}
	found := owner.LookupField(m.name, m.descriptor)
	return found != nil && found.Flags.Has(classfile.Protected) && !v.class.SharesPackageWith(found.Class)
}

func (v *verifier) superclassNamed(name string) *loader.Class {
	c := v.class.Super
	for ; c != nil && c.Name != name; c = c.Super {
		v.spend(1)
	}
	return c
}
