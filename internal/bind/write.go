package bind

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/fastjvm/fastjvm/internal/bridge"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/generic"
)

// A writer writes one class, as gofmt would. Text from a class file is quoted, made printable or cut down to an identifier.
type writer struct {
	*generator
	*strings.Builder
	class *class
}

func (w writer) line(format string, args ...any) { w.WriteString(fmt.Sprintf(format, args...) + "\n") }

func (g *generator) writePackage() []byte {
	var body strings.Builder
	for _, c := range g.classes {
		writer{g, &body, c}.writeClass()
	}
	w := writer{generator: g, Builder: new(strings.Builder)}
	w.line("%s\npackage %s", Header, g.Package)
	var groups []string
	if standard := slices.Sorted(maps.Keys(g.imports)); len(standard) > 0 {
		groups = append(groups, "\t\""+strings.Join(standard, "\"\n\t\"")+"\"\n")
	}
	if slices.ContainsFunc(g.classes, func(c *class) bool { return !c.isEnum() }) || g.imports["context"] {
		groups = append(groups, "\t\"github.com/fastjvm/fastjvm\"\n")
	}
	if len(groups) > 0 {
		w.line("\nimport (\n%s)", strings.Join(groups, "\n"))
	}
	return []byte(w.String() + body.String())
}

func (w writer) writeClass() {
	c := w.class
	w.writeType()
	for _, f := range c.fields {
		if f.Flags.Has(classfile.Enum) && c.isEnum() || c.has(f.Name) {
			w.writeField(f)
		}
	}
	for _, m := range slices.Concat(c.constructors, c.statics, c.methods) {
		if c.has(m.Name) {
			w.writeMethod(m)
		}
	}
	w.writeImplementations()
}

func (w writer) writeType() {
	c, name := w.class, classfile.Printable(w.class.binaryName())
	if c.isEnum() {
		w.line("\n// %s is a constant of %s, by its name.", c.goName, name)
		w.line("type %s string", c.goName)
		w.line("\n// JavaEnum tells fastjvm of which enum it is.")
		w.line("func (%s) JavaEnum() string {\n\treturn %q\n}", c.goName, c.binaryName())
	} else {
		tag := "java:" + strconv.Quote(c.binaryName())
		w.line("\n// %s is an instance of %s. A nil pointer is null.", c.goName, name)
		w.line("type %s struct {\n\t*fastjvm.Object %#q\n}", c.goName, tag)
	}
	hasMembers := slices.ContainsFunc(c.methods, func(m *method) bool { return c.has(m.Name) }) ||
		slices.ContainsFunc(c.fields, func(f *field) bool { return !f.IsStatic() && c.has(f.Name) })
	if hasMembers && !c.isEnum() {
		w.line("\nfunc (x *%s) object() *fastjvm.Object {\n\tif x == nil {\n\t\treturn nil\n\t}\n\treturn x.Object\n}", c.goName)
	}
	if c.anyName != "" {
		w.line("\n// %s is a *%s, or one of its subtypes in this package.", c.anyName, c.goName)
		w.line("type %s interface {\n\tis%s()\n}", c.anyName, c.goName)
	}
	for _, super := range bridge.Supertypes(c.Class) {
		if bound := w.byName[super.Name]; bound != nil && bound.anyName != "" {
			w.writeMarker(c.goType(toGo), bound)
		}
	}
}

// writeMarker makes a type one of a class's subtypes. gofmt would break only a long one, so all are broken.
func (w writer) writeMarker(goType string, super *class) {
	w.line("\nfunc (%s) is%s() {\n}", goType, super.goName)
}

// A function is a Go function or method that uses one member.
type function struct {
	name, doc string
	// member is its name for fastjvm.Member.
	member   string
	isStatic bool
	// isPrimitive says that fastjvm.InvokePrimitive can call it.
	isPrimitive bool
	parameters  []parameter
	// result is "" for void.
	result string
}

type parameter struct{ name, goType string }

func (w writer) writeFunction(f function) {
	c, variable := w.class, "_"+f.name
	receiver, parameters := "", []string{w.using("context", "ctx context.Context"), "vm *fastjvm.VM"}
	invoke, arguments := "Invoke", []string{"ctx", "vm"}
	if !f.isStatic {
		receiver, variable = "(x "+c.goType(toGo)+") ", "_"+c.goName+variable
	}
	if !f.isStatic && !c.isEnum() {
		parameters, invoke, arguments[1] = parameters[:1], "InvokeOn", "x.object()"
	}
	arguments = append(arguments, "&"+variable)
	if !f.isStatic && c.isEnum() {
		arguments = append(arguments, "x")
	}
	for _, p := range f.parameters {
		parameters = append(parameters, p.name+" "+p.goType)
	}
	w.line("\nvar %s = fastjvm.Member{Class: %q, Name: %q}", variable, c.binaryName(), classfile.StandardText(f.member))
	w.line("\n// %s %s", f.name, f.doc)
	w.line("func %s%s(%s) %s {", receiver, f.name, strings.Join(parameters, ", "), results(f.result))
	if f.isPrimitive {
		w.writePrimitiveCall(f, arguments)
		return
	}
	for _, p := range f.parameters {
		arguments = append(arguments, p.name)
	}
	if f.result == "" {
		w.line("\t_, err := fastjvm.%s[any](%s)\n\treturn err\n}", invoke, strings.Join(arguments, ", "))
	} else {
		w.line("\treturn fastjvm.%s[%s](%s)\n}", invoke, f.result, strings.Join(arguments, ", "))
	}
}

func (w writer) writePrimitiveCall(f function, arguments []string) {
	for _, p := range f.parameters {
		switch p.goType {
		case "float32":
			arguments = append(arguments, w.using("math", "uint64(math.Float32bits("+p.name+"))"))
		case "float64":
			arguments = append(arguments, w.using("math", "math.Float64bits("+p.name+")"))
		default:
			arguments = append(arguments, "uint64("+p.name+")")
		}
	}
	variable, result := "word", f.result+"(word), "
	switch f.result {
	case "":
		variable, result = "_", ""
	case "bool":
		result = "word&1 != 0, "
	case "float32":
		result = w.using("math", "math.Float32frombits(uint32(word)), ")
	case "float64":
		result = w.using("math", "math.Float64frombits(word), ")
	}
	w.line("\t%s, err := fastjvm.InvokePrimitive(%s)\n\treturn %serr\n}", variable, strings.Join(arguments, ", "), result)
}

// isPrimitive leaves out a boolean parameter, which no expression makes a word of.
func isPrimitive(m *method) bool {
	needsMore := func(t generic.Type) bool { return t.Kind != generic.Primitive || t.Name == "Z" }
	return m.IsStatic() && m.result.Kind == generic.Primitive && !slices.ContainsFunc(m.parameters, needsMore)
}

func (w writer) writeMethod(m *method) {
	c, isNullable := w.class, w.isNullable(w.class, m.Name)
	f := function{name: m.goName, member: m.Name + m.Descriptor, isStatic: m.IsStatic() || m.IsConstructor()}
	f.doc, f.isPrimitive = "calls "+declaration(m)+".", isPrimitive(m)
	if m.Attributes.Find(m.Pool(), "Deprecated") != nil {
		f.doc += "\n//\n// Deprecated: It is so in Java."
	}
	f.result = w.nullable(m.result, place{direction: toGo}, isNullable)
	if m.IsConstructor() {
		f.result = c.goType(toGo)
	}
	for i, name := range parameterNames(m) {
		goType := w.nullable(m.parameters[i], place{direction: toJava}, isNullable)
		if i == len(m.parameters)-1 && m.isVariadic() {
			goType = "..." + strings.TrimPrefix(goType, "[]")
		}
		f.parameters = append(f.parameters, parameter{name, goType})
	}
	w.writeFunction(f)
}

// declaration spells a method with the types that it has in the bound class.
func declaration(m *method) string {
	name := m.result.String() + " " + m.Name
	if m.IsConstructor() {
		name = "new " + m.Class.String()
	}
	return classfile.Printable(name + "(" + generic.Join(m.parameters, ", ") + ")")
}

func (w writer) writeField(f *field) {
	name := classfile.Printable(f.Name)
	if value, isConstant := w.constantOf(f); isConstant {
		w.line("\n// %s is the constant %s.", f.goName, name)
		w.line("const %s %s = %s", f.goName, w.goType(f.of, place{direction: toGo}), value)
		return
	}
	isNullable := w.isNullable(w.class, f.Name)
	w.writeFunction(function{name: f.goName, doc: "reads the field " + name + ".", member: f.Name, isStatic: f.IsStatic(),
		result: w.nullable(f.of, place{direction: toGo}, isNullable)})
	if f.setterName != "" {
		w.writeFunction(function{name: f.setterName, doc: "writes the field " + name + ".", member: f.Name, isStatic: f.IsStatic(),
			parameters: []parameter{{"value", w.nullable(f.of, place{direction: toJava}, isNullable)}}})
	}
}

// constantOf spells a field's value, if the class file has it and Go has such a constant.
func (w writer) constantOf(f *field) (value string, isConstant bool) {
	if f.Flags.Has(classfile.Enum) && w.class.isEnum() {
		return strconv.Quote(classfile.StandardText(f.Name)), true
	}
	pool := &f.Class.File.Pool
	index := f.Attributes.Index(pool, "ConstantValue")
	if index == 0 || !f.IsStatic() || !f.Flags.Has(classfile.Final) {
		return "", false
	}
	bits := pool.Bits(index)
	switch f.Type {
	case classfile.Reference:
		return strconv.Quote(string(utf16.Decode(classfile.DecodeText(pool.Text(index))))), true
	case classfile.Boolean:
		return strconv.FormatBool(bits&1 != 0), true
	case classfile.Long:
		return strconv.FormatInt(int64(bits), 10), true
	case classfile.Float:
		return floatConstant(float64(math.Float32frombits(uint32(bits))), 32)
	case classfile.Double:
		return floatConstant(math.Float64frombits(bits), 64)
	default:
		return strconv.Itoa(int(rt.Narrow(rt.Value(bits), f.Type).Int())), true
	}
}

func floatConstant(x float64, size int) (value string, isConstant bool) {
	isNegativeZero := x == 0 && math.Signbit(x)
	return strconv.FormatFloat(x, 'g', -1, size), !math.IsNaN(x) && !math.IsInf(x, 0) && !isNegativeZero
}
