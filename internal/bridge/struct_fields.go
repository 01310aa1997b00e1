package bridge

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// tagKey is the key of struct tags, as in `java:"name,omitempty"`.
const tagKey = "java"

// A goStruct is what conversions know of a struct type.
type goStruct struct {
	// class is the tag of a blank field: what the struct becomes where Java wants only a supertype of that.
	class  string
	fields []goField
}

type goField struct {
	// step is the field in a path, and name what Java calls it.
	step, name string
	index      []int
	omitEmpty  bool
}

func (b *Bridge) structOf(t reflect.Type) *goStruct {
	if known, ok := b.structs.Load(t); ok {
		return known.(*goStruct)
	}
	s := &goStruct{}
	for f := range t.Fields() {
		if f.Name == "_" && f.Tag.Get(tagKey) != "" {
			s.class = f.Tag.Get(tagKey)
		}
	}
	for _, f := range reflect.VisibleFields(t) {
		tag := f.Tag.Get(tagKey)
		if !f.IsExported() || tag == "-" || b.isFlattened(f) || !b.isInFlattened(t, f) {
			continue
		}
		name, options, _ := strings.Cut(tag, ",")
		if name == "" {
			name = LowerCamelCase(f.Name)
		}
		s.fields = append(s.fields, goField{"." + f.Name, name, f.Index, slices.Contains(strings.Split(options, ","), "omitempty")})
	}
	b.structs.Store(t, s)
	return s
}

// isFlattened reports whether a field is an embedded struct whose fields count as those of the struct around it.
func (b *Bridge) isFlattened(f reflect.StructField) bool {
	hasOwnForm := f.Type == timeType || f.Type == bigIntType || isWrapper(b.api, f.Type)
	return f.Anonymous && f.Type.Kind() == reflect.Struct && f.Tag.Get(tagKey) == "" && !hasOwnForm
}

func (b *Bridge) isInFlattened(t reflect.Type, f reflect.StructField) bool {
	for depth := 1; depth < len(f.Index); depth++ {
		if !b.isFlattened(t.FieldByIndex(f.Index[:depth])) {
			return false
		}
	}
	return true
}

// LowerCamelCase turns Name into name, ID into id and URLPath into urlPath.
func LowerCamelCase(name string) string {
	letters := []rune(name)
	for i, letter := range letters {
		startsNextWord := i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1])
		if !unicode.IsUpper(letter) || startsNextWord {
			break
		}
		letters[i] = unicode.ToLower(letter)
	}
	return string(letters)
}

// indexOfName prefers the very name, and then takes one that differs in case. It returns -1 if there is neither.
func indexOfName[T any](list []T, name string, nameOf func(T) string) int {
	if i := slices.IndexFunc(list, func(item T) bool { return nameOf(item) == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(list, func(item T) bool { return strings.EqualFold(nameOf(item), name) })
}

func (s *goStruct) indexOf(name string) int {
	return indexOfName(s.fields, name, func(f goField) string { return f.name })
}

// isWrapper reports whether a type is a struct that embeds a handle as its first field, and so stands for that object.
func isWrapper(api API, t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		return false
	}
	return reflect.Zero(t).Field(0).Type() == api.ObjectType() && t.Field(0).Anonymous // Type.Field is the slower test
}

// unwrapped returns the handle in a wrapper, or in one that is pointed to, and any other value as it is.
func unwrapped(api API, v reflect.Value) reflect.Value {
	inner := reflect.Indirect(v)
	if inner.Kind() == reflect.Struct && v.Type() != api.ObjectType() && isWrapper(api, inner.Type()) {
		return inner.Field(0)
	}
	return v
}
