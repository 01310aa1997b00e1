package bridge

import (
	"fmt"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An errorClass is what Java sees of an error from Go.
type errorClass struct{ name, super string }

const ioException = "java/io/IOException"

var (
	// ofFunction is for a function's error and for any panic, and ofStream for the error of a reader or a writer.
	ofFunction = errorClass{"fastjvm/GoException", "java/lang/RuntimeException"}
	ofStream   = errorClass{"fastjvm/GoIOException", ioException}
)

// maxCauses ends a chain of causes that is made up as it is read.
const maxCauses = 100

// An Exception is what the API's error for a Java exception is made from.
type Exception struct {
	Class, Message string
	Superclasses   []string
	Cause          error
	// Object is zero for an exception that Go only names.
	Object Object
	// StackOf, if not nil, is an earlier error for the same exception. Its stack stands in for Stack.
	Stack   []Frame
	StackOf error
}

// A Frame is an element of a stack trace.
type Frame struct {
	Class, Method, File string
	Line                int
}

// export turns the VM's forms of a Java exception into the API's, and leaves any other error alone.
func (c *caller) export(err error) error {
	if !isPending(err) {
		return err
	}
	return c.exportException(c.Catch(err), nil)
}

// exportException is given the exceptions that this one has caused, since a chain of causes can be a circle.
func (c *caller) exportException(thrown rt.Handle, effects []rt.Handle) error {
	e := Exception{Class: goText(thrown.Class().String()), Object: c.newHandle(thrown.Ref())}
	// A recursion through Go would spell the stack again at each level.
	if c.rethrown != nil && c.rethrown.Object.global.Ref() == thrown.Ref() {
		e.StackOf = c.rethrown.StackOf
	} else {
		e.Stack = stackOf(thrown)
	}
	for super := thrown.Class().Super; super != nil; super = super.Super {
		e.Superclasses = append(e.Superclasses, goText(super.String()))
	}
	e.Message = c.ask(thrown, "getMessage", "()Ljava/lang/String;", "detailMessage").Text()
	e.Cause = c.exportCause(thrown, effects)
	return c.bridge.api.NewException(e)
}

func (c *caller) exportCause(thrown rt.Handle, effects []rt.Handle) error {
	if class := thrown.Class(); class.Generated && (class.Name == ofFunction.name || class.Name == ofStream.name) {
		original, _ := companionOf[error](c.Thread, thrown)
		return original
	}
	cause, effects := c.ask(thrown, "getCause", "()Ljava/lang/Throwable;", "cause"), append(effects, thrown)
	isCause := func(effect rt.Handle) bool { return effect.Ref() == cause.Ref() }
	if cause.IsNull() || len(effects) >= maxCauses || slices.ContainsFunc(effects, isCause) {
		return nil
	}
	return c.exportException(cause, effects)
}

func stackOf(thrown rt.Handle) []Frame {
	trace := rt.TraceOf(thrown)
	stack := make([]Frame, 0, len(trace))
	for _, entry := range trace {
		m := entry.Method()
		stack = append(stack, Frame{goText(m.Class.String()), goText(m.Name), goText(m.SourceFile()), m.Line(entry.BCI())})
	}
	return stack
}

// ask calls a getter that a subclass may override. If that throws, as on a full heap, it reads the field.
func (c *caller) ask(thrown rt.Handle, getter, descriptor, field string) rt.Handle {
	answer, err := c.HoldResult(c.CallVirtual(thrown, getter, descriptor))
	if err != nil {
		c.Catch(err)
		return thrown.Get(field)
	}
	return answer
}

// throw makes a Java exception pending for the error of a Go function.
func (c *caller) throw(failure error, as errorClass) error {
	// An exception that Go has wrapped would lose Go's text, so only a bare one is thrown as itself.
	if e, ok := c.bridge.api.ExceptionOf(failure); ok {
		if e.Object == (Object{}) {
			return c.throwNamed(e)
		}
		if ref, _ := c.refOf(&e.Object); ref != heap.Null && c.ClassOfObject(ref).IsSubtypeOf(c.VM.Known.Throwable) {
			if outer := *c.bridge.calls.innermost(c.Thread); outer != nil {
				outer.rethrown = new(e)
			}
			return c.Throw(ref)
		}
	}
	var message string
	c.CallOut(func() { message = failure.Error() })
	class := glueClass{name: as.name, super: as.super}
	thrown, err := c.bridge.newGlue(c.Thread, class, failure, "(Ljava/lang/String;)V", message)
	if err != nil {
		return err
	}
	return c.Throw(thrown.Ref())
}

func (c *caller) throwNamed(e Exception) error {
	class, err := boot.FindClass(c.Thread, e.Class)
	if err != nil {
		return err
	}
	withMessage := class.DeclaredMethod(constructor, "(Ljava/lang/String;)V")
	if withMessage == nil || !class.IsSubtypeOf(c.VM.Known.Throwable) || class.Flags.Has(classfile.Abstract) {
		return c.throw(fmt.Errorf("%v is no exception that can be made from a message: %s", class, e.Message), ofFunction)
	}
	thrown, err := c.Allocate(class)
	if err == nil {
		_, err = c.Call(withMessage, thrown, e.Message)
	}
	if err != nil {
		return err
	}
	return c.Throw(thrown.Ref())
}
