package fastjvm

import (
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// call chooses an overload, converts the arguments, runs it and converts the result.
func (c *caller) call(candidates []*overload, args []any) (any, error) {
	var slots [8]rt.Value
	for _, o := range candidates {
		if o.takesPlainly(args, &slots) {
			result, err := c.Invoke(o.Method, slots[:])
			if err != nil {
				return nil, err
			}
			return c.toGo(result, o.Result), nil
		}
	}
	return c.chooseAndCall(candidates, append([]any(nil), args...))
}

// takesPlainly fills the slots for the commonest and cheapest call: of a static method, with
// numbers of its very types. No other overload could be more specific.
func (o *overload) takesPlainly(args []any, slots *[8]rt.Value) bool {
	if !o.IsStatic() || len(args) != len(o.parameters) || int(o.ArgumentSlots) > len(slots) || !o.Class.Init.Done.Load() || o.Has(loader.CallerSensitive) {
		return false
	}
	slot := 0
	for i, arg := range args {
		to, fits := o.parameters[i].Type, false
		switch x := arg.(type) {
		case int:
			slots[slot], fits = rt.Value(x), to == classfile.Int && x == int(int32(x))
		case int32:
			slots[slot], fits = rt.Value(x), to == classfile.Int
		case int64:
			slots[slot], fits = rt.Value(x), to == classfile.Long
		case float64:
			slots[slot], fits = rt.DoubleValue(x), to == classfile.Double
		}
		if slot += to.Slots(); !fits {
			return false
		}
	}
	return true
}

func (c *caller) chooseAndCall(candidates []*overload, args []any) (any, error) {
	o, spread, err := c.choose(candidates, args)
	if err != nil {
		return nil, err
	}
	if last := len(o.parameters) - 1; spread {
		args = append(args[:last:last], varargs(args[last:]))
	}
	var buffer [8]javaValue
	values := buffer[:0]
	if o.Name == constructor {
		if o.Class.Flags.Has(classfile.Abstract) {
			return nil, fmt.Errorf("%v is abstract", o.Class)
		}
		object, err := c.Allocate(o.Class)
		if err != nil {
			return nil, err
		}
		values = append(values, javaValue{object: object})
	}
	first := len(values)
	for i, arg := range args {
		value, err := c.toJava(arg, o.parameters[i])
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	result, err := c.invoke(o.Method, values)
	for i, arg := range args {
		if array := values[first+i].object; !array.IsNull() {
			copyBack(array, reflect.ValueOf(arg))
		}
	}
	switch {
	case err != nil:
		return nil, err
	case o.Name == constructor:
		return c.exportObject(values[0].object.Ref()), nil
	}
	return c.toGo(result, o.Result), nil
}

// varargs are the arguments that make up a method's last array.
type varargs []any

// invoke returns a result that is valid until the next safepoint.
func (c *caller) invoke(m *loader.Method, values []javaValue) (result rt.Value, err error) {
	switch {
	case kindOf(m) == staticMethods:
		err = c.Initialize(m.Class)
	case values[0].object.IsNull():
		err = errNull
	default:
		m, err = values[0].object.Class().Select(m)
	}
	if err != nil {
		return 0, err
	}
	if m.Has(loader.CallerSensitive) {
		return c.invokeAsApplication(m, append([]javaValue(nil), values...))
	}
	return c.invokeExactly(m, values)
}

func (c *caller) invokeExactly(m *loader.Method, values []javaValue) (rt.Value, error) {
	var buffer [16]rt.Value
	slots := buffer[:0]
	for _, value := range values {
		if slots = append(slots, value.current()); value.wide {
			slots = append(slots, 0)
		}
	}
	return c.Invoke(m, slots)
}

// invokeAsApplication is for a method that asks who called it, such as Class.forName. It sees a class of the class path.
func (c *caller) invokeAsApplication(m *loader.Method, values []javaValue) (rt.Value, error) {
	system, err := systemLoader(c.Thread)
	if err != nil {
		return 0, err
	}
	class, err := c.vm.glue(c.Thread, glueClass{name: "fastjvm/Caller", loader: system, natives: []glueMethod{
		{classfile.Static, "call", "()V", func(t *rt.Thread, _ rt.Frame) (rt.Value, error) { return t.Guest.(*caller).pending() }},
	}})
	if err != nil {
		return 0, err
	}
	// The glue method may poll as it returns, so an object goes back in a handle.
	var result rt.Value
	object := c.Hold(0)
	c.pending = func() (_ rt.Value, err error) {
		if result, err = c.invokeExactly(m, values); err == nil && m.Result == classfile.Reference {
			object.Replace(result.Ref())
		}
		return 0, err
	}
	_, err = c.Invoke(&class.Methods[0], nil)
	if c.pending = nil; m.Result == classfile.Reference {
		result = object.Value()
	}
	return result, err
}
