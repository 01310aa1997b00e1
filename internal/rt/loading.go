package rt

import (
	"errors"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
)

// LoaderOf returns the VM's side of a java.lang.ClassLoader; for null, the boot loader. It is not a safepoint.
func (t *Thread) LoaderOf(object Handle) (l *loader.Loader, err error) {
	classes := t.VM.Classes
	if object.IsNull() {
		return classes.Boot, nil
	}
	defer t.Release(t.Held())
	var parent *loader.Loader
	if object.Class().Is(loader.ReflectionLoader) {
		if parent, err = t.LoaderOf(object.Get("parent")); err != nil {
			return nil, err
		}
	}
	t.VM.publish.Lock()
	defer t.VM.publish.Unlock()
	if index := *Field[int32](object, "vmIndex"); index != 0 {
		return classes.LoaderAt(index), nil
	}
	isBuiltIn, lifetime := object.Class().Is(loader.BuiltInLoader), heap.Collectable
	if isBuiltIn {
		lifetime = heap.Permanent
	}
	l = classes.NewLoader(object.Get("nameAndId").Name(), lifetime)
	l.Parent = parent
	l.Trusted = object.Class().Is(loader.PlatformLoader)
	if !isBuiltIn {
		l.ParentDescription = classes.Boot.Description
		if parent := object.Get("parent"); !parent.IsNull() {
			l.ParentDescription = parent.Get("nameAndId").Name()
		}
	}
	if l.Object, err = l.NewCell(object.Ref()); err != nil {
		return nil, err
	}
	if l.Unnamed.Object, err = l.NewCell(object.Get("unnamedModule").Ref()); err != nil {
		return nil, err
	}
	*Field[int32](object, "vmIndex") = l.Index
	return l, nil
}

// Defining implements loader.Env.
func (t *Thread) Defining() *[]loader.Definition { return &t.defining }

// Forget implements loader.Env.
func (t *Thread) Forget(err error) { t.Discard(err) }

// LoadInJava implements loader.Env.
func (t *Thread) LoadInJava(l *loader.Loader, name string) (*loader.Class, error) {
	if c := t.LoadWithoutJava(l, name); c != nil {
		return c, nil
	}
	c, err := t.callLoadClass(l, name)
	if c != nil {
		t.VM.noteFound(c)
	}
	if c != nil || err != nil && !t.IsException(err, ClassNotFoundException) {
		return c, err
	}
	defer t.Release(t.Held())
	var cause Handle
	if err != nil {
		cause = t.Catch(err)
	}
	missing := t.Catch(Errorf(loader.NoClassDefFoundError, "%s", name))
	if !cause.IsNull() {
		missing.Set("cause", cause)
	}
	return nil, t.Throw(missing.Ref())
}

// LoadWithoutJava returns a class of the boot loader that one of the other built-in loaders is sure to give for a name, or nil.
func (t *Thread) LoadWithoutJava(l *loader.Loader, name string) *loader.Class {
	classes := t.VM.Classes
	if !l.Arena.IsPermanent() || !strings.HasPrefix(name, "java/") {
		return nil
	}
	// A security manager may refuse a package.
	system := classes.Boot.Loaded("java/lang/System")
	if system.FieldNamed("security") != nil && *Static[heap.Ref](t, system, "security") != heap.Null {
		return nil
	}
	c, err := classes.FindBootClass(t, name)
	t.Discard(err) // the loader will meet it again
	return c
}

// callLoadClass returns nil if the loader answers with null or with a class of another name.
func (t *Thread) callLoadClass(l *loader.Loader, name string) (*loader.Class, error) {
	defer t.Release(t.Held())
	object := t.HoldCell(l.Object)
	if object.Get("parallelLockMap").IsNull() {
		t.Locks.Lock(object.Ref())
		defer func() { t.Discard(t.Locks.Unlock(object.Ref())) }()
		if c := l.Loaded(name); c != nil {
			return c, nil
		}
	}
	mirror, err := t.HoldResult(t.CallVirtual(object, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", loader.Dotted(name)))
	if c := mirror.Mirrored(); c != nil && c.Name == name {
		return c, nil
	}
	return nil, err
}

// FindClass is Load as Class.forName needs it: a class that does not exist is a ClassNotFoundException.
func (t *Thread) FindClass(l *loader.Loader, name string) (*loader.Class, error) {
	c, err := l.Load(byName{t}, name)
	if missing, ok := errors.AsType[*loader.Error](err); ok && missing.Class == loader.NoClassDefFoundError {
		return nil, Errorf(ClassNotFoundException, "%s", name)
	}
	return c, err
}

// byName is an Env that lets a loader's own ClassNotFoundException through.
type byName struct{ *Thread }

func (env byName) LoadInJava(l *loader.Loader, name string) (*loader.Class, error) {
	c, err := env.callLoadClass(l, name)
	if c == nil && err == nil {
		err = Errorf(ClassNotFoundException, "%s", name)
	}
	return c, err
}
