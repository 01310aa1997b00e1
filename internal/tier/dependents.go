package tier

import (
	"slices"
	"sync"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa/build"
	"github.com/fastjvm/fastjvm/loader"
)

// dependents are the versions that rely on what classes have been loaded, by the class whose subclasses matter.
type dependents struct {
	mu      sync.Mutex
	byClass map[*loader.Class]map[build.Assumption][]*version
}

// addIfValid calls install, unless one of the version's assumptions has been broken while it was compiled.
// A class breaks one when it is loaded and has this checked later, so either this or invalidateFor finds out.
func (d *dependents) addIfValid(vm *rt.VM, v *version, install func()) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	isBroken := slices.ContainsFunc(v.assumptions, func(a build.Assumption) bool { return !a.Holds() })
	if isBroken || v.mayRedefine != vm.Classes.MayRedefine.Load() {
		return false
	}
	if d.byClass == nil {
		d.byClass = map[*loader.Class]map[build.Assumption][]*version{}
	}
	for _, a := range v.assumptions {
		if d.byClass[a.Class] == nil {
			d.byClass[a.Class] = map[build.Assumption][]*version{}
		}
		d.byClass[a.Class][a] = append(d.byClass[a.Class][a], v)
	}
	install()
	return true
}

func (d *dependents) remove(v *version) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, a := range v.assumptions {
		ofClass := d.byClass[a.Class]
		ofClass[a] = slices.DeleteFunc(ofClass[a], func(other *version) bool { return other == v })
		if len(ofClass[a]) == 0 {
			delete(ofClass, a)
		}
		if len(ofClass) == 0 {
			delete(d.byClass, a.Class)
		}
	}
	v.assumptions = nil
}

// brokenBy returns a version that relies on something that is no longer true of c or of a superclass, or nil.
func (d *dependents) brokenBy(c *loader.Class) (*version, build.Assumption) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for super := c; super != nil; super = super.Super {
		for a, versions := range d.byClass[super] {
			if !a.Holds() {
				return versions[0], a
			}
		}
	}
	return nil, build.Assumption{}
}

// invalidateFor drops the code that would be wrong for an instance of c, and reports whether there was any.
func (d *dependents) invalidateFor(t *rt.Thread, c *loader.Class) bool {
	if v, _ := d.brokenBy(c.Super); v == nil {
		return false
	}
	t.StopTheWorld(func() { d.invalidateFrom(c.Super) })
	return true
}

// invalidateFrom drops the code that brokenBy finds. The world must be stopped.
func (d *dependents) invalidateFrom(c *loader.Class) {
	for v, broken := d.brokenBy(c); v != nil; v, broken = d.brokenBy(c) {
		v.invalidate("an assumption was broken: " + broken.String())
		d.remove(v)
	}
}
