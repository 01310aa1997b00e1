package amd64

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

func sizeOf(t ssa.Type) size {
	if t.IsWide() {
		return bits64
	}
	return bits32
}

// operand returns the way to read a value where it is.
func (e *emitter) operand(where regalloc.Location) operand {
	switch v := where.Value; {
	case where.Register != none:
		return direct(where.Register)
	case v.Op == ssa.Object:
		return at(heapBase, heap.MetadataOffset+int32(v.Aux))
	case v.Op != ssa.Const:
		return e.slot(e.recorder.Slot(where))
	case v.Type.IsFloat() || !fitsIn32(v.Aux):
		return e.pooled(v.Aux)
	default:
		return immediate(int32(v.Aux))
	}
}

func (e *emitter) arg(in *instruction, i int) operand { return e.operand(in.Args[i]) }

func (e *emitter) slot(n int32) operand { return at(frameEnd, n*rt.SlotSize-e.frameSize) }

// move copies a value between any two places, and may change the flags. It fills a whole slot.
func (a *assembler) move(to, from operand, t ssa.Type) {
	switch {
	case to == from:
	case from == immediate(0) && to.isRegister():
		a.arithmetic(xor, bits32, to, to)
	case to.isRegister():
		a.load(to.base, from, t)
	case from.isImmediate():
		a.storeNumber(bits64, to, from.value)
	case from.isXMM():
		a.op(storeScalar.of(ssa.Double), bits32, from.base, to)
	case from.isRegister():
		a.op(store, bits64, from.base, to)
	default:
		a.load(floatScratch, from, t)
		a.move(to, direct(floatScratch), t)
	}
}

// load is move to a register, but leaves the flags alone.
func (a *assembler) load(to register, from operand, t ssa.Type) {
	switch {
	case from.is(to):
	case to >= xmm0 && from.isXMM():
		a.op(copyVector, bits32, to, from)
	case to >= xmm0 && from.isRegister():
		a.op(integerToXMM, sizeOf(t), to, from)
	case to >= xmm0:
		a.op(loadScalar.of(t), bits32, to, from)
	case from.isXMM():
		a.op(xmmToInteger, sizeOf(t), from.base, direct(to))
	case from.isImmediate() && t.IsWide():
		a.loadNumber(to, int64(from.value))
	case from.isImmediate():
		a.loadNumber(to, int64(uint32(from.value)))
	default:
		a.op(load, sizeOf(t), to, from)
	}
}

// A move is one of several that are to happen at once.
type move struct {
	to, from operand
	t        ssa.Type
}

func (e *emitter) plan(to operand, from regalloc.Location) {
	if source := e.operand(from); source != to {
		e.moves = append(e.moves, move{to, source, from.Value.Type})
	}
}

func (e *emitter) moveOnEdge(moves []regalloc.Move) {
	for _, m := range moves {
		e.plan(e.operand(m.To), m.From)
	}
	e.moveAtOnce()
}

// moveAtOnce makes the planned moves in an order in which none overwrites what another has yet to read.
func (e *emitter) moveAtOnce() {
	isFree := func(m move) bool {
		return !slices.ContainsFunc(e.moves, func(other move) bool { return other.from == m.to })
	}
	for len(e.moves) > 0 {
		if i := slices.IndexFunc(e.moves, isFree); i >= 0 {
			e.move(e.moves[i].to, e.moves[i].from, e.moves[i].t)
			e.moves = slices.Delete(e.moves, i, i+1)
			continue
		}
		// Only cycles are left.
		saved := e.moves[0]
		e.load(scratch, saved.from, saved.t)
		e.moves[0].from = direct(scratch)
	}
}
