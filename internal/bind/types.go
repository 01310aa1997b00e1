package bind

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/bridge"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/generic"
)

// A direction is the way that a value goes. Going to Java, a type can be wider: an interface, a function or any.
type direction bool

const (
	toJava direction = true
	toGo   direction = false
)

// A place is where a type stands.
type place struct {
	direction
	// isNested is set for an element and the like, where a wrapper such as Integer is taken not to be null.
	isNested bool
	// isInFunction ends the recursion of an interface whose method names the interface.
	isInFunction bool
}

func (p place) nested() place {
	p.isNested = true
	return p
}

const objectType = "*fastjvm.Object"

var primitiveTypes = map[string]string{
	"Z": "bool", "B": "int8", "C": "uint16", "S": "int16", "I": "int32", "J": "int64", "F": "float32", "D": "float64",
}

// goType returns "" for void.
func (g *generator) goType(t generic.Type, p place) string {
	switch {
	case t.Kind == generic.Primitive:
		return primitiveTypes[t.Name]
	case t.Kind == generic.Array && t.Of.Kind == generic.Primitive && t.Of.Name == "B":
		return "[]byte"
	case t.Kind == generic.Array:
		return "[]" + g.goType(*t.Of, p.nested())
	case t.Name == "java/lang/String":
		return "string"
	case t.IsObject():
		return "any"
	case g.byName[t.Name] != nil:
		return g.byName[t.Name].goType(p.direction)
	}
	if converted := g.libraryType(t, p); converted != "" {
		return converted
	}
	if ofItsKind := g.typeByKind(t, p); ofItsKind != "" {
		return ofItsKind
	}
	if p.direction == toJava {
		return "any"
	}
	return objectType
}

func (c *class) goType(d direction) string {
	if c.isEnum() {
		return c.goName
	} else if d == toJava && c.anyName != "" {
		return c.anyName
	}
	return "*" + c.goName
}

// libraryType returns "" unless the bridge has a conversion for the class.
func (g *generator) libraryType(t generic.Type, p place) string {
	argument := func(i int) string {
		if i < len(t.Arguments) {
			return g.goType(t.Arguments[i], p.nested())
		}
		return "any"
	}
	switch name := strings.TrimPrefix(t.Name, "java/"); name {
	case "lang/CharSequence":
		return choose(p.direction, "string", "any")
	case "lang/Class":
		return "*fastjvm.Class"
	case "time/Instant":
		return g.using("time", "time.Time")
	case "time/Duration":
		return g.using("time", "time.Duration")
	case "math/BigInteger":
		return g.using("math/big", "*big.Int")
	case "io/InputStream":
		return g.using("io", choose(p.direction, "io.Reader", "io.ReadCloser"))
	case "io/OutputStream":
		return g.using("io", choose(p.direction, "io.Writer", "io.WriteCloser"))
	case "util/Collection", "util/List", "util/Set", "util/SortedSet":
		return "[]" + argument(0)
	case "util/Map", "util/SortedMap":
		if len(t.Arguments) == 0 || g.isKey(t.Arguments[0]) {
			return "map[" + argument(0) + "]" + argument(1)
		}
	case "util/Optional":
		return optional(argument(0))
	case "util/OptionalInt", "util/OptionalLong", "util/OptionalDouble":
		return "*" + numberIn(name)
	case "lang/Iterable", "util/Iterator", "util/Enumeration", "util/stream/Stream":
		if p.direction == toGo {
			return g.using("iter", "iter.Seq2["+argument(0)+", error]")
		} else if name == "lang/Iterable" {
			return "[]" + argument(0)
		}
	case "util/stream/IntStream", "util/stream/LongStream", "util/stream/DoubleStream":
		if p.direction == toGo {
			return g.using("iter", "iter.Seq2["+numberIn(name)+", error]")
		}
	}
	return ""
}

func choose(d direction, ifToJava, ifToGo string) string {
	if d == toJava {
		return ifToJava
	}
	return ifToGo
}

// using notes that a type needs an import.
func (g *generator) using(path, goType string) string {
	g.imports[path] = true
	return goType
}

// numberIn takes a name such as IntStream.
func numberIn(name string) string {
	if strings.Contains(name, "Int") {
		return "int32"
	} else if strings.Contains(name, "Long") {
		return "int64"
	}
	return "float64"
}

// optional is a pointer. A handle would be that of the Optional itself, so an object that is not bound goes by *any.
func optional(content string) string {
	if content == objectType {
		return "*any"
	}
	return "*" + strings.TrimPrefix(content, "*")
}

// isKey reports whether values of a type are equal in Go when they are in Java.
func (g *generator) isKey(t generic.Type) bool {
	if t.Kind != generic.Class {
		return false
	}
	if t.IsObject() || t.Name == "java/lang/String" {
		return true
	}
	class := g.classNamed(t.Name)
	return class != nil && (class.Flags.Has(classfile.Enum) || class.Wraps() != classfile.Reference && g.byName[t.Name] == nil)
}

// typeByKind is for wrappers, enums and functional interfaces that are not bound, and returns "" for other classes.
func (g *generator) typeByKind(t generic.Type, p place) string {
	class := g.classNamed(t.Name)
	switch {
	case class == nil:
	case class.Wraps() != classfile.Reference && p.isNested:
		return primitiveTypes[string(rune(class.Wraps()))]
	case class.Wraps() != classfile.Reference:
		return "*" + primitiveTypes[string(rune(class.Wraps()))]
	case class.Flags.Has(classfile.Enum):
		return "string"
	case p.direction == toJava && !p.isInFunction && bridge.SoleMethod(class) != nil:
		if _, isMarked := class.File.Attributes.Annotation(&class.File.Pool, "Ljava/lang/FunctionalInterface;"); isMarked {
			return "func" + g.callbackSignature(typeArgumentsOf(class, t.Arguments).methodOf(bridge.SoleMethod(class)), false)
		}
	}
	return ""
}

// nullable makes a pointer of a type that has no nil.
func (g *generator) nullable(t generic.Type, p place, isNullable bool) string {
	goType := g.goType(t, p)
	bound := g.byName[t.Name]
	hasNoNil := goType == "string" || strings.HasPrefix(goType, "time.") || bound != nil && bound.isEnum()
	if isNullable && hasNoNil {
		return "*" + goType
	}
	return goType
}

func (g *generator) isNullable(c *class, member string) bool {
	member = classfile.StandardText(member)
	if member == "<init>" {
		member = chooseConstructors
	}
	found := false
	for _, name := range []string{member, c.goName + "." + member} {
		if slices.Contains(g.Nullable, name) {
			found, g.usedNullable[name] = true, true
		}
	}
	return found
}

// callbackSignature spells the parameters and results of a Go function that stands for a method.
func (g *generator) callbackSignature(m *method, isNullable bool) string {
	parameters, names := []string{"ctx context.Context"}, parameterNames(m)
	for i, t := range m.parameters {
		parameters = append(parameters, names[i]+" "+g.nullable(t, place{toGo, !isNullable, true}, isNullable))
	}
	return "(" + strings.Join(parameters, ", ") + ") " + results(g.nullable(m.result, place{toJava, !isNullable, true}, isNullable))
}

func results(value string) string {
	if value == "" {
		return "error"
	}
	return "(" + value + ", error)"
}
