package bridge

import (
	"fmt"
	"math"
	"reflect"
	"unicode/utf16"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A javaValue is a primitive's bits, or an object.
type javaValue struct {
	bits   rt.Value
	object rt.Handle
	wide   bool
}

func (v javaValue) current() rt.Value { return v.bits | v.object.Value() }

// held keeps a result or a field's content across safepoints.
func (c *caller) held(v rt.Value, of classfile.Type) javaValue {
	if of == classfile.Reference {
		return javaValue{object: c.Hold(v.Ref())}
	}
	return javaValue{bits: v, wide: of.Slots() == 2}
}

func objectOf(v javaValue, err error) (rt.Handle, error) { return v.object, err }

// naturalType returns the primitive type for a kind of Go value, or Reference.
func naturalType(kind reflect.Kind) classfile.Type {
	switch kind {
	case reflect.Bool:
		return classfile.Boolean
	case reflect.Int8, reflect.Uint8:
		return classfile.Byte
	case reflect.Int16:
		return classfile.Short
	case reflect.Uint16:
		return classfile.Char
	case reflect.Int32, reflect.Int:
		return classfile.Int
	case reflect.Int64, reflect.Uint32, reflect.Uint, reflect.Uint64:
		return classfile.Long
	case reflect.Float32:
		return classfile.Float
	case reflect.Float64:
		return classfile.Double
	}
	return classfile.Reference
}

// typeOfNumber is naturalType, except that an int too large for Java's is a long, as a literal would have to be.
func typeOfNumber(v reflect.Value) classfile.Type {
	if v.Kind() == reflect.Int && v.Int() != int64(int32(v.Int())) {
		return classfile.Long
	}
	return naturalType(v.Kind())
}

// toPrimitive converts a Go bool or number.
func toPrimitive(v reflect.Value, to classfile.Type) (rt.Value, fit) {
	from := typeOfNumber(v)
	var n int64
	switch {
	case from == classfile.Boolean && to == from:
		return rt.BoolValue(v.Bool()), exact
	case v.CanFloat() && to == classfile.Double:
		return rt.DoubleValue(v.Float()), exact
	case v.CanFloat() && to == classfile.Float && from == to:
		return rt.FloatValue(float32(v.Float())), exact
	case v.CanFloat() && to == classfile.Float && !reflect.Zero(reflect.TypeFor[float32]()).OverflowFloat(v.Float()):
		return rt.FloatValue(float32(v.Float())), loose
	case v.CanInt():
		n = v.Int()
	case v.CanUint() && from != classfile.Reference && v.Uint() <= math.MaxInt64:
		n = int64(v.Uint())
	default:
		return 0, unfit
	}
	if from == to {
		return rt.Narrow(rt.Value(n), to), exact
	}
	if widened, ok := boxing.Widen(rt.Value(n), from, to); ok {
		return widened, exact
	}
	switch to {
	case classfile.Byte, classfile.Char, classfile.Short, classfile.Int:
		if int64(rt.Narrow(rt.Value(n), to).Int()) == n {
			return rt.Value(n), loose
		}
	}
	return 0, unfit
}

func isScalar(kind reflect.Kind) bool {
	return kind == reflect.String || naturalType(kind) != classfile.Reference
}

// direct looks through an interface, a wrapper, and a pointer such as *string, which stands for a value that may be null.
func (c *caller) direct(v reflect.Value) reflect.Value {
	v = concrete(v)
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && isScalar(v.Type().Elem().Kind()):
		return v.Elem()
	case kind == reflect.Pointer || kind == reflect.Struct:
		return unwrapped(c.bridge.api, v)
	}
	return v
}

func concrete(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}

func isNull(v reflect.Value) bool {
	return !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil()
}

// toJava converts a value, or says where in it that fails.
func (c *caller) toJava(v reflect.Value, to javaType) (javaValue, error) {
	if !to.IsPrimitive() {
		object, err := c.toObject(v, to)
		return javaValue{object: object}, err
	}
	bits, f := toPrimitive(c.direct(v), to.Type)
	if f == unfit {
		return javaValue{}, c.cannotConvert(v, to.Class)
	}
	return c.held(bits, to.Type), nil
}

func (c *caller) cannotConvert(v reflect.Value, to *loader.Class) error {
	return fmt.Errorf("cannot convert %s to %s", c.describe(v), classfile.Printable(classfile.SourceName(to.Descriptor())))
}

// A conversion makes an object from a Go value of a type that has no natural form in Java, or not the wanted one.
type conversion func(c *caller, v reflect.Value, to javaType) (rt.Handle, error)

// conversionFor goes by the value's type alone. If there is none, the error may say why.
func (c *caller) conversionFor(v reflect.Value, to *loader.Class) (conversion, error) {
	convert := streamConversion(v, to)
	if convert == nil {
		convert = c.libraryConversion(v, to)
	}
	if convert == nil {
		convert = c.collectionConversion(v, to)
	}
	if convert == nil && v.Kind() == reflect.Struct {
		return c.structConversion(v, to)
	}
	return convert, nil
}

func (c *caller) toObject(original reflect.Value, to javaType) (rt.Handle, error) {
	original = concrete(original)
	v := c.direct(original)
	switch {
	case c.becomesOptional(original, to.Class):
		return c.toOptional(original, to)
	case isNull(v):
		return rt.Handle{}, nil
	case c.keepsNaturalForm(v, to.Class):
		return c.toNaturalForm(v, to)
	}
	convert, why := c.conversionFor(v, to.Class)
	switch {
	case convert != nil:
		return convert(c, v, to)
	case why != nil:
		return rt.Handle{}, explained(c.cannotConvert(v, to.Class).Error(), why)
	case !c.isIndirect(v):
		return rt.Handle{}, c.cannotConvert(v, to.Class)
	}
	if err := c.descend(containerOf(v)); err != nil {
		return rt.Handle{}, err
	}
	defer c.ascend()
	return c.toObject(v.Elem(), to)
}

// isIndirect reports whether a value is a pointer that stands for what it points to.
func (c *caller) isIndirect(v reflect.Value) bool {
	return v.Kind() == reflect.Pointer && c.objectIn(v.Interface()) == nil && v.Type() != c.bridge.api.ClassType()
}

// becomesOptional reports whether a value is to be the content of an Optional. A bare nil and a nil handle are null.
func (c *caller) becomesOptional(v reflect.Value, to *loader.Class) bool {
	if !isOptional(to) || !v.IsValid() || v.Type() == c.bridge.api.ObjectType() && v.IsNil() {
		return false
	}
	v = c.direct(v)
	return isNull(v) || c.classOf(v) != to
}

// keepsNaturalForm reports whether a value is a string, a wrapper, an array, a function or a handle to Java.
// In a collection that takes any object, a slice is a list, unless it is of bytes, and a Duration is no number.
func (c *caller) keepsNaturalForm(v reflect.Value, to *loader.Class) bool {
	takesAnything := c.collections > 0 && to == c.VM.Known.Object
	if v.Kind() != reflect.Slice {
		return c.fitOfNatural(v, to) != unfit && (!takesAnything || v.Type() != durationType)
	}
	array, _ := c.arrayFor(v, to)
	return array != nil && (!takesAnything || v.Type().Elem().Kind() == reflect.Uint8)
}

func (c *caller) toNaturalForm(v reflect.Value, to javaType) (rt.Handle, error) {
	switch v.Kind() {
	case reflect.String:
		return c.newString(v.String())
	case reflect.Func:
		m, _ := soleMethodFor(v.Type(), to.Class)
		return c.implement(to, []*loader.Method{m}, []reflect.Value{v})
	case reflect.Slice:
		if array, _ := c.arrayFor(v, to.Class); array != to.Class {
			to = javaType{array, to.arguments}
		}
		return c.toArray(v, to)
	case reflect.Pointer:
		if class := c.bridge.api.ClassOf(v.Interface()); class != nil {
			return c.Mirror(class.class)
		}
		ref, err := c.refOf(c.objectIn(v.Interface()))
		if err != nil {
			return rt.Handle{}, err
		}
		return c.holdInUse(ref), nil
	}
	primitive := to.Wraps()
	if primitive == classfile.Reference {
		primitive = typeOfNumber(v)
	}
	bits, _ := toPrimitive(v, primitive)
	return objectOf(c.runMember(valueOfs[primitive], c.held(bits, primitive)))
}

// valueOfs make wrappers, since code compares with Boolean.TRUE and small Integers by identity.
var valueOfs = [...]*Member{
	classfile.Boolean: {Class: "java/lang/Boolean", Name: "valueOf(Z)Ljava/lang/Boolean;"},
	classfile.Byte:    {Class: "java/lang/Byte", Name: "valueOf(B)Ljava/lang/Byte;"},
	classfile.Char:    {Class: "java/lang/Character", Name: "valueOf(C)Ljava/lang/Character;"},
	classfile.Short:   {Class: "java/lang/Short", Name: "valueOf(S)Ljava/lang/Short;"},
	classfile.Int:     {Class: "java/lang/Integer", Name: "valueOf(I)Ljava/lang/Integer;"},
	classfile.Long:    {Class: "java/lang/Long", Name: "valueOf(J)Ljava/lang/Long;"},
	classfile.Float:   {Class: "java/lang/Float", Name: "valueOf(F)Ljava/lang/Float;"},
	classfile.Double:  {Class: "java/lang/Double", Name: "valueOf(D)Ljava/lang/Double;"},
}

func (c *caller) newString(text string) (rt.Handle, error) {
	if classfile.IsASCII(text) {
		return c.NewString(text)
	}
	return c.NewStringFromChars(utf16.Encode([]rune(text)))
}

// toArray takes a slice or a Go array.
func (c *caller) toArray(v reflect.Value, to javaType) (rt.Handle, error) {
	array, err := c.NewArray(to.Component, v.Len())
	if err != nil {
		return rt.Handle{}, err
	}
	if v.Kind() == reflect.Slice && hasSameLayout(v.Type(), to.Class) {
		copy(bytesOfArray(array), bytesOfSlice(v))
		return array, nil
	}
	if err := c.descend(containerOf(v)); err != nil {
		return rt.Handle{}, err
	}
	defer c.ascend()
	component := to.component()
	return array, c.eachElement(v.Len(), func(i int) error {
		element, err := c.toJava(v.Index(i), component)
		switch {
		case err != nil:
			return atIndex(i, err)
		case component.IsPrimitive():
			array.StorePrimitive(i, element.bits)
		default:
			array.SetElement(int32(i), element.object)
		}
		return nil
	})
}
