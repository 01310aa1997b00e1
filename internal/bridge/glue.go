package bridge

import (
	"cmp"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

// companionField holds the key of the Go value that an instance of a glue class stands for.
const companionField = "companion"

// A glueClass is a class that the VM writes so that Java can call Go. It has no bytecode, not even a constructor.
type glueClass struct {
	name string
	// loader is nil for the boot loader, and super "" for Object.
	loader *loader.Loader
	super  string
	// inherits, unless nil, is the program's interface or superclass.
	inherits *loader.Class
	natives  []glueMethod
}

type glueMethod struct {
	flags            classfile.Flags
	name, descriptor string
	call             func(*rt.Thread, rt.Frame) (rt.Value, error)
}

type glueKey struct {
	inherits  *loader.Class
	signature string
}

// glue returns the class, and defines it the first time. One that could be unloaded is defined each time, so that it can be.
func (b *Bridge) glue(t *rt.Thread, g glueClass) (*loader.Class, error) {
	key := glueKey{g.inherits, g.name}
	for _, m := range g.natives {
		key.signature += m.name + m.descriptor
	}
	if known, ok := b.glueClasses.Load(key); ok {
		return known.(*loader.Class), nil
	}
	class, err := g.define(t)
	if err == nil && class.Arena.IsPermanent() {
		b.glueClasses.Store(key, class)
	}
	return class, err
}

func (g glueClass) define(t *rt.Thread) (*loader.Class, error) {
	// Threads may race to get here. Each gets a hidden class of its own, or else all get the same.
	options, l := loader.DefineOptions{Trusted: true, Generated: true, Source: "Go"}, cmp.Or(g.loader, t.VM.Classes.Boot)
	isHidden := len(g.natives) > 0 || g.inherits != nil
	options.Hidden, options.FromBootPath = isHidden, !isHidden
	var interfaces []string
	if g.inherits != nil && g.inherits.IsInterface() {
		interfaces = append(interfaces, g.inherits.Name)
	} else if g.inherits != nil {
		g.super = g.inherits.Name
	}
	if !l.Arena.IsPermanent() || g.inherits != nil && !g.inherits.Arena.IsPermanent() {
		options.Arena = t.VM.Heap().NewArenaFor(heap.Collectable)
		options.Arena.Pin() // until a handle holds the mirror
		defer options.Arena.Unpin()
	}
	const flags = classfile.Public | classfile.Final | classfile.Super | classfile.Synthetic
	file := assemble.NewClass(flags, g.name, cmp.Or(g.super, "java/lang/Object"), interfaces...)
	file.AddField(classfile.Private|classfile.Transient, companionField, "J")
	for _, m := range g.natives {
		file.AddMethod(m.flags|classfile.Public|classfile.Native, m.name, m.descriptor)
	}
	data, err := file.Bytes()
	if err == nil {
		err = t.ReserveMetadata(len(data))
	}
	if err != nil {
		return nil, err
	}
	class, err := l.Define(t, data, options)
	if err != nil {
		return nil, err
	}
	for i, m := range g.natives {
		t.VM.AttachNative(&class.Methods[i], m.call)
	}
	if _, err := t.Mirror(class); err != nil {
		return nil, err
	}
	return class, t.Initialize(class)
}

// newGlue makes an instance that stands for a Go value, with the superclass's constructor of that descriptor.
func (b *Bridge) newGlue(t *rt.Thread, g glueClass, value any, descriptor string, args ...any) (rt.Handle, error) {
	object, err := b.allocateGlue(t, g, value)
	if err == nil {
		_, err = t.Call(object.Class().Super.DeclaredMethod(constructor, descriptor), append([]any{object}, args...)...)
	}
	return object, err
}

// allocateGlue runs no constructor.
func (b *Bridge) allocateGlue(t *rt.Thread, g glueClass, value any) (rt.Handle, error) {
	class, err := b.glue(t, g)
	if err != nil {
		return rt.Handle{}, err
	}
	object, err := t.Allocate(class)
	if err == nil {
		t.Store(object.Ref(), class.Fields[0].Offset, classfile.Long, rt.Value(t.Accompany(object, value)))
	}
	return object, err
}

// companionOf returns the Go value that an instance of a glue class stands for. A copy that Java has made stands for none.
func companionOf[T any](t *rt.Thread, object rt.Handle) (value T, ok bool) {
	value, ok = t.Companion(rt.Load(t.Memory, object.Ref(), object.Class().Fields[0].Offset, classfile.Long).Long()).(T)
	return value, ok
}
