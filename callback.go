package fastjvm

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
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

func (funcs Funcs) check() error {
	for name, f := range funcs {
		if v := reflect.ValueOf(f); v.Kind() != reflect.Func || v.IsNil() {
			return fmt.Errorf("the value for %q is %T, and not a function", name, f)
		}
	}
	return nil
}

// find returns the function for a method, under a name that starts with prefix.
func (funcs Funcs) find(prefix string, m *loader.Method) (name string, f reflect.Value) {
	name = prefix + classfile.StandardText(m.Name)
	if full := name + classfile.StandardText(m.Descriptor); funcs[full] != nil {
		name = full
	}
	return name, reflect.ValueOf(funcs[name])
}

// A shape says how a Go function's signature lines up with a Java method's.
type shape struct{ takesContext, takesObject, fails bool }

func shapeOf(f reflect.Type, m *loader.Method) (s shape, err error) {
	parameters, results := f.NumIn(), f.NumOut()
	if s.takesContext = parameters > 0 && f.In(0) == reflect.TypeFor[context.Context](); s.takesContext {
		parameters--
	}
	if s.fails = results > 0 && f.Out(results-1) == reflect.TypeFor[error](); s.fails {
		results--
	}
	for range classfile.Parameters(m.Descriptor) {
		parameters--
	}
	s.takesObject = parameters == 1 && !m.IsStatic()
	if parameters != 0 && !s.takesObject || results != min(m.Result.Slots(), 1) || f.IsVariadic() {
		return s, fmt.Errorf("a %v cannot stand for %s", f, classfile.Printable(m.String()))
	}
	return s, nil
}

// goNative returns the way to run a native method that Config.Natives has, or nil.
func (vm *VM) goNative(m *loader.Method) func(*rt.Thread, rt.Frame) (rt.Value, error) {
	_, f := vm.config.Natives.find(classfile.StandardText(m.Class.String())+".", m)
	if !f.IsValid() {
		return nil
	}
	s, err := shapeOf(f.Type(), m)
	return func(t *rt.Thread, frame rt.Frame) (rt.Value, error) {
		if err != nil {
			return 0, rt.Errorf(rt.UnsatisfiedLinkError, "%v", err)
		}
		return vm.callGo(t, frame, m, f, s)
	}
}

// callGo runs f for the method whose arguments are in frame.
func (vm *VM) callGo(t *rt.Thread, frame rt.Frame, m *loader.Method, f reflect.Value, s shape) (rt.Value, error) {
	c, ctx := &caller{vm: vm, Thread: t}, context.Background()
	if outer, ok := t.Guest.(*caller); ok {
		ctx = outer.ctx
	}
	in := make([]reflect.Value, 0, f.Type().NumIn())
	if s.takesContext {
		in = append(in, reflect.Value{})
	}
	var args []any
	var slots []int32
	m.ArgumentTypes(func(slot int, of classfile.Type) {
		if slot == 0 && !m.IsStatic() && !s.takesObject {
			return
		}
		parameter, value := f.Type().In(len(in)), *frame.Slot(int32(slot))
		if in, slots = append(in, reflect.New(parameter).Elem()), append(slots, int32(slot)); of == classfile.Reference && parameter == reflect.TypeFor[*Object]() {
			args = append(args, c.exportObject(value.Ref()))
		} else {
			args = append(args, c.toGo(value, of))
		}
	})
	first := len(in) - len(args)

	var out []reflect.Value
	var failure error
	if panicked := t.CallOut(func() {
		for i, arg := range args {
			if failure = assign(in[first+i], cloneSlice(arg)); failure != nil {
				failure = &Exception{Class: "java.lang.IllegalArgumentException", Message: fmt.Sprintf("parameter %d of the Go function: %v", first+i+1, failure)}
				return
			}
		}
		if s.takesContext {
			lent, takeBack := vm.lend(ctx, t)
			defer takeBack()
			in[0] = reflect.ValueOf(lent)
		}
		if out = f.Call(in); s.fails {
			failure, _ = out[len(out)-1].Interface().(error)
		}
	}); panicked != nil {
		failure = &PanicError{panicked}
	}

	for i, arg := range args {
		if reflect.ValueOf(arg).Kind() == reflect.Slice {
			writeBack(t.Hold(*frame.RefSlot(slots[i])), arg, in[first+i])
		}
	}
	if failure != nil {
		return 0, c.throw(failure)
	}
	if m.Result == classfile.Void {
		return 0, nil
	}
	return c.importResult(out[0].Interface(), m)
}

func (c *caller) importResult(result any, m *loader.Method) (rt.Value, error) {
	to, err := m.Class.Loader.LoadType(c.Thread, classfile.Result(m.Descriptor))
	if err != nil {
		return 0, err
	}
	if !c.fits(result, to, loose) {
		return 0, rt.Errorf(rt.ClassCastException, "the Go function for %v returned %s", m, c.describe(result))
	}
	value, err := c.toJava(result, to)
	return value.current(), err
}

// lend returns a context with which calls run in a thread that is in CallOut. It also ends if the VM halts.
func (vm *VM) lend(ctx context.Context, t *rt.Thread) (lent context.Context, takeBack func()) {
	l := &loan{thread: t}
	lent, cancel := context.WithCancel(context.WithValue(ctx, loanKey{vm}, l))
	unwatch := context.AfterFunc(vm.runtime.Life(), cancel)
	return lent, func() {
		unwatch()
		cancel()
		l.end()
	}
}

// A PanicError is the cause of the exception that a Go function's panic has become.
type PanicError struct{ Value any }

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v", e.Value) }

// Unwrap returns the value if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}
