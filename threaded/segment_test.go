package threaded

import (
	"testing"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

func TestLinksFollowSegmentsThatOnlyJump(t *testing.T) {
	m, scope := &Method{}, &rt.Scope{Method: &loader.Method{}}
	scope.Method.State.Store(m)
	var code [4]word
	addressOf := func(i int) word { return word(uintptr(unsafe.Pointer(&code[i]))) }
	for i := range 3 {
		stub := rt.Site{Scope: scope, BCI: int32(i + 1), Resume: unsafe.Pointer(&code[i])}
		m.segments = append(m.segments, &segment{site: site{Site: stub}, first: uintptr(addressOf(i))})
	}
	first, second, secondStub, closure := m.segments[0], m.segments[1], addressOf(1), addressOf(3)
	m.segments[2].first = uintptr(closure)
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
	if early != closure || late != closure || word(first.first) != closure {
		t.Errorf("after two jumps the links are %#x and %#x and the entry is %#x, want the closure", early, late, first.first)
	}
}
