package bridge

import (
	"context"
	"fmt"
	"reflect"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A callee says which methods a call chooses among: those of a name in receiver or in class, unless they have been looked up.
type callee struct {
	receiver   *Object
	class      *Class
	name       string
	candidates []*overload
}

// call is do for a method. It makes no closure, which would cost each call an allocation.
func (b *Bridge) call(ctx context.Context, to callee, args []any) (any, error) {
	c, err := b.callerFor(ctx)
	if err != nil {
		return nil, err
	}
	if to.receiver != nil {
		c.args = append(c.args, to.receiver)
	}
	c.callee, c.args = to, append(c.args, args...)
	return c.perform((*caller).call)
}

func (c *caller) candidates() ([]*overload, error) {
	to := &c.callee
	if to.candidates != nil {
		return to.candidates, nil
	}
	if to.receiver == nil {
		return c.overloadsOf(to.class.class, to.name, staticMethods)
	}
	this, err := c.refOf(to.receiver)
	if err != nil {
		return nil, err
	}
	return c.overloadsOf(c.Hold(this).Class(), to.name, instanceMethods)
}

// call chooses an overload, converts the arguments, runs it and converts the result.
func (c *caller) call() (any, error) {
	candidates, err := c.candidates()
	if err != nil {
		return nil, err
	}
	var slots [8]rt.Value
	for _, o := range candidates {
		if o.takesPlainly(c.args, &slots) {
			result, err := c.Invoke(o.Method, slots[:])
			if err != nil {
				return nil, err
			}
			return c.toGo(result, o.Result), nil
		}
	}
	return c.chooseAndCall(candidates, c.args)
}

// takesPlainly fills the slots for the commonest and cheapest call: of a static method, with
// numbers of its very types. No other overload could be more specific.
func (o *overload) takesPlainly(args []any, slots *[8]rt.Value) bool {
	needsNoSetUp := o.IsStatic() && o.Class.Initialized.Load() && !o.Has(loader.CallerSensitive)
	if !needsNoSetUp || len(args) != len(o.parameters) || int(o.ArgumentSlots) > len(slots) {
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
		if !fits {
			return false
		}
		slot += to.Slots()
	}
	return true
}

func (c *caller) chooseAndCall(candidates []*overload, args []any) (any, error) {
	var o *overload
	var buffer [8]javaValue
	var values []javaValue
	err := c.whileAwaited(func() (err error) {
		var spread bool
		if o, spread, err = c.choose(candidates, args); err != nil {
			return err
		}
		if spread {
			last := len(o.parameters) - 1
			args = append(args[:last:last], varargs(args[last:]))
		}
		values, err = c.appendArguments(buffer[:0], o, args)
		return err
	})
	if err == nil {
		err = c.claimUses()
	}
	if err != nil {
		return nil, err
	}
	result, err := c.invoke(o.Method, values)
	ended := c.whileAwaited(func() error {
		for i, value := range values[len(values)-len(args):] {
			if !value.object.IsNull() {
				c.copyBack(value.object, reflect.ValueOf(args[i]))
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case ended != nil:
		return nil, ended
	case o.Name == constructor:
		return c.exportObject(values[0].object.Ref()), nil
	}
	return c.toGo(result, o.Result), nil
}

// appendArguments converts the arguments. A constructor's come after its new object.
func (c *caller) appendArguments(values []javaValue, o *overload, args []any) ([]javaValue, error) {
	if o.Name == constructor {
		if o.Class.Flags.Has(classfile.Abstract) {
			return nil, fmt.Errorf("%v is abstract", o.Class)
		}
		values = append(values, javaValue{}) // made by invoke, since the class's initialiser may take long
	}
	for i, arg := range args {
		value, err := c.toJava(arg, o.parameters[i])
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// varargs are the arguments that make up a method's last array.
type varargs []any

// invoke returns a result that is valid until the next safepoint.
func (c *caller) invoke(m *loader.Method, values []javaValue) (result rt.Value, err error) {
	switch {
	case m.Name == constructor:
		values[0].object, err = c.Allocate(m.Class)
	case m.IsStatic():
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
		slots = append(slots, value.current())
		if value.wide {
			slots = append(slots, 0)
		}
	}
	return c.Invoke(m, slots)
}

// invokeAsApplication is for a method that asks who called it, such as Class.forName. It sees a class of the class path.
func (c *caller) invokeAsApplication(m *loader.Method, values []javaValue) (rt.Value, error) {
	system, err := boot.SystemLoader(c.Thread)
	if err != nil {
		return 0, err
	}
	class, err := c.bridge.glue(c.Thread, glueClass{name: "fastjvm/Caller", loader: system, natives: []glueMethod{
		{classfile.Static, "call", "()V", c.bridge.makePendingCall},
	}})
	if err != nil {
		return 0, err
	}
	// The glue method may poll as it returns, so an object goes back in a handle.
	var result rt.Value
	object := c.Hold(0)
	c.pending = func() (_ rt.Value, err error) {
		result, err = c.invokeExactly(m, values)
		if err == nil && m.Result == classfile.Reference {
			object.Replace(result.Ref())
		}
		return 0, err
	}
	_, err = c.Invoke(&class.Methods[0], nil)
	c.pending = nil
	if m.Result == classfile.Reference {
		result = object.Value()
	}
	return result, err
}

func (b *Bridge) makePendingCall(t *rt.Thread, _ rt.Frame) (rt.Value, error) {
	return (*b.calls.innermost(t)).pending()
}
