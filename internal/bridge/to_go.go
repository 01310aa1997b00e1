package bridge

import (
	"context"
	"fmt"
	"math/big"
	"reflect"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Java value has a natural Go form, which toGo gives. The functions named assign store it in a variable of whatever type Go wants.

// isPlain reports whether the natural form of a class's instances is something other than a handle.
func (c *caller) isPlain(class *loader.Class) bool {
	return class == c.VM.Known.String || isOfPrimitives(class) || class.Wraps() != classfile.Reference
}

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
	case !c.isPlain(class):
		return c.exportObject(v.Ref())
	case class == c.VM.Known.String:
		return object.Text()
	case class.IsArray():
		return sliceOf(object)
	}
	primitive := object.Class().Wraps()
	bits, _ := boxing.Unbox(object, primitive)
	return goPrimitive(bits, primitive)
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

// Convert converts a value in its natural form, or a wrapper.
func Convert[T any](ctx context.Context, api API, value any) (result T, err error) {
	if v := unwrapped(api, reflect.ValueOf(value)); v.Kind() == reflect.Pointer && v.IsNil() {
		value = nil
	} else if v.IsValid() {
		value = v.Interface()
	}
	if same, ok := value.(T); ok {
		return same, nil
	}
	converted := new(T)
	to, object := reflect.ValueOf(converted).Elem(), api.ObjectOf(value)
	if object == nil {
		return resultOf[T](converted, assignPlain(to, value))
	}
	return resultOf[T](object.do(ctx, func(c *caller, object rt.Handle) (any, error) {
		if c.readsState(to.Type(), object.Class()) {
			if err := c.claim(object); err != nil {
				return nil, err
			}
		}
		return converted, c.assignObject(to, object)
	}))
}

// readsState reports whether a conversion may run an object's methods, and so must not overlap an abandoned call of them.
func (c *caller) readsState(to reflect.Type, class *loader.Class) bool {
	if to.Kind() == reflect.Pointer {
		to = to.Elem()
	}
	return !class.IsArray() && to.Kind() != reflect.Interface && !isWrapper(c.bridge.api, to)
}

func (c *caller) assignValue(to reflect.Value, v javaValue, of classfile.Type) error {
	if of == classfile.Reference {
		return c.assignObject(to, v.object)
	}
	return assignPlain(to, goPrimitive(v.bits, of))
}

func (c *caller) assignObject(to reflect.Value, object rt.Handle) error {
	if object.IsNull() {
		return assignPlain(to, nil)
	}
	api, class, wanted := c.bridge.api, object.Class(), to.Type()
	switch kind := to.Kind(); {
	case kind == reflect.String && class == c.VM.Known.String:
		to.SetString(object.Text())
	case wanted == api.ObjectType():
		to.Set(reflect.ValueOf(c.exportObject(object.Ref())))
	case wanted == api.ClassType():
		return c.assignClass(to, object)
	case c.wraps(wanted, class):
		to.Field(0).Set(reflect.ValueOf(c.exportObject(object.Ref())))
	case kind == reflect.Interface:
		return c.assignInterface(to, object)
	case isOptional(class) && (kind != reflect.Pointer || !c.wraps(wanted.Elem(), class)):
		return c.assignOptional(to, object)
	case kind == reflect.Pointer:
		return c.assignPointer(to, object)
	case c.isPlain(class):
		return assignPlain(to, c.toGo(object.Value(), classfile.Reference))
	case elementOfSeq(wanted) != nil && isSequence(class):
		c.assignSeq(to, object)
	case isWrapper(api, wanted):
		return cannotAssign(class, wanted)
	default:
		if isOne, err := c.assignLibraryValue(to, object); isOne {
			return err
		}
		return c.assignContainer(to, object)
	}
	return nil
}

// wraps reports whether a type is a wrapper that can hold an instance of the class. Its tag says of which class, if not of any.
func (c *caller) wraps(t reflect.Type, class *loader.Class) bool {
	if !isWrapper(c.bridge.api, t) {
		return false
	}
	name := t.Field(0).Tag.Get(tagKey)
	return name == "" || isA(class, boot.JavaName(loader.Slashed(name)))
}

func (c *caller) assignClass(to reflect.Value, mirror rt.Handle) error {
	if isOptional(mirror.Class()) {
		return c.assignOptional(to, mirror)
	} else if mirror.Class() != c.VM.Known.Class {
		return cannotAssign(mirror.Class(), to.Type())
	}
	class, err := c.exportClass(mirror.Mirrored())
	if err == nil {
		to.Set(reflect.ValueOf(class))
	}
	return err
}

func (c *caller) assignInterface(to reflect.Value, object rt.Handle) error {
	switch class := object.Class(); {
	case to.NumMethod() == 0 && c.collections > 0 && (isA(class, collectionClass) || isA(class, mapClass)):
		return c.assignNested(to, object)
	case c.isPlain(class) || c.bridge.api.ObjectType().Implements(to.Type()):
		return assignPlain(to, c.toGo(object.Value(), classfile.Reference))
	case c.assignStream(to, object):
		return nil
	}
	return cannotAssign(object.Class(), to.Type())
}

func (c *caller) assignPointer(to reflect.Value, object rt.Handle) error {
	if err := c.descend(container{}); err != nil {
		return err
	}
	defer c.ascend()
	to.Set(reflect.New(to.Type().Elem()))
	return c.assignObject(to.Elem(), object)
}

func (c *caller) assignContainer(to reflect.Value, object rt.Handle) error {
	class, kind, into := object.Class(), to.Kind(), container{goType: to.Type(), object: object}
	isList := kind == reflect.Slice || kind == reflect.Array
	var assign func(reflect.Value, rt.Handle) error
	switch {
	case isList && class.IsArray(): // no collection: what is in it keeps its natural form
		if err := c.descend(into); err != nil {
			return err
		}
		defer c.ascend()
		return c.assignElements(to, object)
	case (isList || isSet(to.Type())) && isA(class, collectionClass):
		assign = c.assignCollection
	case isList && isA(class, byteBufferClass):
		assign = c.assignBuffer
	case kind == reflect.Slice && isSequence(class):
		assign = c.assignSequence
	case kind == reflect.Map && isA(class, mapClass):
		assign = c.assignMap
	case kind == reflect.Struct:
		assign = c.assignStruct
	default:
		return cannotAssign(class, to.Type())
	}
	if err := c.enterCollection(into); err != nil {
		return err
	}
	defer c.leaveCollection()
	return assign(to, object)
}

func cannotAssign(class *loader.Class, to reflect.Type) error {
	return fmt.Errorf("cannot convert a %s to %v", classfile.Printable(class.String()), to)
}

// assignPlain converts a value in its natural form, without Java.
func assignPlain(to reflect.Value, value any) error {
	for range maxDepth {
		if value == nil || to.Kind() != reflect.Pointer || reflect.TypeOf(value).AssignableTo(to.Type()) {
			return assignDirectly(to, value)
		}
		if target := to.Type().Elem(); target.Kind() == reflect.Struct && target != bigIntType {
			return assignDirectly(to, value)
		}
		to.Set(reflect.New(to.Type().Elem()))
		to = to.Elem()
	}
	return errTooDeep
}

func assignDirectly(to reflect.Value, value any) error {
	switch v, kind := reflect.ValueOf(value), to.Kind(); {
	case value == nil && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface):
		to.SetZero()
	case value == nil:
		return fmt.Errorf("%w to %v", ErrNull, to.Type())
	case v.Type().AssignableTo(to.Type()):
		to.Set(v)
	case (kind == reflect.Slice || kind == reflect.Array) && v.Kind() == reflect.Slice:
		return assignSlice(to, v)
	case to.Type() == bigIntType && v.CanInt():
		return assignBigInt(to, big.NewInt(v.Int()))
	case hasRoomFor(to, v):
		to.Set(v.Convert(to.Type()))
	case naturalType(v.Kind()) != classfile.Reference:
		return fmt.Errorf("cannot convert %T %v to %v", value, value, to.Type())
	default:
		return fmt.Errorf("cannot convert %T to %v", value, to.Type())
	}
	return nil
}

func assignSlice(to, from reflect.Value) error {
	if err := makeRoom(to, from.Len()); err != nil {
		return err
	}
	for i := range from.Len() {
		element := from.Index(i).Interface()
		if b, isByte := element.(byte); isByte {
			element = int8(b) // as Java sees it
		}
		if err := assignPlain(to.Index(i), element); err != nil {
			return atIndex(i, err)
		}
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
