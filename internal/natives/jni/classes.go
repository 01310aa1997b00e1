package jni

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/natives/loading"
	"github.com/fastjvm/fastjvm/internal/natives/reflection"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const nativeLibraries = "jdk/internal/loader/NativeLibraries"

func defineClass(e *env, name text, classLoader rt.Handle, bytes uintptr, length int32) (rt.Handle, error) {
	options := loader.DefineOptions{Name: name.String(), Source: "__JNI_DefineClass__"}
	return loading.Define(e.Thread, classLoader, slices.Clone(cArray[byte](bytes, int(max(length, 0)))), options, rt.Handle{})
}

func findClass(e *env, name text) (rt.Handle, error) {
	if name == 0 {
		return rt.Handle{}, rt.Errorf(loader.NoClassDefFoundError, "No class name given")
	}
	l, err := e.contextLoader()
	if err != nil {
		return rt.Handle{}, err
	}
	wanted := name.String()
	if strings.HasPrefix(wanted, "L") && strings.HasSuffix(wanted, ";") { // HotSpot takes a descriptor too
		wanted = classfile.ClassNameOf(wanted)
	}
	c, err := l.Load(e.Thread, wanted)
	if err != nil {
		return rt.Handle{}, err
	}
	mirror, err := e.Mirror(c)
	if err != nil {
		return rt.Handle{}, err
	}
	return mirror, e.initialize(c)
}

// contextLoader returns that of the native method, or of the class that is loading the library; with neither, the system's.
func (e *env) contextLoader() (*loader.Loader, error) {
	caller := e.callingClass()
	if caller != nil && caller.Name == nativeLibraries && caller.Loader.IsBoot() {
		mirror, err := e.HoldResult(e.CallStatic(nativeLibraries, "getFromClass", "()Ljava/lang/Class;"))
		if err != nil {
			return nil, err
		}
		caller = mirror.Mirrored()
	}
	if caller != nil {
		return caller.Loader, nil
	}
	return e.LoaderOf(e.GetStatic(e.VM.Classes.Boot.Loaded("java/lang/ClassLoader"), "scl"))
}

func (e *env) callingClass() *loader.Class {
	for m := range e.Activations() {
		if !m.Has(loader.CallMachinery) {
			return m.Class
		}
	}
	return nil
}

// initialize takes the class of an array's elements for the array's, as HotSpot does.
func (e *env) initialize(c *loader.Class) error {
	if element := c.Element(); !element.IsPrimitive() {
		return e.Initialize(element)
	}
	return nil
}

func getSuperclass(e *env, class rt.Handle) (rt.Handle, error) {
	if c := class.Mirrored(); c.Super != nil && !c.IsInterface() {
		return e.Mirror(c.Super)
	}
	return rt.Handle{}, nil
}

func isAssignableFrom(_ *env, from, to rt.Handle) (bool, error) {
	a, b := from.Mirrored(), to.Mirrored()
	if a.IsPrimitive() || b.IsPrimitive() {
		return a == b, nil
	}
	return a.IsSubtypeOf(b), nil
}

func getModule(e *env, class rt.Handle) (rt.Handle, error) {
	switch {
	case class.IsNull():
		return rt.Handle{}, rt.Errorf(rt.NullPointerException, "class is null")
	case class.Class() != e.VM.Known.Class:
		return rt.Handle{}, rt.Errorf(rt.IllegalArgumentException, "Invalid class")
	}
	return class.Get("module"), nil
}

func getMethodID(e *env, class rt.Handle, name, descriptor text) (*loader.Method, error) {
	return e.findMethod(class.Mirrored(), name, descriptor.String(), false)
}

func getStaticMethodID(e *env, class rt.Handle, name, descriptor text) (*loader.Method, error) {
	return e.findMethod(class.Mirrored(), name, descriptor.String(), true)
}

func (e *env) findMethod(c *loader.Class, named text, descriptor string, isStatic bool) (*loader.Method, error) {
	if err := e.initialize(c); err != nil {
		return nil, err
	}
	name := "<init>"
	if named != 0 {
		name = named.String()
	}
	m := c.DeclaredMethod(name, descriptor)
	if m == nil && !strings.HasPrefix(name, "<") {
		m = c.LookupMethod(name, descriptor)
	}
	switch {
	case m != nil && m.IsStatic() == isStatic && !m.Polymorphic:
		return m, nil
	case !hasMethodNamed(c, name): // HotSpot is this brief for a name or a descriptor that no class has
		return nil, rt.Errorf(loader.NoSuchMethodError, "%s", name)
	case isStatic:
		return nil, rt.Errorf(loader.NoSuchMethodError, "static %s.%s%s", c.Descriptor(), name, descriptor)
	}
	return nil, rt.Errorf(loader.NoSuchMethodError, "%s.%s%s", c.Descriptor(), name, descriptor)
}

func hasMethodNamed(c *loader.Class, name string) bool {
	for ; c != nil; c = c.Super {
		for i := range c.Methods {
			if c.Methods[i].Name == name {
				return true
			}
		}
	}
	return false
}

func getFieldID(e *env, class rt.Handle, name, descriptor text) (*loader.Field, error) {
	c := class.Mirrored()
	if err := e.initialize(c); err != nil {
		return nil, err
	}
	for holder := c; holder != nil; holder = holder.Super {
		if f := holder.DeclaredField(name.String(), descriptor.String()); f != nil && !f.IsStatic() {
			return f, nil
		}
	}
	return nil, rt.Errorf(loader.NoSuchFieldError, "%v.%v %v", c, name, descriptor)
}

func getStaticFieldID(e *env, class rt.Handle, name, descriptor text) (*loader.Field, error) {
	c := class.Mirrored()
	if err := e.initialize(c); err != nil {
		return nil, err
	}
	f := c.LookupField(name.String(), descriptor.String())
	if f == nil || !f.IsStatic() {
		return nil, rt.Errorf(loader.NoSuchFieldError, "%v", name)
	}
	return f, e.Prepare(f.Class) // which may be an interface that is not initialised
}

func fromReflectedMethod(e *env, executable rt.Handle) (*loader.Method, error) {
	m := reflection.MethodOf(executable)
	if err := e.Initialize(m.Class); err != nil {
		return nil, err
	}
	return m, nil
}

func fromReflectedField(e *env, field rt.Handle) (*loader.Field, error) {
	f := reflection.FieldOf(field)
	if err := e.Initialize(f.Class); err != nil {
		return nil, err
	}
	return f, nil
}

func toReflectedMethod(e *env, _ rt.Handle, m *loader.Method) (rt.Handle, error) {
	return reflection.ReflectMethod(e.Thread, m)
}

func toReflectedField(e *env, _ rt.Handle, f *loader.Field) (rt.Handle, error) {
	return reflection.ReflectField(e.Thread, f)
}
