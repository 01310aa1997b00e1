package threaded

import (
	"testing"

	"github.com/fastjvm/fastjvm/internal/ir"
)

func TestLinksFollowSegmentsThatOnlyJump(t *testing.T) {
	const firstStub, secondStub, closure = 0x100, 0x200, 0x300
	m := &Method{}
	first, second := &segment{method: m, first: firstStub}, &segment{method: m, first: secondStub}
	last := &segment{method: m, first: closure}
	last.translated.Store(true)
	m.segments = map[int32]*segment{1: first, 2: second, 3: last}
	jump := func(from *segment, to int32) {
		if err := from.install(nil, &ir.Translation{Blocks: []*ir.Block{{Place: &ir.Place{BCI: to}}}}); err != nil {
			t.Fatal(err)
		}
	}
	var early, late word
	first.link(&early)
	jump(first, 2)
	first.link(&late)
	if early != secondStub || late != secondStub {
		t.Errorf("after one jump the links are %#x and %#x, want the next stub", early, late)
	}
	jump(second, 3)
	if early != closure || late != closure || first.first != closure {
		t.Errorf("after two jumps the links are %#x and %#x and the entry is %#x, want the closure", early, late, first.first)
	}
}
