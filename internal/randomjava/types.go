package randomjava

import (
	"fmt"
	"slices"
	"strings"
)

// A javaType is a type as Java source spells it.
type javaType string

const (
	booleanType javaType = "boolean"
	byteType    javaType = "byte"
	charType    javaType = "char"
	shortType   javaType = "short"
	intType     javaType = "int"
	longType    javaType = "long"
	floatType   javaType = "float"
	doubleType  javaType = "double"
	objectType  javaType = "Object"
	// nodeType is each program's own class, with a plain and a volatile field of each of its types.
	nodeType javaType = "Node"
)

func numericTypes() []javaType {
	return []javaType{byteType, charType, shortType, intType, longType, floatType, doubleType}
}

// name is the type for a format, where a javaType itself stands for an expression.
func (t javaType) name() string { return string(t) }

func (t javaType) isNumeric() bool { return slices.Contains(numericTypes(), t) }

func (t javaType) isFloating() bool { return t == floatType || t == doubleType }

func (t javaType) isPrimitive() bool { return t == booleanType || t.isNumeric() }

func (t javaType) isArray() bool { return strings.HasSuffix(t.name(), "[]") }

func (t javaType) array() javaType { return t + "[]" }

func (t javaType) element() javaType { return t[:len(t)-len("[]")] }

func (t javaType) boxed() javaType {
	switch t {
	case intType:
		return "Integer"
	case charType:
		return "Character"
	}
	return javaType(strings.ToUpper(t.name()[:1])) + t[1:]
}

// unboxed returns the numeric type that t boxes, or "".
func (t javaType) unboxed() javaType {
	for _, number := range numericTypes() {
		if number.boxed() == t {
			return number
		}
	}
	return ""
}

// member returns the name of the field or method that has this type and role.
func (t javaType) member(role string) string {
	return role + "_" + strings.ReplaceAll(t.name(), "[]", "s")
}

// allocation returns a new array of this type, all of whose dimensions have one length.
func (t javaType) allocation(length string) string {
	return "new " + strings.ReplaceAll(t.name(), "[]", "["+length+"]")
}

// chooseTypes picks the program's types. An array's element type comes before it.
func (g *generator) chooseTypes() {
	first, second := pick(g, numericTypes()...), pick(g, append(numericTypes(), longType, doubleType, intType)...)
	g.numbers = []javaType{intType, first, second}
	other := pick(g, booleanType, nodeType, nodeType, objectType, second)
	wanted := []javaType{intType, booleanType, first, second, nodeType, objectType, first.array(), other.array()}
	for _, t := range []javaType{intType.array(), pick(g, first, other).array().array(), second.boxed()} {
		if g.chance(50) {
			wanted = append(wanted, t)
		}
	}
	for _, t := range wanted {
		if !g.has(t) {
			g.types = append(g.types, t)
		}
	}
}

func (g *generator) has(t javaType) bool { return slices.Contains(g.types, t) }

// anyType favours numbers, whose every bit reaches the checksum.
func (g *generator) anyType() javaType {
	if g.chance(50) {
		return pick(g, g.numbers...)
	}
	return pick(g, g.types...)
}

func (g *generator) typeWhere(wanted func(javaType) bool) javaType {
	for {
		if t := pick(g, g.types...); wanted(t) {
			return t
		}
	}
}

func (g *generator) arrayType() javaType { return g.typeWhere(javaType.isArray) }

func (g *generator) referenceType() javaType {
	return g.typeWhere(func(t javaType) bool { return !t.isPrimitive() })
}

const (
	intEdges = `0 1 -1 2 3 7 8 10 16 31 32 33 63 64 127 128 -128 -129 255 256 1000 32767 32768 -32768 65535 65536 16777217
		0x40000000 0x55555555 2147483646 2147483647 -2147483647 -2147483648`
	longEdges = `0L 1L -1L 2L 10L 63L 64L 2147483647L 2147483648L -2147483648L -2147483649L 0xffffffffL 0x100000000L
		9007199254740993L 0x4000004000000001L Long.MAX_VALUE Long.MIN_VALUE`
	floatingEdges = `0.0 -0.0 1.0 -1.0 0.5 -1.5 2.0 0.1 1e10 -1e-10 2147483647.5 -2147483649.0 9.223372036854775807e18 Double.NaN
		Double.POSITIVE_INFINITY Double.NEGATIVE_INFINITY Double.MIN_VALUE Double.MAX_VALUE Float.MIN_VALUE Float.MAX_VALUE`
)

// constant returns a literal of a primitive type.
func (g *generator) constant(t javaType) string {
	var value any
	switch {
	case t == booleanType:
		return pick(g, "true", "false")
	case g.chance(35):
		value = g.between(-4, 12)
	case t.isFloating() && g.chance(50):
		value = float64(g.between(-9999, 9999)) / 100
	case t.isFloating():
		value = pick(g, strings.Fields(floatingEdges)...)
	case t == longType && g.chance(20):
		value = fmt.Sprintf("%#xL", g.random.Uint64())
	case t == longType:
		value = pick(g, strings.Fields(longEdges)...)
	case g.chance(20):
		value = int32(g.random.Uint32())
	default:
		value = pick(g, strings.Fields(intEdges)...)
	}
	if t == intType {
		return fmt.Sprintf("(%v)", value)
	}
	return fmt.Sprintf("((%s) %v)", t, value)
}
