package bridge

import (
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A fit says how well a Go value suits a Java type. Less is better.
type fit uint8

const (
	// exact is Java's identity, widening or subtyping, from the type that the value naturally has.
	exact fit = iota
	// boxed wraps a number, or makes an interface's instance of a function.
	boxed
	// loose narrows a number that has room, or converts a slice element by element.
	loose
	// converted makes a collection, a record or the like. Whether its parts fit is seen only when it is made.
	converted
	unfit
)

// maxNesting is as many dimensions as an array can have. It also ends a slice that holds itself.
const maxNesting = 255

// fitOf may give up, and say unfit, if the fit is worse than worst.
func (c *caller) fitOf(original reflect.Value, to *loader.Class, worst fit, depth int) fit {
	original = concrete(original)
	v := c.direct(original)
	switch {
	case to.IsPrimitive():
		_, f := toPrimitive(v, to.Type)
		return f
	case isNull(v):
		return exact
	case depth == maxNesting:
		return unfit
	case v.Kind() == reflect.Slice:
		if array, f := c.arrayFor(v, to); array != nil {
			return c.fitOfElements(v, array, f, worst, depth)
		}
	default:
		if f := c.fitOfNatural(v, to); f != unfit {
			return f
		}
	}
	if worst < converted {
		return unfit
	}
	if convert, _ := c.conversionFor(v, to); convert != nil || original.Kind() == reflect.Pointer && isOptional(to) {
		return converted
	} else if c.isIndirect(v) {
		return max(converted, c.fitOf(v.Elem(), to, worst, depth+1))
	}
	return unfit
}

// fitOfNatural is for a value other than a slice.
func (c *caller) fitOfNatural(v reflect.Value, to *loader.Class) fit {
	if v.Kind() == reflect.Func {
		if _, ok := soleMethodFor(v.Type(), to); ok {
			return boxed
		}
		return unfit
	}
	natural, primitive := c.classOf(v), naturalType(v.Kind()) != classfile.Reference
	switch {
	case natural != nil && natural.IsSubtypeOf(to) && !primitive:
		return exact
	case natural != nil && natural.IsSubtypeOf(to):
		_, f := toPrimitive(v, typeOfNumber(v))
		return max(f, boxed)
	case primitive && to.Wraps() != classfile.Reference:
		_, f := toPrimitive(v, to.Wraps())
		return max(f, loose)
	}
	return unfit
}

// fitOfElements returns f, the fit of the array's class, unless an element is converted or unfit.
func (c *caller) fitOfElements(v reflect.Value, array *loader.Class, f, worst fit, depth int) fit {
	for i := 0; f <= worst && i < v.Len() && !hasSameLayout(v.Type(), array); i++ {
		if ofElement := c.fitOf(v.Index(i), array.Component, max(worst, loose), depth+1); ofElement > loose {
			f = ofElement
		}
	}
	return f
}

// arrayFor returns the class of the array that a slice becomes, or nil.
func (c *caller) arrayFor(v reflect.Value, to *loader.Class) (*loader.Class, fit) {
	natural := c.classOfType(v.Type(), 0)
	for i := 0; v.Type().Elem().Kind() == reflect.Int && i < v.Len(); i++ {
		if typeOfNumber(v.Index(i)) == classfile.Long {
			natural = c.classOfType(reflect.TypeFor[[]int64](), 0)
			break
		}
	}
	switch {
	case natural != nil && natural.IsSubtypeOf(to):
		return natural, exact
	case to.IsArray():
		return to, loose
	}
	return nil, unfit
}

// classOf returns the class that a value other than a slice or a function has as an object, or nil. It is not a safepoint.
func (c *caller) classOf(v reflect.Value) *loader.Class {
	if from := typeOfNumber(v); from != classfile.Reference {
		return c.boxFor(from)
	}
	if v.Kind() == reflect.String && enumOf(v) == "" {
		return c.VM.Known.String
	}
	if v.Kind() != reflect.Pointer {
		return nil
	}
	if class := c.bridge.api.ClassOf(v.Interface()); class != nil && class.bridge == c.bridge {
		return c.VM.Known.Class
	}
	if object := c.objectIn(v.Interface()); object != nil {
		if ref, err := c.refOf(object); err == nil {
			return c.ClassOfObject(ref)
		}
	}
	return nil
}

func (c *caller) boxFor(primitive classfile.Type) *loader.Class {
	if valueOf := c.bridge.members.find(valueOfs[primitive]); valueOf != nil { // which takes no lock
		return valueOf.class
	}
	box, _ := c.BootClass(boxing.Class(primitive)) // the image has them all
	return box
}

// classOfType returns the class that a slice, or an element of one, naturally has, or nil.
func (c *caller) classOfType(t reflect.Type, depth int) *loader.Class {
	switch kind := t.Kind(); {
	case naturalType(kind) != classfile.Reference:
		return c.VM.Classes.Primitive(naturalType(kind))
	case kind == reflect.String && enumOf(reflect.Zero(t)) == "":
		return c.VM.Known.String
	case t == c.bridge.api.ClassType():
		return c.VM.Known.Class
	case kind == reflect.Interface, t == c.bridge.api.ObjectType(), isWrapper(c.bridge.api, t):
		return c.VM.Known.Object
	case kind == reflect.Pointer && isWrapper(c.bridge.api, t.Elem()):
		return c.VM.Known.Object
	case kind == reflect.Pointer && isScalar(t.Elem().Kind()):
		return c.classOf(reflect.Zero(t.Elem()))
	case kind == reflect.Slice && depth < maxNesting:
		if component := c.classOfType(t.Elem(), depth+1); component != nil {
			array, _ := component.ArrayClass() // nil if there is no room for it
			return array
		}
	}
	return nil
}

// describe names a value's type for an error, and says why if it could fit nothing.
func (c *caller) describe(v reflect.Value) string {
	v = c.direct(v)
	if isNull(v) {
		return "nil"
	}
	if object := c.objectIn(v.Interface()); object != nil {
		ref, err := c.refOf(object)
		if err != nil {
			return "<" + err.Error() + ">"
		}
		return classfile.Printable(c.ClassOfObject(ref).String())
	}
	if class := c.bridge.api.ClassOf(v.Interface()); class != nil {
		if class.bridge != c.bridge {
			return "<the class belongs to another VM>"
		}
		return "java.lang.Class"
	}
	switch kind := v.Kind(); {
	case v.CanInt() || v.CanUint():
		return fmt.Sprintf("%v %d", v.Type(), v.Interface())
	case v.CanFloat():
		return fmt.Sprintf("%v %g", v.Type(), v.Float())
	case kind == reflect.Chan || kind == reflect.UnsafePointer || v.CanComplex():
		return fmt.Sprintf("<%v has no Java form>", v.Type())
	}
	return v.Type().String()
}
