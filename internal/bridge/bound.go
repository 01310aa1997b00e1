package bridge

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Generated bindings name one member exactly, and have Go's own types for its arguments and its result.

// An Arg is an argument that needs no allocation if it is a primitive.
type Arg struct {
	// of is zero if the argument is in value.
	of    classfile.Type
	bits  rt.Value
	value any
}

// Pass makes an Arg.
func Pass[T any](value T) Arg {
	switch x := any(&value).(type) {
	case *bool:
		return Arg{of: classfile.Boolean, bits: rt.BoolValue(*x)}
	case *int8:
		return Arg{of: classfile.Byte, bits: rt.Value(*x)}
	case *uint16:
		return Arg{of: classfile.Char, bits: rt.Value(*x)}
	case *int16:
		return Arg{of: classfile.Short, bits: rt.Value(*x)}
	case *int32:
		return Arg{of: classfile.Int, bits: rt.Value(*x)}
	case *int64:
		return Arg{of: classfile.Long, bits: rt.Value(*x)}
	case *float32:
		return Arg{of: classfile.Float, bits: rt.FloatValue(*x)}
	case *float64:
		return Arg{of: classfile.Double, bits: rt.DoubleValue(*x)}
	}
	return Arg{value: value}
}

// receive stores a primitive, if to points to its very type.
func receive(to any, v rt.Value, of classfile.Type) bool {
	switch x := to.(type) {
	case *bool:
		*x = v.Bool()
		return of == classfile.Boolean
	case *int8:
		*x = int8(v)
		return of == classfile.Byte
	case *uint16:
		*x = uint16(v)
		return of == classfile.Char
	case *int16:
		*x = int16(v)
		return of == classfile.Short
	case *int32:
		*x = v.Int()
		return of == classfile.Int
	case *int64:
		*x = v.Long()
		return of == classfile.Long
	case *float32:
		*x = v.Float()
		return of == classfile.Float
	case *float64:
		*x = v.Double()
		return of == classfile.Double
	}
	return of == classfile.Void
}

// Invoke uses a static member or a constructor.
func Invoke[T any](ctx context.Context, b *Bridge, m *Member, args []Arg) (result T, err error) {
	var slots [plainSlots]rt.Value
	resolved := b.members.find(m)
	if resolved == nil || !resolved.takesPrimitives(args, &slots) || ctx == nil || ctx.Done() != nil {
		return resultOf[T](b.invokeMember(ctx, nil, m, args, reflect.TypeFor[T]()))
	}
	bits, err := b.invokePrimitive(ctx, resolved.method, slots[:])
	if err != nil || receive(&result, bits, resolved.method.Result) {
		return result, err
	}
	return Convert[T](ctx, b.api, goPrimitive(bits, resolved.method.Result))
}

// InvokeOn uses a member of an object.
func InvokeOn[T any](ctx context.Context, this *Object, m *Member, args []Arg) (result T, err error) {
	if this == nil {
		return result, errNull
	}
	return resultOf[T](this.bridge.invokeMember(ctx, this, m, args, reflect.TypeFor[T]()))
}

// resultOf takes the pointer that a task has filled.
func resultOf[T any](pointer any, err error) (result T, _ error) {
	if err != nil {
		return result, err
	}
	return *pointer.(*T), nil
}

// takesPrimitives fills the slots of a call that needs no set-up and no conversion.
func (m *resolvedMember) takesPrimitives(args []Arg, slots *[plainSlots]rt.Value) bool {
	if !m.isPrimitive || len(args) != len(m.signature) || !m.method.Class.Initialized.Load() {
		return false
	}
	slot := 0
	for i, of := range m.signature {
		if args[i].of != of {
			return false
		}
		slots[slot] = args[i].bits
		slot += of.Slots()
	}
	return true
}

func (b *Bridge) invokePrimitive(ctx context.Context, o *overload, slots []rt.Value) (result rt.Value, err error) {
	c, err := b.callerFor(ctx)
	if err != nil {
		return 0, err
	}
	defer c.giveBack()
	err = c.enter(func() (err error) {
		result, err = c.Invoke(o.Method, slots)
		return c.export(err)
	})
	return result, err
}

// invokeMember returns a pointer to the result.
func (b *Bridge) invokeMember(ctx context.Context, this *Object, m *Member, args []Arg, result reflect.Type) (any, error) {
	c, err := b.callerFor(ctx)
	if err != nil {
		return nil, err
	}
	if this != nil {
		c.args = append(c.args, this)
	}
	for _, arg := range args {
		if arg.of != 0 {
			arg.value = goPrimitive(arg.bits, arg.of)
		}
		c.args = append(c.args, arg.value)
	}
	c.callee = callee{member: m, result: result}
	return c.perform((*caller).callMember)
}

func (c *caller) callMember() (any, error) {
	m := c.callee.member
	resolved, err := c.resolveMember(m)
	if err != nil {
		return nil, err
	}
	var value javaValue
	var of classfile.Type
	switch o := resolved.method; {
	case o == nil:
		value, of, err = c.accessField(resolved.class, resolved.field, c.args)
	case len(c.args) != len(o.parameters):
		err = fmt.Errorf("%s.%s takes %d arguments, not %d", m.Class, m.Name, len(o.parameters), len(c.args))
	default:
		value, of, err = c.callOverload(o, c.args, rt.Handle{})
	}
	if err != nil {
		return nil, err
	}
	result := reflect.New(c.callee.result)
	if of == classfile.Void {
		return result.Interface(), nil
	}
	if err := c.assignValue(result.Elem(), value, of); err != nil {
		return nil, explained("the result of "+m.Class+"."+m.Name, err)
	}
	return result.Interface(), nil
}
