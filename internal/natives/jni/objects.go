package jni

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/cabi"
	"github.com/fastjvm/fastjvm/internal/ccall"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/foreign"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func allocObject(e *env, class rt.Handle) (rt.Handle, error) {
	const refusal = "java/lang/InstantiationException"
	switch c := class.Mirrored(); {
	case c.IsPrimitive():
		return rt.Handle{}, rt.Errorf(refusal, "")
	case c.IsArray() || c.Flags.Has(classfile.Abstract|classfile.Interface):
		return rt.Handle{}, rt.Errorf(refusal, "%v", c)
	case c == e.VM.Known.Class:
		return rt.Handle{}, rt.Errorf("java/lang/IllegalAccessException", "%v", c)
	default:
		return e.Allocate(c)
	}
}

func getObjectClass(e *env, object rt.Handle) (rt.Handle, error) { return e.Mirror(object.Class()) }

func isInstanceOf(_ *env, object, class rt.Handle) (bool, error) {
	return object.IsNull() || !class.Mirrored().IsPrimitive() && object.IsInstanceOf(class.Mirrored()), nil
}

func isVirtualThread(_ *env, object rt.Handle) (bool, error) {
	return !object.IsNull() && object.Class().Is(loader.VirtualThread), nil
}

// fieldAccess returns the field that a getter or a setter is for, static or not, and the object that has it.
func (e *env) fieldAccess(in *cabi.Incoming) (*loader.Field, heap.Ref) {
	f := argument[*loader.Field](e, in, 2)
	if f.IsStatic() {
		return f, *e.Cell(f.Class.Statics)
	}
	return f, argument[rt.Handle](e, in, 1).Ref()
}

func getField(of classfile.Type) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		f, holder := e.fieldAccess(in)
		return result{e.LoadVolatile(holder, f.Offset, of), of == classfile.Reference}, nil
	}}
}

func setField(of classfile.Type) function {
	return function{call: func(e *env, in *cabi.Incoming) (result, error) {
		value := rt.Value(in.Integers[3])
		if of == classfile.Reference {
			value = argument[rt.Handle](e, in, 3).Value()
		} else if ccall.IsFloat(of) {
			value = rt.Value(in.Floats[0])
		}
		if f, holder := e.fieldAccess(in); f.Flags.Has(classfile.Volatile) {
			e.StoreVolatile(holder, f.Offset, of, value)
		} else {
			e.Store(holder, f.Offset, of, value)
		}
		return result{}, nil
	}}
}

func monitorEnter(e *env, object rt.Handle) (int32, error) {
	if object.IsNull() {
		return statusError, rt.NullPointer()
	}
	if err := e.MonitorEnter(object.Ref()); err != nil {
		return statusError, err
	}
	if e.record.Detaching != nil {
		e.monitors = append(e.monitors, e.VM.GlobalRefs.Add(object.Ref()))
	}
	return statusOK, nil
}

func monitorExit(e *env, object rt.Handle) (int32, error) {
	if object.IsNull() {
		return statusError, rt.NullPointer()
	}
	if err := e.Locks.Unlock(object.Ref()); err != nil {
		return statusError, err
	}
	if i := slices.IndexFunc(e.monitors, func(entered uintptr) bool { return e.HandleAt(entered).Ref() == object.Ref() }); i >= 0 {
		e.VM.GlobalRefs.Remove(e.monitors[i])
		e.monitors = slices.Delete(e.monitors, i, i+1)
	}
	return statusOK, nil
}

// leaveMonitors is for a thread that detaches.
func (e *env) leaveMonitors() {
	for _, entered := range e.monitors {
		_ = e.Locks.Unlock(e.HandleAt(entered).Ref()) // if it is not the owner, there is nothing to do
		e.VM.GlobalRefs.Remove(entered)
	}
}

func newDirectByteBuffer(e *env, address, capacity int64) (rt.Handle, error) {
	return foreign.NewDirectBuffer(e.Thread, address, capacity)
}

func (e *env) isDirectBuffer(object rt.Handle) bool {
	class := e.jni.directBuffer.Load()
	if class == nil {
		class = e.VM.Classes.Boot.Loaded("sun/nio/ch/DirectBuffer")
		e.jni.directBuffer.Store(class)
	}
	return class != nil && object.IsInstanceOf(class)
}

func getDirectBufferAddress(e *env, buffer rt.Handle) (int64, error) {
	if !e.isDirectBuffer(buffer) {
		return 0, nil
	}
	return *rt.Field[int64](buffer, "address"), nil
}

func getDirectBufferCapacity(e *env, buffer rt.Handle) (int64, error) {
	if !e.isDirectBuffer(buffer) {
		return -1, nil
	}
	return int64(*rt.Field[int32](buffer, "capacity")), nil
}
