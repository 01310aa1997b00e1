package bind

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/bridge"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// writeImplementations writes the ways for Go to implement an interface or extend a class.
func (w writer) writeImplementations() {
	c := w.class
	if c.funcName != "" {
		sole := typeArgumentsOf(c.Class, nil).methodOf(bridge.SoleMethod(c.Class))
		w.line("\n// %s is a function that stands for %s.", c.funcName, declaration(sole))
		w.line("type %s func%s", c.funcName, w.signatureFor(sole))
		w.writeMarker(c.funcName, c)
	}
	required, optional, isPossible := c.overrides()
	if !c.isImplemented() || !isPossible {
		return
	}
	w.line("\n// %s has the methods that %s leaves abstract.", c.implName, classfile.Printable(c.binaryName()))
	if len(required) == 0 {
		w.line("type %s any", c.implName)
	} else {
		w.line("type %s interface {", c.implName)
		for _, m := range required {
			w.line("\t// %s is %s.\n\t%s%s", m.goName, declaration(m), m.goName, w.signatureFor(m))
		}
		w.line("}")
	}
	w.writeImplement(required, optional)
}

func (w writer) signatureFor(m *method) string {
	return w.using("context", w.callbackSignature(m, w.isNullable(w.class, m.Name)))
}

func (w writer) writeImplement(required, optional []*method) {
	c, parameters, call := w.class, "", "Implement(ctx, funcs)"
	w.line("\n// %s makes an instance whose methods are those of impl, which may override others too.", c.implementName)
	if !c.IsInterface() {
		parameters, call = ", args ...any", "Extend(ctx, funcs, args...)"
		w.line("// The arguments choose a constructor.")
	}
	w.line("func %s(%s, vm *fastjvm.VM, impl %s%s) (*%s, error) {",
		c.implementName, w.using("context", "ctx context.Context"), c.implName, parameters, c.goName)
	w.line("\tfuncs := fastjvm.Funcs{}")
	for _, m := range required {
		w.line("\tfuncs[%q] = impl.%s", classfile.StandardText(m.Name+m.Descriptor), m.goName)
	}
	for _, m := range optional {
		w.line("\tif impl, ok := impl.(interface {\n\t\t%s%s\n\t}); ok {", m.goName, w.signatureFor(m))
		w.line("\t\tfuncs[%q] = impl.%s\n\t}", classfile.StandardText(m.Name+m.Descriptor), m.goName)
	}
	w.line("\tclass, err := vm.Class(ctx, %q)\n\tif err != nil {\n\t\treturn nil, err\n\t}", c.binaryName())
	w.line("\treturn fastjvm.As[*%s](class.%s)\n}", c.goName, call)
}

// overrides returns the methods that Go must have, and the chosen ones that it may. It is not possible if one of the first is hidden.
func (c *class) overrides() (required, optional []*method, isPossible bool) {
	arguments, named := typeArgumentsOf(c.Class, nil), slices.Concat(c.methods, c.protected)
	for _, overridable := range bridge.Overridable(c.Class) {
		m := arguments.methodOf(overridable)
		i := slices.IndexFunc(named, m.hasSameSignature)
		if i < 0 && m.IsAbstract() {
			return nil, nil, false
		} else if i < 0 {
			continue
		}
		m.goName = named[i].goName
		hasName := func(other *method) bool { return other.goName == m.goName }
		switch {
		case m.IsAbstract() && slices.ContainsFunc(required, hasName): // two supertypes' with different erasures
			return nil, nil, false
		case m.IsAbstract():
			required = append(required, m)
		case c.has(m.Name):
			optional = append(optional, m)
		}
	}
	byName := func(a, b *method) int { return strings.Compare(a.goName, b.goName) }
	slices.SortFunc(required, byName)
	slices.SortStableFunc(optional, byName)
	return required, optional, true
}
