package bridge

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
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
	// member and result are set instead for a bound call.
	member *Member
	result reflect.Type
}

// plainSlots is the most slots of arguments in a call that converts nothing.
const plainSlots = 8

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
		return c.overloadsOf(to.class.class, to.name, staticMembers)
	}
	this, err := c.refOf(to.receiver)
	if err != nil {
		return nil, err
	}
	return c.overloadsOf(c.Hold(this).Class(), to.name, instanceMembers)
}

// call chooses an overload, converts the arguments, runs it and converts the result.
func (c *caller) call() (any, error) {
	candidates, err := c.candidates()
	if err != nil {
		return nil, err
	}
	var slots [plainSlots]rt.Value
	for _, o := range candidates {
		if o.takesPlainly(c.args, &slots) {
			result, err := c.Invoke(o.Method, slots[:])
			if err != nil {
				return nil, err
			}
			return c.toGo(result, o.Result), nil
		}
	}
	return c.chooseAndCall(candidates, c.args, rt.Handle{})
}

// takesPlainly fills the slots for the commonest and cheapest call: of a static method, with
// numbers of its very types. No other overload could be more specific.
func (o *overload) takesPlainly(args []any, slots *[plainSlots]rt.Value) bool {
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

func (c *caller) chooseAndCall(candidates []*overload, args []any, blank rt.Handle) (any, error) {
	var o *overload
	var spread bool
	err := c.whileAwaited(func() (err error) {
		o, spread, err = c.choose(candidates, args)
		return err
	})
	if err != nil {
		return nil, err
	}
	if spread {
		last := len(o.parameters) - 1
		args = append(args[:last:last], varargs(args[last:]))
	}
	result, of, err := c.callOverload(o, args, blank)
	if err == nil && o.Name == constructor {
		return c.exportObject(result.object.Ref()), nil
	}
	return c.toGo(result.current(), of), err
}

// callOverload converts the arguments and runs a method. A constructor's result is its object, which is new unless blank is given.
func (c *caller) callOverload(o *overload, args []any, blank rt.Handle) (result javaValue, of classfile.Type, err error) {
	var buffer [8]javaValue
	values := buffer[:0]
	if o.Name == constructor {
		if blank.IsNull() && o.Class.Flags.Has(classfile.Abstract) {
			return result, classfile.Void, fmt.Errorf("%v is abstract", o.Class)
		}
		values = append(values, javaValue{object: blank}) // made by invoke, since the class's initialiser may take long
	}
	values = slices.Grow(values, len(args))[:len(values)+len(args)]
	converted := values[len(values)-len(args):]
	err = c.whileAwaited(func() (err error) {
		for i := 0; i < len(args) && err == nil; i++ {
			converted[i], err = c.toArgument(o, i, args[i])
		}
		return err
	})
	if err != nil {
		return result, classfile.Void, explained(classfile.Printable(o.Class.String()+"."+o.Name), err)
	}
	if err := c.claimUses(); err != nil {
		return result, classfile.Void, err
	}

	bits, err := c.invokeOverload(o, values)
	if err == nil && o.Name == constructor {
		result, of = values[0], classfile.Reference
	} else if err == nil {
		result, of = c.held(bits, o.Result), o.Result
	}
	ended := c.whileAwaited(func() error {
		for i, value := range converted {
			if !value.object.IsNull() {
				c.copyBack(value.object, reflect.ValueOf(args[i]))
			}
		}
		return nil
	})
	return result, of, cmp.Or(err, ended)
}

func (c *caller) toArgument(o *overload, i int, arg any) (value javaValue, err error) {
	v, to := reflect.ValueOf(arg), javaType{Class: o.parameters[i]}
	if this, isReceiver := arg.(*Object); isReceiver {
		if ref, _ := c.refOf(this); ref != heap.Null && c.ClassOfObject(ref).IsSubtypeOf(to.Class) {
			return javaValue{object: c.holdInUse(ref)}, nil
		}
	}
	if !to.IsPrimitive() && c.needsTypeArguments(v, to.Class) {
		to = c.typeOfParameter(o, i)
	}
	if _, isSpread := arg.(varargs); isSpread {
		value.object, err = c.toArray(v, to)
	} else {
		value, err = c.toJava(v, to)
	}
	if err == nil {
		return value, nil
	}
	if kindOf(o.Member) == staticMembers {
		i++
	} else if i == 0 {
		return value, explained("the object", err)
	}
	return value, explained(fmt.Sprint("argument ", i), err)
}

// needsTypeArguments is false for a value whose natural form has chosen the overload, which goes by the parameter's class alone.
// A function needs them for its result.
func (c *caller) needsTypeArguments(v reflect.Value, to *loader.Class) bool {
	return c.callee.member != nil || isOptional(to) || v.Kind() == reflect.Func || c.fitOf(v, to, loose, 0) > loose
}

func (c *caller) invokeOverload(o *overload, values []javaValue) (rt.Value, error) {
	if !o.isSuper {
		return c.invoke(o.Method, values)
	}
	if values[0].object.IsNull() {
		return 0, errNull
	}
	m, err := o.class.Super.Select(o.Method)
	if err != nil {
		return 0, err
	}
	return c.invokeExactly(m, values)
}

// varargs are the arguments that make up a method's last array.
type varargs []any

// invoke returns a result that is valid until the next safepoint.
func (c *caller) invoke(m *loader.Method, values []javaValue) (result rt.Value, err error) {
	switch {
	case m.Name == constructor:
		if values[0].object.IsNull() {
			values[0].object, err = c.Allocate(m.Class)
		}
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
	innermost := c.bridge.calls.innermost(c.Thread)
	outer := *innermost
	*innermost = c // which it is already, unless this is a conversion for a Go function
	_, err = c.Invoke(&class.Methods[0], nil)
	c.pending, *innermost = nil, outer
	if m.Result == classfile.Reference {
		result = object.Value()
	}
	return result, err
}

func (b *Bridge) makePendingCall(t *rt.Thread, _ rt.Frame) (rt.Value, error) {
	return (*b.calls.innermost(t)).pending()
}
