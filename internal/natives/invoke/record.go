package invoke

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

// linkRecordMethod links a call site of ObjectMethods: a record's own toString, hashCode or equals.
func linkRecordMethod(s site) (*loader.Method, error) {
	record, err := s.nextClass()
	if err != nil {
		return nil, err
	}
	names, err := s.next(classfile.TagString)
	if err != nil || record != s.caller || record.Hidden || !record.IsRecord() {
		return nil, errUnusual
	}
	components, err := s.remainingComponents()
	if err != nil {
		return nil, err
	}
	g, self := newGenerator(s.resolver, "$$Record"), record.Descriptor()
	switch s.name + s.descriptor {
	case "toString(" + self + ")" + stringType:
		return writeToString(newConcatWriter(g, s.descriptor), s.pool().Text(names), components)
	case "hashCode(" + self + ")I":
		g.writeHashCode(g.AddMethod(entryFlags, entryName, s.descriptor), components)
	case "equals(" + self + objectType + ")Z":
		g.writeEquals(g.AddMethod(entryFlags, entryName, s.descriptor), components)
	default:
		return nil, errUnusual
	}
	c, err := g.define(nil)
	if err != nil {
		return nil, err
	}
	return c.DeclaredMethod(entryName, s.descriptor), nil
}

// A component is a field of a record, with its type.
type component struct {
	*loader.Field
	class *loader.Class
}

// remainingComponents takes the rest of the static arguments, which must read fields of the caller.
func (s *site) remainingComponents() (components []component, err error) {
	slots := 0
	for _, handle := range s.Arguments {
		kind, member := s.pool().MethodHandle(handle)
		owner, name, descriptor := s.pool().Member(member)
		f := s.caller.DeclaredField(name, descriptor)
		if kind != classfile.RefGetField || s.pool().ClassName(owner) != s.caller.Name || f == nil || f.IsStatic() {
			return nil, errUnusual
		}
		class, err := s.loadType(descriptor)
		if err != nil {
			return nil, err
		}
		components, slots = append(components, component{f, class}), slots+f.Type.Slots()
	}
	if slots > 254 { // more than any constructor can take
		return nil, errUnusual
	}
	return components, nil
}

func (g *generator) loadComponent(code *assemble.Code, slot uint8, c component) {
	code.Load(classfile.Reference, slot)
	g.getField(code, c.Field)
}

func writeToString(w *concatWriter, nameList string, components []component) (*loader.Method, error) {
	names := strings.FieldsFunc(nameList, func(r rune) bool { return r == ';' })
	if len(names) != len(components) || strings.Join(names, ";") != nameList {
		return nil, errUnusual
	}
	text := simpleName(w.caller) + "["
	for i, c := range components {
		if i > 0 {
			text = ", "
		}
		w.addText(text + names[i] + "=")
		w.loadComponent(w.code, 0, c)
		w.addValue(c.class)
		text = ""
	}
	w.addText(text + "]")
	return w.finish(false)
}

// simpleName is Class.getSimpleName for a class that has a name.
func simpleName(c *loader.Class) string {
	if inner, found := c.File.OwnInnerClass(); found {
		return c.Pool().UTF8(inner.Name)
	}
	return c.Name[strings.LastIndexByte(c.Name, '/')+1:]
}

func (g *generator) writeHashCode(code *assemble.Code, components []component) {
	if len(components) == 0 {
		code.Op(classfile.Iconst0)
	}
	for i, c := range components {
		if i > 0 {
			code.PushInt(31)
			code.Op(classfile.Imul)
		}
		g.loadComponent(code, 0, c)
		switch c.Type {
		case classfile.Reference:
			g.callJDK(code, "java/util/Objects", "hashCode", "("+objectType+")I")
		case classfile.Boolean, classfile.Long, classfile.Float, classfile.Double:
			g.callJDK(code, boxing.Class(c.Type), "hashCode", "("+c.Descriptor+")I")
		}
		if i > 0 {
			code.Op(classfile.Iadd)
		}
	}
	code.Return(classfile.Int)
}

// writeEquals compares the last component first, as the JDK does. A component's own equals can tell.
func (g *generator) writeEquals(code *assemble.Code, components []component) {
	const this, other, otherRecord = 0, 1, 2
	var equal, different assemble.Label
	code.Load(classfile.Reference, this)
	code.Load(classfile.Reference, other)
	code.Jump(classfile.IfAcmpeq, &equal)
	code.Load(classfile.Reference, other)
	code.Type(classfile.Instanceof, g.useClass(g.caller))
	code.Jump(classfile.Ifeq, &different)
	code.Load(classfile.Reference, other)
	code.Type(classfile.Checkcast, g.caller.Name)
	code.Store(classfile.Reference, otherRecord)
	for _, c := range slices.Backward(components) {
		g.loadComponent(code, this, c)
		g.loadComponent(code, otherRecord, c)
		differs := classfile.Ifne
		switch c.Type {
		case classfile.Reference:
			g.callJDK(code, "java/util/Objects", "equals", "("+objectType+objectType+")Z")
			differs = classfile.Ifeq
		case classfile.Float, classfile.Double:
			g.callJDK(code, boxing.Class(c.Type), "compare", "("+c.Descriptor+c.Descriptor+")I")
		case classfile.Long:
			code.Op(classfile.Lcmp)
		default:
			differs = classfile.IfIcmpne
		}
		code.Jump(differs, &different)
	}
	code.Place(&equal)
	code.Op(classfile.Iconst1, classfile.Ireturn)
	code.Place(&different)
	code.Op(classfile.Iconst0, classfile.Ireturn)
}
