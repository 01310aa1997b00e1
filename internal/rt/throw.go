package rt

import (
	"errors"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// ErrThrown says that an exception is pending on the thread. Return it, or take the exception with Catch.
var ErrThrown = errors.New("a Java exception is pending")

// The exceptions that the VM and its natives throw most.
const (
	ArithmeticException            = "java/lang/ArithmeticException"
	ArrayIndexOutOfBoundsException = "java/lang/ArrayIndexOutOfBoundsException"
	ArrayStoreException            = "java/lang/ArrayStoreException"
	ClassCastException             = "java/lang/ClassCastException"
	ClassNotFoundException         = "java/lang/ClassNotFoundException"
	IllegalArgumentException       = "java/lang/IllegalArgumentException"
	IllegalMonitorStateException   = "java/lang/IllegalMonitorStateException"
	IndexOutOfBoundsException      = "java/lang/IndexOutOfBoundsException"
	InternalError                  = "java/lang/InternalError"
	InterruptedException           = "java/lang/InterruptedException"
	IOException                    = "java/io/IOException"
	NegativeArraySizeException     = "java/lang/NegativeArraySizeException"
	NullPointerException           = "java/lang/NullPointerException"
	OutOfMemoryError               = "java/lang/OutOfMemoryError"
	UnsatisfiedLinkError           = "java/lang/UnsatisfiedLinkError"
	UnsupportedOperationException  = "java/lang/UnsupportedOperationException"
)

// Errorf describes an exception of a boot class. An empty message means null.
func Errorf(class, format string, args ...any) error { return loader.Errorf(class, format, args...) }

// NullPointer describes a NullPointerException. Java works out its message when asked.
func NullPointer() error { return &loader.Error{Class: NullPointerException} }

// DivisionByZero describes the exception of an integer division.
func DivisionByZero() error { return &loader.Error{Class: ArithmeticException, Message: "/ by zero"} }

// OutOfBounds describes the exception of an array access.
func OutOfBounds(index, length int32) error {
	return Errorf(ArrayIndexOutOfBoundsException, "Index %d out of bounds for length %d", index, length)
}

// BadCast describes the exception of checkcast.
func BadCast(from, to *loader.Class) error {
	return Errorf(ClassCastException, "class %v cannot be cast to class %v (%s)", from, to, from.WhereaboutsWith(to))
}

// BadArrayStore describes the exception of aastore.
func BadArrayStore(value *loader.Class) error { return Errorf(ArrayStoreException, "%v", value) }

// Throw makes an exception pending, and returns ErrThrown.
func (t *Thread) Throw(exception heap.Ref) error {
	t.exception = exception
	return ErrThrown
}

// ThrowNew throws what New makes.
func (t *Thread) ThrowNew(class, descriptor string, arguments ...any) error {
	exception, err := t.New(class, descriptor, arguments...)
	if err != nil {
		return err
	}
	return t.Throw(exception.Ref())
}

// Raise makes the exception that err describes pending, or whatever prevents making it.
// An error that describes no exception becomes an InternalError.
func (t *Thread) Raise(err error) {
	for err != ErrThrown {
		described, ok := errors.AsType[*loader.Error](err)
		if !ok {
			described = &loader.Error{Class: InternalError, Message: err.Error()}
		}
		err = t.throwDescribed(described)
		if err != ErrThrown && described.Class == loader.NoClassDefFoundError {
			panic("cannot throw " + described.Error() + ": " + err.Error())
		}
	}
}

func (t *Thread) throwDescribed(e *loader.Error) error {
	defer t.Release(t.Held())
	var message any
	if e.Message != "" {
		message = e.Message
	}
	exception, err := t.New(e.Class, "(Ljava/lang/String;)V", message)
	if err != nil {
		return err
	}
	if e.Cause != nil {
		exception.Set("cause", t.Catch(e.Cause))
	}
	return t.Throw(exception.Ref())
}

// Catch returns the exception that err stands for, which is then no longer pending.
func (t *Thread) Catch(err error) Handle {
	t.Raise(err)
	return t.Hold(t.TakeException())
}

// Pending returns ErrThrown if an exception is pending, and else nil.
func (t *Thread) Pending() error {
	if t.exception == heap.Null {
		return nil
	}
	return ErrThrown
}

// TakeException returns the pending exception and clears it.
func (t *Thread) TakeException() heap.Ref {
	exception := t.exception
	t.exception = heap.Null
	return exception
}

// Discard ignores an exception where the specification has nobody to throw it to.
func (t *Thread) Discard(err error) {
	if err == ErrThrown {
		t.exception = heap.Null
	}
}

// IsException reports whether err stands for an instance of the named boot class. It is not a safepoint.
func (t *Thread) IsException(err error, class string) bool {
	var c *loader.Class
	if described, ok := errors.AsType[*loader.Error](err); ok {
		c, _ = t.BootClass(described.Class)
	} else if err == ErrThrown {
		c = t.ClassOfObject(t.exception)
	}
	if c == nil {
		return false
	}
	wanted := t.VM.Classes.Boot.Loaded(class)
	return wanted != nil && c.IsSubtypeOf(wanted)
}

// AsLinkageError implements loader.Env.
func (t *Thread) AsLinkageError(err error) *loader.Error {
	if !t.IsException(err, loader.LinkageError) {
		return nil
	}
	return t.Describe(err)
}

// Describe returns the class, message and direct cause of the exception that err stands for. It is not a safepoint.
func (t *Thread) Describe(err error) *loader.Error {
	if err != ErrThrown {
		described, _ := errors.AsType[*loader.Error](err)
		return described
	}
	defer t.Release(t.Held())
	exception := t.Hold(t.exception)
	described := describe(exception)
	if cause := exception.Get("cause"); !cause.IsNull() && cause.Ref() != exception.Ref() {
		described.Cause = describe(cause)
	}
	return described
}

// describe names the nearest boot class, since that is what can be thrown again.
func describe(exception Handle) *loader.Error {
	c := exception.Class()
	for !c.Loader.IsBoot() || c.DeclaredMethod("<init>", "(Ljava/lang/String;)V") == nil {
		c = c.Super
	}
	return &loader.Error{Class: c.Name, Message: exception.Get("detailMessage").Text()}
}

// FindHandler returns where m handles the pending exception if it is thrown at bci (JVMS §2.10).
// If a handler's class cannot be resolved, that error becomes the pending exception.
func (t *Thread) FindHandler(m *loader.Method, bci int) (target int, found bool) {
	for _, h := range m.Code().Handlers {
		if !h.Covers(bci) || t.Canceller.cancelled.Load() && t.Canceller.skipsHandler(m, bci, h) {
			continue
		}
		if h.CatchType == 0 {
			return int(h.Target), true
		}
		if caught := t.resolveCatchType(m.Edition(), h.CatchType); caught != nil && t.ClassOfObject(t.exception).IsSubtypeOf(caught) {
			return int(h.Target), true
		}
	}
	return 0, false
}

func (t *Thread) resolveCatchType(c *loader.Edition, index uint16) *loader.Class {
	if r := c.Resolved(index); r != nil {
		return r.Class
	}
	defer t.Release(t.Held())
	exception := t.Hold(t.TakeException())
	// The stack may just have overflowed, and a class loader needs room to run.
	defer t.lendStack()()
	caught, err := c.ResolveClass(t, index)
	if err != nil {
		// On a full heap a class loader cannot run, but no class of its own can be in java.*.
		name := c.Pool().ClassName(index)
		caught = t.VM.Classes.Boot.Loaded(name)
		isBootClass := caught != nil && strings.HasPrefix(name, "java/")
		if !isBootClass || !t.IsException(err, OutOfMemoryError) {
			t.Raise(err)
			return nil
		}
	}
	t.exception = exception.Ref()
	return caught
}

// forgetScopedValues comes before an error of the VM's own. The finally blocks that undo
// a binding may then fail too, so the library asks for the bindings that the stack still has.
func (t *Thread) forgetScopedValues() {
	if known := &t.VM.Known; known.scopedValueBindings != 0 && t.object != heap.Null {
		t.SetRef(t.object, known.scopedValueBindings, heap.Null)
		t.SetRef(t.object, known.ScopedValueCache, heap.Null)
	}
}
