package loader

import (
	"maps"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Loader is the VM's side of a class loader.
type Loader struct {
	Registry *Registry
	Arena    *heap.Arena
	Index    int32
	// Description names the loader in messages, as in 'app'.
	Description string
	// ParentDescription is the Description of the Java parent of a loader that is not one of the JDK's three.
	ParentDescription string
	// Object holds the java.lang.ClassLoader. The boot loader has none.
	Object  heap.Cell
	Unnamed *Module
	// Trusted is set for the boot and platform loaders, whose annotations the VM obeys.
	Trusted bool
	// Parent is set only for the JDK's reflection loaders, whose classes see what its classes see.
	Parent *Loader

	classes  map[string]*Class  `freeze:"-"` // all that it is an initiating loader of
	modules  []*Module          // the named ones
	packages map[string]*Module `freeze:"-"`
}

// loaderRecordSize estimates what Go's heap holds of a loader with few classes.
const loaderRecordSize = 1 << 10

// NewLoader registers a loader without classes.
func (r *Registry) NewLoader(description string, lifetime heap.Lifetime) *Loader {
	l := &Loader{Registry: r, Arena: r.Heap.NewArenaFor(lifetime), Description: description,
		classes: map[string]*Class{}, packages: map[string]*Module{}}
	r.mu.Lock()
	defer r.mu.Unlock()
	l.Index = r.loaders.add(l)
	l.Trusted = l.Index == 0
	l.Unnamed = r.newModule(l, "")
	l.Arena.Charge(loaderRecordSize)
	return l
}

// IsBoot reports whether this is the boot loader.
func (l *Loader) IsBoot() bool { return l.Index == 0 }

// Loaded returns the class that the loader has already given for name, or nil.
func (l *Loader) Loaded(name string) *Class {
	l.Registry.mu.Lock()
	defer l.Registry.mu.Unlock()
	return l.classes[name]
}

// Initiated returns the classes that the loader has given for their names.
func (l *Loader) Initiated() []*Class {
	l.Registry.mu.Lock()
	defer l.Registry.mu.Unlock()
	return slices.Collect(maps.Values(l.classes))
}

// LoadedType is Loaded for the field descriptor of a reference.
func (l *Loader) LoadedType(descriptor string) *Class {
	if descriptor[0] != '[' {
		return l.Loaded(classfile.ClassNameOf(descriptor))
	}
	var component *Class
	if t := classfile.TypeOf(descriptor[1:]); t == classfile.Reference {
		component = l.LoadedType(descriptor[1:])
	} else {
		component = l.Registry.Primitive(t)
	}
	if component == nil {
		return nil
	}
	return component.LoadedArrayClass()
}

// Load returns the class or array class that name means to this loader (JVMS §5.3).
func (l *Loader) Load(env Env, name string) (*Class, error) {
	if c := l.Loaded(name); c != nil {
		return c, nil
	}
	switch {
	case l.Parent != nil:
		return l.Parent.Load(env, name)
	case strings.HasPrefix(name, "["):
		if !classfile.IsFieldDescriptor(name) {
			break
		}
		component, err := l.LoadType(env, name[1:])
		if err != nil {
			return nil, blameArray(env, err, name)
		}
		return component.ArrayClass()
	case l.IsBoot():
		if c, err := l.Registry.FindBootClass(env, name); c != nil || err != nil {
			return c, err
		}
	default:
		c, err := env.LoadInJava(l, name)
		if err != nil {
			return nil, err
		}
		return l.Record(c)
	}
	return nil, Errorf(NoClassDefFoundError, "%s", name)
}

// blameArray names the array in place of a component that is missing, as HotSpot does. The cause still names the element.
func blameArray(env Env, err error, array string) error {
	missing := env.AsLinkageError(err)
	if missing == nil || missing.Class != NoClassDefFoundError || missing.Message != classfile.ClassNameOf(array[1:]) {
		return err
	}
	env.Forget(err)
	return &Error{Class: NoClassDefFoundError, Message: array, Cause: missing.Cause}
}

// LoadType returns the class that a field descriptor, or V, stands for.
func (l *Loader) LoadType(env Env, descriptor string) (*Class, error) {
	if t := classfile.TypeOf(descriptor); t != classfile.Reference {
		return l.Registry.Primitive(t), nil
	}
	return l.Load(env, classfile.ClassNameOf(descriptor))
}

// Record makes l an initiating loader of c. If it already has a class of that name, that one is returned.
func (l *Loader) Record(c *Class) (*Class, error) {
	l.Registry.mu.Lock()
	defer l.Registry.mu.Unlock()
	if earlier := l.classes[c.Name]; earlier != nil {
		return earlier, nil
	}
	if err := l.checkConstraint(c); err != nil {
		return nil, err
	}
	l.classes[c.Name] = c
	l.Arena.Need(c.Arena)
	return c, nil
}

// FindBootClass returns a class of a module that is defined to the boot loader or of the boot path, or nil.
func (r *Registry) FindBootClass(env Env, name string) (*Class, error) {
	if c := r.Boot.Loaded(name); c != nil {
		return c, nil
	}
	module := r.Boot.ModuleOf(packageOf(name))
	if data, entry, found := r.Path.find(module, name); found {
		return r.defineBootClass(env, data, DefineOptions{Name: name, FromBootPath: true, Source: entry})
	}
	if !module.IsNamed() {
		return nil, nil
	}
	data, found, err := r.Image.Find(module.Name, name+".class")
	if err != nil {
		return nil, Errorf(ClassFormatError, "%v", err)
	}
	if !found {
		return nil, nil
	}
	return r.defineBootClass(env, data, DefineOptions{Name: name, FromImage: true})
}

func packageOf(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }
