package disasm

import (
	"cmp"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/generic"
)

func sourceName(class string) string { return strings.ReplaceAll(Printable(class), "/", ".") }

// modifiers returns a keyword and a space for each flag.
func modifiers(flags classfile.Flags) (text string) {
	for bit, keyword := range [...]string{"public", "private", "protected", "static", "final", "synchronized",
		"volatile", "transient", "native", "interface", "abstract", "strictfp"} {
		if flags.Has(1 << bit) {
			text += keyword + " "
		}
	}
	return text
}

func classDeclaration(file *classfile.File) string {
	flags := file.Flags & (classfile.Public | classfile.Final | classfile.Abstract)
	kind := "class "
	inherits := " implements "
	if file.Flags.Has(classfile.Interface) {
		flags, kind, inherits = flags&^classfile.Abstract, "interface ", " extends "
	}
	text := modifiers(flags) + kind + sourceName(file.Name)
	s, comma := generic.OfClass(file), ","
	if generic.Text(&file.Pool, file.Attributes) != "" {
		comma = ", "
	}
	text += typeParameters(s.TypeParameters)
	if len(s.Supertypes) > 0 && s.Supertypes[0].Name != "" && !s.Supertypes[0].IsObject() {
		text += " extends " + Printable(s.Supertypes[0].String())
	}
	if len(s.Supertypes) > 1 {
		text += inherits + Printable(generic.Join(s.Supertypes[1:], comma))
	}
	return text
}

func typeParameters(list []generic.Parameter) string {
	if len(list) == 0 {
		return ""
	}
	return "<" + Printable(generic.Join(list, ", ")) + ">"
}

func fieldDeclaration(file *classfile.File, field classfile.Member) string {
	return modifiers(field.Flags) + Printable(generic.OfField(&file.Pool, field).String()+" "+field.Name)
}

func methodDeclaration(file *classfile.File, method classfile.Member) string {
	text := modifiers(method.Flags &^ (classfile.Bridge | classfile.Varargs))
	if method.Name == "<clinit>" {
		return text + "{}"
	}
	if file.Flags.Has(classfile.Interface) && !method.Flags.Has(classfile.Abstract|classfile.Static|classfile.Private) {
		text += "default "
	}
	s := generic.ParseMethod(cmp.Or(generic.Text(&file.Pool, method.Attributes), method.Descriptor))
	if len(s.TypeParameters) > 0 {
		text += typeParameters(s.TypeParameters) + " "
	}
	parameters := Printable(generic.Join(s.Parameters, ", "))
	if element, isArray := strings.CutSuffix(parameters, "[]"); isArray && method.Flags.Has(classfile.Varargs) {
		parameters = element + "..."
	}
	if method.Name == "<init>" {
		text += sourceName(file.Name)
	} else {
		text += Printable(s.Result.String() + " " + method.Name)
	}
	text += "(" + parameters + ")"
	if len(s.Throws) == 0 {
		for _, index := range method.Attributes.Indexes(&file.Pool, "Exceptions") {
			s.Throws = append(s.Throws, generic.Type{Kind: generic.Class, Name: file.Pool.ClassName(index)})
		}
	}
	if len(s.Throws) > 0 {
		text += " throws " + Printable(generic.Join(s.Throws, ", "))
	}
	return text
}
