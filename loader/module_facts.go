package loader

import (
	"maps"
	"slices"
)

// ModuleFacts describe a named module without pointers. They name another by its place, from 1, in a list of modules.
type ModuleFacts struct {
	Name, Version, Location string
	Open                    bool
	// Packages are named with slashes.
	Packages []string
	// Reads has 0 for every unnamed module.
	Reads   []int
	Exports []ExportFacts
}

// ExportFacts open a package to one module or, with To zero, to an Audience.
type ExportFacts struct {
	Package  string
	To       int
	Audience Audience
}

// DescribeModules returns the named modules, and the facts of each.
func (r *Registry) DescribeModules() (named []*Module, facts []ModuleFacts) {
	r.mu.Lock()
	defer r.mu.Unlock()
	named = slices.DeleteFunc(slices.Clone(r.modules.values), func(m *Module) bool { return m == nil || !m.IsNamed() })
	for _, m := range named {
		f := ModuleFacts{Name: m.Name, Version: m.Version, Location: m.Location, Open: m.Open}
		for _, pkg := range slices.Sorted(maps.Keys(m.Loader.packages)) {
			if m.Loader.packages[pkg] == m {
				f.Packages = append(f.Packages, pkg)
			}
		}
		for other := range m.reads {
			f.Reads = append(f.Reads, slices.Index(named, other)+1)
		}
		for e := range m.exports {
			f.Exports = append(f.Exports, ExportFacts{e.pkg, slices.Index(named, e.to) + 1, e.audience})
		}
		facts = append(facts, f)
	}
	return named, facts
}

// Connect gives a new module its reads and exports.
func (m *Module) Connect(f ModuleFacts, list []*Module) {
	at := func(place int) *Module {
		if place == 0 {
			return nil
		}
		return list[place-1]
	}
	m.Loader.Registry.mu.Lock()
	defer m.Loader.Registry.mu.Unlock()
	m.reads, m.exports = make(map[*Module]bool, len(f.Reads)), make(map[export]bool, len(f.Exports))
	for _, place := range f.Reads {
		m.reads[at(place)] = true
	}
	for _, e := range f.Exports {
		m.exports[export{e.Package, at(e.To), e.Audience}] = true
	}
}
