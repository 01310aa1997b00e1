package bind

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/bridge"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Two names in a selector stand for no one member.
const (
	chooseConstructors   = "new"
	chooseImplementation = "implement"
)

// A class is one that is bound.
type class struct {
	*loader.Class
	// chosen lists members by their Java names. isWhole stands for all.
	chosen  []string
	isWhole bool

	// goName is the type's. anyName is the interface of its subtypes, if it can have any, and funcName a functional interface's function.
	goName, anyName, funcName string
	// implName is the interface for Go to implement, and implementName the function that takes one.
	implName, implementName string

	constructors, statics, methods, protected []*method
	fields                                    []*field
}

func (c *class) isEnum() bool { return c.Flags.Has(classfile.Enum) }

func (c *class) binaryName() string { return classfile.StandardText(loader.Dotted(c.Name)) }

func (c *class) has(member string) bool {
	if member == "<init>" {
		member = chooseConstructors
	}
	return c.isWhole || slices.Contains(c.chosen, classfile.StandardText(member))
}

func (c *class) canBeImplemented() bool {
	hasConstructor := false
	for i := range c.Methods {
		m := &c.Methods[i]
		hasConstructor = hasConstructor || m.IsConstructor() && m.Flags.Has(classfile.Public|classfile.Protected)
	}
	return bridge.IsOpen(c.Class) && (c.IsInterface() || hasConstructor)
}

// isImplemented is true of a concrete class only if the selector asks.
func (c *class) isImplemented() bool {
	return c.canBeImplemented() && (slices.Contains(c.chosen, chooseImplementation) || c.isWhole && c.Flags.Has(classfile.Abstract))
}

func (c *class) checkChosen() error {
	var known []string
	for _, m := range slices.Concat(c.statics, c.methods, c.protected) {
		known = append(known, classfile.StandardText(m.Name))
	}
	for _, f := range c.fields {
		known = append(known, classfile.StandardText(f.Name))
	}
	if len(c.constructors) > 0 {
		known = append(known, chooseConstructors)
	}
	if c.canBeImplemented() {
		known = append(known, chooseImplementation)
	}
	for _, name := range c.chosen {
		if name != "" && !slices.Contains(known, name) {
			slices.Sort(known)
			return fmt.Errorf("%s has no member %q to bind; it has: %s", classfile.Printable(c.binaryName()), name,
				classfile.Printable(strings.Join(slices.Compact(known), ", ")))
		}
	}
	return nil
}

// nameTypes puts a part of the package's name in front of classes that would have the same name.
func (g *generator) nameTypes() error {
	alike := map[string]int{}
	for _, c := range g.classes {
		alike[typeName(c.Name, 0)]++
		if c.goName == "" {
			continue
		}
		if !token.IsIdentifier(c.goName) || !token.IsExported(c.goName) || g.names.claim(c.goName) != c.goName {
			return fmt.Errorf("%s cannot be named %q: that must be an exported Go name, and of one class",
				classfile.Printable(c.binaryName()), c.goName)
		}
	}
	for _, c := range g.classes {
		names := []string{typeName(c.Name, 0), typeName(c.Name, 1), typeName(c.Name, 2)}
		if alike[names[0]] > 1 {
			names = names[1:]
		}
		if c.goName == "" {
			c.goName = g.names.claim(names...)
		}
	}
	for _, c := range g.classes {
		g.nameCompanions(c)
	}
	return nil
}

func (g *generator) nameCompanions(c *class) {
	if !c.Flags.Has(classfile.Final) && !c.isEnum() {
		c.anyName = g.names.claim("Any" + c.goName)
	}
	if !c.canBeImplemented() {
		return
	}
	if bridge.SoleMethod(c.Class) != nil {
		c.funcName = g.names.claim(c.goName + "Func")
	}
	verb := "Extend"
	if c.IsInterface() {
		verb = "Implement"
	}
	c.implName, c.implementName = g.names.claim(c.goName+"Impl", c.goName+"InGo"), g.names.claim(verb+c.goName)
}
