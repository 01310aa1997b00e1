package amd64

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/arch/x86/x86asm"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/emit"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A registerFile has the 64 bits in each register and slot, under its decoded name. It runs only the instructions that move them.
type registerFile map[x86asm.Arg]uint64

// placeOf returns the whole of which an operand may be the lower half.
func placeOf(arg x86asm.Arg) x86asm.Arg {
	if r, isRegister := arg.(x86asm.Reg); isRegister && r >= x86asm.EAX && r <= x86asm.R15L {
		return r - x86asm.EAX + x86asm.RAX
	}
	return canonical(arg)
}

func (p registerFile) run(t *testing.T, in x86asm.Inst) {
	to, value := placeOf(in.Args[0]), p[placeOf(in.Args[1])]
	if n, isNumber := in.Args[1].(x86asm.Imm); isNumber {
		value = uint64(n)
	}
	isNarrow := in.DataSize == 32
	switch in.Op {
	case x86asm.MOV:
	case x86asm.XOR:
		value ^= p[to]
	case x86asm.MOVD, x86asm.MOVSS:
		isNarrow = true
	case x86asm.MOVQ, x86asm.MOVSD_XMM, x86asm.MOVAPS:
		isNarrow = false
	default:
		t.Fatalf("%v is no move", in)
	}
	if _, isMemory := to.(x86asm.Mem); isNarrow && isMemory {
		t.Fatalf("%v fills half a slot", in)
	}
	if isNarrow {
		value = uint64(uint32(value))
	}
	p[to] = value
}

// randomMoves returns moves to distinct places. With few places, most are in chains and cycles.
func randomMoves(random *rand.Rand, places []Operand) (moves []emit.Move) {
	types := []ssa.Type{ssa.Int, ssa.Long, ssa.Float, ssa.Double, ssa.Ref}
	places = slices.Clone(places)
	random.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	places = places[:2+random.IntN(len(places)-1)]
	typeIn := map[Operand]ssa.Type{}
	for _, place := range places {
		typeIn[place] = types[random.IntN(len(types))]
	}
	for to, from := range random.Perm(len(places)) {
		m := emit.Move{To: places[to], From: places[from]}
		switch random.IntN(12) {
		case 0:
			continue
		case 1, 2:
			m.From = places[random.IntN(len(places))]
		}
		m.Type = typeIn[m.From]
		if !m.To.IsFloat() && random.IntN(12) == 0 {
			m.From, m.Type = Immediate(edgeNumbers[random.IntN(len(edgeNumbers))]), types[random.IntN(2)]
		}
		if m.From != m.To {
			moves = append(moves, m)
		}
	}
	return moves
}

func TestMovesHappenAtOnce(t *testing.T) {
	var places []Operand
	for _, r := range []Register{rax, rcx, rdx, rsi, r8, r13, xmm0, xmm0 + 1, xmm0 + 8, xmm0 + 14} {
		places = append(places, Direct(r))
	}
	for slot := range int32(6) {
		places = append(places, At(FrameEnd, 64-48*slot))
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		before := registerFile{}
		for _, place := range places {
			before[decoded(place, Bits64)] = random.Uint64()
		}
		moves := randomMoves(random, places)
		var e assembler
		emit.MoveAtOnce(&e, slices.Clone(moves))
		after, code := maps.Clone(before), decode(t, e.Code)
		for _, in := range code {
			after.run(t, in)
		}
		for _, place := range places {
			got, want := after[decoded(place, Bits64)], before[decoded(place, Bits64)]
			if i := slices.IndexFunc(moves, func(m emit.Move) bool { return m.To == place }); i >= 0 {
				got, want = outcome(moves[i], got, before)
			}
			if got != want {
				t.Fatalf("%v holds %#x, want %#x, after %v, which is %v", decoded(place, Bits64), got, want, moves, code)
			}
		}
	}
}

// outcome returns the bits of its target that a move must set, and what they should be.
// An integer register has zeros above a narrow value; elsewhere those bits do not matter.
func outcome(m emit.Move, target uint64, before registerFile) (got, want uint64) {
	want = before[decoded(m.From, Bits64)]
	if m.From.IsImmediate() {
		want = uint64(m.From.Value)
	}
	switch {
	case m.Type.IsWide():
		return target, want
	case m.To.IsRegister() && !m.To.IsFloat():
		return target, uint64(uint32(want))
	}
	return uint64(uint32(target)), uint64(uint32(want))
}
