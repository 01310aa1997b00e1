package bridge

import (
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

// direct looks through an interface, and through a pointer such as *string, which stands for a value that may be null.
func direct(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() == reflect.Pointer && isScalar(v.Type().Elem().Kind()) {
		return v.Elem()
	}
	return v
}

func isNull(v reflect.Value) bool {
	return !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil()
}

// toJava converts a value that fits.
func (c *caller) toJava(value any, to *loader.Class) (javaValue, error) {
	if to.IsPrimitive() {
		bits, _ := toPrimitive(direct(reflect.ValueOf(value)), to.Type)
		return javaValue{bits: bits, wide: to.Type.Slots() == 2}, nil
	}
	if rest, ok := value.(varargs); ok {
		array, err := c.toArray(reflect.ValueOf(rest), to)
		return javaValue{object: array}, err
	}
	object, err := c.toObject(reflect.ValueOf(value), to)
	return javaValue{object: object}, err
}

func (c *caller) toObject(v reflect.Value, to *loader.Class) (rt.Handle, error) {
	v = direct(v)
	switch {
	case isNull(v):
		return rt.Handle{}, nil
	case v.Kind() == reflect.String && classfile.IsASCII(v.String()):
		return c.NewString(v.String())
	case v.Kind() == reflect.String:
		return c.NewStringFromChars(utf16.Encode([]rune(v.String())))
	case v.Kind() == reflect.Func:
		m, _ := soleMethodFor(v.Type(), to)
		return c.implement(to, []*loader.Method{m}, []reflect.Value{v})
	case v.Kind() == reflect.Slice:
		array, _ := c.arrayFor(v, to)
		return c.toArray(v, array)
	}
	if class := c.bridge.api.ClassOf(v.Interface()); class != nil {
		return c.Mirror(class.class)
	}
	if object := c.objectIn(v.Interface()); object != nil {
		ref, err := c.refOf(object)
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
	// valueOf, since code compares with Boolean.TRUE and small Integers by identity.
	box := boxing.Class(primitive)
	args := []any{bits, rt.Value(0)}[:primitive.Slots()]
	return c.HoldResult(c.CallStatic(box, "valueOf", "("+string(rune(primitive))+")L"+box+";", args...))
}

func (c *caller) toArray(v reflect.Value, class *loader.Class) (rt.Handle, error) {
	array, err := c.NewArray(class.Component, v.Len())
	if err != nil {
		return rt.Handle{}, err
	}
	if hasSameLayout(v.Type(), class) {
		copy(bytesOfArray(array), bytesOfSlice(v))
		return array, nil
	}
	component := class.Component
	for i := range v.Len() {
		element := direct(v.Index(i))
		if component.IsPrimitive() {
			bits, _ := toPrimitive(element, component.Type)
			array.StorePrimitive(i, bits)
			continue
		}
		mark, used := c.Held(), len(c.uses)
		object, err := c.toObject(element, component)
		if err != nil {
			return rt.Handle{}, err
		}
		array.SetElement(int32(i), object)
		if len(c.uses) == used {
			c.Release(mark)
		}
	}
	return array, nil
}
