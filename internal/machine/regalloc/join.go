package regalloc

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/ssa"
)

// startBlock chooses what is in the registers at the start of a block.
func (a *Allocator) startBlock(b *ssa.Block) {
	for r := range a.occupied.All {
		a.release(r)
	}
	if len(b.Preds) == 0 {
		return
	}
	likeliest := 0
	for i, pred := range b.Preds {
		if pred.Index < b.Index && pred.Frequency > b.Preds[likeliest].Frequency {
			likeliest = i
		}
	}
	before := &a.atEnd[b.Preds[likeliest].Index]
	for r := range before.occupied.All {
		v := before.holds[r]
		if n := a.of(v).number; n == untracked && len(b.Preds) == 1 || n != untracked && a.liveAtStart(b).has(n) {
			a.assign(v, r)
			a.stored |= before.stored & r.bit()
		}
	}
	switch {
	case b.IsHeader():
		a.startLoop(b, before)
	case len(b.Preds) > 1:
		a.startJoin(b, likeliest, before)
	}
	for _, phi := range b.Phis {
		r := a.of(phi)
		r.needsSlot = r.register == NoRegister
		if r.register != NoRegister {
			r.hint = r.register
		}
	}
}

func (s *registers) find(v *ssa.Value) Register {
	return Register(slices.Index(s.holds[:], v))
}

func (a *Allocator) startJoin(b *ssa.Block, likeliest int, before *registers) {
	// A store on a way that is not rare would cost as much as one later, which may not be needed.
	for _, pred := range b.Preds {
		if pred.Frequency*4 > b.Frequency {
			other := &a.atEnd[pred.Index]
			for r := range (other.occupied &^ other.stored).All {
				a.stored &^= a.of(other.holds[r]).register.bit()
			}
		}
	}
	var homeless []*ssa.Value
	for _, phi := range b.Phis {
		arg := phi.Args[likeliest]
		switch r := before.find(arg); {
		case r != NoRegister && !a.occupied.Has(r):
			a.assign(phi, r)
		case r != NoRegister || arg.IsConstant() || a.distance(phi, b, a.position) < soon:
			homeless = append(homeless, phi)
		}
	}
	for _, phi := range homeless {
		a.assignIfFree(phi, a.joinHint(phi))
	}
}

// soon is a distance within which a value is worth a register at a join.
const soon = 8

func (a *Allocator) assignIfFree(v *ssa.Value, hint Register) {
	free := a.target.Registers(v.Type) &^ a.occupied
	if free.Has(hint) {
		a.assign(v, hint)
	} else if free != 0 {
		a.assign(v, free.first())
	}
}

// workingRegisters is how many of each kind a loop's header leaves for the values that are made inside.
const workingRegisters = 2

// startLoop gives registers to the values that the loop uses first, and takes them from those that it does not use.
func (a *Allocator) startLoop(b *ssa.Block, before *registers) {
	horizon, calls := a.firstCallIn(b.Loop)
	inMemory := a.neededInMemory(b.Loop)
	var wanted []*ssa.Value
	want := func(v *ssa.Value) {
		if a.useFrom(v, a.position) <= horizon {
			wanted = append(wanted, v)
		}
	}
	for _, phi := range b.Phis {
		want(phi)
	}
	phis := len(wanted)
	a.liveAtStart(b).eachIn(nil, func(n int32) { want(a.values[n]) })
	// A phi without a register costs a store and a load in each iteration, and any other value only a load.
	byUse := func(x, y *ssa.Value) int { return int(a.useFrom(x, a.position) - a.useFrom(y, a.position)) }
	slices.SortStableFunc(wanted[:phis], byUse)
	slices.SortStableFunc(wanted[phis:], byUse)
	for _, t := range [...]ssa.Type{ssa.Int, ssa.Double} {
		kind := a.target.Registers(t)
		ofKind := slices.DeleteFunc(slices.Clone(wanted), func(v *ssa.Value) bool { return v.Type.IsFloat() != t.IsFloat() })
		room := kind.len() - workingRegisters
		isTight := calls || len(ofKind)+2*workingRegisters > room
		ofKind = ofKind[:min(len(ofKind), room)]
		spare := room - len(ofKind) - workingRegisters
		for r := range (kind & a.occupied).All {
			if slices.Contains(ofKind, a.holds[r]) {
				continue
			}
			spare--
			if calls || spare < 0 {
				a.release(r)
			}
		}
		a.giveRegisters(ofKind, b, before)
		for r := range (kind & a.occupied).All {
			// What may lose its register inside is stored once, before the loop.
			if v := a.holds[r]; v.Block != b && (isTight || before.find(v) == NoRegister || slices.Contains(inMemory, v)) {
				a.stored |= r.bit()
			}
		}
	}
}

func (a *Allocator) giveRegisters(values []*ssa.Value, header *ssa.Block, before *registers) {
	for _, v := range values {
		if v.Block != header {
			continue
		}
		if r := before.find(v.Args[0]); r != NoRegister && !a.occupied.Has(r) {
			a.assign(v, r)
		}
	}
	for _, v := range values {
		if a.of(v).register == NoRegister {
			a.assignIfFree(v, a.joinHint(v))
		}
	}
}

// firstCallIn returns the position of the first call that most iterations of a loop make, or else the loop's end.
func (a *Allocator) firstCallIn(loop *ssa.Loop) (position int32, found bool) {
	for _, b := range loop.Blocks {
		if b.Frequency < loop.Header.Frequency/2 {
			continue
		}
		if at := slices.IndexFunc(b.Values, func(v *ssa.Value) bool { return v.Op.IsCall() }); at >= 0 {
			return a.starts[b.Index] + 1 + int32(at), true
		}
	}
	return a.loopEnd(loop), false
}

// neededInMemory returns the values that a loop's accesses outside the heap want in their slots.
func (a *Allocator) neededInMemory(loop *ssa.Loop) (values []*ssa.Value) {
	for _, b := range loop.Blocks {
		for _, v := range b.Values {
			if v.Op.IsRawAccess() && v.State != nil {
				v.State.Each(func(needed *ssa.Value) { values = append(values, needed) })
			}
		}
	}
	return values
}

// connect makes the moves on the edge from one predecessor of a join.
func (a *Allocator) connect(b *ssa.Block, from int) {
	pred := b.Preds[from]
	end, start := &a.atEnd[pred.Index], &a.atStart[b.Index]
	var moves []Move
	for r := range start.occupied.All {
		v, source := start.holds[r], start.holds[r]
		if v.Op == ssa.Phi && v.Block == b {
			source = v.Args[from]
		}
		if held := end.find(source); held != r {
			moves = a.moveLists.Append(moves, Move{Location{source, held}, Location{v, r}})
		}
	}
	for r := range (end.occupied &^ end.stored).All {
		v := end.holds[r]
		record := a.of(v)
		if record.number == untracked || !a.liveAtStart(b).has(record.number) {
			continue
		}
		if held := start.find(v); held == NoRegister || start.stored.Has(held) {
			record.needsSlot = true
			moves = a.moveLists.Append(moves, Move{Location{v, r}, Location{v, NoRegister}})
		}
	}
	for _, phi := range b.Phis {
		if start.find(phi) == NoRegister {
			source := phi.Args[from]
			moves = a.moveLists.Append(moves, Move{Location{source, end.find(source)}, Location{phi, NoRegister}})
		}
	}
	a.Blocks[pred.Index].Moves = moves
}
