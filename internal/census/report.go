package census

import (
	"slices"

	"github.com/fastjvm/fastjvm/prof"
)

// maxReported bounds the paths of a profile, for the sake of the viewer.
const maxReported = 20_000

// report gives a profile the paths that keep most alive. What the rest hold goes to the step others, where they branch off.
func (t *paths) report(into *prof.Retained) {
	type sum struct{ objects, bytes uint64 }
	kept := make([]sum, len(t.all))
	for _, p := range slices.Backward(t.all) {
		own := &kept[p.number]
		*own = sum{own.objects + p.objects, own.bytes + p.bytes}
		if p.parent != t.top {
			kept[p.parent.number].objects += own.objects
			kept[p.parent.number].bytes += own.bytes
		}
	}
	var tooSmall uint64
	if len(kept) > maxReported {
		sizes := make([]uint64, len(kept))
		for i := range kept {
			sizes[i] = kept[i].bytes
		}
		slices.Sort(sizes)
		tooSmall = sizes[len(sizes)-1-maxReported]
	}
	isReported := func(p *path) bool { return p.parent == t.top || kept[p.number].bytes > tooSmall }
	cut := make([]sum, len(t.all))
	for _, p := range t.all {
		if !isReported(p) {
			cut[p.parent.number].objects += kept[p.number].objects
			cut[p.parent.number].bytes += kept[p.number].bytes
		}
	}
	for _, p := range t.all {
		if !isReported(p) {
			continue
		}
		stack := p.stack()
		if p.bytes > 0 {
			into.Add(stack, p.objects, p.bytes)
		}
		if rest := cut[p.number]; rest.bytes > 0 {
			into.Add(slices.Insert(stack, 0, others), rest.objects, rest.bytes)
		}
	}
}

// stack names the path's class, and then each holder with the field that it holds by.
func (p *path) stack() []string {
	stack := []string{p.name}
	for ; p.depth > 1; p = p.parent {
		if p.via == nil {
			stack = append(stack, p.parent.name)
		} else {
			stack = append(stack, p.parent.name+"."+p.via.name)
		}
	}
	return stack
}
