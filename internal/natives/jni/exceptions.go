package jni

import (
	"fmt"
	"syscall"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

func throw(e *env, exception rt.Handle) (int32, error) {
	if exception.IsNull() {
		return statusOK, rt.NullPointer()
	}
	return statusOK, e.Throw(exception.Ref())
}

func throwNew(e *env, class rt.Handle, message text) (int32, error) {
	c := class.Mirrored()
	exception, err := e.Allocate(c)
	if err != nil {
		return statusOK, err
	}
	descriptor, arguments := "()V", []any{exception}
	if message != 0 {
		detail, err := newStringUTF(e, message)
		if err != nil {
			return statusOK, err
		}
		descriptor, arguments = "(Ljava/lang/String;)V", append(arguments, detail)
	}
	constructor, err := c.ResolveMethod(e.Thread, nil, "<init>", descriptor, false)
	if err == nil {
		_, err = e.Call(constructor, arguments...)
	}
	if err != nil {
		return statusOK, err
	}
	return throw(e, exception)
}

func exceptionCheck(e *env) (bool, error) { return e.Pending() != nil, nil }

func exceptionOccurred(e *env) (rt.Handle, error) {
	exception := e.Hold(e.TakeException())
	_ = e.Throw(exception.Ref()) // it stays pending, if there is one
	return exception, nil
}

func exceptionClear(e *env) error {
	e.TakeException()
	return nil
}

func exceptionDescribe(e *env) error {
	if exception := e.Hold(e.TakeException()); !exception.IsNull() {
		e.VM.Complain(e.Thread, `Exception in thread "`+e.Name()+`" `)
		_, err := e.CallVirtual(exception, "printStackTrace", "()V")
		e.Discard(err)
	}
	return nil
}

// fatalError ends the VM with the status that a shell gives for HotSpot's abort.
func fatalError(e *env, message text) error {
	const aborted = 128 + int(syscall.SIGABRT)
	report := fmt.Sprintf("FATAL ERROR in native method: %v\n", message)
	for _, entry := range e.Trace(nil, e.VM.Tuning.Depth(), nil) {
		m := entry.Method()
		report += fmt.Sprintf("\tat %v.%s(%s)\n", m.Class, m.Name, sourceOf(m, entry.BCI()))
	}
	_, _ = e.jni.System.WriteUninterruptibly(e.Thread, syscall.Stdout, []byte(report)) // there is nowhere else to say so
	e.Halt(aborted)
	return nil
}

func sourceOf(m *loader.Method, bci int) string {
	switch file, line := m.Class.File.SourceFile(), m.Line(bci); {
	case m.IsNative():
		return "Native Method"
	case file == "":
		return "Unknown Source"
	case line < 0:
		return file
	default:
		return fmt.Sprintf("%s:%d", file, line)
	}
}
