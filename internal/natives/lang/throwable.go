package lang

import (
	"github.com/fastjvm/fastjvm/internal/natives/nullmessage"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

const stackTraceElement = "java/lang/StackTraceElement"

func stackTraceElementNatives() rt.Natives {
	return rt.Natives{
		"initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V":    rt.Proc2(initStackTraceElements),
		"initStackTraceElement(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V": rt.Proc2(initStackTraceElement),
	}
}

func fillInStackTrace(t *rt.Thread, this rt.Handle, _ int32) (rt.Handle, error) {
	t.FillInStackTrace(this)
	return this, nil
}

// traceOf returns a Throwable's frames, valid until the next safepoint.
func traceOf(throwable rt.Handle) []rt.TraceEntry {
	backtrace := throwable.Get("backtrace")
	if backtrace.IsNull() {
		return nil
	}
	entries := rt.Elements[rt.TraceEntry](backtrace)
	return entries[:min(len(entries), int(*rt.Field[int32](throwable, "depth")))]
}

// extendedNullMessage gives null unless an instruction in a visible frame threw the exception.
func extendedNullMessage(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
	trace := traceOf(this)
	if t.VM.Tuning.NoNullMessages || len(trace) == 0 || trace[0].HiddenAbove() || trace[0].Method().IsNative() {
		return rt.Handle{}, nil
	}
	message, ok := nullmessage.For(trace[0].Method(), trace[0].BCI())
	if !ok {
		return rt.Handle{}, nil
	}
	return t.NewString(message)
}

func initStackTraceElements(t *rt.Thread, elements, throwable rt.Handle) error {
	if elements.IsNull() || throwable.IsNull() {
		return rt.NullPointer()
	}
	trace := append([]rt.TraceEntry(nil), traceOf(throwable)...)
	if len(trace) != int(elements.Length()) {
		return rt.Errorf(rt.IndexOutOfBoundsException, "")
	}
	mark := t.Held()
	for i, entry := range trace {
		if err := describeFrame(t, elements.Element(int32(i)), entry.Method(), entry.BCI()); err != nil {
			return err
		}
		t.Release(mark)
	}
	return nil
}

func initStackTraceElement(t *rt.Thread, element, frame rt.Handle) error {
	m := t.MemberTarget(frame.Get("memberName").Ref())
	return describeFrame(t, element, m, m.Code.CopyOf(int(*rt.Field[int32](frame, "bci"))))
}

// NewStackTrace makes the StackTraceElement[] of a thread's frames.
func NewStackTrace(t *rt.Thread, trace []rt.TraceEntry) (rt.Handle, error) {
	element, err := t.BootClass(stackTraceElement)
	if err != nil {
		return rt.Handle{}, err
	}
	return rt.MapToArray(t, element, trace, func(entry rt.TraceEntry) (rt.Handle, error) {
		object, err := t.Allocate(element)
		if err != nil {
			return rt.Handle{}, err
		}
		return object, describeFrame(t, object, entry.Method(), entry.BCI())
	})
}

// describeFrame fills in a StackTraceElement.
func describeFrame(t *rt.Thread, element rt.Handle, m *loader.Method, bci int) error {
	if element.IsNull() {
		return rt.NullPointer()
	}
	c := m.Class
	mirror, err := t.Mirror(c)
	if err != nil {
		return err
	}
	element.Set("declaringClassObject", mirror)
	*rt.Field[int32](element, "lineNumber") = int32(m.Line(bci))
	if !c.Loader.IsBoot() {
		element.Set("classLoaderName", t.HoldCell(c.Loader.Object).Get("name"))
	}
	for _, part := range [...]struct{ field, text string }{
		{"declaringClass", c.String()},
		{"methodName", m.Name},
		{"fileName", c.File.SourceFile()},
		{"moduleName", c.Module.Name},
		{"moduleVersion", c.Module.Version},
	} {
		if part.text == "" {
			continue
		}
		text, err := t.Intern(part.text)
		if err != nil {
			return err
		}
		element.Set(part.field, text)
	}
	return nil
}
