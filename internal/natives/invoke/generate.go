package invoke

import (
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/assemble"
)

const (
	objectClass = "java/lang/Object"
	objectType  = "Ljava/lang/Object;"
	stringType  = "Ljava/lang/String;"

	// entryName is the static method of a generated class that its call site calls.
	entryName  = "call$site"
	entryFlags = classfile.Private | classfile.Static
)

// A generator writes the class behind one call site.
//
// The class is born with most of its references resolved, either by the caller and with the caller's rights
// or to the JDK's own helpers. So it needs no access of its own, and running it does not trouble a class loader.
type generator struct {
	*assemble.Class
	resolver
	name     string
	resolved []resolvedEntry
	// err is the first failure to find a helper.
	err error
}

type resolvedEntry struct {
	index uint16
	*loader.Resolution
}

// newGenerator starts a class in the caller's package.
func newGenerator(r resolver, suffix string, interfaces ...string) *generator {
	name := r.caller.Name
	if r.caller.Hidden {
		name = strings.ReplaceAll(name, "+0x", "_0x")
	}
	name += suffix
	const flags = classfile.Final | classfile.Super | classfile.Synthetic
	return &generator{Class: assemble.NewClass(flags, name, objectClass, interfaces...), resolver: r, name: name}
}

// useClass makes the name of c mean c, and returns that name.
func (g *generator) useClass(c *loader.Class) string {
	g.resolved = append(g.resolved, resolvedEntry{g.ClassRef(c.Name), &loader.Resolution{Class: c}})
	return c.Name
}

// call writes a call of m, which was found through the class named.
func (g *generator) call(code *assemble.Code, named *loader.Class, m *loader.Method) {
	op := classfile.Invokevirtual
	switch {
	case m.IsStatic():
		op = classfile.Invokestatic
	case m.Name == "<init>":
		op = classfile.Invokespecial
	case named.IsInterface():
		op = classfile.Invokeinterface
	}
	index := code.Invoke(op, named.Name, m.Name, m.Descriptor, named.IsInterface())
	g.resolved = append(g.resolved, resolvedEntry{index, &loader.Resolution{Class: named, Method: m}})
}

// getField writes a read of a field.
func (g *generator) getField(code *assemble.Code, f *loader.Field) {
	op := classfile.Getfield
	if f.IsStatic() {
		op = classfile.Getstatic
	}
	index := code.Field(op, f.Class.Name, f.Name, f.Descriptor)
	g.resolved = append(g.resolved, resolvedEntry{index, &loader.Resolution{Class: f.Class, Field: f}})
}

// bootClass returns a class of the JDK. If there is none, define fails.
func (g *generator) bootClass(name string) *loader.Class {
	c, err := g.t.BootClass(name)
	if err != nil {
		g.err = err
		return g.t.VM.Known.Object
	}
	return c
}

// callJDK writes a call of a method of the JDK. If there is none, the site is left to its bootstrap method.
func (g *generator) callJDK(code *assemble.Code, class, name, descriptor string) {
	c := g.bootClass(class)
	if m := c.LookupMethod(name, descriptor); m != nil {
		g.call(code, c, m)
	} else if g.err == nil {
		g.err = errUnusual
	}
}

// define defines and initialises the class as a hidden one. It joins the nest of nestmate unless that is nil.
func (g *generator) define(nestmate *loader.Class) (*loader.Class, error) {
	if g.err != nil {
		return nil, g.err
	}
	data, err := g.Bytes()
	if err != nil {
		return nil, errUnusual
	}
	c, err := g.caller.Loader.Define(g.t, data, loader.DefineOptions{Hidden: true, Trusted: true, Generated: true, NestOf: nestmate,
		Arena: g.caller.Arena, Source: classfile.StandardText(g.caller.String())})
	if _, refused := err.(*loader.Error); refused {
		return nil, errUnusual // such as a lambda for a sealed interface
	} else if err != nil {
		return nil, err
	}
	for _, entry := range g.resolved {
		if _, err := c.Resolve(g.t, entry.index, func() (*loader.Resolution, error) { return entry.Resolution, nil }); err != nil {
			return nil, err
		}
	}
	return c, g.t.Initialize(c)
}
