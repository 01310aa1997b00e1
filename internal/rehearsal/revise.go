package rehearsal

import (
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/loader"
)

// muchMore says that a script is replaced if it would grow by one part in that many.
const muchMore = 10

// revised returns the script with more work added, or nil if that is little.
func (s *Script) revised(done []work, linked map[string]*loader.Class) *Script {
	if len(done) == 0 {
		return nil
	}
	w := writer{Script: &Script{}, numbers: map[class]int32{}, has: map[step]bool{}}
	for _, st := range s.steps {
		// Steps for a class that the application has dropped would otherwise stay for ever.
		if c := s.classes[st.class]; c.isBoot || linked[c.name] != nil {
			w.add(c, st.method, st.start)
		}
	}
	kept := len(w.steps)
	for _, d := range done {
		method := int32(justLoad)
		if d.method != nil {
			method = int32(d.method.Index)
		}
		w.add(class{d.class.Name, d.class.Loader.IsBoot()}, method, d.start)
	}
	if len(w.steps)-kept <= kept/muchMore {
		return nil
	}
	w.findEnds()
	return w.Script
}

type writer struct {
	*Script
	numbers map[class]int32
	has     map[step]bool
}

func (w *writer) add(c class, method, start int32) {
	number, isKnown := w.numbers[c]
	if !isKnown {
		number = int32(len(w.classes))
		w.classes, w.numbers[c] = append(w.classes, c), number
	}
	if st := (step{class: number, method: method, start: start}); !w.has[st] && len(w.steps) < maxSteps {
		w.steps, w.has[st] = append(w.steps, st), true
	}
}

// findEnds has each segment end where the next of its method starts.
func (w *writer) findEnds() {
	starts := map[step][]int32{}
	for _, st := range w.steps {
		method := step{class: st.class, method: st.method}
		starts[method] = append(starts[method], st.start)
	}
	for _, list := range starts {
		slices.Sort(list)
	}
	for i := range w.steps {
		st := &w.steps[i]
		list := starts[step{class: st.class, method: st.method}]
		st.end = math.MaxUint16
		if next, _ := slices.BinarySearch(list, st.start+1); next < len(list) {
			st.end = list[next]
		}
	}
}
