package bridge

import "reflect"

// An API gives the bridge the types by which Go programs know its values. They belong to the root package, which
// imports this one, and yet the bridge must make them for results and know them in arguments, slices and signatures.
type API interface {
	// NewObject and NewClass wrap a handle in a value of ObjectType or ClassType.
	NewObject(Object) any
	NewClass(Class) any
	ObjectType() reflect.Type
	ClassType() reflect.Type
	// ObjectOf and ClassOf return the handle in such a value, and nil for any other.
	ObjectOf(value any) *Object
	ClassOf(value any) *Class

	NewException(Exception) error
	// ExceptionOf undoes NewException, as far as throwing the exception needs. It sets StackOf, and does not look inside wrapped errors.
	ExceptionOf(error) (Exception, bool)
	// NewPanicError returns the error for a Go function's panic.
	NewPanicError(value any) error
	// PublicError returns the API's form of an error of package boot, and any other error as it is.
	PublicError(error) error
}
