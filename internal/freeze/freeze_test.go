package freeze

import (
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/cache"
)

type node struct {
	name     string
	next     *node
	numbers  []int32
	inner    *int32
	raw      unsafe.Pointer
	shared   atomic.Pointer[node]
	boxed    any
	children []node
	memo     map[string]int `freeze:"-"`
	callback func()
}

func thawed(t *testing.T, root *node, from, to Region) *node {
	t.Helper()
	var e cache.Encoder
	if err := Freeze(&e, root, []Region{from}); err != nil {
		t.Fatal(err)
	}
	d := cache.NewDecoder(e)
	copied, err := Thaw[node](d, []Region{to})
	if err != nil || d.Err() != nil {
		t.Fatal(err, d.Err())
	}
	clear(e)
	runtime.GC()
	return copied
}

func TestAGraphKeepsItsShape(t *testing.T) {
	numbers := []int32{1, 2, 3, 4, 5, 6}
	root := &node{name: strings.Repeat("ab", 3), numbers: numbers[:4], inner: &numbers[1], memo: map[string]int{"a": 1}}
	root.children = []node{{name: root.name[1:3], next: root, numbers: numbers[2:]}, {name: "constant", numbers: []int32{}}}
	root.next, root.raw, root.boxed = &root.children[1], unsafe.Pointer(&root.children[0].next), &node{name: "boxed"}
	root.shared.Store(root)
	c := thawed(t, root, Region{}, Region{})
	first, second := &c.children[0], &c.children[1]
	for claim, holds := range map[string]bool{
		"it is a copy":             c != root && &c.numbers[0] != &numbers[0],
		"texts are kept":           c.name == "ababab" && first.name == "ba" && second.name == "constant",
		"cycles are kept":          first.next == c && c.shared.Load() == c,
		"inner pointers are kept":  c.next == second && c.inner == &c.numbers[1] && c.raw == unsafe.Pointer(&first.next),
		"slices still overlap":     &c.numbers[2] == &first.numbers[0] && slices.Equal(first.numbers, numbers[2:]),
		"appending makes a copy":   cap(c.numbers) == len(c.numbers),
		"empty is not nil":         second.numbers != nil && second.children == nil,
		"an interface is followed": c.boxed.(*node).name == "boxed" && c.boxed != root.boxed,
		"a tagged field is zero":   c.memo == nil,
	} {
		if !holds {
			t.Errorf("it is not so that %s", claim)
		}
	}
}

// newRegion returns memory of which all but the last word is saved, and its words.
func newRegion() (Region, *[4]uintptr) {
	words := new([4]uintptr)
	return Region{Memory: unsafe.Slice((*byte)(unsafe.Pointer(words)), unsafe.Sizeof(*words)), Saved: 3 * wordSize}, words
}

func TestARegionMoves(t *testing.T) {
	const tag = 0xABCD << 48
	from, words := newRegion()
	to, moved := newRegion()
	root := &node{raw: unsafe.Pointer(&words[3]), next: new(node)}
	lookalike := uintptr(unsafe.Pointer(root))
	words[0], words[1], words[2], words[3] = tag|uintptr(unsafe.Pointer(root.next)), uintptr(unsafe.Pointer(&words[2])), lookalike, 7
	from.Addresses = []*uintptr{&words[0], &words[1], &words[0]}
	c := thawed(t, root, from, to)
	want := [4]uintptr{tag | uintptr(unsafe.Pointer(c.next)), uintptr(unsafe.Pointer(&moved[2])), lookalike, 0}
	if *moved != want || c.raw != unsafe.Pointer(&moved[3]) {
		t.Errorf("the region has %x, want %x; its user points to %p", *moved, want, c.raw)
	}
}

func TestWhatCannotBeSavedIsRefused(t *testing.T) {
	for name, root := range map[string]*node{
		"a function":            {callback: runtime.GC},
		"an unknown type":       {boxed: new(float64)},
		"an address of nothing": {raw: unsafe.Pointer(new([64]int))},
	} {
		if Freeze(new(cache.Encoder), root, nil) == nil {
			t.Errorf("%s has been saved", name)
		}
	}
}

func TestEveryCutIsRefusedAndLeavesNoTrace(t *testing.T) {
	from, words := newRegion()
	words[0] = 1
	var e cache.Encoder
	if err := Freeze(&e, &node{next: &node{numbers: make([]int32, 3)}}, []Region{from}); err != nil {
		t.Fatal(err)
	}
	for size := range len(e) {
		to, moved := newRegion()
		if _, err := Thaw[node](cache.NewDecoder(e[:size]), []Region{to}); err == nil || moved[0] != 0 {
			t.Errorf("the first %d of %d bytes give %v, and leave %x", size, len(e), err, *moved)
		}
	}
}
