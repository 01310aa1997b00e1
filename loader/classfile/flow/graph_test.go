package flow_test

import (
	"slices"
	"testing"

	cf "github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

func graphOf(handlers []cf.Handler, ops ...cf.Opcode) *flow.Graph {
	code := &cf.Code{Handlers: handlers}
	for _, op := range ops {
		code.Bytes = append(code.Bytes, byte(op))
	}
	return flow.New(code)
}

// countdown is: int b = 0; try { while (a != 0) { b = c; a--; } } catch (any) { return d; } return b;
func countdown() *flow.Graph {
	return graphOf([]cf.Handler{{Start: 2, End: 14, Target: 16}},
		cf.Iconst0, cf.Istore1,
		cf.Iload0, cf.Ifeq, 0, 11,
		cf.Iload2, cf.Istore1, cf.Iinc, 0, 0xFF, cf.Goto, 0xFF, 0xF7,
		cf.Iload1, cf.Ireturn,
		cf.Pop, cf.Iload3, cf.Ireturn)
}

func slotsOf(set flow.SlotSet) (slots []int32) {
	for slot := range int32(4) {
		if set.Has(slot) {
			slots = append(slots, slot)
		}
	}
	return slots
}

func TestBlocksAndEdges(t *testing.T) {
	g := countdown()
	want := []struct {
		start      int
		successors []int
		handlers   int
	}{{0, []int{1}, 0}, {2, []int{3, 2}, 1}, {6, []int{1}, 1}, {14, nil, 0}, {16, nil, 0}}
	if len(g.Blocks) != len(want) {
		t.Fatalf("got the blocks %v", g.Blocks)
	}
	for i, w := range want {
		if b := g.Blocks[i]; b.Start != w.start || !slices.Equal(b.Successors, w.successors) || len(g.Handlers(i)) != w.handlers {
			t.Errorf("block %d is %+v with %d handlers, want %+v", i, b, len(g.Handlers(i)), w)
		}
	}
}

func TestLivenessCoversLoopsAndHandlers(t *testing.T) {
	live := countdown().Liveness(4, flow.NoMonitor)
	for bci, want := range map[int][]int32{0: {0, 2, 3}, 2: {0, 1, 2, 3}, 7: {0, 2, 3}, 11: {0, 1, 2, 3}, 14: {1}, 16: {3}} {
		if got := slotsOf(live.At(bci)); !slices.Equal(got, want) {
			t.Errorf("live at %d: got %v, want %v", bci, got, want)
		}
	}
}

func TestOrderFindsWhatALoopChanges(t *testing.T) {
	order := countdown().OrderFrom(0, 4)
	if want := []int{0, 1, 2, 3}; !slices.Equal(order.Blocks, want) {
		t.Errorf("the order is %v, want %v", order.Blocks, want)
	}
	if got, want := slotsOf(order.Loops[1]), []int32{0, 1}; !slices.Equal(got, want) || order.Loops[2] != nil {
		t.Errorf("the loop changes %v, want %v", got, want)
	}
}
