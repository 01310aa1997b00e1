package threaded

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A segment is a method's code from one place to the next branch. Until it first runs,
// a stub stands for it; then every link to the stub is changed to the real closure.
type segment struct {
	// site is that of the stub, whose address is its Resume. It comes first, so it leads to the segment.
	site site
	// first is the address of the stub or, once the segment is translated, of its first closure.
	first uintptr
	links *link
	// forward is the segment that stands for this one, if this is only a jump.
	forward *segment
	// pastNull is where a null goes on if the segment starts with a type test whose class is not resolved.
	pastNull atomic.Pointer[segment]
}

// A link is a place that holds the address of a stub.
type link struct {
	place *word
	next  *link
}

func (s *segment) method() *Method { return methodOf(s.site.Scope.Method) }

func (s *segment) start() ir.Place {
	return ir.Place{BCI: s.site.BCI, Top: int32(s.site.subject), Refs: s.site.RefMap()}
}

func (s *segment) isTranslated() bool { return s.entry().address() != s.site.Resume }

func (s *segment) entry() op { return opAt(pointerAt(word(atomic.LoadUintptr(&s.first)))) }

// link stores the segment's address at a place, and keeps it current. The method is locked.
func (s *segment) link(place *word) {
	for s.forward != nil {
		s = s.forward
	}
	race.Patch(place, word(s.first))
	if !s.isTranslated() {
		s.links = &link{place, s.links}
	}
}

// segmentAt returns the segment that starts at a place. The method is locked.
func (m *Method) segmentAt(place ir.Place) (*segment, error) {
	index, isKnown := m.searchSegments(place.BCI)
	if isKnown {
		return m.segments[index], nil
	}
	stub, err := allocate(m.Method.Class.Arena, 4)
	if err != nil {
		return nil, err
	}
	s := &segment{site: site{Site: m.scope.SiteAt(place.BCI, place.Refs), op: ir.Leave, subject: uint32(place.Top)}}
	stub[0], stub[1] = m.engine.codeOf(trie[ir.Leave].pattern), word(uintptr(unsafe.Pointer(&s.site)))
	stub[2], stub[3] = word(uintptr(unsafe.Pointer(&stub[3]))), word(placeOf(m.scope, place.BCI))
	s.site.Resume = unsafe.Pointer(&stub[0])
	s.first = uintptr(s.site.Resume)
	m.engine.noteAddresses(stub...)
	m.segments = slices.Insert(m.segments, index, s)
	return s, nil
}

func (m *Method) searchSegments(start int32) (index int, found bool) {
	return slices.BinarySearchFunc(m.segments, start, func(s *segment, bci int32) int { return int(s.site.BCI - bci) })
}

// lockedSegmentAt is segmentAt for callers that have not locked the method.
func (m *Method) lockedSegmentAt(place ir.Place) (*segment, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.segmentAt(place)
}

// reach is what a stub does: it links the segment's first instruction, which may throw, and translates.
func (s *segment) reach(t *rt.Thread, f rt.Frame) (op, error) {
	if s.isTranslated() {
		return s.entry(), nil
	}
	m, bci := s.method(), s.site.BCI
	if s.testsNullOnly(f) {
		return s.passNull()
	}
	if ir.NeedsLinking(m.Method, int(bci)) {
		if _, err := linking.Resolve(t, m.Method, int(bci)); err != nil {
			return nil, err
		}
	}
	if err := s.translate(t); err != nil {
		return nil, err
	}
	return s.entry(), nil
}

func (s *segment) translate(t *rt.Thread) error {
	m, bci := s.method(), s.site.BCI
	defer t.NoteTranslation(m.Method, bci)
	a := m.engine.assemblers.Get().(*assembler)
	defer m.engine.assemblers.Put(a)
	code := a.translator.Segment(t, &m.Profile, m.scope, s.start())
	m.mu.Lock()
	defer m.mu.Unlock()
	if s.isTranslated() {
		return nil
	}
	return s.install(a, code)
}

// install points every link to the stub at the segment's code. The method is locked.
func (s *segment) install(a *assembler, code *ir.Translation) error {
	if to := code.OnlyJumpsTo(); to != nil {
		next, err := s.method().segmentAt(*to)
		if err != nil {
			return err
		}
		s.forward = next
		next.link((*word)(unsafe.Pointer(&s.first)))
	} else {
		first, err := a.assemble(s.method(), code, nil)
		if err != nil {
			return err
		}
		atomic.StoreUintptr(&s.first, uintptr(first.address()))
	}
	for l := s.links; l != nil; l = l.next {
		s.link(l.place)
	}
	s.links = nil
	return nil
}

// testsNullOnly reports whether the segment starts with a checkcast or an instanceof of null, whose class must then stay unresolved.
func (s *segment) testsNullOnly(f rt.Frame) bool {
	m := s.site.Scope.Method
	in := classfile.Decode(m.Code().Bytes, int(s.site.BCI))
	return in.Op.IsTypeTest() && f.Slot(s.start().Top-1).Ref() == heap.Null && m.Edition().Resolved(uint16(in.A)) == nil
}

// passNull goes on after such a test, and leaves the segment untranslated.
func (s *segment) passNull() (op, error) {
	if next := s.pastNull.Load(); next != nil {
		return next.entry(), nil
	}
	m, test := s.method(), s.start()
	in := classfile.Decode(m.Method.Code().Bytes, int(test.BCI))
	refs := []byte(test.Refs)
	operand := test.Top - 1
	if in.Op == classfile.Instanceof { // the null is now the int 0
		refs[operand/8] &^= 1 << (operand % 8)
	}
	next, err := m.lockedSegmentAt(ir.Place{BCI: int32(in.Next), Top: test.Top, Refs: rt.RefMap(refs)})
	if err != nil {
		return nil, err
	}
	s.pastNull.Store(next)
	return next.entry(), nil
}
