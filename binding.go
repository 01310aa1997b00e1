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

// Invoke calls a static method or a constructor, and converts the result to T as [Convert] does. A field is read,
// or written if there is an argument. The first argument of an instance member is the object.
func Invoke[T any](ctx context.Context, vm *VM, member *Member, args ...any) (T, error) {
	return bridge.Invoke[T](ctx, vm.bridge, (*bridge.Member)(member), args...)
}

// InvokePrimitive is a quicker [Invoke], which allocates nothing, for a static method that takes and returns only primitives.
// Each is a word with its bits: an integer converted to uint64, 1 for true, or what math.Float64bits or Float32bits gives.
// Bits beyond those of the type mean nothing.
func InvokePrimitive(ctx context.Context, vm *VM, member *Member, words ...uint64) (uint64, error) {
	return vm.bridge.InvokePrimitive(ctx, (*bridge.Member)(member), words)
}

// InvokeOn is [Invoke] for a member of an object.
func InvokeOn[T any](ctx context.Context, object *Object, member *Member, args ...any) (T, error) {
	return bridge.InvokeOn[T](ctx, object.orNull(), (*bridge.Member)(member), args...)
}
