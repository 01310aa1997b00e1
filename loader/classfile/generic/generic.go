// Package generic reads the signatures that keep a declaration's generic types (JVMS §4.7.9.1). A descriptor is one too.
//
// The VM never checks a signature, so any text gives some result: each step consumes part of it, and reading stops at its end.
package generic

import (
	"fmt"
	"strings"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Kind is a form of type.
type Kind uint8

// The kinds. The last three are wildcards: ?, ? extends and ? super.
const (
	Primitive Kind = iota
	Class
	Variable
	Array
	Unbounded
	Extends
	Super
)

// A Type is a type as source code has it.
type Type struct {
	Kind Kind
	// Name is a class's internal name, a variable's name, or a primitive's descriptor.
	Name string
	// Arguments are a class's type arguments.
	Arguments []Type
	// Of is an array's component, a wildcard's bound, or the class around an inner class if that has arguments.
	Of *Type
}

// Object is java.lang.Object.
func Object() Type { return Type{Kind: Class, Name: "java/lang/Object"} }

// IsObject reports whether t is java.lang.Object.
func (t Type) IsObject() bool { return t.Kind == Class && t.Name == Object().Name }

// A Parameter declares a type variable.
type Parameter struct {
	Name   string
	Bounds []Type
}

// A ClassSignature has a class's type parameters, and its superclass followed by its interfaces.
type ClassSignature struct {
	TypeParameters []Parameter
	Supertypes     []Type
}

// A MethodSignature has no Throws unless one of them is a variable.
type MethodSignature struct {
	TypeParameters []Parameter
	Parameters     []Type
	Result         Type
	Throws         []Type
}

// Text returns the Signature attribute, or "".
func Text(pool *classfile.Pool, attributes classfile.Attributes) string {
	return pool.UTF8(attributes.Index(pool, "Signature"))
}

// OfClass reads a class's signature, or else takes its raw supertypes.
func OfClass(file *classfile.File) ClassSignature {
	if text := Text(&file.Pool, file.Attributes); text != "" {
		return ParseClass(text)
	}
	var raw ClassSignature
	for _, name := range append([]string{file.SuperName}, file.Interfaces...) {
		raw.Supertypes = append(raw.Supertypes, Type{Kind: Class, Name: name})
	}
	return raw
}

// OfField reads the type of a field or of a record's component.
func OfField(pool *classfile.Pool, field classfile.Member) Type {
	if text := Text(pool, field.Attributes); text != "" {
		return ParseType(text)
	}
	return ParseType(field.Descriptor)
}

// OfMethod reads a method's signature, with a type for each parameter of its descriptor.
// javac leaves out those that it has put first itself, such as the outer object of an inner class.
func OfMethod(pool *classfile.Pool, method classfile.Member) MethodSignature {
	erased, text := ParseMethod(method.Descriptor), Text(pool, method.Attributes)
	declared := ParseMethod(text)
	implicit := len(erased.Parameters) - len(declared.Parameters)
	if text == "" || implicit < 0 {
		return erased
	}
	declared.Parameters = append(erased.Parameters[:implicit], declared.Parameters...)
	return declared
}

// String spells the type as Java source does.
func (t Type) String() string {
	switch t.Kind {
	case Primitive:
		return classfile.TypeOf(t.Name).Keyword()
	case Array:
		return t.Of.String() + "[]"
	case Unbounded:
		return "?"
	case Extends:
		return "? extends " + t.Of.String()
	case Super:
		return "? super " + t.Of.String()
	}
	name := strings.ReplaceAll(t.Name, "/", ".")
	if t.Of != nil {
		name = t.Of.String() + "." + name[len(t.Of.Name)+1:]
	}
	if len(t.Arguments) > 0 {
		name += "<" + Join(t.Arguments, ", ") + ">"
	}
	return name
}

// String spells the parameter as Java source does.
func (p Parameter) String() string {
	bounds := p.Bounds
	if len(bounds) > 0 && bounds[0].IsObject() {
		bounds = bounds[1:]
	}
	if len(bounds) == 0 {
		return p.Name
	}
	return p.Name + " extends " + Join(bounds, " & ")
}

// Join spells a list.
func Join[T fmt.Stringer](list []T, separator string) string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = item.String()
	}
	return strings.Join(texts, separator)
}

// Erasure returns the type that a variable stands for when nothing else is known: the class of its first bound.
// The scopes go from the innermost outwards.
func Erasure(variable string, scopes ...[]Parameter) Type {
	const longestChain = 16 // of variables that bound each other; a longer one is a circle
	for range longestChain {
		bound := firstBound(variable, scopes)
		if bound.Kind != Variable {
			return Type{Kind: Class, Name: bound.Name}
		}
		variable = bound.Name
	}
	return Object()
}

func firstBound(variable string, scopes [][]Parameter) Type {
	for _, scope := range scopes {
		for _, p := range scope {
			if p.Name == variable && len(p.Bounds) > 0 {
				return p.Bounds[0]
			}
		}
	}
	return Object()
}
