package loader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
)

const illegalState = "java/lang/IllegalStateException"

// A Module is a run-time module (JVMS §5.3.6). Each loader has one without a name.
type Module struct {
	Name, Version, Location string
	Loader                  *Loader
	Index                   int32
	Open                    bool
	// Object holds the java.lang.Module once there is one.
	Object heap.Cell

	defined bool
	reads   map[*Module]bool // the key nil stands for every unnamed module
	exports map[export]bool
}

// An export opens a package to one module or, with to nil, to a whole Audience.
type export struct {
	pkg      string
	to       *Module
	audience Audience
}

// An Audience is a set of modules that a package can be exported to.
type Audience uint8

// The audiences.
const (
	Everyone Audience = iota + 1
	AllUnnamed
)

// newModule is called with the registry locked, or before it is shared.
func (r *Registry) newModule(l *Loader, name string) *Module {
	m := &Module{Name: name, Loader: l}
	m.Index = r.modules.add(m)
	return m
}

// ModuleAt returns the module with the given Index.
func (r *Registry) ModuleAt(index int32) *Module {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.modules.values[index]
}

// DefineModule gives packages to a new module of the loader, without reads or exports yet.
// object is the cell that holds its java.lang.Module.
func (l *Loader) DefineModule(object heap.Cell, facts ModuleFacts) (*Module, error) {
	r, name, packages := l.Registry, facts.Name, facts.Packages
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.ContainsFunc(l.modules, func(m *Module) bool { return m.Name == name }) {
		return nil, Errorf(illegalState, "Module %s is already defined", name)
	}
	for _, pkg := range packages {
		if other := l.packages[pkg]; other != nil {
			return nil, Errorf(illegalState, "Package %s for module %s is already in another module, %s, defined to the class loader",
				Dotted(pkg), name, other.Name)
		}
	}
	m := r.JavaBase
	if !l.IsBoot() || name != m.Name {
		m = r.newModule(l, name)
	}
	m.Object, m.Version, m.Location, m.Open = object, facts.Version, facts.Location, facts.Open
	m.defined = true
	l.modules = append(l.modules, m)
	for _, pkg := range packages {
		l.packages[pkg] = m
	}
	return m, nil
}

// ModuleOf returns the module that one of the loader's packages belongs to.
func (l *Loader) ModuleOf(pkg string) *Module {
	r := l.Registry
	r.mu.Lock()
	defer r.mu.Unlock()
	if m := l.packages[pkg]; m != nil {
		return m
	}
	if l.IsBoot() && !r.JavaBase.defined {
		return r.JavaBase
	}
	return l.Unnamed
}

// IsNamed reports whether the module has a name.
func (m *Module) IsNamed() bool { return m.Name != "" }

// IsOfImage reports whether the module is one of the JDK's own, in a built-in loader. Those of its tools are in the application's.
func (m *Module) IsOfImage() bool {
	return m.Loader.Arena.IsPermanent() && strings.HasPrefix(m.Location, "jrt:/")
}

func (m *Module) String() string {
	if m.IsNamed() {
		return "module " + m.Name
	}
	return "unnamed module"
}

// AddReads lets the module read another or, given nil, every unnamed module.
func (m *Module) AddReads(other *Module) {
	m.Loader.Registry.mu.Lock()
	defer m.Loader.Registry.mu.Unlock()
	if m.reads == nil {
		m.reads = map[*Module]bool{}
	}
	m.reads[other] = true
}

// ExportTo exports a package to one module.
func (m *Module) ExportTo(pkg string, to *Module) { m.addExport(export{pkg: pkg, to: to}) }

// Export exports a package to an audience.
func (m *Module) Export(pkg string, audience Audience) {
	m.addExport(export{pkg: pkg, audience: audience})
}

func (m *Module) addExport(e export) {
	m.Loader.Registry.mu.Lock()
	defer m.Loader.Registry.mu.Unlock()
	if m.exports == nil {
		m.exports = map[export]bool{}
	}
	m.exports[e] = true
}

// refusal says why m may not use a public class in a package of other, or returns "" (JVMS §5.4.4).
func (m *Module) refusal(other *Module, pkg string) string {
	if m == other {
		return ""
	}
	r := m.Loader.Registry
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.IsNamed() && other != r.JavaBase && !m.reads[other] && (other.IsNamed() || !m.reads[nil]) {
		return fmt.Sprintf("%v does not read %v", m, other)
	}
	if !other.IsNamed() || other.Open || other.exports[export{pkg: pkg, audience: Everyone}] ||
		other.exports[export{pkg: pkg, to: m}] || !m.IsNamed() && other.exports[export{pkg: pkg, audience: AllUnnamed}] {
		return ""
	}
	return fmt.Sprintf("%v does not export %s to %v", other, Dotted(pkg), m)
}
