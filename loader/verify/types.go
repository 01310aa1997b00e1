package verify

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/ledger"
)

// A vtype is the verification type of one slot (JVMS §4.10.1.2): a kind and, for some kinds, an index.
type vtype uint32

const (
	top vtype = iota
	integer
	float
	long
	longEnd // the second slot of a long
	double
	doubleEnd
	returnAddress // its index is the start of the subroutine
	null
	reference // its index is in verifier.names
	uninitializedThis
	uninitialized // its index is that of the new instruction

	kindBits = 4
)

// The types that nameKnownTypes numbers first.
const (
	object    = reference
	throwable = reference | 1<<kindBits
)

func (t vtype) kind() vtype          { return t & (1<<kindBits - 1) }
func (t vtype) index() int           { return int(t >> kindBits) }
func (t vtype) with(index int) vtype { return t | vtype(index)<<kindBits }
func (t vtype) isWide() bool         { return t == long || t == double }
func (t vtype) isEnd() bool          { return t == longEnd || t == doubleEnd }
func (t vtype) isObject() bool       { return t == null || t.kind() == reference }

// isReference counts uninitialised objects too.
func (t vtype) isReference() bool { return t.kind() >= null }

// appendSlots adds the one or two slots of a value.
func appendSlots(slots []vtype, t vtype) []vtype {
	if t.isWide() {
		return append(slots, t, t+1)
	}
	return append(slots, t)
}

func primitive(t classfile.Type) vtype {
	switch t {
	case classfile.Void:
		return top
	case classfile.Float:
		return float
	case classfile.Long:
		return long
	case classfile.Double:
		return double
	}
	return integer
}

// named is what is known of a class or an array type. All but the name is filled in on demand.
type named struct {
	name             string
	class            *loader.Class
	component, array vtype
}

func (v *verifier) nameKnownTypes() {
	v.typeNamed("java/lang/Object")
	v.typeNamed("java/lang/Throwable")
	name := v.class.Name
	if v.class.Hidden {
		name += ";" // so that no descriptor can spell it
	}
	v.this = v.typeNamed(name)
	v.names[v.this.index()].class, v.classes[v.class.File.ThisIndex] = v.class, v.this
}

func (v *verifier) typeNamed(name string) vtype {
	t, known := v.byName[name]
	if !known {
		t = reference.with(len(v.names))
		v.byName[name], v.names = t, append(v.names, named{name: name})
	}
	return t
}

func (v *verifier) typeOf(descriptor string) vtype {
	if t := classfile.TypeOf(descriptor); t != classfile.Reference {
		return primitive(t)
	}
	return v.typeNamed(classfile.ClassNameOf(descriptor))
}

func (v *verifier) nameOf(t vtype) string { return v.names[t.index()].name }

func (v *verifier) isArray(t vtype) bool {
	return t.kind() == reference && strings.HasPrefix(v.nameOf(t), "[")
}

func (v *verifier) isArrayInterface(t vtype) bool {
	return v.nameOf(t) == "java/lang/Cloneable" || v.nameOf(t) == "java/io/Serializable"
}

func (v *verifier) dimensions(t vtype) int {
	return len(v.nameOf(t)) - len(strings.TrimLeft(v.nameOf(t), "["))
}

// elementType returns what an array type holds, or Void for any other type.
func (v *verifier) elementType(t vtype) classfile.Type {
	if !v.isArray(t) {
		return classfile.Void
	}
	return classfile.TypeOf(v.nameOf(t)[1:])
}

func (v *verifier) holdsReferences(t vtype) bool { return v.elementType(t) == classfile.Reference }

func (v *verifier) componentOf(array vtype) vtype {
	if v.names[array.index()].component == top {
		component := v.typeOf(v.nameOf(array)[1:])
		v.names[array.index()].component = component
	}
	return v.names[array.index()].component
}

func (v *verifier) arrayOf(component vtype) vtype {
	if v.names[component.index()].array == top {
		v.spend(stepsToKeep * len(v.nameOf(component)))
		array := v.typeNamed("[" + classfile.DescriptorOf(v.nameOf(component)))
		v.names[component.index()].array = array
	}
	return v.names[component.index()].array
}

func (v *verifier) load(t vtype) *loader.Class {
	entry := &v.names[t.index()]
	if entry.class == nil {
		c, err := v.class.Loader.Load(v.env, entry.name)
		if err != nil {
			panic(refusal{err})
		}
		entry.class = c
		if v.proof != nil {
			v.proof.Loads = append(v.proof.Loads, ledger.Load{Name: entry.name, Lineage: c.Lineage()})
		}
	}
	return entry.class
}

func (v *verifier) isAssignable(from, to vtype) bool {
	switch {
	case from == to || to == top:
		return true
	case to.kind() != reference || !from.isObject():
		return false
	case from == null || to == object:
		return true
	}
	v.spend(stepsToKeep)
	switch {
	case v.isArray(to):
		return v.holdsReferences(from) && v.holdsReferences(to) && v.isAssignable(v.componentOf(from), v.componentOf(to))
	case v.isArray(from) && v.inferring: // HotSpot then takes an array of primitives for a plain Object
		return v.isArrayInterface(to) || !v.holdsReferences(from) && v.load(to).IsInterface()
	case v.isArray(from):
		return v.load(to).IsInterface() && v.isArrayInterface(to)
	}
	target := v.load(to)
	return target.IsInterface() || v.load(from).IsSubtypeOf(target)
}

// join returns the most specific type that both can be assigned to; old, if that will do.
func (v *verifier) join(old, other vtype) vtype {
	switch {
	case v.isAssignable(other, old):
		return old
	case !old.isObject() || !other.isObject():
		return top
	case old == null:
		return other
	case v.holdsReferences(old) && v.holdsReferences(other):
		return v.arrayOf(v.join(v.componentOf(old), v.componentOf(other)))
	case v.isArray(old) && v.isArrayInterface(other):
		return other
	case v.isArray(old) || v.isArray(other):
		return object
	}
	common, c := v.load(old), v.load(other)
	for !c.IsSubtypeOf(common) {
		v.spend(stepsToKeep)
		common = common.Super
	}
	return v.typeOfClass(common)
}

// typeOfClass names a superclass that this class's loader may know by no name, or may confuse with another class.
func (v *verifier) typeOfClass(c *loader.Class) vtype {
	t := v.typeNamed(c.Name)
	if c.Loader == v.class.Loader || strings.HasPrefix(c.Name, "java/") || v.load(t) == c {
		return t
	}
	return v.typeOfClass(c.Super)
}
