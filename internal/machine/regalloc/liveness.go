package regalloc

import (
	"math/bits"
	"slices"

	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A bitset holds the numbers of values.
type bitset []uint64

func (s bitset) has(n int32) bool { return s[n/64]>>(n%64)&1 != 0 }
func (s bitset) add(n int32)      { s[n/64] |= 1 << (n % 64) }
func (s bitset) remove(n int32)   { s[n/64] &^= 1 << (n % 64) }

func (s bitset) addAll(other bitset) {
	for i, word := range other {
		s[i] |= word
	}
}

// eachIn calls visit with the numbers that are in a mask too, unless that is nil.
func (s bitset) eachIn(mask bitset, visit func(int32)) {
	for i, word := range s {
		if mask != nil {
			word &= mask[i]
		}
		for ; word != 0; word &= word - 1 {
			visit(int32(64*i + bits.TrailingZeros64(word)))
		}
	}
}

// A record is what the allocator knows of a value. A position counts the instructions in the order of the blocks.
type record struct {
	// number is the value's bit in a bitset, or untracked.
	number int32
	// start and end are the positions between which the value may be live.
	start, end int32
	// firstUse and useCount are its part of the uses.
	firstUse, useCount int32
	slot               int32
	// since is where the value's present span began.
	since int32

	register, hint Register
	needsSlot      bool
	// phi is one that the value is an argument of, or nil.
	phi *ssa.Value
}

// untracked is the number of a constant, and of a value without a result.
const untracked = -1

type liveness struct {
	records []record // by ID
	values  []*ssa.Value
	words   int
	// liveIn has a bitset for each block, without its phis.
	liveIn bitset
	// refs are the references, and joined the phis and their arguments.
	refs, joined bitset
	// starts has the position of each block, and then the end.
	starts []int32
	uses   []int32
}

func (l *liveness) of(v *ssa.Value) *record { return &l.records[v.ID] }

func (l *liveness) liveAtStart(b *ssa.Block) bitset { return l.liveIn[int(b.Index)*l.words:][:l.words] }

func (l *liveness) endOf(b *ssa.Block) int32 { return l.starts[b.Index+1] - 1 }

func (l *liveness) analyze(g *ssa.Graph, target Target) {
	l.number(g)
	l.words = len(l.values)/64 + 1
	l.liveIn = resized(l.liveIn, l.words*len(g.Blocks))
	l.refs, l.joined = resized(l.refs, l.words), resized(l.joined, l.words)
	for n, v := range l.values {
		if v.Type == ssa.Ref || v.Type == ssa.Address {
			l.refs.add(int32(n))
		}
	}
	prefer := l.prefer
	for _, b := range slices.Backward(g.Blocks) {
		l.findLiveIn(g, b)
		for _, v := range b.Values {
			target.Preferences(v, prefer)
		}
	}
	// What is live at a header is live throughout its loop.
	for _, loop := range g.Loops {
		live, end := l.liveAtStart(loop.Header), l.endOf(loop.Blocks[len(loop.Blocks)-1])
		for _, b := range loop.Blocks[1:] {
			l.liveAtStart(b).addAll(live)
		}
		live.eachIn(nil, func(n int32) { l.extend(l.values[n], end) })
	}
	l.listUses(g)
}

func (l *liveness) prefer(arg *ssa.Value, r Register) { l.of(arg).hint = r }

func (l *liveness) number(g *ssa.Graph) {
	l.records = resized(l.records, g.ValueCount())
	for i := range l.records {
		l.records[i] = record{number: untracked, register: NoRegister, hint: NoRegister}
	}
	l.values, l.starts = l.values[:0], l.starts[:0]
	position := int32(0)
	track := func(v *ssa.Value) {
		if v.Type != ssa.Void && v.Op != ssa.Virtual {
			r := l.of(v)
			r.number, r.start, r.end = int32(len(l.values)), position, position
			l.values = append(l.values, v)
		}
	}
	for _, b := range g.Blocks {
		l.starts = append(l.starts, position)
		for _, phi := range b.Phis {
			track(phi)
		}
		for _, v := range b.Values {
			position++
			track(v)
		}
		position++
	}
	l.starts = append(l.starts, position)
}

func (l *liveness) extend(v *ssa.Value, position int32) { l.of(v).end = max(l.of(v).end, position) }

// eachPhiArg calls visit with what a block passes to each phi of its successor.
func eachPhiArg(b *ssa.Block, visit func(phi, arg *ssa.Value)) {
	if len(b.Succs) != 1 || len(b.Succs[0].Phis) == 0 {
		return
	}
	from := slices.Index(b.Succs[0].Preds, b)
	for _, phi := range b.Succs[0].Phis {
		visit(phi, phi.Args[from])
	}
}

func (l *liveness) findLiveIn(g *ssa.Graph, b *ssa.Block) {
	live, position := l.liveAtStart(b), l.endOf(b)
	use := func(v *ssa.Value) {
		if r := l.of(v); r.number != untracked {
			live.add(r.number)
			r.end = max(r.end, position)
		}
	}
	for _, next := range b.Succs {
		live.addAll(l.liveAtStart(next))
	}
	eachPhiArg(b, func(phi, arg *ssa.Value) {
		use(arg)
		l.joined.add(l.of(phi).number)
		if r := l.of(arg); r.number != untracked {
			l.joined.add(r.number)
			if r.phi == nil || phi.Block.Frequency > r.phi.Block.Frequency {
				r.phi = phi
			}
		}
	})
	visited := g.NewStamp()
	for _, v := range slices.Backward(b.Values) {
		if n := l.of(v).number; n != untracked {
			live.remove(n)
		}
		for _, arg := range v.Args {
			use(arg)
		}
		v.State.EachUnmarked(visited, use)
		position--
	}
	for _, phi := range b.Phis {
		live.remove(l.of(phi).number)
	}
}

// isRare reports whether a block runs too seldom for its uses to keep a value from elsewhere in a register.
func isRare(b *ssa.Block) bool {
	const share = 0.04
	if b.Loop == nil {
		return b.Frequency < share
	}
	return b.Frequency < share*b.Loop.Header.Frequency
}

// listUses finds, for each value, the positions at which it is best in a register.
func (l *liveness) listUses(g *ssa.Graph) {
	eachUse := func(visit func(r *record, position int32)) {
		for _, b := range g.Blocks {
			position, rare := l.starts[b.Index], isRare(b)
			use := func(_, arg *ssa.Value) {
				if !rare || arg.Block == b {
					visit(l.of(arg), position)
				}
			}
			for _, v := range b.Values {
				position++
				for _, arg := range v.Args {
					use(v, arg)
				}
			}
			// A value that is only passed from phi to phi can stay in its slot.
			eachPhiArg(b, func(phi, arg *ssa.Value) {
				if arg.Op != ssa.Phi {
					use(phi, arg)
				}
			})
		}
	}
	eachUse(func(r *record, _ int32) { r.useCount++ })
	total := int32(0)
	for i := range l.records {
		r := &l.records[i]
		r.firstUse, total, r.useCount = total, total+r.useCount, 0
	}
	l.uses = resized(l.uses, int(total))
	eachUse(func(r *record, position int32) {
		l.uses[r.firstUse+r.useCount] = position
		r.useCount++
	})
}

const never = 1 << 30

// useFrom returns the first use of a value at or after a position, or never.
func (l *liveness) useFrom(v *ssa.Value, position int32) int32 {
	r := l.of(v)
	uses := l.uses[r.firstUse:][:r.useCount]
	if at, _ := slices.BinarySearch(uses, position); at < len(uses) {
		return uses[at]
	}
	return never
}

func (l *liveness) loopEnd(loop *ssa.Loop) int32 { return l.endOf(loop.Blocks[len(loop.Blocks)-1]) }

// distance estimates how soon after a position in a block a value is used. Leaving a loop counts for much.
func (l *liveness) distance(v *ssa.Value, b *ssa.Block, position int32) int32 {
	const leaving = 1 << 16
	next, penalty := l.useFrom(v, position), int32(0)
	for loop := b.Loop; loop != nil && next > l.loopEnd(loop); loop = loop.Parent {
		start := l.starts[loop.Header.Index]
		if again := l.useFrom(v, start); again < position && !loop.Defines(v) {
			return penalty + l.loopEnd(loop) - position + again - start
		}
		penalty += leaving
	}
	return penalty + next - position
}
