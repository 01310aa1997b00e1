package regalloc

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A death is the last use of a value in a block.
type death struct {
	value    *ssa.Value
	position int32
	// isLate says that the value is needed until the instruction is done: it is in the state, or is the result itself.
	isLate bool
}

// A span is a run of positions in one block at which a phi, or an argument of one, is live.
type span struct {
	value      *ssa.Value
	start, end int32
}

func (a *Allocator) allocateBlock(b *ssa.Block) {
	a.block, a.position = b, a.starts[b.Index]
	a.findDeaths(b)
	a.startBlock(b)
	a.atStart[b.Index] = a.registers
	a.live.eachIn(a.joined, func(n int32) { a.of(a.values[n]).since = a.position })
	a.instructions = a.instructions[:0]
	for _, v := range b.Values {
		a.position++
		a.allocateValue(v)
	}
	a.live.eachIn(a.joined, func(n int32) { a.endSpan(a.values[n], a.position+1) })
	a.Blocks[b.Index].Instructions = a.instructionLists.Clone(a.instructions)
	a.atEnd[b.Index] = a.registers
}

func (a *Allocator) endSpan(v *ssa.Value, end int32) {
	a.spans = append(a.spans, span{v, a.of(v).since, end})
}

// findDeaths lists the block's deaths, the first last, and leaves live as it is at the start.
func (a *Allocator) findDeaths(b *ssa.Block) {
	clear(a.live)
	for _, next := range b.Succs {
		a.live.addAll(a.liveAtStart(next))
	}
	eachPhiArg(b, func(_, arg *ssa.Value) {
		if n := a.of(arg).number; n != untracked {
			a.live.add(n)
		}
	})
	a.deaths = a.deaths[:0]
	position, isLate := a.endOf(b), false
	use := func(v *ssa.Value) {
		if n := a.of(v).number; n != untracked && !a.live.has(n) {
			a.live.add(n)
			a.deaths = append(a.deaths, death{v, position, isLate})
		}
	}
	visited := a.graph.NewStamp()
	for _, v := range slices.Backward(b.Values) {
		isLate = true
		use(v)
		if n := a.of(v).number; n != untracked {
			a.live.remove(n)
		}
		v.State.EachUnmarked(visited, use)
		isLate = false
		for _, arg := range v.Args {
			use(arg)
		}
		position--
	}
}

// bury ends the lives that end at the current instruction: its arguments', and then all.
func (a *Allocator) bury(includingLate bool) {
	for last := len(a.deaths) - 1; last >= 0; last-- {
		d := a.deaths[last]
		if d.position != a.position || d.isLate && !includingLate {
			return
		}
		a.deaths = a.deaths[:last]
		r := a.of(d.value)
		a.live.remove(r.number)
		a.release(r.register)
		if a.joined.has(r.number) {
			a.endSpan(d.value, a.position)
		}
	}
}

func (a *Allocator) allocateValue(v *ssa.Value) {
	if v.Op == ssa.Virtual {
		return
	}
	needs := a.target.Needs(v)
	in := Instruction{Value: v, Result: NoRegister}
	a.locked = needs.Clobbers
	in.Args = a.placeArgs(v, needs)
	if needs.StateInMemory {
		v.State.Each(a.store)
	}
	argRegisters := a.locked
	keepsArgs := needs.HasSlowPath
	if !keepsArgs {
		a.bury(false)
	}
	a.vacate(needs.Clobbers)
	for i := range needs.Temps {
		in.Temps[i] = a.take(a.target.Registers(ssa.Int), NoRegister)
	}
	if needs.HasFixedResult {
		in.Result = needs.Result
	} else if a.of(v).number != untracked {
		if !keepsArgs {
			a.locked &^= argRegisters &^ a.occupied &^ needs.Clobbers
		}
		in.Result = a.take(a.target.Registers(v.Type), a.hintFor(v, in.Args))
	}
	a.describe(&in, needs)
	a.instructions = append(a.instructions, in)
	if r := a.of(v); r.number != untracked {
		a.assign(v, in.Result)
		a.live.add(r.number)
		r.since = a.position
	}
	a.bury(true)
}

// placeArgs returns where the arguments are, and locks their registers.
func (a *Allocator) placeArgs(v *ssa.Value, needs Needs) []Location {
	for i, arg := range v.Args {
		if i < 8 && needs.InRegisters>>i&1 != 0 {
			a.locked |= a.of(arg).register.bit()
		}
	}
	for i, arg := range v.Args {
		if i < 8 && needs.InRegisters>>i&1 != 0 {
			a.load(arg, needs.Clobbers)
		}
	}
	for _, arg := range v.Args {
		at := Location{arg, a.of(arg).register}
		a.locked |= at.Register.bit()
		a.locations = append(a.locations, at)
	}
	return a.takeLocations()
}

// describe records where the values are that deoptimization and the collector need.
func (a *Allocator) describe(in *Instruction, needs Needs) {
	v := in.Value
	in.Occupied = a.occupied
	if v.State == nil {
		return
	}
	keepsRegisters := !needs.StateInMemory
	v.State.Each(func(needed *ssa.Value) {
		at := Location{needed, NoRegister}
		if keepsRegisters && !needed.IsConstant() {
			at.Register = a.of(needed).register
		}
		a.locations = append(a.locations, at)
	})
	in.State = a.takeLocations()
	if !v.Op.Collects() && !needs.StateInMemory {
		return
	}
	a.live.eachIn(a.refs, func(n int32) {
		if ref := a.values[n]; a.isStored(ref) {
			a.locations = append(a.locations, Location{ref, NoRegister})
		}
	})
	for r := range a.occupied.All {
		if held := a.holds[r]; keepsRegisters && (held.Type == ssa.Ref || held.Type == ssa.Address) {
			a.locations = append(a.locations, Location{held, r})
		}
	}
	in.Refs = a.takeLocations()
}

// hintFor returns the register that would save a move if v were made in it, if one is free.
func (a *Allocator) hintFor(v *ssa.Value, args []Location) Register {
	free := a.target.Registers(v.Type) &^ a.occupied &^ a.locked
	if hint := a.joinHint(v); free.Has(hint) {
		return hint
	}
	if len(args) > 0 && free.Has(args[0].Register) {
		return args[0].Register
	}
	if len(args) > 1 && v.Op.Commutes() && free.Has(args[1].Register) {
		return args[1].Register
	}
	return NoRegister
}

// joinHint returns the register that the value's users would have it in, or that of a phi that it flows into.
func (a *Allocator) joinHint(v *ssa.Value) Register {
	const maxPhis = 4
	own := a.of(v).hint
	for range maxPhis {
		if v = a.of(v).phi; v == nil {
			break
		}
		if hint := a.of(v).hint; hint != NoRegister {
			return hint
		}
	}
	return own
}

func (a *Allocator) assign(v *ssa.Value, r Register) {
	record := a.of(v)
	record.register, a.holds[r] = r, v
	a.occupied |= r.bit()
	a.stored &^= r.bit()
	if record.phi != nil && a.of(record.phi).hint == NoRegister {
		a.of(record.phi).hint = r
	}
}

func (a *Allocator) release(r Register) {
	if a.occupied.Has(r) {
		a.of(a.holds[r]).register, a.holds[r] = NoRegister, nil
		a.occupied &^= r.bit()
		a.stored &^= r.bit()
	}
}

// isStored reports whether a live value's slot is current.
func (a *Allocator) isStored(v *ssa.Value) bool {
	r := a.of(v).register
	return r == NoRegister || a.stored.Has(r)
}

func (a *Allocator) move(v *ssa.Value, from, to Register) {
	a.locations = append(a.locations, Location{v, from}, Location{v, to})
	a.instructions = append(a.instructions, Instruction{Args: a.takeLocations()})
}

// store makes a value's slot current.
func (a *Allocator) store(v *ssa.Value) {
	if r := a.of(v); r.number != untracked && !a.isStored(v) {
		a.move(v, r.register, NoRegister)
		r.needsSlot = true
		a.stored |= r.register.bit()
	}
}

// take returns a free register from a set, and locks it.
func (a *Allocator) take(from Set, hint Register) (r Register) {
	from &^= a.locked
	switch free := from &^ a.occupied; {
	case free.Has(hint):
		r = hint
	case free != 0:
		r = free.first()
	default:
		r = a.leastNeeded(from)
		a.store(a.holds[r])
		a.release(r)
	}
	a.locked |= r.bit()
	return r
}

func (a *Allocator) leastNeeded(among Set) (chosen Register) {
	furthest := int32(-1)
	for r := range among.All {
		distance := a.distance(a.holds[r], a.block, a.position)
		if a.holds[r].IsConstant() {
			distance += never / 2
		} else if a.stored.Has(r) { // it costs no store
			distance += min(distance, never/4) / 2
		}
		if distance > furthest {
			chosen, furthest = r, distance
		}
	}
	return chosen
}

// load puts a value in a register outside a set, and locks that.
func (a *Allocator) load(v *ssa.Value, outside Set) {
	from := a.of(v).register
	if from == NoRegister || outside.Has(from) {
		a.relocate(v, a.take(a.target.Registers(v.Type), a.joinHint(v)))
	}
}

func (a *Allocator) relocate(v *ssa.Value, to Register) {
	from, isStored := a.of(v).register, a.isStored(v)
	a.move(v, from, to)
	a.release(from)
	a.assign(v, to)
	if isStored {
		a.stored |= to.bit()
	}
}

// vacate moves what is in some registers to free ones, or else to slots.
func (a *Allocator) vacate(clobbered Set) {
	for r := range (clobbered & a.occupied).All {
		v := a.holds[r]
		free := a.target.Registers(v.Type) &^ a.occupied &^ a.locked
		if free != 0 && !v.IsConstant() {
			a.relocate(v, free.first())
		} else {
			a.store(v)
			a.release(r)
		}
	}
}

// takeLocations returns the list that has been made, and starts another.
func (a *Allocator) takeLocations() []Location {
	list := a.locationLists.Clone(a.locations)
	a.locations = a.locations[:0]
	return list
}
