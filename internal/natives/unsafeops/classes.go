package unsafeops

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// reflected returns the field that a java.lang.reflect.Field stands for, which must be static or must not be.
func reflected(field rt.Handle, static bool) (*loader.Field, error) {
	f := &field.Get("clazz").Mirrored().Fields[*rt.Field[int32](field, "slot")]
	if f.IsStatic() != static {
		return nil, rt.Errorf(rt.IllegalArgumentException, "")
	}
	return f, nil
}

func fieldOffset(f *loader.Field, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return int64(f.Offset), nil
}

func objectFieldOffset(_ *rt.Thread, _, field rt.Handle) (int64, error) {
	return fieldOffset(reflected(field, false))
}

func staticFieldOffset(_ *rt.Thread, _, field rt.Handle) (int64, error) {
	return fieldOffset(reflected(field, true))
}

func namedFieldOffset(_ *rt.Thread, _, class, name rt.Handle) (int64, error) {
	c := class.Mirrored()
	if f := c.FieldNamed(name.Name()); f != nil && f.Class == c && !f.Injected {
		return int64(f.Offset), nil
	}
	return 0, rt.Errorf(rt.InternalError, "")
}

func staticFieldBase(t *rt.Thread, _, field rt.Handle) (rt.Handle, error) {
	f, err := reflected(field, true)
	if err == nil {
		err = t.Prepare(f.Class)
	}
	if err != nil {
		return rt.Handle{}, err
	}
	return t.HoldCell(f.Class.Statics), nil
}

func arrayBaseOffset(t *rt.Thread, this, class rt.Handle) (int32, error) {
	_, err := arrayIndexScale(t, this, class)
	return heap.ArrayBase, err
}

func arrayIndexScale(_ *rt.Thread, _, class rt.Handle) (int32, error) {
	c := class.Mirrored()
	if !c.IsArray() {
		return 0, rt.Errorf(rt.IllegalArgumentException, "%v is not an array class", c)
	}
	return 1 << c.Shape.ElementShift, nil
}

func shouldBeInitialized(_ *rt.Thread, _, class rt.Handle) (bool, error) {
	return !class.Mirrored().Initialized.Load(), nil
}

func ensureClassInitialized(t *rt.Thread, _, class rt.Handle) error {
	return t.Initialize(class.Mirrored())
}

func allocateInstance(t *rt.Thread, _, class rt.Handle) (rt.Handle, error) {
	switch c := class.Mirrored(); {
	case c == nil:
		return rt.Handle{}, rt.NullPointer()
	case c.IsPrimitive():
		return rt.Handle{}, rt.Errorf("java/lang/InstantiationException", "")
	case c.Flags.Has(classfile.Abstract | classfile.Interface):
		return rt.Handle{}, rt.Errorf("java/lang/InstantiationException", "%v", c)
	case c == t.VM.Known.Class:
		return rt.Handle{}, rt.Errorf("java/lang/IllegalAccessException", "%v", c)
	default:
		return t.Allocate(c)
	}
}

// defineClass is ClassLoader's native, without the checks that ClassLoader makes in Java.
func defineClass(t *rt.Thread, _, name, data rt.Handle, offset, length int32, classLoader, domain rt.Handle) (rt.Handle, error) {
	const descriptor = "(Ljava/lang/ClassLoader;Ljava/lang/String;[BII" +
		"Ljava/security/ProtectionDomain;Ljava/lang/String;)Ljava/lang/Class;"
	class, err := t.CallStatic("java/lang/ClassLoader", "defineClass1", descriptor, classLoader, name, data, offset, length, domain, nil)
	return t.HoldResult(class, err)
}
