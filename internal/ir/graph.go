package ir

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A graph is the control flow of a method's bytecode, and the liveness of its locals.
type graph struct {
	blocks []basicBlock
	// blockAt gives, for the first instruction of a block, its index plus one.
	blockAt []uint16
	live    []uint64
	words   int
	// whole is the order for the method's own entry.
	whole *order
}

type basicBlock struct {
	start                    int
	successors, predecessors []int
	stores                   []int32
}

// Methods beyond these limits stay in segments, since analysing them would take more than linear time.
const (
	maxAnalyzedLocals = 512
	maxAnalyzedWork   = 1 << 22 // bytes of code times handlers
)

func newGraph(m *loader.Method) *graph {
	code := m.Code.Bytes
	if m.Locals > maxAnalyzedLocals || int32(m.Code.MaxStack) > maxAnalyzedLocals || len(code)*len(m.Code.Handlers) > maxAnalyzedWork {
		return nil
	}
	if m.Has(loader.Privileged) {
		return nil // the security manager reads its arguments from their slots
	}
	g := &graph{blockAt: make([]uint16, len(code)+1), words: slotSetWords(m.Locals)}
	var starts []int
	g.blockAt[0] = 1
	for bci, in := range classfile.Instructions(code) {
		starts = append(starts, bci)
		for target := range in.Targets(code, bci) {
			g.blockAt[target], g.blockAt[in.Next] = 1, 1
		}
		if !in.Op.FallsThrough() {
			g.blockAt[in.Next] = 1
		}
	}
	for _, bci := range starts {
		if g.blockAt[bci] != 0 {
			g.blocks = append(g.blocks, basicBlock{start: bci})
			g.blockAt[bci] = uint16(len(g.blocks))
		}
	}
	g.connect(code)
	g.findLiveLocals(m, starts)
	g.whole = g.orderFrom(0)
	return g
}

func (g *graph) connect(code []byte) {
	from := 0
	edge := func(target int) {
		to := int(g.blockAt[target]) - 1
		g.blocks[from].successors = append(g.blocks[from].successors, to)
		g.blocks[to].predecessors = append(g.blocks[to].predecessors, from)
	}
	for bci, in := range classfile.Instructions(code) {
		if g.blockAt[bci] != 0 {
			from = int(g.blockAt[bci]) - 1
		}
		if isStore(in.Op) || in.Op == classfile.Iinc {
			g.blocks[from].stores = append(g.blocks[from].stores, int32(in.A))
		}
		if in.Op == classfile.Lstore || in.Op == classfile.Dstore {
			g.blocks[from].stores = append(g.blocks[from].stores, int32(in.A+1))
		}
		for target := range in.Targets(code, bci) {
			edge(target)
		}
		if in.Op.FallsThrough() && in.Next < len(code) && g.blockAt[in.Next] != 0 {
			edge(in.Next)
		}
	}
}

func isLoad(op classfile.Opcode) bool { return op >= classfile.Iload && op <= classfile.Aload }

func isStore(op classfile.Opcode) bool { return op >= classfile.Istore && op <= classfile.Astore }

// liveAt returns the locals that the instruction at bci or a later one may read, in a handler too.
func (g *graph) liveAt(bci int) slotSet { return g.live[bci*g.words:][:g.words] }

func (g *graph) findLiveLocals(m *loader.Method, starts []int) {
	code := m.Code.Bytes
	g.live = make([]uint64, (len(code)+1)*g.words)
	live := make(slotSet, g.words)
	for again := true; again; {
		changed, loops := false, len(m.Code.Handlers) > 0
		for _, bci := range slices.Backward(starts) {
			in := classfile.Decode(code, bci)
			clear(live)
			if in.Op.FallsThrough() {
				copy(live, g.liveAt(in.Next))
			}
			for target := range in.Targets(code, bci) {
				live.addAll(g.liveAt(target))
				loops = loops || target <= bci
			}
			if isStore(in.Op) {
				live.remove(int32(in.A))
			} else if isLoad(in.Op) || in.Op == classfile.Iinc {
				live.add(int32(in.A), in.Op == classfile.Aload)
			}
			g.addHandlerLocals(m, bci, live)
			changed = g.liveAt(bci).addAll(live) || changed
		}
		again = changed && loops
	}
}

// addHandlerLocals adds what must be intact if the instruction at bci throws.
func (g *graph) addHandlerLocals(m *loader.Method, bci int, live slotSet) {
	for _, h := range m.Code.Handlers {
		if h.Covers(bci) {
			live.addAll(g.liveAt(int(h.Target)))
		}
	}
	if m.IsSynchronized() {
		live.add(m.Locals-1, true)
	}
}

// An order lists the blocks that can be reached from one entry, each after its
// predecessors except for those that loop back to it.
type order struct {
	blocks []int
	// loops has, for each block that starts a loop, the locals that the loop may change; else nil.
	loops []slotSet
}

func (g *graph) orderFrom(entry int) *order {
	const unseen, open, closed = 0, 1, 2
	o := &order{loops: make([]slotSet, len(g.blocks))}
	state := make([]uint8, len(g.blocks))
	tails := map[int][]int{}
	var visit func(b int)
	visit = func(b int) {
		state[b] = open
		for _, next := range g.blocks[b].successors {
			switch state[next] {
			case unseen:
				visit(next)
			case open:
				tails[next] = append(tails[next], b)
			}
		}
		state[b] = closed
		o.blocks = append(o.blocks, b)
	}
	visit(entry)
	slices.Reverse(o.blocks)
	for header, work := range tails {
		changes, inLoop := make(slotSet, g.words), map[int]bool{}
		for work = append(work, header); len(work) > 0; {
			b := work[len(work)-1]
			if work = work[:len(work)-1]; inLoop[b] || state[b] == unseen {
				continue
			}
			inLoop[b] = true
			for _, slot := range g.blocks[b].stores {
				changes.add(slot, false)
			}
			if b != header {
				work = append(work, g.blocks[b].predecessors...)
			}
		}
		if inLoop[entry] && header != entry {
			// The loop has a second way in, so nothing known at its header need hold inside.
			for i := range changes {
				changes[i] = ^uint64(0)
			}
		}
		o.loops[header] = changes
	}
	return o
}
