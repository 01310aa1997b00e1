package regalloc

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A web is values that share a slot: a phi and those of its arguments that are never live together. Passing one then moves nothing.
type web struct {
	spans      []span // in order
	start, end int32
	slot       int32
	// merged is the web that this one has become part of, or nil.
	merged *web
}

func (w *web) root() *web {
	for w.merged != nil {
		w = w.merged
	}
	return w
}

// assignSlots gives a slot to each value that needs one. Webs whose lives are apart in the order of the blocks may share one.
func (a *Allocator) assignSlots() {
	a.webs.Reset()
	a.webLists.Reset()
	a.spanLists.Reset()
	webs, webOf := a.webLists.Make(len(a.values))[:0], a.webLists.Make(len(a.values))
	for n, v := range a.values {
		if r := a.of(v); r.needsSlot {
			webOf[n] = a.webs.New()
			webOf[n].start, webOf[n].end = r.start, r.end
			webs = append(webs, webOf[n])
		}
	}
	for _, s := range a.spans {
		if w := webOf[a.of(s.value).number]; w != nil {
			w.spans = a.spanLists.Append(w.spans, s)
		}
	}
	// Inner loops come later, and matter more.
	for n, phi := range slices.Backward(a.values) {
		if phi.Op != ssa.Phi || webOf[n] == nil {
			continue
		}
		for _, arg := range slices.Backward(phi.Args) {
			if number := a.of(arg).number; number != untracked && webOf[number] != nil {
				a.absorb(webOf[n].root(), webOf[number].root())
			}
		}
	}
	webs = slices.DeleteFunc(webs, func(w *web) bool { return w.merged != nil })
	slices.SortStableFunc(webs, func(x, y *web) int { return int(x.start - y.start) })
	var busyUntil []int32
	for _, w := range webs {
		slot := slices.IndexFunc(busyUntil, func(end int32) bool { return end < w.start })
		if slot < 0 {
			slot, busyUntil = len(busyUntil), append(busyUntil, 0)
		}
		w.slot, busyUntil[slot] = int32(slot), w.end
	}
	a.Slots = int32(len(busyUntil))
	for n, w := range webOf {
		if w != nil {
			a.of(a.values[n]).slot = w.root().slot
		}
	}
}

// absorb makes another web part of w, unless they are live together somewhere.
func (a *Allocator) absorb(w, other *web) {
	if w == other {
		return
	}
	spans := a.spanLists.Make(len(w.spans) + len(other.spans))[:0]
	for x, y := w.spans, other.spans; len(x)+len(y) > 0; {
		if len(x) == 0 || len(y) > 0 && y[0].start < x[0].start {
			x, y = y, x
		}
		if last := len(spans) - 1; last >= 0 && spans[last].end > x[0].start {
			return
		}
		spans, x = append(spans, x[0]), x[1:]
	}
	w.spans, w.start, w.end = spans, min(w.start, other.start), max(w.end, other.end)
	other.merged, other.spans = w, nil
}
