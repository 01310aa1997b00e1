package bridge

import (
	"cmp"
	"context"
	"errors"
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
		return b.callGo(t, frame, goFunction{f, s, m, javaType{Class: m.Class}})
	}
}

// A goFunction stands for a method of some type.
type goFunction struct {
	reflect.Value
	shape
	method   *loader.Method
	receiver javaType
}

// callGo runs f for the method whose arguments are in frame.
func (b *Bridge) callGo(t *rt.Thread, frame rt.Frame, f goFunction) (rt.Value, error) {
	c := b.callbackCaller(t)
	in, arrays, err := c.exportArguments(frame, f)
	if err != nil {
		return 0, c.throwMismatch(err, "java/lang/IllegalArgumentException")
	}
	var out []reflect.Value
	var failure error
	panicked := c.callOut(func() {
		if f.takesContext {
			lent, end := c.lentContext()
			defer end()
			in[0] = reflect.ValueOf(lent)
		}
		out = f.Call(in)
		if f.fails {
			failure, _ = out[len(out)-1].Interface().(error)
		}
	})
	for _, a := range arrays {
		c.writeBack(a.array, a.was, a.copy)
	}
	if failure = cmp.Or(panicked, failure); failure != nil {
		return 0, c.throw(failure, ofFunction)
	}
	if f.method.Result == classfile.Void {
		return 0, nil
	}
	result, err := c.importResult(out[0], f)
	if err != nil {
		return 0, c.throwMismatch(explained("the result of the Go function for "+f.method.String(), err), rt.ClassCastException)
	}
	return result.current(), nil
}

// A lentArray is an array of primitives, which gets the changes that a Go function makes to its copy.
type lentArray struct {
	array rt.Handle
	was   any
	copy  reflect.Value
}

// exportArguments converts in the thread that has made the call, which may hold the locks of its arguments.
func (c *caller) exportArguments(frame rt.Frame, f goFunction) (in []reflect.Value, arrays []lentArray, err error) {
	in = make([]reflect.Value, 0, f.Type().NumIn())
	if f.takesContext {
		in = append(in, reflect.Value{})
	}
	f.method.ArgumentTypes(func(slot int, of classfile.Type) {
		if err != nil || slot == 0 && !f.method.IsStatic() && !f.takesObject {
			return
		}
		parameter, value := reflect.New(f.Type().In(len(in))).Elem(), c.held(*frame.Slot(int32(slot)), of)
		in = append(in, parameter)
		if err = c.assignValue(parameter, value, of); err != nil {
			err = explained(fmt.Sprintf("parameter %d of the Go function", len(in)), err)
		} else if array := value.object; concrete(parameter).Kind() == reflect.Slice && !array.IsNull() && isOfPrimitives(array.Class()) {
			arrays = append(arrays, lentArray{array, sliceOf(array), parameter})
		}
	})
	return in, arrays, err
}

// importResult heeds type arguments, as in Supplier<Long>, unless only the erased type takes the value.
func (c *caller) importResult(result reflect.Value, f goFunction) (javaValue, error) {
	erased, err := f.method.Class.Loader.LoadType(c.Thread, classfile.Result(f.method.Descriptor))
	if err != nil {
		return javaValue{}, err
	}
	to := javaType{Class: erased}
	if !erased.IsPrimitive() {
		declared := c.resultType(f.receiver, f.method, erased)
		if c.fitOf(result, erased, loose, 0) > loose || c.fitOf(result, declared.Class, converted, 0) != unfit {
			to = declared
		}
	}
	return c.toJava(result, to)
}

// throwMismatch throws the exception that Java has raised in a conversion, or else one of that class.
func (c *caller) throwMismatch(err error, class string) error {
	for cause := err; cause != nil; cause = errors.Unwrap(cause) {
		if isPending(cause) {
			return cause
		} else if _, isJavas := c.bridge.api.ExceptionOf(cause); isJavas {
			return c.throw(cause, ofFunction)
		}
	}
	return rt.Errorf(class, "%v", err)
}
