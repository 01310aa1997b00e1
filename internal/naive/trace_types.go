package naive

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A shadow follows the traced frames of one thread, since slots do not say what they hold.
type shadow struct{ frames []tracedFrame }

// A tracedFrame has the type of each slot of a frame, and the code that it runs.
type tracedFrame struct {
	locals, stack []classfile.Type
	own           *method
	uncovered     int
}

// Two more things that a slot can hold.
const (
	unset      classfile.Type = 0
	secondHalf classfile.Type = '2'
)

func (tr *tracer) shadowOf(t *rt.Thread) *shadow {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	if tr.shadows == nil {
		tr.shadows = map[*rt.Thread]*shadow{}
	}
	if tr.shadows[t] == nil {
		tr.shadows[t] = &shadow{}
	}
	return tr.shadows[t]
}

// pop drops the thread's top frame, and its shadow with the last one.
func (tr *tracer) pop(t *rt.Thread) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	s := tr.shadows[t]
	s.frames = s.frames[:len(s.frames)-1]
	if len(s.frames) == 0 {
		delete(tr.shadows, t)
	}
}

func (s *shadow) top() *tracedFrame { return &s.frames[len(s.frames)-1] }

func (s *shadow) push(m *method) {
	types := tracedFrame{locals: make([]classfile.Type, m.Locals)}
	m.ArgumentTypes(types.store)
	s.frames = append(s.frames, types)
}

func (f *tracedFrame) store(local int, t classfile.Type) {
	last := local + t.Slots() - 1
	if f.locals[local] == secondHalf {
		f.locals[local-1] = unset
	}
	if f.locals[last].Slots() == 2 {
		f.locals[last+1] = unset
	}
	f.locals[last] = secondHalf
	f.locals[local] = t
}

// apply changes the types as an instruction does if it completes.
func (f *tracedFrame) apply(in classfile.Instruction, pool *classfile.Pool) {
	if in.Op.IsShuffle() {
		pops, order := in.Op.Shuffle()
		popped := slices.Clone(f.stack[len(f.stack)-pops:])
		f.stack = f.stack[:len(f.stack)-pops]
		for _, which := range order {
			f.stack = append(f.stack, popped[which-'0'])
		}
		return
	}
	pops, pushes := in.StackEffect(pool)
	f.stack = append(f.stack[:len(f.stack)-pops], []classfile.Type{pushes.Computational(), secondHalf}[:pushes.Slots()]...)
	if stored := in.Stores(); stored != classfile.Void {
		f.store(in.A, stored)
	}
}
