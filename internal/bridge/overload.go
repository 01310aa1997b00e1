package bridge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/rt/boxing"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const constructor = "<init>"

// An overload is one method of a name, with the classes of its parameters. An instance method's first is its receiver.
type overload struct {
	*loader.Method
	parameters []*loader.Class
}

type methodKinds uint8

const (
	staticMethods methodKinds = 1 << iota // and constructors
	instanceMethods
)

type overloadKey struct {
	class *loader.Class
	name  string
	kinds methodKinds
}

// overloadsOf returns the methods of a name, which may end in a descriptor. There is at least one.
func (c *caller) overloadsOf(class *loader.Class, name string, kinds methodKinds) ([]*overload, error) {
	key := overloadKey{class, name, kinds}
	if known, ok := c.bridge.overloads.Load(key); ok {
		return known.([]*overload), nil
	}
	if err := c.Prepare(class); err != nil {
		return nil, err
	}
	methods, err := methodsOf(class, name, kinds)
	if err != nil {
		return nil, err
	}
	var candidates []*overload
	for _, m := range methods {
		// Java itself does without the classes that only other overloads name.
		switch o, err := c.newOverload(class, m); {
		case err == nil:
			candidates = append(candidates, o)
		case len(methods) == 1 || !c.IsException(err, loader.NoClassDefFoundError):
			return nil, err
		default:
			c.Catch(err)
		}
	}
	if len(candidates) == 0 {
		return nil, fmt.Errorf("every method %v.%s has a parameter whose class is missing", class, name)
	}
	if class.Arena.IsPermanent() {
		c.bridge.overloads.Store(key, candidates)
	}
	return candidates, nil
}

func (c *caller) newOverload(class *loader.Class, m *loader.Method) (*overload, error) {
	o := &overload{Method: m}
	if kindOf(m) == instanceMethods {
		o.parameters = append(o.parameters, class)
	}
	for descriptor := range classfile.Parameters(m.Descriptor) {
		parameter, err := m.Class.Loader.LoadType(c.Thread, descriptor)
		if err != nil {
			return nil, err
		}
		o.parameters = append(o.parameters, parameter)
	}
	return o, nil
}

func kindOf(m *loader.Method) methodKinds {
	if m.IsStatic() || m.Name == constructor {
		return staticMethods
	}
	return instanceMethods
}

// splitName parts "max(II)I" into a name and a descriptor, which may be empty.
func splitName(text string) (name, descriptor string) {
	text = boot.JavaName(text)
	if i := strings.IndexByte(text, '('); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

func parametersOf(m *loader.Method) string {
	return m.Descriptor[:strings.IndexByte(m.Descriptor, ')')]
}

// methodsOf returns the methods that a class declares or inherits under a name, without those that it overrides.
func methodsOf(class *loader.Class, text string, kinds methodKinds) ([]*loader.Method, error) {
	name, descriptor := splitName(text)
	var found, others []*loader.Method
	for _, owner := range supertypes(class) {
		for i := range owner.Methods {
			m := &owner.Methods[i]
			if m.Name != name {
				continue
			}
			inherited := owner == class || name != constructor && (!owner.IsInterface() || !m.IsStatic())
			callable := name != "<clinit>" && isVisible(owner, m.Flags) && !m.IsSignaturePolymorphic()
			switch {
			case !inherited || !callable:
			case kinds&kindOf(m) == 0 || descriptor != "" && m.Descriptor != descriptor:
				others = append(others, m)
			case !slices.ContainsFunc(found, func(first *loader.Method) bool { return parametersOf(first) == parametersOf(m) }):
				found = append(found, m)
			}
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	kind := map[methodKinds]string{staticMethods: "static ", instanceMethods: "instance "}[kinds] + "method"
	problem := fmt.Sprintf("%v has no accessible %s %q", class, kind, text)
	if name == constructor {
		problem = fmt.Sprintf("%v has no accessible constructor%s", class, descriptor)
	}
	if len(others) > 0 {
		problem += "; it has:" + listMethods(others)
	}
	return nil, fmt.Errorf("%s", problem)
}

// listMethods gives each method a line, with the name and descriptor that would choose it.
func listMethods(methods []*loader.Method) string {
	var list strings.Builder
	for _, m := range methods {
		modifier := ""
		if m.IsStatic() {
			modifier = "static "
		}
		fmt.Fprintf(&list, "\n\t%s%s: %q", modifier, classfile.Printable(m.String()), classfile.StandardText(m.Name+m.Descriptor))
	}
	return list.String()
}

// A phase is one pass of the search for an overload. The first three are those of JLS §15.12.2.
type phase struct {
	fit    fit
	spread bool // the last arguments make up a varargs array
}

// choose returns the overload that the arguments mean.
func (c *caller) choose(candidates []*overload, args []any) (chosen *overload, spread bool, err error) {
	for _, p := range [...]phase{{exact, false}, {boxed, false}, {boxed, true}, {loose, false}, {loose, true}} {
		var buffer [8]*overload
		applicable := buffer[:0]
		for _, o := range candidates {
			if c.takes(o, args, p) {
				applicable = append(applicable, o)
			}
		}
		if len(applicable) > 1 {
			applicable = mostSpecific(applicable, len(args), p.spread)
		}
		if len(applicable) == 1 {
			return applicable[0], p.spread, nil
		} else if len(applicable) > 1 {
			return nil, false, c.mismatch("is ambiguous for", applicable, args)
		}
	}
	return nil, false, c.mismatch("cannot take", candidates, args)
}

func (c *caller) takes(o *overload, args []any, p phase) bool {
	arityMatches := len(args) == len(o.parameters)
	if p.spread {
		arityMatches = o.isVariadic() && len(args) >= len(o.parameters)-1
	}
	if !arityMatches {
		return false
	}
	for i, arg := range args {
		if !c.fits(arg, o.parameter(i, p.spread), p.fit) {
			return false
		}
	}
	return true
}

func (o *overload) isVariadic() bool {
	return o.Flags.Has(classfile.Varargs) && len(o.parameters) > 0 && o.parameters[len(o.parameters)-1].IsArray()
}

func (o *overload) parameter(i int, spread bool) *loader.Class {
	if last := len(o.parameters) - 1; spread && i >= last {
		return o.parameters[last].Component
	}
	return o.parameters[i]
}

// mostSpecific drops the overloads than which another is more specific (JLS §15.12.2.5).
func mostSpecific(all []*overload, count int, spread bool) (best []*overload) {
	asSpecific := func(a, b *overload) bool {
		compared := count
		if spread {
			compared = max(count, len(a.parameters), len(b.parameters))
		}
		for i := range compared {
			if !isSubtype(a.parameter(i, spread), b.parameter(i, spread)) {
				return false
			}
		}
		return true
	}
	for _, o := range all {
		if !slices.ContainsFunc(all, func(other *overload) bool { return asSpecific(other, o) && !asSpecific(o, other) }) {
			best = append(best, o)
		}
	}
	return best
}

func isSubtype(a, b *loader.Class) bool {
	if a.IsPrimitive() || b.IsPrimitive() {
		_, widens := boxing.Widen(0, a.Type, b.Type)
		return widens
	}
	return a.IsSubtypeOf(b)
}

func (c *caller) mismatch(problem string, candidates []*overload, args []any) error {
	var methods []*loader.Method
	for _, o := range candidates {
		methods = append(methods, o.Method)
	}
	if len(args) > 0 && !slices.ContainsFunc(methods, func(m *loader.Method) bool { return kindOf(m) == staticMethods }) {
		if this := c.objectIn(args[0]); this != nil && c.fits(this, candidates[0].parameters[0], exact) {
			args = args[1:]
		}
	}
	types := make([]string, len(args))
	for i, arg := range args {
		types[i] = c.describe(arg)
	}
	return fmt.Errorf("%s %s (%s); the candidates are:%s", classfile.Printable(methods[0].Class.String()+"."+methods[0].Name),
		problem, strings.Join(types, ", "), listMethods(methods))
}
