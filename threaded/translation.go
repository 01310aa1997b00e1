package threaded

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A Translation is optimized closures for a method, or for the rest of one from the header of a loop.
type Translation struct {
	Entry Entry
	// Steps measures its size.
	Steps int
	// OnExit is called each time a frame leaves it for segments. Set it before the Entry is used.
	OnExit func()

	arena  *heap.Arena
	pinned rt.RefMap
	exits  []*exit
	sites  []site
	// Once it isEvicted, its calls return through gates.
	isEvicted bool
	gates     []Entry
	// scopes are kept alive here, since sites and places point to them unseen by Go.
	scopes []*rt.Scope
}

// Arena implements rt.Code.
func (tr *Translation) Arena() *heap.Arena { return tr.arena }

// Optimize translates the method from bci, which is ir.MethodEntry or the header of a loop, into a pinned arena. The method's
// Flow must not be nil. No collection may run meanwhile, but it needs no Java thread. The caller must keep the result as long as the arena.
func (m *Method) Optimize(vm *rt.VM, bci int32, arena *heap.Arena) (*Translation, error) {
	a := m.engine.assemblers.Get().(*assembler)
	defer m.engine.assemblers.Put(a)
	code := a.translator.Optimize(vm, &m.Profile, int(bci), arena)
	made := &Translation{arena: arena, pinned: code.Pinned, scopes: code.Scopes}
	code.Scope.Body.Code = made

	m.mu.Lock()
	defer m.mu.Unlock()
	first, err := a.assemble(m, code, made)
	made.Entry, made.Steps = Entry{first}, len(a.steps)
	return made, err
}

// translationOf returns the optimized translation that a scope is in, or nil if it is that of segments.
func translationOf(scope *rt.Scope) *Translation {
	optimized, _ := scope.Body.Code.(*Translation)
	return optimized
}
