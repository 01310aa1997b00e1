package emit

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// operand returns the way to read a value where it is.
func (e *Emitter) operand(where regalloc.Location) Operand {
	switch v := where.Value; {
	case where.Register != None:
		return Direct(where.Register)
	case v.Op == ssa.Object:
		return At(HeapBase, heap.MetadataOffset+int32(v.Aux))
	case v.Op != ssa.Const:
		return e.slot(e.recorder.Slot(where))
	case v.Type.IsFloat() || !FitsIn32(v.Aux):
		return e.Pooled(v.Aux)
	default:
		return Immediate(int32(v.Aux))
	}
}

// Arg returns the way to read an argument where it is.
func (e *Emitter) Arg(in *Instruction, i int) Operand { return e.operand(in.Args[i]) }

func (e *Emitter) slot(n int32) Operand { return At(FrameEnd, n*rt.SlotSize-e.frameSize) }

// A Move is one of several that are to happen at once.
type Move struct {
	To, From Operand
	Type     ssa.Type
}

func (e *Emitter) plan(to Operand, from regalloc.Location) {
	if source := e.operand(from); source != to {
		e.moves = append(e.moves, Move{to, source, from.Value.Type})
	}
}

func (e *Emitter) moveOnEdge(moves []regalloc.Move) {
	for _, m := range moves {
		e.plan(e.operand(m.To), m.From)
	}
	e.moveAtOnce()
}

func (e *Emitter) moveAtOnce() {
	MoveAtOnce(e.Processor, e.moves)
	e.moves = e.moves[:0]
}

// MoveAtOnce makes moves in an order in which none overwrites what another has yet to read. It overwrites the list, and Scratch.
func MoveAtOnce(a Moves, moves []Move) {
	isFree := func(m Move) bool {
		return !slices.ContainsFunc(moves, func(other Move) bool { return other.From == m.To })
	}
	for len(moves) > 0 {
		if i := slices.IndexFunc(moves, isFree); i >= 0 {
			a.Move(moves[i].To, moves[i].From, moves[i].Type)
			moves = slices.Delete(moves, i, i+1)
			continue
		}
		// Only cycles are left.
		a.LoadValue(Scratch, moves[0].From, moves[0].Type)
		moves[0].From = Direct(Scratch)
	}
}
