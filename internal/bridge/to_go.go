package bridge

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// toGo gives a Java value its natural Go form. It is not a safepoint.
func (c *caller) toGo(v rt.Value, of classfile.Type) any {
	if of != classfile.Reference {
		return goPrimitive(v, of)
	}
	if v.Ref() == heap.Null {
		return nil
	}
	defer c.Release(c.Held())
	object := c.Hold(v.Ref())
	switch class := object.Class(); {
	case class == c.VM.Known.String:
		return object.Text()
	case class.IsArray() && class.Component.IsPrimitive():
		return sliceOf(object)
	case class.Wraps() != classfile.Reference:
		primitive := class.Wraps()
		bits, _ := boxing.Unbox(object, primitive)
		return goPrimitive(bits, primitive)
	}
	return c.exportObject(v.Ref())
}

// goPrimitive returns nil for void.
func goPrimitive(v rt.Value, of classfile.Type) any {
	switch of {
	case classfile.Boolean:
		return v.Bool()
	case classfile.Byte:
		return int8(v)
	case classfile.Char:
		return uint16(v)
	case classfile.Short:
		return int16(v)
	case classfile.Int:
		return v.Int()
	case classfile.Long:
		return v.Long()
	case classfile.Float:
		return v.Float()
	case classfile.Double:
		return v.Double()
	}
	return nil
}

// Assign converts a result and stores it. The caller must not be a running thread if that is an object.
func Assign(api API, to reflect.Value, value any) error { return assignAt(api, to, value, 0) }

func assignAt(api API, to reflect.Value, value any, depth int) error {
	v, kind := reflect.ValueOf(value), to.Kind()
	object := api.ObjectOf(value)
	isObject := object != nil
	switch {
	case depth > maxNesting:
		return fmt.Errorf("the value is nested more than %d deep", maxNesting)
	case value == nil && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Interface):
		to.SetZero()
	case value == nil:
		return fmt.Errorf("cannot convert null to %v", to.Type())
	case v.Type().AssignableTo(to.Type()):
		to.Set(v)
	case kind == reflect.Pointer && to.Type().Elem().Kind() != reflect.Struct:
		to.Set(reflect.New(to.Type().Elem()))
		return assignAt(api, to.Elem(), value, depth+1)
	case to.Type() == api.ClassType() && isObject:
		class, err := object.mirrored()
		if err != nil {
			return err
		}
		to.Set(reflect.ValueOf(class))
	case kind == reflect.Slice && isObject:
		elements, err := object.elements()
		if err != nil {
			return fmt.Errorf("cannot convert to %v: %w", to.Type(), err)
		}
		return assignAt(api, to, elements, depth)
	case kind == reflect.Slice && v.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			element := v.Index(i).Interface()
			if b, isByte := element.(byte); isByte {
				element = int8(b) // as Java sees it
			}
			if err := assignAt(api, to.Index(i), element, depth+1); err != nil {
				return fmt.Errorf("element %d: %w", i, err)
			}
		}
	case hasRoomFor(to, v):
		to.Set(v.Convert(to.Type()))
	case naturalType(v.Kind()) != classfile.Reference:
		return fmt.Errorf("cannot convert %T %v to %v", value, value, to.Type())
	case isObject:
		class, err := object.Class(context.Background())
		if err != nil {
			return err
		}
		return fmt.Errorf("cannot convert a %v to %v", class, to.Type())
	default:
		return fmt.Errorf("cannot convert %T to %v", value, to.Type())
	}
	return nil
}

// hasRoomFor reports whether Go's conversion keeps the value. Java's byte is signed, but stands for Go's too.
func hasRoomFor(to, v reflect.Value) bool {
	switch {
	case v.Kind() == reflect.Int8 && to.Kind() == reflect.Uint8:
		return true
	case v.Kind() == reflect.String || v.Kind() == reflect.Bool:
		return to.Kind() == v.Kind()
	case v.CanUint():
		return hasRoomFor(to, reflect.ValueOf(int64(v.Uint()))) // a char
	case v.CanInt() && to.CanInt():
		return !to.OverflowInt(v.Int())
	case v.CanInt() && to.CanUint():
		return v.Int() >= 0 && !to.OverflowUint(uint64(v.Int()))
	case v.CanFloat():
		return to.CanFloat() && !to.OverflowFloat(v.Float())
	}
	return v.CanInt() && to.CanFloat()
}

// mirrored returns the class that a java.lang.Class stands for.
func (o *Object) mirrored() (class any, err error) {
	err = o.use(context.Background(), func(c *caller, mirror rt.Handle) (err error) {
		if mirror.Class() != c.VM.Known.Class {
			return fmt.Errorf("cannot convert a %v to %v", mirror.Class(), c.bridge.api.ClassType())
		}
		class, err = c.exportClass(mirror.Mirrored())
		return err
	})
	return class, err
}

// elements returns an array's elements, each in its natural form.
func (o *Object) elements() (elements any, err error) {
	err = o.use(context.Background(), func(c *caller, array rt.Handle) error {
		switch class := array.Class(); {
		case !class.IsArray():
			return fmt.Errorf("%s is no array; a collection gives one by toArray", classfile.Printable(class.String()))
		case class.Component.IsPrimitive():
			elements = sliceOf(array)
		default:
			all := make([]any, array.Length())
			for i := range all {
				all[i] = c.toGo(rt.Value(c.GetElement(array.Ref(), int32(i))), classfile.Reference)
			}
			elements = all
		}
		return nil
	})
	return elements, err
}
