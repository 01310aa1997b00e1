package lang

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/natives/nullmessage"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

const stackTraceElement = "java/lang/StackTraceElement"

func stackTraceElementNatives() rt.Natives {
	return rt.Natives{
		"initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V":    rt.Proc2(initStackTraceElements),
		"initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V":      rt.Proc3(describeBacktrace),
		"initStackTraceElement(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V": rt.Proc2(initStackTraceElement),
	}
}

func fillInStackTrace(t *rt.Thread, this rt.Handle, _ int32) (rt.Handle, error) {
	t.FillInStackTrace(this)
	return this, nil
}

// extendedNullMessage gives null unless an instruction in a visible frame threw the exception.
func extendedNullMessage(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
	trace := rt.TraceOf(this)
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
	return describeBacktrace(t, elements, throwable.Get("backtrace"), *rt.Field[int32](throwable, "depth"))
}

func describeBacktrace(t *rt.Thread, elements, backtrace rt.Handle, depth int32) error {
	var trace []rt.TraceEntry
	if !backtrace.IsNull() {
		trace = slices.Clone(rt.Elements[rt.TraceEntry](backtrace)[:min(max(depth, 0), backtrace.Length())])
	}
	if len(trace) != int(elements.Length()) {
		return rt.Errorf(rt.IndexOutOfBoundsException, "")
	}
	t.HoldClassesOf(trace) // the throwable, which keeps them, may be dead by now
	writer, err := newFrameWriter(t)
	if err != nil {
		return err
	}
	mark := t.Held()
	for i, entry := range trace {
		if err := writer.describe(elements.Element(int32(i)), entry.Method(), entry.BCI()); err != nil {
			return err
		}
		t.Release(mark)
	}
	return nil
}

func initStackTraceElement(t *rt.Thread, element, frame rt.Handle) error {
	m := methodOfFrame(t, frame)
	writer, err := newFrameWriter(t)
	if err != nil {
		return err
	}
	return writer.describe(element, m, m.Code().CopyOf(int(*rt.Field[int32](frame, "bci"))))
}

// NewStackTrace makes the StackTraceElement[] of a thread's frames.
func NewStackTrace(t *rt.Thread, trace []rt.TraceEntry) (rt.Handle, error) {
	writer, err := newFrameWriter(t)
	if err != nil {
		return rt.Handle{}, err
	}
	return rt.MapToArray(t, writer.class, trace, func(entry rt.TraceEntry) (rt.Handle, error) {
		object, err := t.Allocate(writer.class)
		if err != nil {
			return rt.Handle{}, err
		}
		return object, writer.describe(object, entry.Method(), entry.BCI())
	})
}

// A frameWriter fills in StackTraceElements.
type frameWriter struct {
	t     *rt.Thread
	class *loader.Class
	// The offsets of the element's fields.
	mirror, line, loaderName, className, methodName, fileName, moduleName, moduleVersion uint32
}

func newFrameWriter(t *rt.Thread) (frameWriter, error) {
	class, err := t.BootClass(stackTraceElement)
	if err != nil {
		return frameWriter{}, err
	}
	offset := func(name string) uint32 { return class.FieldNamed(name).Offset }
	return frameWriter{t: t, class: class, mirror: offset("declaringClassObject"), line: offset("lineNumber"),
		loaderName: offset("classLoaderName"), className: offset("declaringClass"), methodName: offset("methodName"),
		fileName: offset("fileName"), moduleName: offset("moduleName"), moduleVersion: offset("moduleVersion")}, nil
}

func (w *frameWriter) describe(element rt.Handle, m *loader.Method, bci int) error {
	if element.IsNull() {
		return rt.NullPointer()
	}
	t, c := w.t, m.Class
	mirror, err := t.Mirror(c)
	if err != nil {
		return err
	}
	t.SetRef(element.Ref(), w.mirror, mirror.Ref())
	*heap.Field[int32](t.Memory, element.Ref(), w.line) = int32(m.Line(bci))
	if !c.Loader.IsBoot() {
		t.SetRef(element.Ref(), w.loaderName, t.HoldCell(c.Loader.Object).Get("name").Ref())
	}
	className, err := t.NameOf(mirror)
	if err != nil {
		return err
	}
	t.SetRef(element.Ref(), w.className, className.Ref())
	for _, part := range [...]struct {
		field uint32
		text  string
	}{
		{w.methodName, m.Name},
		{w.fileName, m.SourceFile()},
		{w.moduleName, c.Module.Name},
		{w.moduleVersion, c.Module.Version},
	} {
		if part.text == "" {
			continue
		}
		text, err := t.Intern(part.text)
		if err != nil {
			return err
		}
		t.SetRef(element.Ref(), part.field, text.Ref())
	}
	return nil
}
