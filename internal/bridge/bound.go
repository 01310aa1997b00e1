package bridge

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Generated bindings name one member exactly, and have Go's own types for its arguments and its result.

// Invoke uses a member whose object, if it needs one, is the first argument.
func Invoke[T any](ctx context.Context, b *Bridge, m *Member, args ...any) (T, error) {
	return resultOf[T](b.invokeMember(ctx, nil, m, args, reflect.TypeFor[T]()))
}

// InvokeOn uses a member of an object.
func InvokeOn[T any](ctx context.Context, this *Object, m *Member, args ...any) (result T, err error) {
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

// invokeMember returns a pointer to the result.
func (b *Bridge) invokeMember(ctx context.Context, this *Object, m *Member, args []any, result reflect.Type) (any, error) {
	c, err := b.callerFor(ctx)
	if err != nil {
		return nil, err
	}
	if this != nil {
		c.args = append(c.args, this)
	}
	c.args = append(c.args, args...)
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
