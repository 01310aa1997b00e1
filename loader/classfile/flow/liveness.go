package flow

import (
	"slices"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Liveness says which locals each instruction of verified code, or a later one, may read.
type Liveness struct {
	*Graph
	// monitor is the local that holds what a synchronized method has locked, or NoMonitor.
	monitor int32
	words   int
	live    []uint64 // a SlotSet for each byte of the code
}

// NoMonitor is the monitor local of a method that is not synchronized.
const NoMonitor = -1

// Liveness analyses a method with that many locals. Its monitor local, if it has one, is live throughout.
func (g *Graph) Liveness(locals, monitor int32) *Liveness {
	l := &Liveness{Graph: g, monitor: monitor, words: SlotSetWords(locals)}
	l.live = make([]uint64, len(g.Code.Bytes)*l.words)
	scratch := NewSlotSet(locals)
	repeats := g.hasBackwardEdge()
	for changed := true; changed; {
		changed = false
		for b := range slices.Backward(g.Blocks) {
			changed = l.follow(b, scratch) && repeats || changed
		}
	}
	return l
}

func (g *Graph) hasBackwardEdge() bool {
	for b := range g.Blocks {
		if slices.ContainsFunc(g.Blocks[b].Successors, func(next int) bool { return next <= b }) {
			return true
		}
	}
	return slices.ContainsFunc(g.Code.Handlers, func(h classfile.Handler) bool { return h.Target < h.End })
}

// follow goes backwards through a block, and reports whether more is live at its start than before.
func (l *Liveness) follow(block int, live SlotSet) (changed bool) {
	clear(live)
	for _, next := range l.Blocks[block].Successors {
		live.AddAll(l.At(l.Blocks[next].Start))
	}
	var buffer [maxBlockLength]int32
	starts := buffer[:0]
	for bci := range l.Instructions(block) {
		starts = append(starts, int32(bci))
	}
	for _, bci := range slices.Backward(starts) {
		in := classfile.Decode(l.Code.Bytes, int(bci))
		if in.Op.IsStore() {
			live.Remove(int32(in.A))
		} else if in.Op.IsLoad() || in.Op == classfile.Iinc {
			live.Add(int32(in.A), in.Op == classfile.Aload)
		}
		l.AddCaught(int(bci), live)
		changed = l.At(int(bci)).AddAll(live)
	}
	return changed
}

// At returns the locals that are live just before the instruction at bci, for its handlers too.
func (l *Liveness) At(bci int) SlotSet { return l.live[bci*l.words:][:l.words] }

// AddCaught adds to a set the locals that must be intact if the instruction at bci throws.
func (l *Liveness) AddCaught(bci int, live SlotSet) {
	for _, h := range l.Handlers(l.BlockOf(bci)) {
		live.AddAll(l.At(int(h.Target)))
	}
	if l.monitor != NoMonitor {
		live.Add(l.monitor, true)
	}
}

// AddStored adds to a set the locals that a block changes.
func (g *Graph) AddStored(block int, stored SlotSet) {
	for _, in := range g.Instructions(block) {
		if in.Op == classfile.Iinc {
			stored.Add(int32(in.A), false)
		}
		for half := range in.Stores().Slots() {
			stored.Add(int32(in.A+half), false)
		}
	}
}

// TypeOfLocal returns the type with which a local that is live at the start of a block is read.
func (l *Liveness) TypeOfLocal(block int, local int32) classfile.Type {
	seen := make([]bool, len(l.Blocks))
	for work := []int{block}; len(work) > 0; work = work[1:] {
		b := work[0]
		if seen[b] || !l.At(l.Blocks[b].Start).Has(local) {
			continue
		}
		seen[b] = true
		for _, h := range l.Handlers(b) {
			work = append(work, l.BlockOf(int(h.Target)))
		}
		if t, isStored := l.firstUse(b, local); t != classfile.Void {
			return t
		} else if !isStored {
			work = append(work, l.Blocks[b].Successors...)
		}
	}
	return classfile.Reference // the monitor
}

// firstUse returns the type with which a block reads a local before it stores into it, or Void.
func (g *Graph) firstUse(block int, local int32) (t classfile.Type, isStored bool) {
	for _, in := range g.Instructions(block) {
		switch {
		case int32(in.A) != local:
		case in.Op.IsStore():
			return classfile.Void, true
		case in.Op == classfile.Iinc:
			return classfile.Int, false
		case in.Op.IsLoad():
			_, pushed, _ := in.Op.Effect()
			return classfile.TypeOf(pushed), false
		}
	}
	return classfile.Void, false
}
