package rehearsal

import (
	"cmp"
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/internal/slab"
	"github.com/fastjvm/fastjvm/loader"
)

// muchMore says that a script is replaced if it would grow by one part in that many.
const muchMore = 10

// revised returns the script with more work added, or nil if that is little.
func (s *Script) revised(done *slab.Values[work], linked map[string]*loader.Class) *Script {
	w := writer{Script: &Script{steps: make([]step, 0, len(s.steps)+done.Count())}, numbers: map[class]int32{}}
	for _, st := range s.steps {
		// Steps for a class that the application has dropped would otherwise stay for ever.
		if c := s.classes[st.class]; c.isBoot || linked[c.name] != nil {
			w.add(c, st.method, st.start)
		}
	}
	kept := len(w.steps)
	for d := range done.All {
		method := int32(justLoad)
		if d.method != nil {
			method = int32(d.method.Index)
		}
		w.add(class{d.class.Name, d.class.Loader.IsBoot()}, method, d.start)
	}
	w.finish()
	if len(w.steps)-kept <= kept/muchMore {
		return nil
	}
	return w.Script
}

type writer struct {
	*Script
	numbers map[class]int32
}

func (w *writer) add(c class, method, start int32) {
	number, isKnown := w.numbers[c]
	if !isKnown {
		number = int32(len(w.classes))
		w.classes, w.numbers[c] = append(w.classes, c), number
	}
	w.steps = append(w.steps, step{class: number, method: method, start: start})
}

// finish drops the steps that repeat an earlier one, and has each segment end where the next of its method starts.
func (w *writer) finish() {
	const repeated = -1
	sorted := make([]*step, len(w.steps))
	for i := range sorted {
		sorted[i] = &w.steps[i]
		sorted[i].end = int32(i) // until they are sorted
	}
	slices.SortFunc(sorted, func(x, y *step) int {
		return int(cmp.Or(x.class-y.class, x.method-y.method, x.start-y.start, x.end-y.end))
	})
	previous := &step{class: -1}
	for _, st := range sorted {
		st.end = math.MaxUint16
		switch {
		case st.class != previous.class || st.method != previous.method:
			previous = st
		case st.start == previous.start:
			st.end = repeated
		default:
			previous.end, previous = max(st.start, 0), st
		}
	}
	w.steps = slices.DeleteFunc(w.steps, func(st step) bool { return st.end == repeated })
	w.steps = w.steps[:min(len(w.steps), maxSteps)]
}
