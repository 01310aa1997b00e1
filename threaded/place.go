package threaded

import (
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A place is the instruction that a step comes from: a bytecode index above a Scope's address.
// The word after an optimized closure is the address of a place for each of its steps. The word after
// the last closure of a segment is the address of one place for all.
type place word

const addressBits = 48

func placeOf(scope *rt.Scope, bci int32) place {
	return place(bci)<<addressBits | place(uintptr(unsafe.Pointer(scope)))
}

func (p place) scope() *rt.Scope { return (*rt.Scope)(pointerAt(uint64(p & (1<<addressBits - 1)))) }

func (p place) bci() int32 { return int32(p >> addressBits) }

// placeAt returns the place of one of a closure's steps.
func (e *Engine) placeAt(closure unsafe.Pointer, step int) place {
	after, known := closure, e.patternsByCode()
	for p := known[*(*word)(after)]; p.words > 0; p = known[*(*word)(after)] {
		after = unsafe.Add(after, 8*p.words)
	}
	first := (*place)(pointerAt(*(*word)(after)))
	if translationOf(first.scope()) == nil {
		return *first
	}
	return unsafe.Slice(first, step+1)[step]
}

// writePlaces fills in the places of a translation, which follow its closures, and the words that point to them.
func (a *assembler) writePlaces(code *ir.Translation) {
	places := a.memory[a.words:]
	if !a.optimized {
		a.memory[a.words-1], places[0] = word(uintptr(unsafe.Pointer(&places[0]))), word(placeOf(code.Scope, code.BCI))
		a.engine.noteAddresses(a.memory[a.words-1:][:2]...)
		return
	}
	for _, at := range a.placed {
		p := &a.engine.patterns[a.steps[at].pattern]
		a.memory[a.steps[at].closure+int32(p.words)] = word(uintptr(unsafe.Pointer(&places[0])))
		for range p.steps {
			places[0], places, at = word(a.steps[at].place), places[1:], a.steps[at].next
		}
	}
}

// A knownPattern is what the code of a closure tells of it: its Ops, a byte each, and its size.
type knownPattern struct {
	ops   string
	words int
}

// indexPatterns returns the patterns by the address of their code.
func (e *Engine) indexPatterns() func() map[word]knownPattern {
	return sync.OnceValue(func() map[word]knownPattern {
		byCode := make(map[word]knownPattern, len(e.patterns))
		var add func(first, count int, prefix string)
		add = func(first, count int, prefix string) {
			for i := first; i < first+count; i++ {
				n, ops := trie[i], prefix+trieOps[i:i+1]
				if n.pattern >= 0 {
					byCode[e.codeOf(n.pattern)] = knownPattern{ops, int(e.patterns[n.pattern].words)}
				}
				add(int(n.firstChild), int(n.childCount), ops)
			}
		}
		add(0, ir.OpCount, "")
		return byCode
	})
}

// stepsDone works out how far a closure got from the link that it returned, and whether that was its successor.
func (e *Engine) stepsDone(closure unsafe.Pointer, next op) (done string, goesOn bool) {
	ops := e.patternsByCode()[*(*word)(closure)].ops
	if ops == "" {
		return "", false // one of the engine's Go functions
	}
	link := func(i int) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Add(closure, 8+8*i)) }
	last, links := ir.Op(ops[len(ops)-1]), 0
	if !last.IsFinal() {
		links++
		if link(0) == next.address() {
			return ops, !last.EndsSegment()
		}
	}
	for i := range len(ops) {
		if ir.Op(ops[i]).IsBranch() {
			links++
			if link(links-1) == next.address() {
				return ops[:i+1], false
			}
		}
	}
	return ops, false
}
