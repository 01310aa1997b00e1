package amd64

import (
	"math/bits"
	"slices"

	"github.com/fastjvm/fastjvm/internal/elementary"
	"github.com/fastjvm/fastjvm/internal/elementary/formula"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// tableBase has the address of elementary.Table.
const tableBase = r13

var (
	formulaScalars = [...]scalar{
		formula.Add: addScalar, formula.Subtract: subtractScalar, formula.Multiply: multiplyScalar, formula.Divide: divideScalar,
	}
	formulaArithmetic = [...]arithmetic{formula.Minus: sub, formula.And: and, formula.Or: or}
	formulaShifts     = [...]shift{formula.ShiftLeft: shl, formula.ShiftRight: sar}
	// These forms overwrite a factor. Those that overwrite the addend are intoAddend further on.
	fusedOpcodes = [...]opcode{
		formula.MultiplyAdd: fusedMulAdd, formula.MultiplySubtract: fusedMulAdd + 2, formula.SubtractProduct: fusedMulAdd + 4,
	}
)

const intoAddend = 0x10

// A formulaWriter gives each step a register until its last use. The arguments keep theirs, for Go.
type formulaWriter struct {
	natives
	steps   []formula.Step
	places  []operand
	lastUse []int
	free    regalloc.Set
	// pastReturn is where the latest If goes on.
	pastReturn label
}

// formula writes the stub for a function of Math. It needs FMA.
func (n natives) formula(f formula.Function) {
	steps := f.Steps()
	w := formulaWriter{natives: n, steps: steps, places: make([]operand, len(steps)), lastUse: make([]int, len(steps))}
	w.free = (integers | floats) &^ regalloc.SetOf(tableBase, xmm0, xmm0+1)
	for i, s := range steps {
		for _, arg := range s.Args[:s.Arity] {
			w.lastUse[arg] = i
		}
	}
	n.loadNumber(tableBase, addressOf(&elementary.Table))
	for i, s := range steps {
		if s.Op.HasResult() {
			w.places[i] = w.compute(i)
		} else {
			w.decide(i)
		}
		for _, arg := range s.Args[:s.Arity] {
			if w.endsAt(arg, i) && w.places[arg] != w.places[i] {
				w.free |= regalloc.SetOf(w.places[arg].base)
			}
		}
	}
}

// endsAt reports whether a step may overwrite the register of an earlier one.
func (w *formulaWriter) endsAt(arg uint8, step int) bool {
	return w.lastUse[arg] == step && w.places[arg].isRegister() && w.steps[arg].Op != formula.Argument
}

func (w *formulaWriter) take(among regalloc.Set) register {
	if w.free&among == 0 {
		panic("a formula needs too many registers")
	}
	r := register(bits.TrailingZeros64(uint64(w.free & among)))
	w.free &^= regalloc.SetOf(r)
	return r
}

// overwritable returns a register that has an argument, for the step's result.
func (w *formulaWriter) overwritable(arg uint8, step int) register {
	if w.endsAt(arg, step) {
		return w.places[arg].base
	}
	among := integers
	if w.steps[arg].Op.GivesFloat() {
		among = floats
	}
	r := w.take(among)
	w.load(r, w.places[arg], ssa.Long)
	return r
}

// inRegister loads a float that is a constant.
func (w *formulaWriter) inRegister(x operand) register {
	if x.isRegister() {
		return x.base
	}
	w.load(floatScratch, x, ssa.Double)
	return floatScratch
}

func (w *formulaWriter) compute(i int) operand {
	s := w.steps[i]
	a, b := w.places[s.Args[0]], w.places[s.Args[1]]
	var result register
	switch s.Op {
	case formula.Argument:
		result = floatArguments[s.N]
	case formula.Constant, formula.Integer:
		return w.constant(s.N)
	case formula.Add, formula.Subtract, formula.Multiply, formula.Divide:
		result = w.take(floats)
		w.vex(formulaScalars[s.Op].of(ssa.Double), bits32, result, w.inRegister(a), b)
	case formula.MultiplyAdd, formula.MultiplySubtract, formula.SubtractProduct:
		result = w.fuse(i)
	case formula.SquareRoot:
		result = w.take(floats)
		w.vex(squareRoot.of(ssa.Double), bits32, result, a.base, a)
	case formula.FromBits:
		result = w.take(floats)
		w.load(result, a, ssa.Double)
	case formula.FromSigned:
		result = w.take(floats)
		w.vex(fromInteger.of(ssa.Double), bits64, result, xmm0, a)
	case formula.Lookup:
		result = w.take(floats)
		w.load(result, indexed(tableBase, a.base, 3, 8*int32(s.N)), ssa.Double)
	case formula.Bits:
		result = w.take(integers)
		w.load(result, a, ssa.Long)
	case formula.Minus, formula.And, formula.Or:
		result = w.overwritable(s.Args[0], i)
		w.arithmetic(formulaArithmetic[s.Op], bits64, direct(result), b)
	case formula.ShiftLeft, formula.ShiftRight:
		result = w.overwritable(s.Args[0], i)
		w.shiftBy(formulaShifts[s.Op], bits64, result, int32(s.N))
	}
	return direct(result)
}

// fuse overwrites a factor if that ends here and the addend does not.
func (w *formulaWriter) fuse(i int) register {
	s := w.steps[i]
	factors, addend := s.Args[:2], s.Args[2]
	if ending := slices.IndexFunc(factors, func(f uint8) bool { return w.endsAt(f, i) }); ending >= 0 && !w.endsAt(addend, i) {
		result := w.places[factors[ending]].base
		w.vex(fusedOpcodes[s.Op], bits64, result, w.inRegister(w.places[factors[1-ending]]), w.places[addend])
		return result
	}
	result := w.overwritable(addend, i)
	w.vex(fusedOpcodes[s.Op]+intoAddend, bits64, result, w.inRegister(w.places[factors[0]]), w.places[factors[1]])
	return result
}

func (w *formulaWriter) decide(i int) {
	s := w.steps[i]
	a, b := w.places[s.Args[0]], w.places[s.Args[1]]
	switch s.Op {
	case formula.Require:
		w.arithmetic(cmp, bits64, a, b)
		w.jump(aboveOrEqual, w.inGo)
	case formula.If:
		w.pastReturn = w.newLabel()
		w.arithmetic(cmp, bits64, a, b)
		w.hop(aboveOrEqual, w.pastReturn)
	case formula.Return:
		w.load(xmm0, a, ssa.Double)
		w.raw(ret)
		if i < len(w.steps)-1 {
			w.bind(w.pastReturn)
		}
	}
}
