package threaded

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fastjvm/fastjvm/internal/disasm"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An explainer translates and tiles every segment of a method, and describes the closures instead of writing them.
type explainer struct {
	*assembler
	thread  *rt.Thread
	profile feedback.Profile
	scope   *rt.Scope
	// unlinked says, by bytecode index, why an instruction has no operand to be translated with.
	unlinked map[int]string
	// places are the starts of the segments found so far.
	places []ir.Place
}

// Explain returns the segments that a method with bytecode runs as until it is hot. It loads the classes that the
// method names, but initialises none and calls no bootstrap method. describe takes a failure to link off the thread.
func (e *Engine) Explain(t *rt.Thread, m *loader.Method, describe func(error) string) (_ *disasm.Translation, err error) {
	defer func() {
		if problem := recover(); problem != nil { // the translator trusts its input
			err = fmt.Errorf("cannot translate the bytecode, which may not be valid: %v", problem)
		}
	}()
	x := &explainer{assembler: e.assemblers.New().(*assembler), thread: t, scope: ir.NewSegmentScope(m), unlinked: map[int]string{}}
	if _, err := t.MirrorRef(m.Class); err != nil {
		return nil, err
	}
	if err := x.profile.Init(m); err != nil {
		return nil, loader.MetadataFull()
	}
	x.linkAll(describe)
	x.places = []ir.Place{{BCI: ir.MethodEntry}}
	for _, h := range m.Code().Handlers {
		exception := m.Locals + rt.HeaderSlots
		x.places = append(x.places, ir.Place{BCI: h.Target, Top: exception + 1, Refs: rt.RefMap(rt.AddSlot(nil, exception))})
	}
	segments := map[int32]disasm.Segment{}
	for i := 0; i < len(x.places); i++ {
		if _, done := segments[x.places[i].BCI]; !done {
			place := x.places[i]
			segments[place.BCI] = x.segment(place)
		}
	}
	translation := &disasm.Translation{Code: m.Code()}
	for _, bci := range slices.Sorted(maps.Keys(segments)) {
		translation.Segments = append(translation.Segments, segments[bci])
	}
	if e.intrinsicOf(m) != nil {
		translation.Note = "A version in Go runs in place of this code, where it can."
	}
	return translation, nil
}

func (x *explainer) linkAll(describe func(error) string) {
	m := x.profile.Method
	for bci, in := range classfile.Instructions(m.Code().Bytes) {
		if !ir.NeedsLinking(m, bci) {
			continue
		}
		if in.Op == classfile.Invokedynamic || in.Op == classfile.Ldc && m.Pool().Tag(uint16(in.A)) == classfile.TagDynamic {
			x.unlinked[bci] = "linked by its bootstrap method when it first runs"
		} else if _, err := linking.Resolve(x.thread, m, bci); err != nil {
			x.unlinked[bci] = "cannot be linked: " + disasm.Printable(describe(err))
		}
	}
}

// segment describes the segment at a place, and notes the places that it leads to.
func (x *explainer) segment(from ir.Place) disasm.Segment {
	m := x.profile.Method
	s := disasm.Segment{Title: fmt.Sprintf("from %d", from.BCI), Start: max(0, int(from.BCI)), Note: "no closure: only a link to the next"}
	if from.BCI == ir.MethodEntry {
		s.Title = "on entry"
	} else if why := x.unlinked[s.Start]; why != "" {
		in := classfile.Decode(m.Code().Bytes, s.Start)
		pops, pushes := in.StackEffect(m.Pool())
		// Which slots hold references makes no difference to the closures.
		x.places = append(x.places, ir.Place{BCI: int32(in.Next), Top: from.Top - int32(pops-pushes.Slots())})
		s.End, s.Note = in.Next, why
		return s
	}
	code := x.translator.Segment(x.thread, &x.profile, x.scope, from)
	for _, b := range code.Blocks {
		if b.Place != nil {
			x.places = append(x.places, *b.Place)
		}
	}
	s.End = endOf(code, m.Code().Bytes)
	x.flatten(code)
	s.Closures = x.closures(x.targetOf(code.Blocks[0]), s.Start, s.End)
	return s
}

// endOf returns the index after a segment's last instruction: a branch, unless the translator stopped sooner.
func endOf(segment *ir.Translation, code []byte) int {
	next := segment.Blocks[0].Next
	for bci := int(segment.BCI); ; {
		in := classfile.Decode(code, bci)
		if in.Op.IsConditional() || !in.Op.FallsThrough() {
			return in.Next
		}
		if next != nil && next.Place != nil && (int(next.Place.BCI) == bci || int(next.Place.BCI) == in.Next) {
			return int(next.Place.BCI)
		}
		bci = in.Next
	}
}

// closures describes those of the flattened segment, leaving out the ones that only resume after a slow path.
func (x *explainer) closures(entry target, start, end int) (closures []disasm.Closure) {
	seen, covered := map[target]bool{}, start
	x.waiting = []target{entry}
	for i := 0; i < len(x.waiting); i++ {
		w := wording{method: x.profile.Method}
		for at := x.waiting[i]; at.isStep() && !seen[at]; {
			seen[at] = true
			x.tile(at)
			for range x.engine.patterns[x.steps[at].pattern].steps {
				s := &x.steps[at]
				w.add(s)
				covered = x.cover(s, covered)
				if s.node.Target != nil {
					x.awaitTargets(s.node)
				}
				at = s.next
				if at != nowhere && !at.isStep() {
					if to := x.blocks[^at].Place.BCI; int(to) != end {
						w.say("goto %d", to)
					}
				}
			}
			closures = append(closures, disasm.Closure{End: covered, Statements: w.finish()})
		}
	}
	return closures
}

// cover returns where the instructions that are accounted for end after one more step.
func (x *explainer) cover(s *step, covered int) int {
	m := x.profile.Method
	code := m.Code().Bytes
	touchesMonitor := s.op == ir.Lock || s.op == ir.Set && s.node.A == int64(m.Locals-1)
	locksMethod := m.IsSynchronized() && s.node.BCI == 0 && touchesMonitor
	switch {
	case s.op == ir.CountEntry, locksMethod:
	case s.op.Family() != ir.Leaf:
		return max(covered, classfile.Decode(code, int(s.node.BCI)).Next)
	case covered < len(code) && classfile.Opcode(code[covered]) <= classfile.Aload3:
		// A leaf bears the index of the instruction that uses it, so it is matched with the next load or constant.
		return classfile.Decode(code, covered).Next
	}
	return covered
}
