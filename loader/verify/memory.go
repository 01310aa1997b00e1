package verify

import (
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// memory is what a verifier hands on to the next. Go's heap only grows while a program starts,
// so garbage there is paid for in page faults.
type memory struct {
	bodies []classfile.Code

	// These last for a class.
	names       []named
	byName      map[string]vtype
	classes     []vtype   // by pool index
	members     []*member // by pool index
	memberStore store[member]
	signatures  store[vtype]

	// These last for a method.
	marks []mark
	// frames has, by index of the code, the stack map or what has been inferred.
	frames     []*frame
	frameStore store[frame]
	slotStore  store[vtype]
	// scratch holds a list of types until its length is known.
	scratch []vtype
}

// takeMemory returns memory that no other verifier is using, as one further up the stack may be.
func takeMemory(r *loader.Registry) *memory {
	if m, ok := r.VerifierMemory.Get().(*memory); ok {
		return m
	}
	return &memory{byName: map[string]vtype{}}
}

// giveBack forgets the class, so that it can be unloaded.
func (m *memory) giveBack(r *loader.Registry) {
	for i := range m.names { // clearing the map would take as long as for the largest class so far
		delete(m.byName, m.names[i].name)
	}
	clear(m.bodies)
	clear(m.names)
	clear(m.members)
	m.names = m.names[:0]
	m.memberStore.reset()
	m.signatures.reset()
	r.VerifierMemory.Put(m)
}

// zeroed returns n zeros, in the place of s if they fit.
func zeroed[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

// A store keeps values, which never move, until it is reset.
type store[T any] struct{ block []T }

// keep returns a copy of values.
func (s *store[T]) keep(values ...T) []T {
	if len(values) > cap(s.block)-len(s.block) {
		const smallest, largest = 32, 4096
		s.block = make([]T, 0, max(len(values), smallest, min(2*cap(s.block), largest)))
	}
	start := len(s.block)
	s.block = append(s.block, values...)
	return s.block[start:len(s.block):len(s.block)]
}

func (s *store[T]) reset() {
	clear(s.block)
	s.block = s.block[:0]
}
