package tier

import (
	"maps"
	"slices"

	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

// Until an agent may redefine classes, no version notes what it has inlined. So all are dropped when one arrives.
// From then on, machine code assumes that its callees are not replaced, and closures inline none that could be.

const forRedefinition = "an agent may redefine classes"

// ExpectRedefinitions implements rt.Engine.
func (e *Engine) ExpectRedefinitions(vm *rt.VM) {
	e.dependents.mu.Lock()
	wasExpected := vm.Classes.MayRedefine.Swap(true)
	e.dependents.mu.Unlock()
	if wasExpected {
		return
	}
	for _, c := range vm.Classes.Classes() {
		for i := range c.Methods {
			if s, isHot := threaded.ScheduleOf(c.Methods[i].Current()).(*schedule); isHot {
				s.withdrawAll()
			}
		}
	}
	for _, t := range vm.Threads() {
		for _, site := range t.Frames() {
			switch code := site.Scope.Body.Code.(type) {
			case *machine.Code:
				code.Invalidate()
			case *threaded.Translation:
				code.Evict()
			}
		}
	}
}

func (s *schedule) withdrawAll() {
	s.mu.Lock()
	versions := slices.Collect(maps.Values(s.versions))
	s.mu.Unlock()
	for _, v := range versions {
		v.withdrawIfCurrent(forRedefinition)
	}
}

// Replaced implements rt.Engine.
func (e *Engine) Replaced(outdated []*loader.Method) {
	for _, m := range outdated {
		e.dependents.invalidateFrom(m.Class)
	}
	e.Engine.Replaced(outdated)
}
