package threaded

import (
	"sync/atomic"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A segment is a method's code from one place to the next branch. Until it first runs,
// a stub stands for it; then every link to the stub is changed to the real closure.
type segment struct {
	site   site // of the stub
	method *method
	top    int32
	// first is the address of the stub or, once translated is set, of the first closure.
	first      atomic.Uint64
	translated bool
	links      []*word
}

func (s *segment) entry() op { return opAt(pointerAt(s.first.Load())) }

// link stores the segment's address at a place, and keeps it current. The method is locked.
func (s *segment) link(place *word) {
	if *place = s.first.Load(); !s.translated {
		s.links = append(s.links, place)
	}
}

// segmentAt returns the segment that starts at a place. The method is locked.
func (m *method) segmentAt(t *rt.Thread, place ir.Place) (*segment, error) {
	if s := m.segments[place.BCI]; s != nil {
		return s, nil
	}
	stub, err := allocate(t, m.Method.Class.Arena, 4)
	if err != nil {
		return nil, err
	}
	s := &segment{method: m, top: place.Top}
	s.site = site{Site: rt.Site{Scope: m.Scope, BCI: place.BCI, Refs: place.Refs}, op: ir.Leave, subject: unsafe.Pointer(s)}
	stub[0], stub[1] = word(placeOf(m.Scope, place.BCI)), word(uintptr(unsafe.Pointer(&stub[0])))
	stub[2], stub[3] = m.engine.codeOf(trie[ir.Leave].pattern), word(uintptr(unsafe.Pointer(&s.site)))
	s.first.Store(word(uintptr(unsafe.Pointer(&stub[2]))))
	if m.segments == nil {
		m.segments = map[int32]*segment{}
	}
	m.segments[place.BCI] = s
	return s, nil
}

// lockedSegmentAt is segmentAt for callers that have not locked the method.
func (m *method) lockedSegmentAt(t *rt.Thread, place ir.Place) (*segment, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.segmentAt(t, place)
}

// reach is what a stub does: it links the segment's first instruction, which may throw, and translates.
func (s *segment) reach(t *rt.Thread, f rt.Frame) (op, error) {
	m, bci := s.method, s.site.BCI
	if ir.NeedsLinking(m.Method, int(bci)) {
		if _, err := t.Link(m.Method, int(bci)); err != nil {
			return s.passNull(t, f, err)
		}
	}
	a := m.engine.assemblers.Get().(*assembler)
	defer m.engine.assemblers.Put(a)
	code := a.translator.Segment(t, &m.Profile, ir.Place{BCI: bci, Top: s.top, Refs: s.site.Refs})
	m.mu.Lock()
	defer m.mu.Unlock()
	if !s.translated {
		first, err := a.assemble(t, m, code)
		if err != nil {
			return nil, err
		}
		s.first.Store(word(uintptr(first.address())))
		for _, place := range s.links {
			race.Patch(place, s.first.Load())
		}
		s.translated, s.links = true, nil
	}
	return s.entry(), nil
}

// passNull goes past a checkcast or an instanceof of null, which needs no class, and otherwise returns the failure to link.
func (s *segment) passNull(t *rt.Thread, f rt.Frame, failure error) (op, error) {
	in, operand := classfile.Decode(s.method.Method.Code.Bytes, int(s.site.BCI)), s.top-1
	if in.Op != classfile.Checkcast && in.Op != classfile.Instanceof || f.Slot(operand).Ref() != 0 {
		return nil, failure
	}
	t.TakeException()
	refs := []byte(s.site.Refs)
	if in.Op == classfile.Instanceof { // the null is now the int 0
		refs[operand/8] &^= 1 << (operand % 8)
	}
	next, err := s.method.lockedSegmentAt(t, ir.Place{BCI: int32(in.Next), Top: s.top, Refs: rt.RefMap(refs)})
	if err != nil {
		return nil, err
	}
	return next.entry(), nil
}
