package fastjvm

import (
	"context"

	"github.com/fastjvm/fastjvm/internal/bridge"
)

// This file is what the code that fastjvm bind writes is made of.

// A Member names one method, constructor or field, and is looked up once in each VM. Keep it in a package-level variable:
//
//	var max = fastjvm.Member{Class: "java.lang.Math", Name: "max(II)I"}
//
// Class is a binary name. Name ends in a descriptor, unless it is a field's.
type Member bridge.Member

// An Arg is an argument of [Invoke] or [InvokeOn].
type Arg = bridge.Arg

// Pass makes an Arg, without an allocation if the value is of the Go type for a primitive.
func Pass[T any](value T) Arg { return bridge.Pass(value) }

// Invoke calls a static method or a constructor, and converts the result to T as [Convert] does. A field is read,
// or written if there is an argument. The first argument of an instance member is the object.
func Invoke[T any](ctx context.Context, vm *VM, member *Member, args ...Arg) (T, error) {
	return bridge.Invoke[T](ctx, vm.bridge, (*bridge.Member)(member), args)
}

// InvokeOn is [Invoke] for a member of an object.
func InvokeOn[T any](ctx context.Context, object *Object, member *Member, args ...Arg) (T, error) {
	return bridge.InvokeOn[T](ctx, object.orNull(), (*bridge.Member)(member), args)
}
