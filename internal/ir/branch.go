package ir

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A condition is one of the six comparisons, in the order of their opcodes. Flipping the lowest bit negates it.
type condition uint8

const (
	equal condition = iota
	notEqual
	less
	greaterOrEqual
	greater
	lessOrEqual
)

func (c condition) negated() condition { return c ^ 1 }

// swapped returns the condition for the operands in the other order.
func (c condition) swapped() condition {
	return [...]condition{equal, notEqual, greater, lessOrEqual, less, greaterOrEqual}[c]
}

// span returns the values from low to high that meet the condition against y, out of those from
// lowest to highest. The range wraps around for notEqual, and is empty if low > high otherwise.
func (c condition) span(y, lowest, highest int64) (low, high int64) {
	switch c {
	case equal:
		return y, y
	case notEqual:
		return y + 1, y - 1
	case less:
		return lowest, y - 1
	case greaterOrEqual:
		return y, highest
	case greater:
		return y + 1, highest
	}
	return lowest, y
}

// Relation turns the range that a branch tests back into a comparison: with bound, or else with its second operand.
func (n *Node) Relation() (relation string, bound int64) {
	low, high := n.A, n.A+n.B
	relation, bound = ">=", low
	switch {
	case low == high:
		relation = "=="
	case low > high:
		relation, bound = "!=", low-1
	case low <= math.MinInt32 && high == 0:
		relation, bound = "<=", 0
	case low <= math.MinInt32:
		relation, bound = "<", high+1
	case low == 1:
		relation, bound = ">", 0
	}
	return relation, bound
}

// A test compares two ints or two references.
type test struct {
	condition
	x, y *Node
}

func (p *path) popTest(op classfile.Opcode, pops string) test {
	operands := p.pop(pops)
	t := test{x: operands[0], y: operands[1]}
	t.condition = condition(op-classfile.Ifeq) % 6
	if op >= classfile.Ifnull {
		t.condition = condition(op - classfile.Ifnull)
	}
	if t.y == nil {
		t.y = p.intConstant(0)
	}
	if t.x.Op == Const {
		t = test{t.swapped(), t.y, t.x}
	}
	return t
}

// decide returns the outcome of a test, if that is known without running it.
func (p *path) decide(t test) (outcome, known bool) {
	x, y := t.x, t.y
	isEqual := false
	switch {
	case y.Op == Const && t.condition >= less:
		low, high := t.span(y.A, math.MinInt32, math.MaxInt32)
		if low == math.MinInt32 && high == math.MaxInt32 {
			return true, true // an If could not hold the opposite test, whose range is empty
		}
		return low <= x.A && x.A <= high, x.Op == Const || low > high
	case x.Op == Const && y.Op == Const:
		isEqual = x.A == y.A
	case x.Op == Cell && y.Op == Cell:
		isEqual = *p.memory.Cell(x.cell()) == *p.memory.Cell(y.cell())
	case x.facts.nonNull && y.Op == Const:
	default:
		return false, false
	}
	return isEqual == (t.condition == equal), true
}

// emitIf branches to target if the test holds.
func (p *path) emitIf(t test, target *Block) *Node {
	var n *Node
	if t.y.Op == Const {
		low, high := t.span(t.y.A, math.MinInt32, math.MaxInt32)
		n = p.emit(If, t.x)
		n.A, n.B = low, high-low
	} else {
		low, high := t.span(0, -1<<32, 1<<32)
		n = p.emit(IfCompare, t.x, t.y)
		n.A, n.B = low, high-low
	}
	n.Target = target
	return n
}

// assume records what a test that has held says of its operands.
func (p *path) assume(t test) {
	if t.y.Op != Const || t.y.A != 0 || t.condition != notEqual {
		return
	}
	if x := t.x; x.Type == classfile.Reference {
		p.learn(x, facts{nonNull: true})
	} else if x.Op.Family() == TypeTest {
		p.learn(x.Args[0], facts{class: x.Class, exact: declared(x.Class).exact, nonNull: true})
	}
}

// branch is the conditional branches.
func (p *path) branch(in classfile.Instruction, pops string) {
	profile := p.method.profile
	t := p.popTest(in.Op, pops)
	if outcome, known := p.decide(t); known {
		p.discard(t.x)
		if outcome {
			p.jump(in.A)
		} else {
			p.jump(in.Next)
		}
		return
	}
	if !p.optimizing {
		taken := p.edge(in.A)
		n := p.emitIf(t, taken)
		n.Op, n.C = n.Op-If+CountedIf, int64(profile.TakenCounter(p.bci))
		p.jump(in.Next)
		return
	}
	// The likelier side stays in this block.
	likely, unlikely := in.Next, in.A
	often, seldom := *profile.Count(profile.NotTakenCounter(p.bci)), *profile.Count(profile.TakenCounter(p.bci))
	if seldom > often {
		likely, unlikely, often, seldom, t.condition = unlikely, likely, seldom, often, t.negated()
	}
	if seldom == 0 {
		p.emitIf(t, p.exitThrough(unlikely, p.sideWord(in, unlikely)))
	} else {
		other := p.fork()
		other.frequency *= float32(seldom) / (float32(often) + float32(seldom))
		p.frequency -= other.frequency
		p.emitIf(t, other.block)
		other.assume(t)
		other.jump(unlikely)
	}
	if often == 0 {
		p.block.Next = p.exitThrough(likely, p.sideWord(in, likely))
		return
	}
	t.condition = t.negated()
	p.assume(t)
	p.jump(likely)
}

// sideWord returns the profile word that counts how often the current branch went to target.
func (p *path) sideWord(in classfile.Instruction, target int) heap.Word {
	if target == in.A {
		return p.method.profile.TakenCounter(p.bci)
	}
	return p.method.profile.NotTakenCounter(p.bci)
}

// edge returns the block by which a segment's current instruction goes to target.
func (p *path) edge(target int) *Block {
	place := p.place(target)
	if target > p.bci {
		return place
	}
	loop := p.newBlock()
	count := p.node(CountLoop, classfile.Void)
	count.BCI = int32(target)
	count.A = int64(p.method.profile.LoopCounter(p.bci))
	count.B = int64(p.Thresholds.HotIterations(p.method.Method))
	count.C = int64(p.top() - p.method.stackBase())
	loop.Statements, loop.Next = append(loop.Statements, count), place
	return loop
}

// jump ends the path with a jump to target.
func (p *path) jump(target int) {
	if p.optimizing {
		p.arrive(target)
	} else {
		p.block.Next = p.edge(target)
	}
}

// selectCase is the switch instructions.
func (p *path) selectCase(s classfile.Switch) {
	key, count := p.popOne(classfile.Int), s.Len()
	cases := &Cases{Keys: make([]int32, count), Targets: make([]*Block, count+1)}
	targets := make([]int, count+1)
	chosen := count
	for i := range count {
		cases.Keys[i], targets[i] = s.Case(i)
		if int64(cases.Keys[i]) == key.A {
			chosen = i
		}
	}
	targets[count] = s.Default()
	if key.Op == Const {
		p.jump(targets[chosen])
		return
	}
	var paths map[int]*path
	if p.optimizing {
		paths = p.forkCases(targets)
	}
	blocks := map[int]*Block{}
	for i, target := range targets {
		switch {
		case blocks[target] != nil:
		case !p.optimizing:
			blocks[target] = p.edge(target)
		case paths[target] == nil:
			blocks[target] = p.exitThrough(target, p.method.profile.CaseCounter(p.bci, i))
		default:
			blocks[target] = paths[target].block
		}
		cases.Targets[i] = blocks[target]
	}
	n := p.emit(LookupSwitch, key)
	n.Cases, n.Target, n.B, cases.Targets = cases, cases.Targets[count], int64(count), cases.Targets[:count]
	if count > 0 && int(cases.Keys[count-1])-int(cases.Keys[0]) == count-1 {
		n.Op, n.A = TableSwitch, int64(cases.Keys[0])
	}
	if !p.optimizing {
		n.C = int64(p.method.profile.CaseCounter(p.bci, 0))
	}
	for _, target := range targets {
		if other := paths[target]; other != nil {
			delete(paths, target)
			other.jump(target)
		}
	}
}

// forkCases returns a path for each target of a switch that has been taken.
func (p *path) forkCases(targets []int) map[int]*path {
	paths, total := map[int]*path{}, float32(0)
	for i := range targets {
		total += float32(p.timesChosen(i))
	}
	for i, target := range targets {
		if count := p.timesChosen(i); count > 0 {
			if paths[target] == nil {
				paths[target] = p.fork()
				paths[target].frequency = 0
			}
			paths[target].frequency += p.frequency * float32(count) / total
		}
	}
	return paths
}

func (p *path) timesChosen(index int) uint32 {
	profile := p.method.profile
	return *profile.Count(profile.CaseCounter(p.bci, index))
}
