package lang

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A StackFrameInfo names its method either by a MemberName or, where it has this field, by a ResolvedMethodName.
const classOrMethodField = "classOrMemberName"

type activation struct {
	method *loader.Method
	bci    int
}

// store puts the frame in an element of a walk's buffer, which holds either mirrors or objects to fill in.
func (frame activation) store(t *rt.Thread, buffer rt.Handle, index int32, classOnly bool) error {
	m := frame.method
	mirror, err := t.Mirror(m.Class)
	if err != nil {
		return err
	}
	if buffer.Class().Component == t.VM.Known.Class {
		buffer.SetElement(index, mirror)
		return nil
	}
	info := buffer.Element(index)
	if !classOnly {
		*rt.Field[int32](info, "bci") = int32(m.Code().Origin(frame.bci))
	}
	if !info.Has(classOrMethodField) {
		member := info.Get("memberName")
		member.Set("clazz", mirror)
		*rt.Field[int32](member, "flags"), *rt.Field[uint64](member, "vmTarget") = memberFlags(m), uint64(m.Address())
		return nil
	}
	*rt.Field[int32](info, "flags") |= frameFlags(m)
	if classOnly {
		info.Set(classOrMethodField, mirror)
		return nil
	}
	resolved, err := t.New("java/lang/invoke/ResolvedMethodName", "()V")
	if err != nil {
		return err
	}
	resolved.Set("vmholder", mirror)
	*rt.Field[uint64](resolved, "vmTarget") = uint64(m.Address())
	info.Set(classOrMethodField, resolved)
	return nil
}

func methodOfFrame(t *rt.Thread, info rt.Handle) *loader.Method {
	if !info.Has(classOrMethodField) {
		return linking.MemberTarget(t.VM, info.Get("memberName").Ref())
	}
	address := uintptr(*rt.Field[uint64](info.Get(classOrMethodField), "vmTarget"))
	return loader.MethodIn(&address)
}

func expandFrameInfo(t *rt.Thread, this rt.Handle) error {
	m := methodOfFrame(t, this)
	for field, text := range map[string]string{"name": m.Name, "type": m.Descriptor} {
		if this.Get(field).IsNull() {
			value, err := t.Intern(text)
			if err != nil {
				return err
			}
			this.Set(field, value)
		}
	}
	return nil
}

// frameFlags returns ClassFrameInfo.flags.
func frameFlags(m *loader.Method) int32 {
	const callerSensitive, hidden = 0x100000, 0x400000
	flags := int32(m.Flags)
	if m.Has(loader.CallerSensitive) {
		flags |= callerSensitive
	}
	if m.Has(loader.HiddenFrame) {
		flags |= hidden
	}
	return flags
}

// memberFlags returns MemberName.flags for a method that is called without dispatch.
func memberFlags(m *loader.Method) int32 {
	const (
		isMethod, isConstructor           = 0x10000, 0x20000
		invokeStatic, invokeSpecial int32 = 6 << 24, 7 << 24
	)
	modifiers := int32(m.Flags)
	switch {
	case m.Flags.Has(classfile.Static):
		return modifiers | isMethod | invokeStatic
	case m.Name == "<init>":
		return modifiers | isConstructor | invokeSpecial
	default:
		return modifiers | isMethod | invokeSpecial
	}
}
