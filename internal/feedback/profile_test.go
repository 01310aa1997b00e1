package feedback

import (
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader"
	cf "github.com/fastjvm/fastjvm/loader/classfile"
)

func TestNoTwoCountersShareAWord(t *testing.T) {
	h, err := heap.New(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = h.Close() })
	definer := &loader.Loader{Registry: &loader.Registry{Heap: h}}
	m := &loader.Method{Class: &loader.Class{Edition: loader.Edition{File: &cf.File{}}, Arena: h.NewArena(), Loader: definer}}
	code := m.Code()
	for range 3 { // the nop moves the next round to another place in the index's entries
		for _, op := range []cf.Opcode{cf.Ifeq, cf.Goto, cf.Invokevirtual, cf.Invokestatic, cf.Ifnull} {
			code.Bytes = append(code.Bytes, byte(op), 0, 0)
		}
		code.Bytes = append(code.Bytes, byte(cf.Nop))
	}
	code.Bytes = append(code.Bytes, byte(cf.Lookupswitch), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 7, 0, 0, 0, 0, byte(cf.Goto), 0, 0)
	var p Profile
	if err := p.Init(m); err != nil {
		t.Fatal(err)
	}
	counters := []heap.Word{p.CallCounter()}
	for bci, in := range cf.Instructions(code.Bytes) {
		switch in.Op {
		case cf.Ifeq, cf.Ifnull:
			counters = append(counters, p.TakenCounter(bci), p.NotTakenCounter(bci), p.LoopCounter(bci))
		case cf.Lookupswitch:
			counters = append(counters, p.CaseCounter(bci, 0), p.CaseCounter(bci, 1), p.LoopCounter(bci))
		case cf.Goto:
			counters = append(counters, p.LoopCounter(bci))
		case cf.Invokevirtual:
			counters = append(counters, p.wordsAt(bci))
		}
	}
	for _, counter := range counters {
		*p.Count(counter)++
	}
	for i, counter := range counters {
		if *p.Count(counter) != 1 {
			t.Errorf("counter %d is shared", i)
		}
	}
	if seen, others := p.ReceiversAt(9); seen != nil || others != 0 {
		t.Errorf("a static call has seen the receivers %v, and %v others", seen, others)
	}
}
