package rt

import (
	"fmt"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// maxUpcalls bounds the nesting of calls from Go to Java. Each uses Go's stack, whose overflow is fatal.
const maxUpcalls = 50_000

// Invoke runs exactly m, whose class needs no more initialising. arguments has a Value for each
// slot, so a long or a double is followed by a filler. References in it must be current.
// A reference in the result is valid until the next safepoint.
func (t *Thread) Invoke(m *loader.Method, arguments []Value) (Value, error) {
	// The frame in between has only a header, which leads to the frames below.
	saved, bridge := t.top, Frame{unsafe.Pointer(&t.stack[0])}
	if saved.site != 0 {
		bridge = saved.Frame().Callee(saved.Site().Scope.Body.Slots)
	}
	f := bridge.Callee(HeaderSlots)
	if t.Overflows(f) || t.upcalls == maxUpcalls {
		return 0, t.StackOverflow()
	}
	*bridge.Header(0) = saved
	for i, argument := range arguments[:min(len(arguments), int(m.ArgumentSlots))] { // too few for copy to pay
		*f.Slot(int32(i)) = argument
	}
	f.Header(m.Locals).Set(bridge, &t.VM.upcall)
	t.upcalls++
	ok := t.VM.Engine.Run(t, m, f)
	t.upcalls--
	t.top = saved
	if !ok {
		return 0, ErrThrown
	}
	return *f.Slot(0), nil
}

// Call runs exactly m, initialising its class if it is static. An argument is a Handle, nil,
// a Go bool or number of the parameter's type, a string to be made a String, or a *loader.Class
// that stands for its mirror. The receiver comes first.
func (t *Thread) Call(m *loader.Method, arguments ...any) (Value, error) {
	defer t.Release(t.Held())
	if m.IsStatic() {
		if err := t.Initialize(m.Class); err != nil {
			return 0, err
		}
	}
	// Make every object before reading any reference.
	objects := make([]Handle, len(arguments))
	for i, argument := range arguments {
		var err error
		switch argument := argument.(type) {
		case Handle:
			objects[i] = argument
		case string:
			objects[i], err = t.NewString(argument)
		case *loader.Class:
			objects[i], err = t.Mirror(argument)
		}
		if err != nil {
			return 0, err
		}
	}
	slots := make([]Value, 0, m.ArgumentSlots)
	for i, argument := range arguments {
		switch argument.(type) {
		case Handle, string, *loader.Class, nil:
			slots = append(slots, objects[i].Value())
		case int64, float64:
			slots = append(slots, valueOf(argument), 0)
		default:
			slots = append(slots, valueOf(argument))
		}
	}
	if len(slots) != int(m.ArgumentSlots) {
		panic(fmt.Sprintf("%d slots of arguments for %v", len(slots), m))
	}
	return t.Invoke(m, slots)
}

// CallStatic is Call for a static method of a boot class.
func (t *Thread) CallStatic(class, name, descriptor string, arguments ...any) (Value, error) {
	m, err := t.methodIn(t.VM.Classes.Boot, class, name, descriptor)
	if err != nil {
		return 0, err
	}
	return t.Call(m, arguments...)
}

// CallVirtual is Call for the method that the receiver's class has or inherits.
func (t *Thread) CallVirtual(receiver Handle, name, descriptor string, arguments ...any) (Value, error) {
	if receiver.IsNull() {
		return 0, NullPointer()
	}
	c := receiver.Class()
	// Start from the JDK's declaration: a user's class may have a private method of the same signature.
	declaring := c
	for !declaring.Loader.Trusted {
		declaring = declaring.Super
	}
	m := declaring.LookupMethod(name, descriptor)
	var err error
	if m == nil {
		m, err = c.ResolveMethod(t, nil, name, descriptor, false)
	}
	if err == nil {
		m, err = c.Select(m)
	}
	if err != nil {
		return 0, err
	}
	return t.Call(m, append([]any{receiver}, arguments...)...)
}

// HoldResult turns the result of a call that returns an object into a Handle.
func (t *Thread) HoldResult(result Value, err error) (Handle, error) {
	return t.held(result.Ref(), err)
}

// New makes an instance of a boot class with the constructor of that descriptor. Arguments are as for Call.
func (t *Thread) New(class, descriptor string, arguments ...any) (Handle, error) {
	return t.NewIn(t.VM.Classes.Boot, class, descriptor, arguments...)
}

// NewIn is New for a class that another loader finds.
func (t *Thread) NewIn(l *loader.Loader, class, descriptor string, arguments ...any) (Handle, error) {
	constructor, err := t.methodIn(l, class, "<init>", descriptor)
	if err != nil {
		return Handle{}, err
	}
	object, err := t.Allocate(constructor.Class)
	if err == nil {
		_, err = t.Call(constructor, append([]any{object}, arguments...)...)
	}
	return object, err
}

// BootClass loads a class or an array class with the boot loader, without initialising it.
func (t *Thread) BootClass(name string) (*loader.Class, error) {
	return t.VM.Classes.Boot.Load(t, name)
}

func (t *Thread) methodIn(l *loader.Loader, class, name, descriptor string) (*loader.Method, error) {
	c, err := l.Load(t, class)
	if err != nil {
		return nil, err
	}
	return c.ResolveMethod(t, nil, name, descriptor, c.IsInterface())
}

func valueOf(x any) Value {
	switch x := x.(type) {
	case Handle:
		return x.Value()
	case heap.Ref:
		return Value(x)
	case Value:
		return x
	case bool:
		return BoolValue(x)
	case int8:
		return Value(x)
	case uint16:
		return Value(x)
	case int16:
		return Value(x)
	case int32:
		return Value(x)
	case int:
		return Value(x)
	case int64:
		return Value(x)
	case float32:
		return FloatValue(x)
	case float64:
		return DoubleValue(x)
	}
	panic("a Go value of this type has no Java form")
}

// Narrow cuts an int down to a field's, an element's or a result's type, and widens it again.
func Narrow(v Value, to classfile.Type) Value {
	switch to {
	case classfile.Boolean:
		return v & 1
	case classfile.Byte:
		return Value(int8(v))
	case classfile.Char:
		return Value(uint16(v))
	case classfile.Short:
		return Value(int16(v))
	}
	return v
}
