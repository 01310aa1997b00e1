package threaded

import (
	"unsafe"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/loader"
)

// An assembler turns IR into closures. It makes one translation at a time and reuses its memory.
//
// A Go closure is the address of its code followed by its operands (Go's internal ABI, "Closures"),
// so the assembler can write closures itself. That puts a method's closures side by side in the
// order in which they run, out of sight of Go's collector, and lets them link to each other in cycles.
type assembler struct {
	engine     *Engine
	translator ir.Translator

	blocks     []*ir.Block
	steps      []step
	starts     []target // of each block's own steps
	ends       []blockEnd
	blockStart int
	optimized  bool

	// placed are the steps that start a closure, in the order of memory.
	placed, waiting             []target
	words, siteCount, stepCount int32

	method *Method
	// translation is nil for a segment.
	translation *Translation
	arena       *heap.Arena
	memory      []word
	sites       []site
}

// A word is 8 bytes of a closure.
type word = uint64

// assemble writes the closures of some code of m, and returns the first. m is locked. optimized is nil for a segment.
func (a *assembler) assemble(m *Method, code *ir.Translation, optimized *Translation) (op, error) {
	a.flatten(code)
	a.optimized = optimized != nil
	entry := a.targetOf(code.Blocks[0])
	a.layOut(entry)
	a.arena = m.Method.Class.Arena
	places := int32(1)
	if a.optimized {
		a.arena, places = optimized.arena, a.stepCount
	}
	sitesAt := a.words + places
	memory, err := allocate(a.arena, int(sitesAt)+int(a.siteCount)*int(siteSize/8))
	if err != nil {
		return nil, err
	}
	a.method, a.translation, a.memory = m, optimized, memory
	a.sites = unsafe.Slice((*site)(unsafe.Pointer(unsafe.SliceData(memory[sitesAt:]))), a.siteCount)
	if a.optimized {
		optimized.sites = a.sites
	}
	a.writePlaces(code)
	for _, start := range a.placed {
		if err := a.write(start); err != nil {
			return nil, err
		}
	}
	race.Publish()
	return opAt(unsafe.Pointer(&a.memory[a.steps[entry].closure])), nil
}

// layOut gives a place to each closure that can be reached. Those that follow each other are adjacent.
func (a *assembler) layOut(entry target) {
	a.placed, a.waiting, a.words, a.siteCount, a.stepCount = a.placed[:0], append(a.waiting[:0], entry), 0, 0, 0
	for i := 0; i < len(a.waiting); i++ {
		for at := a.waiting[i]; at.isStep() && a.steps[at].closure == unplaced; {
			a.tile(at)
			p := &a.engine.patterns[a.steps[at].pattern]
			a.placed, a.steps[at].closure = append(a.placed, at), a.words
			a.words += int32(p.words)
			if a.optimized {
				a.words++ // for the address of its places
			}
			a.stepCount += int32(p.steps)
			a.siteCount += int32(p.sites)
			for range p.steps {
				s := &a.steps[at]
				if s.op.Resumes() {
					a.waiting = append(a.waiting, s.next)
				}
				if s.node != nil && s.node.Target != nil && s.op != ir.Poll { // only the slow path takes a poll's exit
					a.awaitTargets(s.node)
				}
				at = s.next
			}
		}
	}
	if !a.optimized {
		a.words++
	}
}

func (a *assembler) awaitTargets(n *ir.Node) {
	a.waiting = append(a.waiting, a.targetOf(n.Target))
	if n.Cases != nil {
		for _, b := range n.Cases.Targets {
			a.waiting = append(a.waiting, a.targetOf(b))
		}
	}
}

// write fills in the closure that starts at a step.
func (a *assembler) write(start target) (err error) {
	at, index := start, a.steps[start].pattern
	p := &a.engine.patterns[index]
	closure := a.memory[a.steps[at].closure:][:p.words]
	closure[0] = a.engine.codeOf(index)
	links, rest := closure[1:][:p.links], closure[1+p.links:]
	if p.sites > 0 {
		rest[0], rest = word(uintptr(unsafe.Pointer(&a.sites[0]))), rest[1:]
	}
	a.engine.noteAddresses(closure[:len(closure)-len(rest)]...)
	wide := rest[:p.wide]
	narrowStart := unsafe.Add(unsafe.Pointer(&closure[0]), 8*(len(closure)-len(rest)+len(wide)))
	narrow := unsafe.Slice((*uint32)(narrowStart), 2*(len(rest)-len(wide)))
	link := func(place *word, to target) {
		if err == nil {
			err = a.link(place, to)
		}
	}
	var branches [16]target
	taken := branches[:0]
	for range p.steps {
		s := &a.steps[at]
		switch {
		case s.op.IsBranch():
			taken = append(taken, a.targetOf(s.node.Target))
		case s.op.Family() == ir.Switch:
			if err := a.writeCases(s); err != nil {
				return err
			}
		case s.op.NeedsSite():
			if err := a.describe(&a.sites[0], s); err != nil {
				return err
			}
			if s.op.Resumes() {
				link((*word)(unsafe.Pointer(&a.sites[0].Resume)), s.next)
			}
			a.sites = a.sites[1:]
		}
		uses := immediates[s.op]
		for i := 0; uses.narrow|uses.wide != 0; i++ {
			if uses.narrow&1 != 0 {
				narrow[0], narrow = uint32(s.immediate[i]), narrow[1:]
			}
			if uses.wide&1 != 0 {
				if s.node.Class != nil || s.node.Method != nil || s.node.Cases != nil {
					a.engine.noteAddresses(wide[:1]...)
				}
				wide[0], wide = word(s.immediate[i]), wide[1:]
			}
			uses.narrow, uses.wide = uses.narrow>>1, uses.wide>>1
		}
		at = s.next
	}
	if len(links) > len(taken) {
		if !p.loops || at != start || a.engine.census != nil {
			link(&links[0], at)
		}
		links = links[1:]
	}
	for i, to := range taken {
		link(&links[i], to)
	}
	return err
}

// writeCases makes the table of a switch: a closure for each case and for the default, and then the keys.
func (a *assembler) writeCases(s *step) error {
	cases := s.node.Cases
	count := len(cases.Keys)
	table, err := allocate(a.arena, count+1+count/2+1)
	if err != nil {
		return err
	}
	a.engine.noteAddresses(table[:count+1]...)
	s.immediate[3] = int64(uintptr(unsafe.Pointer(&table[0])))
	copy(unsafe.Slice((*int32)(unsafe.Pointer(&table[count+1])), count), cases.Keys)
	for i, b := range cases.Targets {
		if err := a.link(&table[i], a.targetOf(b)); err != nil {
			return err
		}
	}
	return a.link(&table[count], a.targetOf(s.node.Target))
}

// link stores the address of the closure for a target.
func (a *assembler) link(place *word, to target) error {
	switch {
	case to == nowhere:
	case to.isStep():
		*place = word(uintptr(unsafe.Pointer(&a.memory[a.steps[to].closure])))
	default:
		s, err := a.method.segmentAt(*a.blocks[^to].Place)
		if err != nil {
			return err
		}
		s.link(place)
	}
	return nil
}

// allocate returns zeroed words that live as long as the arena.
func allocate(arena *heap.Arena, words int) ([]word, error) {
	at, err := arena.NewWords(2 * words)
	if err != nil {
		return nil, loader.MetadataFull()
	}
	return unsafe.Slice((*word)(unsafe.Pointer(arena.Memory().Word(at))), words), nil
}
