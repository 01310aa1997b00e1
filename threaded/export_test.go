package threaded

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// PrintSegments returns the IR and the closures of each segment of a method that has run.
func PrintSegments(t *rt.Thread, method *loader.Method, _ *heap.Arena) string {
	m := methodOf(method)
	a := m.engine.assemblers.New().(*assembler)
	show := func(from ir.Place) string {
		code := a.translator.Segment(t, &m.Profile, m.scope, from)
		return code.Print(t.Memory) + a.listClosures(code)
	}
	text := "entry\n" + show(ir.Place{BCI: ir.MethodEntry})
	for _, s := range m.segments {
		if s.isTranslated() {
			text += fmt.Sprintf("\nsegment %d\n", s.site.BCI) + show(s.start())
		}
	}
	return text
}

// PrintOptimized returns the closures of a whole method.
func PrintOptimized(t *rt.Thread, method *loader.Method, arena *heap.Arena) string {
	m := methodOf(method)
	a := m.engine.assemblers.New().(*assembler)
	a.optimized = true
	return a.listClosures(a.translator.Optimize(t.VM, &m.Profile, ir.MethodEntry, arena))
}

// listClosures gives a line to each closure: the steps that it does, with where each branch goes, and then its successor.
func (a *assembler) listClosures(code *ir.Translation) string {
	a.flatten(code)
	a.layOut(a.targetOf(code.Blocks[0]))
	var text strings.Builder
	for _, start := range a.placed {
		p, at := &a.engine.patterns[a.steps[start].pattern], start
		words := []string{a.nameOf(start) + ":"}
		for range p.steps {
			s := &a.steps[at]
			if s.op.IsBranch() {
				words = append(words, fmt.Sprintf("%v(%s)", s.op, a.nameOf(a.targetOf(s.node.Target))))
			} else {
				words = append(words, s.op.String())
			}
			at = s.next
		}
		switch {
		case p.loops && at == start:
			words = append(words, "-> repeats in place")
		case at != nowhere:
			words = append(words, "->", a.nameOf(at))
		}
		fmt.Fprintln(&text, strings.Join(words, " "))
	}
	return text.String()
}

func (a *assembler) nameOf(to target) string {
	if to.isStep() {
		return fmt.Sprintf("closure %d", slices.Index(a.placed, to))
	}
	return fmt.Sprintf("segment %d", a.blocks[^to].Place.BCI)
}
