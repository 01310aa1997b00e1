package jni

import (
	"cmp"

	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A form is a way to pass the arguments of a Java method.
type form uint8

const (
	variadic form = iota
	inList
	inArray
)

// javaArguments reads them.
type javaArguments struct {
	form form
	list cabi.Arguments
	// next is the address of a jvalue.
	next uintptr
}

// after returns the arguments that follow a function's fixed parameters.
func (f form) after(in *cabi.Incoming, fixed int) javaArguments {
	switch f {
	case variadic:
		return javaArguments{form: f, list: in.After(fixed)}
	case inList:
		return javaArguments{form: f, list: cabi.InList(uintptr(in.Integers[fixed]))}
	}
	return javaArguments{form: f, next: uintptr(in.Integers[fixed])}
}

func (a *javaArguments) read(of classfile.Type) uint64 {
	switch {
	case a.form == inArray:
		a.next += 8
		return *(*uint64)(cabi.Pointer(a.next - 8))
	case of == classfile.Float:
		return uint64(rt.FloatValue(float32(a.list.Double())))
	case of == classfile.Double:
		return uint64(rt.DoubleValue(a.list.Double()))
	}
	return a.list.Integer()
}

func callVirtual(of classfile.Type, f form) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		receiver, m := argument[rt.Handle](e, in, 1), argument[*loader.Method](e, in, 2)
		if receiver.IsNull() {
			return result{}, rt.NullPointer()
		}
		m, err := receiver.Class().Select(m)
		if err != nil {
			return result{}, err
		}
		return e.invoke(in, m, receiver, f.after(in, 3), of)
	}}
}

func callNonvirtual(of classfile.Type, f form) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		receiver := argument[rt.Handle](e, in, 1)
		if receiver.IsNull() {
			return result{}, rt.NullPointer()
		}
		return e.invoke(in, argument[*loader.Method](e, in, 3), receiver, f.after(in, 4), of)
	}}
}

func callStatic(of classfile.Type, f form) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		m := argument[*loader.Method](e, in, 2)
		if err := e.Initialize(m.Class); err != nil {
			return result{}, err
		}
		return e.invoke(in, m, rt.Handle{}, f.after(in, 3), of)
	}}
}

func newObject(f form) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		object, err := allocObject(e, argument[rt.Handle](e, in, 1))
		if err == nil {
			_, err = e.invoke(in, argument[*loader.Method](e, in, 2), object, f.after(in, 3), classfile.Void)
		}
		return resultOf(object, err)
	}}
}

// invoke runs exactly m, and gives C a result of the type that it has asked for.
func (e *env) invoke(in *cabi.Incoming, m *loader.Method, receiver rt.Handle, arguments javaArguments, of classfile.Type) (result, error) {
	if e.isShortOfStack(in) {
		return result{}, e.StackOverflow()
	}
	var room [16]rt.Value
	slots := room[:0]
	m.ArgumentTypes(func(slot int, t classfile.Type) {
		switch {
		case slot == 0 && !m.IsStatic():
			slots = append(slots, receiver.Value())
		case t == classfile.Reference:
			slots = append(slots, e.HandleAt(uintptr(arguments.read(t))).Value())
		case t.Slots() == 2:
			slots = append(slots, rt.Value(arguments.read(t)), 0)
		default:
			slots = append(slots, rt.FromCBits(arguments.read(t), t))
		}
	})
	e.depth++
	value, err := e.Invoke(m, slots)
	e.depth--
	// Libraries do call a method through the function for another type, and ignore the result.
	return result{value, of == classfile.Reference && m.Result == classfile.Reference}, err
}

// isShortOfStack reports whether a recursion through C has nearly used up the system thread's stack, which Java's checks do not see.
func (e *env) isShortOfStack(in *cabi.Incoming) bool {
	const shallow, margin = 2, 96 << 10
	if e.depth < shallow {
		return false
	}
	if e.stackOwner != in.Thread {
		// The C library looks for the first thread's stack in /proc, where an emulator may not list it.
		const assumedRoom = 1 << 20
		e.stackOwner, e.stackEnd = in.Thread, cmp.Or(cabi.StackEnd(), in.Stack-assumedRoom)
	}
	return in.Stack-e.stackEnd < margin
}
