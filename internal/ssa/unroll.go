package ssa

import (
	"math"
	"slices"
)

// The limits on unrolling. A loop's size is in values that take an instruction.
const (
	maxUnrolledSize = 64
	maxUnrollFactor = 4
	// minUnrolledRounds is how often the unrolled loop must go round to earn back the one that follows it.
	minUnrolledRounds = 4
)

// unrollLoops puts a main loop before a small counted one. That does several iterations for one test of the counter and one poll.
// The loop itself does the rest, and any iteration that leaves early, so no value of the main loop is used outside but through its phis.
func (o *Optimizer) unrollLoops() {
	if o.NoUnrolling {
		return
	}
	unrolled := false
	for _, loop := range o.Loops {
		c, isCounted := loop.counter()
		if loop.HasInner || !isCounted {
			continue
		}
		if factor := loop.unrollFactor(c); factor > 1 {
			(&unroller{Graph: o.Graph, loop: loop, counter: c, factor: factor}).unroll()
			unrolled = true
		}
	}
	if unrolled {
		o.Order()
		o.removeTrivialPhis()
		o.numberValues()
	}
}

// unrollFactor returns how many iterations a main loop should do at a time, or 1.
func (l *Loop) unrollFactor(c counter) int64 {
	if slices.ContainsFunc(l.Preheader().Values, func(v *Value) bool { return v.Op == VectorLoop }) {
		return 1
	}
	size, hasWritten := int64(0), false
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			isSlow := v.Op.Collects() && v.Op != Poll || v.synchronizes() || v.Op == ArrayCopy || v.Op == SameBytes
			leavesEarly := v != c.test && v.Op != Guard && l.mayLeaveAt(v)
			if isSlow || v.Op.IsRawAccess() || v.Op == Unlock || leavesEarly && hasWritten {
				return 1
			}
			hasWritten = hasWritten || v.Op.has(writes)
			if v.Op != Refine && v.Op != Jump && v.Op != Virtual {
				size++
			}
		}
	}
	factor := int64(maxUnrollFactor)
	for factor > 1 && (factor*size > maxUnrolledSize || l.Iterations() < float32(factor*minUnrolledRounds)) {
		factor /= 2
	}
	return factor
}

type unroller struct {
	*Graph
	loop *Loop
	counter
	factor int64
	// rest leads from the main loop to the loop itself. It has a phi for each of the header's.
	rest *Block
	// atStart has the values of the header's phis in the iteration that is being copied.
	atStart []*Value
	cloner
}

func (u *unroller) unroll() {
	header, preheader := u.loop.Header, u.loop.Preheader()
	rounds := header.Frequency / float32(u.factor)
	limit := u.mainLimit()
	main := u.NewBlock(rounds)
	main.isUnrolled = true
	preheader.Succs[0], main.Preds = main, append(main.Preds, preheader)
	u.rest = u.NewBlock(preheader.Frequency)
	u.jump(u.rest)
	header.Preds[0], u.rest.Succs = u.rest, append(u.rest.Succs, header)
	for _, phi := range header.Phis {
		u.atStart = append(u.atStart, u.phiLike(phi, main, phi.Args[0]))
		phi.Args[0] = u.phiLike(phi, u.rest)
	}

	test := u.NewValue(If, Void, u.atStart[slices.Index(header.Phis, u.phi)], limit)
	test.Cond, test.Position = Less, u.test.Position
	if u.stride < 0 {
		test.Cond = Greater
	}
	main.Append(test)
	end := u.NewBlock(rounds)
	u.jump(end)
	link(main, end)
	u.leaveFrom(main, preheader.Frequency)
	for i := range u.factor {
		end = u.copyIteration(end, i == u.factor-1)
	}
	link(end, main)
	for i, phi := range main.Phis {
		phi.Args = append(phi.Args, u.atStart[i])
	}

	share := preheader.Frequency * float32(u.factor) / 2 / header.Frequency
	for _, b := range u.loop.Blocks {
		b.Frequency *= share
	}
	if len(u.rest.Preds) == 1 { // so the counter is near its limit
		u.loop.Latch().filter(func(v *Value) bool { return v.Op != Poll })
	}
}

// mainLimit returns what the counter must be short of for its own test to pass in all the copies.
func (u *unroller) mainLimit() *Value {
	margin := (u.factor - 1) * u.stride
	if u.testsNext {
		margin += u.stride
	}
	nearest, end := Max, int64(math.MinInt32)
	step := int64(1)
	if u.stride < 0 {
		nearest, end, step = Min, math.MaxInt32, -1
	}
	if u.isInclusive {
		margin -= step
	}
	// Nothing is short of the end of the ints, which is where a limit stays that would overflow.
	safe := u.loop.emitBefore(u.Graph, nearest, Int, u.limit, u.Int(end+margin))
	return u.loop.emitBefore(u.Graph, Add, Int, safe, u.Int(-margin))
}

// copyIteration appends the loop's blocks to one that has yet to get a successor, and returns the copy of the latch.
func (u *unroller) copyIteration(after *Block, polls bool) *Block {
	header := u.loop.Header
	u.cloner = newCloner(u.Graph)
	for i, phi := range header.Phis {
		u.copies[phi] = u.atStart[i]
	}
	for _, b := range u.loop.Blocks {
		u.blockCopies[b] = u.NewBlock(b.Frequency / float32(u.factor))
	}
	link(after, u.blockCopies[header])
	for _, b := range u.loop.Blocks {
		u.copyBlock(b, polls)
	}
	for i, phi := range header.Phis {
		u.atStart[i] = u.copyOf(phi.Args[1])
	}
	return u.blockCopies[u.loop.Latch()]
}

func (u *unroller) copyBlock(b *Block, polls bool) {
	twin := u.blockCopies[b]
	if !b.IsHeader() {
		for _, pred := range b.Preds {
			twin.Preds = append(twin.Preds, u.blockCopies[pred])
		}
		for _, phi := range b.Phis {
			u.copies[phi] = u.phiLike(phi, twin, u.copiesOf(phi.Args)...)
		}
	}
	for _, v := range b.Values {
		switch {
		case v == u.test && v.Op == Guard:
			u.copies[v] = u.Anchor(twin)
		case v == u.test:
			u.jump(twin)
			twin.Succs = append(twin.Succs, u.blockCopies[u.passed])
			return
		case v.Op != Poll || polls:
			twin.Append(u.clone(v))
		}
	}
	for _, next := range b.Succs {
		if !u.loop.Contains(next) {
			u.leaveFrom(twin, next.Frequency/float32(u.factor))
		} else if next != u.loop.Header {
			twin.Succs = append(twin.Succs, u.blockCopies[next])
		}
	}
}

// leaveFrom gives a block a successor that has the loop itself do the current iteration, from its start.
func (u *unroller) leaveFrom(b *Block, frequency float32) {
	exit := u.NewBlock(frequency)
	u.jump(exit)
	link(b, exit)
	link(exit, u.rest)
	for i, phi := range u.rest.Phis {
		phi.Args = append(phi.Args, u.atStart[i])
	}
}

func (u *unroller) jump(b *Block) {
	jump := u.NewValue(Jump, Void)
	jump.Position = u.test.Position
	b.Append(jump)
}

func (u *unroller) phiLike(model *Value, b *Block, args ...*Value) *Value {
	phi := u.NewPhi(b, model.Type, args...)
	phi.Position, phi.Facts = model.Position, model.Facts
	return phi
}

// link is AddEdge for a graph that will be ordered again.
func link(from, to *Block) {
	from.Succs = append(from.Succs, to)
	to.Preds = append(to.Preds, from)
}
