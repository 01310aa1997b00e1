package bridge

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Funcs are Go functions that stand for Java methods, by name. A name may end in a descriptor.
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
	s.takesContext = parameters > 0 && f.In(0) == reflect.TypeFor[context.Context]()
	if s.takesContext {
		parameters--
	}
	s.fails = results > 0 && f.Out(results-1) == reflect.TypeFor[error]()
	if s.fails {
		results--
	}
	for range classfile.Parameters(m.Descriptor) {
		parameters--
	}
	s.takesObject = parameters == 1 && !m.IsStatic()
	parametersMatch, resultsMatch := parameters == 0 || s.takesObject, results == min(m.Result.Slots(), 1)
	if !parametersMatch || !resultsMatch || f.IsVariadic() {
		return s, fmt.Errorf("a %v cannot stand for %s", f, classfile.Printable(m.String()))
	}
	return s, nil
}

// goNative returns the way to run a native method that Options.Natives has, or nil.
func (b *Bridge) goNative(m *loader.Method) func(*rt.Thread, rt.Frame) (rt.Value, error) {
	_, f := b.options.Natives.find(classfile.StandardText(m.Class.String())+".", m)
	if !f.IsValid() {
		return nil
	}
	s, err := shapeOf(f.Type(), m)
	return func(t *rt.Thread, frame rt.Frame) (rt.Value, error) {
		if err != nil {
			return 0, rt.Errorf(rt.UnsatisfiedLinkError, "%v", err)
		}
		return b.callGo(t, frame, m, f, s)
	}
}

// callGo runs f for the method whose arguments are in frame.
func (b *Bridge) callGo(t *rt.Thread, frame rt.Frame, m *loader.Method, f reflect.Value, s shape) (rt.Value, error) {
	c, ctx := &caller{bridge: b, Thread: t}, context.Background()
	if outer := *b.calls.innermost(t); outer != nil {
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
		in, slots = append(in, reflect.New(parameter).Elem()), append(slots, int32(slot))
		if of == classfile.Reference && parameter == c.bridge.api.ObjectType() {
			args = append(args, c.exportObject(value.Ref()))
		} else {
			args = append(args, c.toGo(value, of))
		}
	})
	first := len(in) - len(args)

	var out []reflect.Value
	var failure error
	panicked := t.CallOut(func() {
		for i, arg := range args {
			if failure = Assign(c.bridge.api, in[first+i], cloneSlice(arg)); failure != nil {
				message := fmt.Sprintf("parameter %d of the Go function: %v", first+i+1, failure)
				failure = b.api.NewException(Exception{Class: "java.lang.IllegalArgumentException", Message: message})
				return
			}
		}
		if s.takesContext {
			lent, takeBack := b.lend(ctx, t)
			defer takeBack()
			in[0] = reflect.ValueOf(lent)
		}
		out = f.Call(in)
		if s.fails {
			failure, _ = out[len(out)-1].Interface().(error)
		}
	})
	if panicked != nil {
		failure = b.api.NewPanicError(panicked)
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
func (b *Bridge) lend(ctx context.Context, t *rt.Thread) (lent context.Context, takeBack func()) {
	l := &loan{thread: t}
	lent, cancel := context.WithCancel(context.WithValue(ctx, loanKey{b}, l))
	unwatch := context.AfterFunc(b.vm.Runtime.Life(), cancel)
	return lent, func() {
		unwatch()
		cancel()
		l.end()
	}
}
