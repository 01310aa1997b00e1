package rt

import "testing"

func TestPackedRefsGiveBackEveryMap(t *testing.T) {
	scope := &Scope{Body: &Body{}}
	sites := map[*Site]RefMap{{Scope: scope}: ""}
	for first := range int32(70) {
		for _, second := range []int32{0, first, 30, 31, 32, 500} {
			m := RefMap(AddSlot(AddSlot(nil, first), second))
			sites[&Site{Scope: scope, Refs: scope.Body.Pack(m)}] = m
		}
	}
	for site, want := range sites {
		if got := site.RefMap(); got != want {
			t.Errorf("packed %x, and got back %x", want, got)
		}
	}
}
