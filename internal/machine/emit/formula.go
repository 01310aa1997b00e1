package emit

import (
	"math/bits"
	"slices"

	"github.com/fastjvm/fastjvm/internal/elementary"
	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// tableBase has the address of elementary.Table.
const tableBase = Temp3

var (
	formulaArithmetic = [...]Operation{formula.Minus: Sub, formula.And: And, formula.Or: Or}
	formulaShifts     = [...]Shift{formula.ShiftLeft: Shl, formula.ShiftRight: Sar}
)

// A formulaWriter gives each step a register until its last use. The arguments keep theirs, for Go.
type formulaWriter struct {
	natives
	steps   []formula.Step
	places  []Operand
	lastUse []int
	free    regalloc.Set
	// pastReturn is where the latest If goes on.
	pastReturn Label
}

// formula writes the stub for a function of Math.
func (n natives) formula(f formula.Function) {
	steps := f.Steps()
	w := formulaWriter{natives: n, steps: steps, places: make([]Operand, len(steps)), lastUse: make([]int, len(steps))}
	w.free = (n.traits.Integers | n.traits.Floats) &^ regalloc.SetOf(tableBase, Float0, Float0+1)
	for i, s := range steps {
		for _, arg := range s.Args[:s.Arity] {
			w.lastUse[arg] = i
		}
	}
	n.LoadNumber(tableBase, addressOf(&elementary.Table))
	for i, s := range steps {
		if s.Op.HasResult() {
			w.places[i] = w.compute(i)
		} else {
			w.decide(i)
		}
		for _, arg := range s.Args[:s.Arity] {
			if w.endsAt(arg, i) && w.places[arg] != w.places[i] {
				w.free |= regalloc.SetOf(w.places[arg].Base)
			}
		}
	}
}

// endsAt reports whether a step may overwrite the register of an earlier one.
func (w *formulaWriter) endsAt(arg uint8, step int) bool {
	return w.lastUse[arg] == step && w.places[arg].IsRegister() && w.steps[arg].Op != formula.Argument
}

func (w *formulaWriter) take(among regalloc.Set) Register {
	if w.free&among == 0 {
		panic("a formula needs too many registers")
	}
	r := Register(bits.TrailingZeros64(uint64(w.free & among)))
	w.free &^= regalloc.SetOf(r)
	return r
}

// overwritable returns a register that has an argument, for the step's result.
func (w *formulaWriter) overwritable(arg uint8, step int) Register {
	if w.endsAt(arg, step) {
		return w.places[arg].Base
	}
	among := w.traits.Integers
	if w.steps[arg].Op.GivesFloat() {
		among = w.traits.Floats
	}
	r := w.take(among)
	w.LoadValue(r, w.places[arg], ssa.Long)
	return r
}

func (w *formulaWriter) compute(i int) Operand {
	s := w.steps[i]
	a, b := w.places[s.Args[0]], w.places[s.Args[1]]
	integers, floats := w.traits.Integers, w.traits.Floats
	var result Register
	switch s.Op {
	case formula.Argument:
		result = FloatArguments[s.N]
	case formula.Constant, formula.Integer:
		return w.constant(s.N)
	case formula.Add, formula.Subtract, formula.Multiply, formula.Divide, formula.SquareRoot, formula.FromSigned:
		result = w.take(floats)
		w.Formula(s.Op, result, [...]Operand{a, b, {}})
	case formula.MultiplyAdd, formula.MultiplySubtract, formula.SubtractProduct:
		result = w.fuse(i)
	case formula.FromBits:
		result = w.take(floats)
		w.LoadValue(result, a, ssa.Double)
	case formula.Lookup:
		result = w.take(floats)
		w.LoadValue(result, Indexed(tableBase, a.Base, 3, 8*int32(s.N)), ssa.Double)
	case formula.Bits:
		result = w.take(integers)
		w.LoadValue(result, a, ssa.Long)
	case formula.Minus, formula.And, formula.Or:
		result = w.overwritable(s.Args[0], i)
		w.Arithmetic(formulaArithmetic[s.Op], Bits64, Direct(result), b)
	case formula.ShiftLeft, formula.ShiftRight:
		result = w.overwritable(s.Args[0], i)
		w.shiftBy(formulaShifts[s.Op], Bits64, result, int32(s.N))
	}
	return Direct(result)
}

// fuse overwrites a factor if that ends here and the addend does not.
func (w *formulaWriter) fuse(i int) Register {
	s := w.steps[i]
	factors, addend := s.Args[:2], s.Args[2]
	if ending := slices.IndexFunc(factors, func(f uint8) bool { return w.endsAt(f, i) }); ending >= 0 && !w.endsAt(addend, i) {
		result := w.places[factors[ending]].Base
		w.Formula(s.Op, result, [...]Operand{Direct(result), w.places[factors[1-ending]], w.places[addend]})
		return result
	}
	result := w.overwritable(addend, i)
	w.Formula(s.Op, result, [...]Operand{w.places[factors[0]], w.places[factors[1]], Direct(result)})
	return result
}

func (w *formulaWriter) decide(i int) {
	s := w.steps[i]
	a, b := w.places[s.Args[0]], w.places[s.Args[1]]
	switch s.Op {
	case formula.Require:
		w.Compare(Bits64, a, b)
		w.Jump(AboveOrEqual, w.inGo)
	case formula.If:
		w.pastReturn = w.NewLabel()
		w.Compare(Bits64, a, b)
		w.Hop(AboveOrEqual, w.pastReturn)
	case formula.Return:
		w.LoadValue(Float0, a, ssa.Double)
		w.Return()
		if i < len(w.steps)-1 {
			w.Bind(w.pastReturn)
		}
	}
}
