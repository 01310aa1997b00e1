package loader

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// This file has what a redefinition may not change, in the order in which HotSpot looks.

// RedefinitionRefused is the class of the error for such a change.
const RedefinitionRefused = "java/lang/UnsupportedOperationException"

func refuseRedefinition(reason string) error {
	return Errorf(RedefinitionRefused, "class redefinition failed: %s", reason)
}

func (c *Class) checkSchema(file *classfile.File) error {
	switch {
	case file.SuperName != c.File.SuperName || !slices.Equal(file.Interfaces, c.File.Interfaces):
		return refuseRedefinition("attempted to change superclass or interfaces")
	case file.Flags != c.File.Flags:
		return refuseRedefinition("attempted to change the class modifiers")
	case !slices.Equal(fixedAttributes(file), fixedAttributes(c.File)):
		return refuseRedefinition("attempted to change the class NestHost, NestMembers, Record, or PermittedSubclasses attribute")
	case !c.hasFields(file.Fields):
		return refuseRedefinition("attempted to change the schema (add/remove fields)")
	}
	return nil
}

// fixedAttributes spells out the attributes that access checks and the shape of a record depend on.
func fixedAttributes(file *classfile.File) []string {
	words := []string{file.Pool.ClassName(classfile.NewReader(file.Attribute("NestHost")).U2())}
	for _, attribute := range []string{"NestMembers", "PermittedSubclasses"} {
		var names []string
		for _, index := range classfile.NewReader(file.Attribute(attribute)).Indexes() {
			names = append(names, file.Pool.ClassName(index))
		}
		slices.Sort(names)
		words = append(append(words, ";"+attribute), names...)
	}
	components, isRecord := file.RecordComponents()
	if isRecord {
		words = append(words, ";Record")
	}
	for _, component := range components {
		words = append(words, component.Name, component.Descriptor)
	}
	return words
}

func (c *Class) hasFields(fields []classfile.Member) bool {
	own := c.Fields
	for len(own) > 0 && own[len(own)-1].Injected {
		own = own[:len(own)-1]
	}
	for i := range min(len(own), len(fields)) {
		f, other := &own[i], fields[i]
		if f.Name != other.Name || f.Descriptor != other.Descriptor || (f.Flags^other.Flags)&classfile.FieldFlags != 0 {
			return false
		}
	}
	return len(own) == len(fields)
}

// matchMethods puts a new edition's methods in the order of the class's own. One may become native, or cease to be.
func (c *Class) matchMethods(methods []classfile.Member) ([]classfile.Member, error) {
	ordered := make([]classfile.Member, len(c.Methods))
	for _, member := range methods {
		own := c.DeclaredMethod(member.Name, member.Descriptor)
		switch {
		case own == nil:
			return nil, refuseRedefinition("attempted to add a method")
		case (own.Flags^member.Flags)&classfile.MethodFlags&^classfile.Native != 0 && own.Name != "<clinit>":
			return nil, refuseRedefinition("attempted to change method modifiers")
		}
		ordered[own.Index] = member
	}
	if slices.ContainsFunc(ordered, func(member classfile.Member) bool { return member.Name == "" }) {
		return nil, refuseRedefinition("attempted to delete a method")
	}
	return ordered, nil
}
