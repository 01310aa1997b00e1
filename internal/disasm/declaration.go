package disasm

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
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
	super, interfaces, comma := sourceName(file.SuperName), []string(nil), ","
	if s := signatureOf(&file.Pool, file.Attributes, ""); s.rest != "" {
		text += s.typeParameters()
		super, interfaces, comma = s.javaType(), s.typesUpTo(""), ", "
	} else {
		for _, name := range file.Interfaces {
			interfaces = append(interfaces, sourceName(name))
		}
	}
	if super != "" && super != object {
		text += " extends " + super
	}
	if len(interfaces) > 0 {
		text += inherits + strings.Join(interfaces, comma)
	}
	return text
}

func fieldDeclaration(file *classfile.File, field classfile.Member) string {
	return modifiers(field.Flags) + signatureOf(&file.Pool, field.Attributes, field.Descriptor).javaType() + " " + Printable(field.Name)
}

func methodDeclaration(file *classfile.File, method classfile.Member) string {
	text := modifiers(method.Flags &^ (classfile.Bridge | classfile.Varargs))
	if method.Name == "<clinit>" {
		return text + "{}"
	}
	if file.Flags.Has(classfile.Interface) && !method.Flags.Has(classfile.Abstract|classfile.Static|classfile.Private) {
		text += "default "
	}
	s := signatureOf(&file.Pool, method.Attributes, method.Descriptor)
	if generic := s.typeParameters(); generic != "" {
		text += generic + " "
	}
	s.take("(")
	parameters := strings.Join(s.typesUpTo(")"), ", ")
	result := s.javaType()
	thrown := s.typesUpTo("")
	if element, isArray := strings.CutSuffix(parameters, "[]"); isArray && method.Flags.Has(classfile.Varargs) {
		parameters = element + "..."
	}
	if method.Name == "<init>" {
		text += sourceName(file.Name)
	} else {
		text += result + " " + Printable(method.Name)
	}
	text += "(" + parameters + ")"
	if len(thrown) == 0 {
		for _, index := range method.Attributes.Indexes(&file.Pool, "Exceptions") {
			thrown = append(thrown, sourceName(file.Pool.ClassName(index)))
		}
	}
	if len(thrown) > 0 {
		text += " throws " + strings.Join(thrown, ", ")
	}
	return text
}
