package bind

import (
	"cmp"
	"slices"

	"github.com/fastjvm/fastjvm/internal/bridge"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/generic"
)

// A method has the types that it has in one class, with no variables left in them.
type method struct {
	*loader.Method
	parameters []generic.Type
	result     generic.Type
	goName     string
}

type field struct {
	*loader.Field
	of generic.Type
	// goName is the constant's or the getter's.
	goName, setterName string
}

// typeArguments has, for a class and each of its supertypes, what their variables stand for.
type typeArguments map[*loader.Class]map[string]generic.Type

func typeArgumentsOf(c *loader.Class, given []generic.Type) typeArguments {
	all := typeArguments{}
	all.add(c, given)
	return all
}

func (all typeArguments) add(c *loader.Class, given []generic.Type) {
	if c == nil || all[c] != nil {
		return
	}
	signature := generic.OfClass(c.File)
	all[c] = map[string]generic.Type{}
	for i, parameter := range signature.TypeParameters {
		all[c][parameter.Name] = generic.Erasure(parameter.Name, signature.TypeParameters)
		if i < len(given) && !given[i].IsObject() {
			all[c][parameter.Name] = given[i]
		}
	}
	for i, super := range slices.Concat([]*loader.Class{c.Super}, c.Interfaces) {
		var arguments []generic.Type
		if i < len(signature.Supertypes) {
			arguments = all.substitute(signature.Supertypes[i], c, nil).Arguments
		}
		all.add(super, arguments)
	}
}

// substitute replaces the variables of a class and of a method, and the wildcards.
func (all typeArguments) substitute(t generic.Type, owner *loader.Class, ofMethod []generic.Parameter) generic.Type {
	switch t.Kind {
	case generic.Unbounded:
		return generic.Object()
	case generic.Extends, generic.Super:
		return all.substitute(*t.Of, owner, ofMethod)
	case generic.Array:
		t.Of = new(all.substitute(*t.Of, owner, ofMethod))
	case generic.Variable:
		isHidden := slices.ContainsFunc(ofMethod, func(p generic.Parameter) bool { return p.Name == t.Name })
		if given, ok := all[owner][t.Name]; ok && !isHidden {
			return given
		}
		return generic.Erasure(t.Name, ofMethod, generic.OfClass(owner.File).TypeParameters)
	case generic.Class:
		t.Of, t.Arguments = nil, slices.Clone(t.Arguments)
		for i, argument := range t.Arguments {
			t.Arguments[i] = all.substitute(argument, owner, ofMethod)
		}
	}
	return t
}

func (all typeArguments) methodOf(m *loader.Method) *method {
	signature := generic.OfMethod(m.Pool(), m.Member)
	typed := &method{Method: m, result: all.substitute(signature.Result, m.Class, signature.TypeParameters)}
	for _, parameter := range signature.Parameters {
		typed.parameters = append(typed.parameters, all.substitute(parameter, m.Class, signature.TypeParameters))
	}
	return typed
}

func (m *method) isVariadic() bool {
	return m.Flags.Has(classfile.Varargs) && len(m.parameters) > 0 && m.parameters[len(m.parameters)-1].Kind == generic.Array
}

// hasSameSignature reports whether one of the two overrides the other.
func (m *method) hasSameSignature(other *method) bool {
	if m.Name != other.Name {
		return false
	}
	erased, otherErased := slices.Collect(classfile.Parameters(m.Descriptor)), slices.Collect(classfile.Parameters(other.Descriptor))
	return slices.Equal(erased, otherErased) || slices.EqualFunc(m.parameters, other.parameters, hasSameErasure)
}

func hasSameErasure(a, b generic.Type) bool {
	if a.Kind == generic.Array && b.Kind == generic.Array {
		return hasSameErasure(*a.Of, *b.Of)
	}
	return a.Kind == b.Kind && a.Name == b.Name
}

// findMembers takes a class's own constructors and statics, and the instance members that it has from anywhere but Object.
func (g *generator) findMembers(c *class) {
	arguments := typeArgumentsOf(c.Class, nil)
	for _, owner := range bridge.Supertypes(c.Class) {
		if owner.Super == nil && owner != c.Class {
			continue
		}
		for i := range owner.Methods {
			c.addMethod(&owner.Methods[i], arguments)
		}
		for i := range owner.Fields {
			c.addField(&owner.Fields[i], arguments)
		}
	}
	for _, list := range [][]*method{c.constructors, c.statics, c.methods, c.protected} {
		slices.SortFunc(list, func(a, b *method) int {
			return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(len(a.parameters), len(b.parameters)),
				cmp.Compare(a.Descriptor, b.Descriptor))
		})
	}
	slices.SortFunc(c.fields, func(a, b *field) int { return cmp.Compare(a.Name, b.Name) })
	g.nameMembers(c)
}

func (c *class) addMethod(m *loader.Method, arguments typeArguments) {
	isPublic := m.Flags.Has(classfile.Public)
	var list *[]*method
	switch {
	case m.Flags.Has(classfile.Synthetic) || m.IsSignaturePolymorphic() || m.Name == "<clinit>":
	case m.IsConstructor():
		if isPublic && m.Class == c.Class && !c.Flags.Has(classfile.Abstract) {
			list = &c.constructors
		}
	case m.IsStatic():
		if isPublic && m.Class == c.Class {
			list = &c.statics
		}
	case c.isEnum() && m.Class != c.Class: // a constant's name and order are Go's own
	case isPublic:
		list = &c.methods
	case m.Flags.Has(classfile.Protected):
		list = &c.protected
	}
	if list == nil {
		return
	}
	typed := arguments.methodOf(m)
	if !slices.ContainsFunc(*list, typed.hasSameSignature) && (isPublic || !slices.ContainsFunc(c.methods, typed.hasSameSignature)) {
		*list = append(*list, typed)
	}
}

func (c *class) addField(f *loader.Field, arguments typeArguments) {
	isHidden := slices.ContainsFunc(c.fields, func(other *field) bool { return other.Name == f.Name })
	isInherited := f.Class == c.Class || !f.IsStatic()
	if f.Flags.Has(classfile.Public) && !f.Flags.Has(classfile.Synthetic) && !f.Injected && isInherited && !isHidden {
		c.fields = append(c.fields, &field{Field: f, of: arguments.substitute(generic.OfField(&f.Class.File.Pool, f.Member), f.Class, nil)})
	}
}

func (g *generator) nameMembers(c *class) {
	ofType := namespaceWithout(reservedMethods)
	nameOverloads(c.constructors, g.names, func(*method) string { return "New" + c.goName })
	nameOverloads(c.statics, g.names, func(m *method) string { return c.goName + exported(m.Name) })
	nameOverloads(c.methods, ofType, func(m *method) string { return exportedAlone(m.Name) })
	nameOverloads(c.protected, ofType, func(m *method) string { return exportedAlone(m.Name) })
	for _, f := range c.fields {
		names, name := ofType, exportedAlone(f.Name)+"Field"
		if f.IsStatic() {
			names, name = g.names, c.goName+exported(f.Name)
		}
		f.goName = names.claim(name, name+"Field")
		if !f.Flags.Has(classfile.Final) {
			f.setterName = names.claim("Set" + f.goName)
		}
	}
}
