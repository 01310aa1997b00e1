package fastjvm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// goException is what Java sees of a Go function's error or panic.
const goException = "fastjvm/GoException"

// maxCauses ends a chain of causes that is made up as it is read.
const maxCauses = 100

// An Exception is a Java exception as a Go error. All but Object stays valid after the VM is closed.
//
// A Go function that Java calls can throw a class of its choice by returning an Exception with only Class and Message.
type Exception struct {
	// Class is a binary name, such as "java.io.IOException".
	Class   string
	Message string
	// Cause is another *Exception, the error of the Go function that this one came from, or nil.
	Cause error
	// Stack starts where the exception was made.
	Stack  []Frame
	Object *Object

	superclasses []string
}

// A Frame is an element of a stack trace. File is empty and Line not positive if the class does not say.
type Frame struct {
	Class, Method, File string
	Line                int
}

// String spells the frame as Java does.
func (f Frame) String() string {
	const native = -2
	place := f.File
	switch {
	case f.Line == native:
		place = "Native Method"
	case f.File == "":
		place = "Unknown Source"
	case f.Line > 0:
		place = fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	return fmt.Sprintf("%s.%s(%s)", f.Class, f.Method, place)
}

func (e *Exception) Error() string {
	if e.Message == "" {
		return e.Class
	}
	return e.Class + ": " + e.Message
}

func (e *Exception) Unwrap() error { return e.Cause }

// InstanceOf reports whether the exception is of the named class or of a subclass.
func (e *Exception) InstanceOf(class string) bool {
	return class == e.Class || slices.Contains(e.superclasses, class)
}

// StackTrace returns the exception and its causes, with their stacks, much as printStackTrace does.
func (e *Exception) StackTrace() string {
	var trace strings.Builder
	trace.WriteString(e.Error() + "\n")
	for _, frame := range e.Stack {
		fmt.Fprintf(&trace, "\tat %v\n", frame)
	}
	if cause, ok := errors.AsType[*Exception](e.Cause); ok {
		trace.WriteString("Caused by: " + cause.StackTrace())
	}
	return trace.String()
}

// export turns the VM's forms of a Java exception into an *Exception, and leaves any other error alone.
func (c *caller) export(err error) error {
	if _, described := err.(*loader.Error); !described && err != rt.ErrThrown {
		return err
	}
	return c.exportException(c.Catch(err), nil)
}

func (c *caller) exportException(thrown rt.Handle, effects []rt.Handle) *Exception {
	e := &Exception{Class: goText(thrown.Class().String()), Stack: c.stackOf(thrown), Object: c.exportObject(thrown.Ref())}
	for super := thrown.Class().Super; super != nil; super = super.Super {
		e.superclasses = append(e.superclasses, goText(super.String()))
	}
	e.Message = c.ask(thrown, "getMessage", "()Ljava/lang/String;", "detailMessage").Text()
	if thrown.Class().Name == goException && thrown.Class().Generated {
		e.Cause, _ = companionOf[error](c.Thread, thrown)
		return e
	}
	cause, effects := c.ask(thrown, "getCause", "()Ljava/lang/Throwable;", "cause"), append(effects, thrown)
	if !cause.IsNull() && len(effects) < maxCauses && !slices.ContainsFunc(effects, func(h rt.Handle) bool { return h.Ref() == cause.Ref() }) {
		e.Cause = c.exportException(cause, effects)
	}
	return e
}

// stackOf does not spell a stack again at each level of a recursion through Go.
func (c *caller) stackOf(thrown rt.Handle) (stack []Frame) {
	if c.rethrown != nil && c.rethrown.Object.global.Ref() == thrown.Ref() {
		return c.rethrown.Stack
	}
	for _, entry := range rt.TraceOf(thrown) {
		m := entry.Method()
		stack = append(stack, Frame{goText(m.Class.String()), goText(m.Name), goText(m.Class.File.SourceFile()), m.Line(entry.BCI())})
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
func (c *caller) throw(failure error) error {
	// An exception that Go has wrapped would lose Go's text, so only a bare one is thrown as itself.
	if e, ok := failure.(*Exception); ok && e != nil {
		if e.Object == nil {
			return c.throwNamed(e)
		}
		if ref, _ := c.refOf(e.Object); ref != heap.Null && c.ClassOfObject(ref).IsSubtypeOf(c.VM.Known.Throwable) {
			if outer, ok := c.Guest.(*caller); ok {
				outer.rethrown = new(*e)
			}
			return c.Throw(ref)
		}
	}
	var message string
	c.CallOut(func() { message = failure.Error() })
	thrown, err := c.vm.newGlue(c.Thread, glueClass{name: goException, super: "java/lang/RuntimeException"}, failure, "(Ljava/lang/String;)V", message)
	if err != nil {
		return err
	}
	return c.Throw(thrown.Ref())
}

func (c *caller) throwNamed(e *Exception) error {
	class, err := findClass(c.Thread, e.Class)
	if err != nil {
		return err
	}
	withMessage := class.DeclaredMethod(constructor, "(Ljava/lang/String;)V")
	if withMessage == nil || !class.IsSubtypeOf(c.VM.Known.Throwable) || class.Flags.Has(classfile.Abstract) {
		return c.throw(fmt.Errorf("%v is no exception that can be made from a message: %s", class, e.Message))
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
