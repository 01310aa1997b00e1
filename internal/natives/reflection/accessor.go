package reflection

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An accessor calls methods and constructors.
type accessor struct {
	// tellsCounts words an error as the accessors with method handles do, for which this one may stand in.
	tellsCounts bool
}

func (a accessor) invokeMethod(t *rt.Thread, method, receiver, arguments rt.Handle) (rt.Handle, error) {
	m := MethodOf(method)
	if err := t.Initialize(m.Class); err != nil {
		return rt.Handle{}, err
	}
	if !m.IsStatic() {
		if receiver.IsNull() {
			return rt.Handle{}, rt.NullPointer()
		}
		if !receiver.IsInstanceOf(m.Class) {
			return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "object is not an instance of declaring class")
		}
		var err error
		if m, err = receiver.Class().Select(m); err != nil {
			return rt.Handle{}, thrownByTarget(t, err)
		}
	}
	result, err := a.call(t, m, method, receiver, arguments)
	if err != nil {
		return rt.Handle{}, err
	}
	return boxing.Box(t, result, m.Result)
}

func (a accessor) newInstance(t *rt.Thread, constructor, arguments rt.Handle) (rt.Handle, error) {
	m := MethodOf(constructor)
	if err := t.Initialize(m.Class); err != nil {
		return rt.Handle{}, err
	}
	switch {
	case m.Class.Flags.Has(classfile.Abstract | classfile.Interface):
		return rt.Handle{}, rt.Errorf("java/lang/InstantiationException", "%v", m.Class)
	case m.Class == t.VM.Known.Class:
		return rt.Handle{}, rt.Errorf("java/lang/IllegalAccessException", "%v", m.Class)
	}
	object, err := t.Allocate(m.Class)
	if err == nil {
		_, err = a.call(t, m, constructor, object, arguments)
	}
	return object, err
}

// call runs m on arguments, which it checks against the parameter types of executable, unboxes and widens.
func (a accessor) call(t *rt.Thread, m *loader.Method, executable, receiver, arguments rt.Handle) (rt.Value, error) {
	types, count := executable.Get("parameterTypes"), int32(0)
	if !arguments.IsNull() {
		count = arguments.Length()
	}
	if count != types.Length() {
		if a.tellsCounts {
			return 0, rt.Errorf(rt.IllegalArgumentException, "wrong number of arguments: %d expected: %d", count, types.Length())
		}
		return 0, rt.Errorf(rt.IllegalArgumentException, "wrong number of arguments")
	}
	// There is no safepoint between here and the call, so the references stay current.
	var buffer [16]rt.Value
	slots := buffer[:0]
	if !m.IsStatic() {
		slots = append(slots, receiver.Value())
	}
	for i := range count {
		wanted := types.Element(i).Mirrored()
		value, err := convert(arguments.Element(i), wanted, argumentMismatch)
		if err != nil {
			return 0, err
		}
		slots = append(slots, value)
		if wanted.Type.Slots() == 2 {
			slots = append(slots, 0)
		}
	}
	result, err := t.Invoke(m, slots)
	if err != nil {
		return 0, thrownByTarget(t, err)
	}
	return result, nil
}

const argumentMismatch = "argument type mismatch"

// convert returns an object as a value of the wanted type. mismatch is the message for an object of the wrong class.
func convert(object rt.Handle, wanted *loader.Class, mismatch string) (rt.Value, error) {
	switch {
	case !wanted.IsPrimitive() && (object.IsNull() || object.IsInstanceOf(wanted)):
		return object.Value(), nil
	case !wanted.IsPrimitive():
		return 0, rt.Errorf(rt.IllegalArgumentException, "%s", mismatch)
	case object.IsNull():
		return 0, rt.Errorf(rt.IllegalArgumentException, "")
	}
	value, ok := boxing.Unbox(object, wanted.Type)
	if !ok {
		return 0, rt.Errorf(rt.IllegalArgumentException, argumentMismatch)
	}
	return value, nil
}

func thrownByTarget(t *rt.Thread, err error) error {
	return t.ThrowNew("java/lang/reflect/InvocationTargetException", "(Ljava/lang/Throwable;)V", t.Catch(err))
}
