package bridge

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A property is a record's component, or what a bean has a getter, a setter or a visible field for.
type property struct {
	name    string
	getter  *loader.Method
	setters []*loader.Method
	field   *loader.Field
}

func (p *property) isWritable() bool {
	return len(p.setters) > 0 || p.field != nil && !p.field.Flags.Has(classfile.Final)
}

// A layout matches a struct's fields with a class's properties.
type layout struct {
	*goStruct
	// properties has one for each field, which is nil where the class has none.
	properties []*property
	// constructor is a record's canonical one, or a bean's. components has the field for each of its parameters.
	constructor *loader.Method
	components  []int
	// unmakeable says why the struct cannot become an instance, if so.
	unmakeable error
}

type layoutKey struct {
	*goStruct
	class *loader.Class
}

func (b *Bridge) layoutOf(s *goStruct, class *loader.Class) *layout {
	found, _ := remembered(&b.layouts, class, layoutKey{s, class}, func() (*layout, error) { return newLayout(s, class), nil })
	return found
}

func newLayout(s *goStruct, class *loader.Class) *layout {
	l, all := &layout{goStruct: s, properties: make([]*property, len(s.fields))}, propertiesOf(class)
	for i, f := range s.fields {
		if found := indexOfName(all, f.name, func(p *property) string { return p.name }); found >= 0 {
			l.properties[i] = all[found]
		}
	}
	if class.IsRecord() {
		l.unmakeable = l.matchRecord(class, all)
	} else {
		l.unmakeable = l.matchBean(class)
	}
	return l
}

func (l *layout) matchRecord(class *loader.Class, components []*property) error {
	for i, p := range l.properties {
		if p == nil || slices.Index(l.properties, p) != i {
			return fmt.Errorf("%v has no component for the field %s", class, l.fields[i].step[1:])
		}
	}
	descriptor := ""
	for _, p := range components {
		i := slices.Index(l.properties, p)
		if i < 0 {
			return fmt.Errorf("there is no field for the component %s of %v", p.name, class)
		}
		l.components = append(l.components, i)
		descriptor += classfile.Result(p.getter.Descriptor)
	}
	l.constructor = class.DeclaredMethod(constructor, "("+descriptor+")V")
	if l.constructor == nil || isInJDK(class) && !l.constructor.Flags.Has(classfile.Public) {
		return fmt.Errorf("%v has no accessible canonical constructor", class)
	}
	return nil
}

func (l *layout) matchBean(class *loader.Class) error {
	if l.constructor = plainConstructor(class); l.constructor == nil {
		return fmt.Errorf("%v is no record, and has no accessible constructor without parameters", class)
	}
	for i, p := range l.properties {
		if p == nil || !p.isWritable() {
			return fmt.Errorf("%v has no setter or field for the field %s", class, l.fields[i].step[1:])
		}
	}
	return nil
}

// propertiesOf returns a record's in the order of its components.
func propertiesOf(class *loader.Class) (all []*property) {
	named := func(name string) *property {
		i := slices.IndexFunc(all, func(p *property) bool { return p.name == name })
		if i < 0 {
			i, all = len(all), append(all, &property{name: name})
		}
		return all[i]
	}
	if class.IsRecord() {
		components, _ := class.File.RecordComponents()
		for _, component := range components {
			if accessor := class.DeclaredMethod(component.Name, "()"+component.Descriptor); accessor != nil && !accessor.IsStatic() {
				named(classfile.StandardText(component.Name)).getter = accessor
			}
		}
		return all
	}
	for _, owner := range Supertypes(class) {
		for i := range owner.Methods {
			m := &owner.Methods[i]
			if !m.Flags.Has(classfile.Static|classfile.Bridge) && isVisible(class, owner, m.Flags) {
				addAccessor(m, named)
			}
		}
		for i := range owner.Fields {
			f := &owner.Fields[i]
			if f.IsStatic() || f.Injected || !isVisible(class, owner, f.Flags) {
				continue
			}
			if p := named(classfile.StandardText(f.Name)); p.field == nil {
				p.field = f
			}
		}
	}
	return all
}

func addAccessor(m *loader.Method, named func(string) *property) {
	arity := len(slices.Collect(classfile.Parameters(m.Descriptor)))
	for _, prefix := range [...]string{"get", "is", "set"} {
		rest, found := strings.CutPrefix(classfile.StandardText(m.Name), prefix)
		if first, _ := utf8.DecodeRuneInString(rest); !found || rest == "" || unicode.IsLower(first) {
			continue
		}
		switch name := LowerCamelCase(rest); {
		case prefix == "set" && arity == 1:
			named(name).setters = append(named(name).setters, m)
		case prefix != "set" && arity == 0 && m.Result != classfile.Void && named(name).getter == nil:
			named(name).getter = m
		}
	}
}
