package bind

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fastjvm/fastjvm/internal/bridge"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/generic"
)

// A namespace hands out each name once.
type namespace map[string]bool

// claim takes the first free one of the names, or else the last with a number.
func (taken namespace) claim(names ...string) string {
	name := names[len(names)-1]
	if free := slices.IndexFunc(names, func(name string) bool { return !taken[name] }); free >= 0 {
		name = names[free]
	}
	for number, stem := 2, name; taken[name]; number++ {
		name = stem + strconv.Itoa(number)
	}
	taken[name] = true
	return name
}

func namespaceWithout(reserved string) namespace {
	taken := namespace{}
	for name := range strings.FieldsSeq(reserved) {
		taken[name] = true
	}
	return taken
}

const (
	// reservedMethods are the embedded handle, the methods that fmt and the bridge look for, and those whose signatures go vet knows.
	reservedMethods = `Object String JavaEnum GobDecode GobEncode MarshalJSON MarshalXML ReadByte ReadRune UnmarshalJSON UnmarshalXML
		UnreadByte UnreadRune WriteByte`
	// reservedParameters are the names that the body of a generated function uses.
	reservedParameters = `ctx vm x word err nil uint32 uint64 any error string bool byte int8 uint16 int16 int32 int64 float32 float64
		context fastjvm io iter big math time`
)

// exported turns getURL into GetURL, MAX_VALUE into MaxValue and Map$Entry into MapEntry.
func exported(javaName string) string {
	javaName = classfile.StandardText(javaName)
	isConstant := strings.ToUpper(javaName) == javaName
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(javaName, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if isConstant {
			word = strings.ToLower(word)
		}
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name.WriteString(string(letters))
	}
	return name.String()
}

// exportedAlone is for a name that nothing is put in front of.
func exportedAlone(javaName string) string {
	name := exported(javaName)
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

// typeName is the Go name of a class, with that many parts of its package's name in front. A class such as URL keeps its capitals.
func typeName(class string, qualifiers int) (name string) {
	parts := strings.Split(class, "/")
	for _, part := range parts[max(0, len(parts)-1-qualifiers):] {
		for nested := range strings.SplitSeq(part, "$") {
			if token.IsExported(nested) && token.IsIdentifier(nested) && !strings.Contains(nested, "_") {
				name += nested
			} else {
				name += exported(nested)
			}
		}
	}
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

// wordFor names a parameter's type in the name of an overload.
func wordFor(t generic.Type, qualifiers int) string {
	switch t.Kind {
	case generic.Primitive:
		return exported(t.String())
	case generic.Array:
		return wordFor(*t.Of, qualifiers) + "Array"
	}
	return typeName(t.Name, qualifiers)
}

// nameOverloads names the methods that share a Java name. The one with the fewest parameters keeps the plain name, if there is
// only one such, and the others add their parameters' types. It goes in two rounds, so that read(int) cannot take readInt's name.
func nameOverloads(methods []*method, taken namespace, stem func(*method) string) {
	groups := map[string][]*method{}
	for _, m := range methods {
		groups[m.Name] = append(groups[m.Name], m)
	}
	for _, m := range methods {
		isAsShort := func(other *method) bool { return other != m && len(other.required()) <= len(m.required()) }
		if !slices.ContainsFunc(groups[m.Name], isAsShort) {
			m.goName = taken.claim(stem(m), stem(m)+"Method")
		}
	}
	for _, m := range methods {
		if m.goName == "" {
			words := suffixOf(m, groups[m.Name])
			m.goName = taken.claim(stem(m)+words, stem(m)+"With"+words)
		}
	}
}

// required leaves out a variadic parameter.
func (m *method) required() []generic.Type {
	if m.isVariadic() {
		return m.parameters[:len(m.parameters)-1]
	}
	return m.parameters
}

// suffixOf returns the shortest spelling of a method's parameters that is its own among the overloads.
func suffixOf(m *method, group []*method) string {
	spellings := []func(*method) string{
		func(m *method) string { return differingWords(m, group) },
		func(m *method) string { return strings.Join(wordsFor(m.required(), 0), "") },
		func(m *method) string { return strings.Join(wordsFor(m.parameters, 0), "") },
	}
	if slices.ContainsFunc(group, func(other *method) bool { return len(other.parameters) != len(m.parameters) }) {
		spellings = spellings[1:]
	}
	for _, spell := range spellings {
		isAlike := func(other *method) bool { return other != m && spell(other) == spell(m) }
		if !slices.ContainsFunc(group, isAlike) {
			return spell(m)
		}
	}
	return strings.Join(wordsFor(m.parameters, 1), "")
}

// differingWords is for overloads with the same number of parameters. It says Int for max(int, int), and File for write(File, Object).
func differingWords(m *method, group []*method) string {
	var words []string
	for i, word := range wordsFor(m.parameters, 0) {
		if slices.ContainsFunc(group, func(other *method) bool { return wordFor(other.parameters[i], 0) != word }) {
			words = append(words, word)
		}
	}
	if alike := slices.Compact(slices.Clone(words)); len(alike) == 1 {
		return alike[0]
	}
	return strings.Join(words, "")
}

func wordsFor(types []generic.Type, qualifiers int) (words []string) {
	for _, t := range types {
		words = append(words, wordFor(t, qualifiers))
	}
	return words
}

// parameterNames takes the class file's names if it has them, and else makes them from the types.
func parameterNames(m *method) []string {
	declared := classfile.NewReader(m.Attributes.Find(m.Pool(), "MethodParameters"))
	declared.U1()
	taken, names, slot := namespaceWithout(reservedParameters), []string(nil), 1
	if m.IsStatic() {
		slot = 0
	}
	for descriptor := range classfile.Parameters(m.Descriptor) {
		name := m.Pool().UTF8(declared.U2())
		declared.U2()
		if name == "" && m.HasCode() {
			name = m.Code().LocalName(m.Pool(), slot, 0)
		}
		name = bridge.LowerCamelCase(exported(name))
		if !token.IsIdentifier(name) || token.IsExported(name) {
			name = nameAfter(m.parameters[len(names)])
		}
		names = append(names, taken.claim(name))
		slot += classfile.TypeOf(descriptor).Slots()
	}
	return names
}

func nameAfter(t generic.Type) string {
	switch name := bridge.LowerCamelCase(wordFor(t, 0)); {
	case t.Kind == generic.Primitive && t.Name == "Z":
		return "flag"
	case t.Kind == generic.Primitive:
		return "n"
	case name == "string":
		return "text"
	case token.IsIdentifier(name) && !token.IsExported(name):
		return name
	}
	return "value"
}
