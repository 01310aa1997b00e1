package fastjvm

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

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

// Unwrap returns the cause.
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
