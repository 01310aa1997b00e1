package fastjvm

import (
	"context"
	"fmt"

	"github.com/fastjvm/fastjvm/internal/bridge"
)

// Funcs are Go functions that stand for Java methods. A name may end in a descriptor, to tell overloads apart.
//
// A function takes, in order: a context.Context if it wants one, the object of an instance method if it wants
// that, and the method's arguments, in any types that [As] converts them to. It returns the method's result unless
// that is void, and then an error if it can fail. An error or a panic becomes a Java exception.
//
// Calls that are made with that context run in the Java thread that is waiting, and so hold its locks. A call whose context has ended
// may go on calling functions. Their context has then ended too, and [context.WithoutCancel] makes one that still has the thread.
type Funcs map[string]any

// Implement makes an instance of an interface whose methods are Go functions. Each abstract method needs one;
// default methods, equals, hashCode and toString may have one. For an interface with a single abstract
// method there is a shorter way: pass the function itself as an argument.
func (class *Class) Implement(ctx context.Context, funcs Funcs) (*Object, error) {
	return As[*Object](class.handle.Implement(ctx, bridge.Funcs(funcs)))
}

// Extend makes an instance of a new subclass, whose methods are Go functions. Each abstract method needs one, and any
// other that is not final may have one. The arguments choose a constructor of the class, which may be protected.
//
// Calls on the instance can use protected members too, and a name such as "super.close" passes by the Go function.
func (class *Class) Extend(ctx context.Context, funcs Funcs, args ...any) (*Object, error) {
	return As[*Object](class.handle.Extend(ctx, bridge.Funcs(funcs), args...))
}

// A PanicError is the cause of the exception that a Go function's panic has become.
type PanicError struct{ Value any }

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v", e.Value) }

// Unwrap returns the value if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}
