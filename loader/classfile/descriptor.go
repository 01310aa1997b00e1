package classfile

import (
	"iter"
	"strings"
)

// A Type is the first letter of a field descriptor, with arrays counted as Reference.
type Type byte

// The types of JVMS §4.3.
const (
	Void      Type = 'V'
	Boolean   Type = 'Z'
	Byte      Type = 'B'
	Char      Type = 'C'
	Short     Type = 'S'
	Int       Type = 'I'
	Long      Type = 'J'
	Float     Type = 'F'
	Double    Type = 'D'
	Reference Type = 'L'
)

// TypeOf returns the type that a field descriptor starts with.
func TypeOf(descriptor string) Type {
	switch {
	case descriptor == "":
		return Void
	case descriptor[0] == '[':
		return Reference
	}
	return Type(descriptor[0])
}

// Slots returns how many local variables or stack entries a value takes.
func (t Type) Slots() int {
	switch t {
	case Void:
		return 0
	case Long, Double:
		return 2
	}
	return 1
}

// Shift returns the logarithm of the bytes that a field or an element takes.
func (t Type) Shift() uint8 {
	switch t {
	case Boolean, Byte:
		return 0
	case Char, Short:
		return 1
	case Long, Double:
		return 3
	}
	return 2
}

// Computational returns Int for the types that the operand stack widens to int (JVMS §2.11.1).
func (t Type) Computational() Type {
	switch t {
	case Boolean, Byte, Char, Short:
		return Int
	}
	return t
}

// Keyword returns the Java name of a primitive type or void, else "".
func (t Type) Keyword() string {
	const letters = "VZBCSIJFD"
	if i := strings.IndexByte(letters, byte(t)); i >= 0 {
		return [...]string{"void", "boolean", "byte", "char", "short", "int", "long", "float", "double"}[i]
	}
	return ""
}

// NewarrayType returns the element type that the operand of newarray stands for, or Void.
func NewarrayType(operand int) Type {
	if operand < 4 || operand > 11 {
		return Void
	}
	return Type("ZCFDBSIJ"[operand-4])
}

// MaxDimensions is the limit on the dimensions of an array type.
const MaxDimensions = 255

// fieldLength returns the length of the field descriptor that s starts with, or 0 if there is none.
func fieldLength(s string) int {
	dimensions := 0
	for dimensions < len(s) && s[dimensions] == '[' {
		dimensions++
	}
	if dimensions == len(s) || dimensions > MaxDimensions {
		return 0
	}
	switch Type(s[dimensions]) {
	case Boolean, Byte, Char, Short, Int, Long, Float, Double:
		return dimensions + 1
	case Reference:
		if end := strings.IndexByte(s, ';'); end > dimensions+1 {
			return end + 1
		}
	}
	return 0
}

// IsFieldDescriptor reports whether s has the form of a field descriptor.
func IsFieldDescriptor(s string) bool { return s != "" && fieldLength(s) == len(s) }

// ParseSignature returns the slots that a method's parameters take, without a receiver,
// and the descriptor of its result. ok is false if it is not a method descriptor.
func ParseSignature(descriptor string) (slots int, result string, ok bool) {
	rest, ok := strings.CutPrefix(descriptor, "(")
	for ok && !strings.HasPrefix(rest, ")") {
		n := fieldLength(rest)
		slots += TypeOf(rest).Slots()
		rest, ok = rest[n:], n > 0
	}
	if !ok {
		return 0, "", false
	}
	result = rest[1:]
	return slots, result, result == "V" || IsFieldDescriptor(result)
}

// Parameters yields the descriptor of each parameter of a method.
func Parameters(descriptor string) iter.Seq[string] {
	return func(yield func(string) bool) {
		rest := strings.TrimPrefix(descriptor, "(")
		for n := fieldLength(rest); n > 0 && yield(rest[:n]); n = fieldLength(rest) {
			rest = rest[n:]
		}
	}
}

// Result returns the descriptor of a method's result.
func Result(descriptor string) string {
	_, result, _ := ParseSignature(descriptor)
	return result
}

// ClassNameOf returns the name of the class or array that a reference descriptor stands for.
func ClassNameOf(descriptor string) string {
	if descriptor[0] == 'L' {
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// DescriptorOf is the inverse of ClassNameOf.
func DescriptorOf(className string) string {
	if strings.HasPrefix(className, "[") {
		return className
	}
	return "L" + className + ";"
}

// SourceName spells a field descriptor as Java source does, such as java.lang.String[].
func SourceName(descriptor string) string {
	element := strings.TrimLeft(descriptor, "[")
	name := TypeOf(element).Keyword()
	if name == "" {
		name = strings.ReplaceAll(ClassNameOf(element), "/", ".")
	}
	return name + strings.Repeat("[]", len(descriptor)-len(element))
}

// SourceSignature spells a method as HotSpot's messages do, such as "int a.B.f(long, a.C)".
func SourceSignature(class, name, descriptor string) string {
	var parameters []string
	for parameter := range Parameters(descriptor) {
		parameters = append(parameters, SourceName(parameter))
	}
	if class != "" {
		name = class + "." + name
	}
	return SourceName(Result(descriptor)) + " " + name + "(" + strings.Join(parameters, ", ") + ")"
}
