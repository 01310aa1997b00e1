package build

import (
	"math"
	"slices"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// conditions are those of the branch instructions, in the order of their opcodes.
var conditions = [...]ssa.Cond{ssa.Equal, ssa.NotEqual, ssa.Less, ssa.GreaterOrEqual, ssa.Greater, ssa.LessOrEqual}

// The successors of a conditional branch.
const taken, notTaken = 0, 1

func (b *Builder) popCondition(op classfile.Opcode, operands int) ssa.Condition {
	c := ssa.Condition{Cond: conditions[int(op-classfile.Ifeq)%len(conditions)]}
	if op >= classfile.Ifnull {
		c.Cond = conditions[op-classfile.Ifnull]
	}
	if operands == 2 {
		c.Y = b.pop()
	}
	c.X = b.pop()
	if c.Y == nil {
		c.Y = b.Constant(c.X.Type, 0)
	}
	return b.Normalize(c)
}

func (b *Builder) branch(in classfile.Instruction, operands int) {
	sides := [...]ssa.Condition{taken: b.popCondition(in.Op, operands), notTaken: {}}
	sides[notTaken] = sides[taken].Negated()
	if holds, isKnown, proof := b.Decide(sides[taken]); isKnown {
		side := notTaken
		if holds {
			side = taken
		}
		b.LearnFrom(sides[side], func() *ssa.Value { return proof })
		b.follow(side)
		return
	}
	counts := [...]float32{b.timesChosen(taken), b.timesChosen(notTaken)}
	likely, unlikely := taken, notTaken
	if counts[notTaken] >= counts[taken] {
		likely, unlikely = notTaken, taken
	}
	switch {
	case counts[likely] == 0:
		b.exit(feedback.Unreached)
	case counts[unlikely] == 0:
		target := [...]int{taken: in.A, notTaken: in.Next}[unlikely]
		guard := b.guard(sides[likely], feedback.Unreached, b.stateAt(target, b.top))
		guard.Aux = int64(b.profile.CaseCounter(b.bci, unlikely))
		b.follow(likely)
	default:
		other := b.split(sides[likely], counts[likely]/(counts[likely]+counts[unlikely]))
		b.follow(likely)
		b.takeOther(other)
		b.follow(unlikely)
	}
}

// timesChosen returns how often the current branch or switch has gone to a successor.
func (b *Builder) timesChosen(successor int) float32 {
	count := float32(*b.profile.Count(b.profile.CaseCounter(b.bci, successor)))
	if b.IsCautious {
		const once = 0.1
		return max(count, once)
	}
	return count
}

// A keyRange is a run of a switch's keys that go the same way.
type keyRange struct {
	low, high int64
	// successor is unreached for keys whose target has never been chosen.
	successor int
	count     float32
}

const unreached = -1

func (b *Builder) selectCase(s classfile.Switch) {
	key := b.pop()
	b.state()
	low, high := key.Bounds()
	ranges := slices.DeleteFunc(b.keyRanges(s, key.Op == ssa.Const), func(r keyRange) bool { return r.high < low || r.low > high })
	ranges[0].low, ranges[len(ranges)-1].high = low, high
	b.search(key, ranges)
}

// keyRanges covers all the ints, in order.
func (b *Builder) keyRanges(s classfile.Switch, takesAll bool) (ranges []keyRange) {
	next := b.nest.Nodes[b.node].Next
	first, isReached := map[int]int{}, map[int]bool{}
	for i, node := range slices.Backward(next) {
		first[node] = i
		isReached[node] = isReached[node] || takesAll || b.timesChosen(i) > 0
	}
	add := func(low, high int64, index int, count float32) {
		r := keyRange{low, high, first[next[index]], count}
		if !isReached[next[index]] {
			r.successor = unreached
		}
		if last := len(ranges) - 1; last >= 0 && ranges[last].successor == r.successor {
			ranges[last].high, ranges[last].count = high, ranges[last].count+count
		} else if low <= high {
			ranges = append(ranges, r)
		}
	}
	// The default's count is shared by the keys on both sides.
	from, byDefault := int64(math.MinInt32), b.timesChosen(s.Len())/2
	for i := range s.Len() {
		key, _ := s.Case(i)
		if from < int64(key) {
			add(from, int64(key)-1, s.Len(), byDefault/float32(1+min(i, 1)*s.Len()))
		}
		add(int64(key), int64(key), i, b.timesChosen(i))
		from = int64(key) + 1
	}
	add(from, math.MaxInt32, s.Len(), byDefault)
	return ranges
}

// weight is never zero, so that it can divide.
func weight(ranges []keyRange) float32 {
	total := float32(0)
	for _, r := range ranges {
		total += r.count + 1e-3
	}
	return total
}

// search goes to the range that has the key: first to one that most keys are in, then by a table or by halving the weight.
func (b *Builder) search(key *ssa.Value, ranges []keyRange) {
	const minTableRanges, maxKeysPerRange, dominant = 10, 8, 0.7
	if len(ranges) == 1 {
		b.followCase(ranges[0].successor)
		return
	}
	total, inner := weight(ranges), ranges[1:len(ranges)-1]
	hottest := slices.IndexFunc(inner, func(r keyRange) bool { return r.count > dominant*total })
	switch {
	case hottest >= 0:
		r := inner[hottest]
		other := b.splitOnKeys(key, r.low, r.high, r.count/total)
		b.followCase(r.successor)
		b.takeOther(other)
		ranges = slices.Concat(ranges[:1+hottest], ranges[2+hottest:])
		if before, after := &ranges[hottest], ranges[hottest+1]; before.successor == after.successor {
			before.high, before.count = after.high, before.count+after.count
			ranges = slices.Delete(ranges, hottest+1, hottest+2)
		} else {
			before.high = r.high
		}
		b.search(key, ranges)
	case len(inner) >= minTableRanges && inner[len(inner)-1].high-inner[0].low < int64(maxKeysPerRange*len(inner)):
		other := b.splitOnKeys(key, inner[0].low, inner[len(inner)-1].high, weight(inner)/total)
		b.jumpByTable(key, inner)
		b.takeOther(other)
		below, above := ranges[0], ranges[len(ranges)-1]
		if below.successor == above.successor {
			b.followCase(below.successor)
		} else {
			b.search(key, []keyRange{below, above})
		}
	default:
		middle := 1
		for middle < len(ranges)-1 && 2*weight(ranges[:middle])+ranges[middle].count < total {
			middle++
		}
		other := b.split(ssa.Condition{Cond: ssa.Less, X: key, Y: b.Int(ranges[middle].low)}, weight(ranges[:middle])/total)
		b.search(key, ranges[:middle])
		b.takeOther(other)
		b.search(key, ranges[middle:])
	}
}

func (b *Builder) splitOnKeys(key *ssa.Value, low, high int64, probability float32) fork {
	if low == high {
		return b.split(ssa.Condition{Cond: ssa.Equal, X: key, Y: b.Int(low)}, probability)
	}
	return b.split(b.Normalize(ssa.Condition{Cond: ssa.BelowOrEqual, X: b.With(ssa.Sub, key, low), Y: b.Int(high - low)}), probability)
}

func (b *Builder) jumpByTable(key *ssa.Value, ranges []keyRange) {
	table, total := b.Terminate(ssa.Switch, b.With(ssa.Sub, key, ranges[0].low)), weight(ranges)
	var forks []fork
	var successors []int
	indexes := map[int]int{}
	for i, r := range ranges {
		index, isKnown := indexes[r.successor]
		if !isKnown {
			index, indexes[r.successor] = len(forks), len(forks)
			forks, successors = append(forks, b.forkTo(0)), append(successors, r.successor)
		}
		forks[index].block.Frequency += b.Block.Frequency * weight(ranges[i:i+1]) / total
		for range r.high - r.low + 1 {
			table.Cases = append(table.Cases, int32(index))
		}
	}
	for i, f := range forks {
		b.takeOther(f)
		b.followCase(successors[i])
	}
}

func (b *Builder) followCase(successor int) {
	if successor == unreached {
		b.exit(feedback.Unreached)
	} else {
		b.follow(successor)
	}
}
