package ir_test

import (
	"slices"
	"testing"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	cf "github.com/fastjvm/fastjvm/loader/classfile"
)

// flowMethod returns a static method with four locals, so that its operand stack starts at slot 6.
func flowMethod(descriptor string, ops ...cf.Opcode) *loader.Method {
	class := &loader.Class{Edition: loader.Edition{File: &cf.File{}}}
	m := &loader.Method{Locals: 4, Member: cf.Member{Descriptor: descriptor, Flags: cf.Static}, Class: class}
	for _, op := range ops {
		m.Code().Bytes = append(m.Code().Bytes, byte(op))
	}
	return m
}

func checkFlow(t *testing.T, infer func(int) rt.RefMap, want map[int][]int32) {
	t.Helper()
	for bci, slots := range want {
		var got []int32
		refs := infer(bci)
		for slot := range int32(8 * len(refs)) {
			if refs.Has(slot) {
				got = append(got, slot)
			}
		}
		if !slices.Equal(got, slots) {
			t.Errorf("before %d: got %v, want %v", bci, got, slots)
		}
	}
}

func TestFlowFollowsTheStack(t *testing.T) {
	m := flowMethod("(J[I)V", cf.Lload0, cf.Aload2, cf.DupX2, cf.Astore3, cf.Lstore1, cf.Return)
	checkFlow(t, ir.InferFrame(m), map[int][]int32{0: {2}, 2: {2, 8}, 3: {2, 6, 9}, 4: {2, 3, 6}, 5: {3, 6}})
	checkFlow(t, ir.InferLocals(m), map[int][]int32{3: {2}, 5: {3}})
}

func TestFlowNeedsAReferenceOnEveryPath(t *testing.T) {
	loop := flowMethod("([I[I)V", cf.AconstNull, cf.Astore2, cf.Iconst0, cf.Istore0, cf.Goto, 0xFF, 0xFC, cf.Return)
	checkFlow(t, ir.InferLocals(loop), map[int][]int32{0: {1}, 2: {1, 2}, 7: nil})
}

func TestFlowIntoHandlers(t *testing.T) {
	m := flowMethod("([I[I)V", cf.Iconst0, cf.Istore0, cf.AconstNull, cf.Astore0, cf.Iconst0, cf.Istore1, cf.Return, cf.Athrow)
	m.Code().Handlers = []cf.Handler{{Start: 0, End: 6, Target: 7}}
	m.Flags |= cf.Synchronized
	checkFlow(t, ir.InferFrame(m), map[int][]int32{6: {0, 3}, 7: {1, 3, 6}})
}

func TestFlowInTheLargestMethod(t *testing.T) {
	const stores = 13000
	var ops []cf.Opcode
	for local := range stores {
		ops = append(ops, cf.AconstNull, cf.Wide, cf.Astore, cf.Opcode(local>>8), cf.Opcode(local))
	}
	m := flowMethod("()V", append(ops, cf.Return)...)
	m.Locals = stores
	infer := ir.InferLocals(m)
	for done := 1; done <= stores; done += 97 {
		if refs := infer(5 * done); !refs.Has(0) || !refs.Has(int32(done-1)) || refs.Has(int32(done)) {
			t.Fatalf("wrong after %d stores", done)
		}
	}
}

func TestDeadLocalsAreThoseThatNothingReads(t *testing.T) {
	// Local 0 is read in the first block, 1 in the second, and 2 by the handler. The second block starts at 4.
	m := flowMethod("([I[I[I)V", cf.Aload0, cf.Ifnull, 0, 3, cf.Aload1, cf.Astore3, cf.Nop, cf.Return, cf.Aload2, cf.Athrow)
	m.Code().Handlers = []cf.Handler{{Start: 0, End: 8, Target: 8}}
	for bci, want := range map[int][]int32{1: nil, 4: {0}, 6: {0}} {
		if got := ir.DeadLocals(m, bci); !slices.Equal(got, want) {
			t.Errorf("at %d: got %v, want %v", bci, got, want)
		}
	}
	onStack := flowMethod("([I)V", cf.Aload0, cf.Goto, 0, 3, cf.Athrow)
	if got := ir.DeadLocals(onStack, 4); got != nil {
		t.Errorf("%v are dead while one is on the stack", got)
	}
}
