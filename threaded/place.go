package threaded

import (
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A place is the instruction that a step comes from: a Scope's address above a bytecode index.
// The word before each closure is the address of a place for each of its steps or, in a segment, of one for all.
type place word

func placeOf(scope *rt.Scope, bci int32) place {
	return place(uintptr(unsafe.Pointer(scope)))<<16 | place(uint16(bci))
}

func (p place) scope() *rt.Scope { return (*rt.Scope)(pointerAt(uint64(p >> 16))) }

func (p place) bci() int32 { return int32(uint16(p)) }

// placeAt returns the place of one of a closure's steps.
func placeAt(closure unsafe.Pointer, step int) place {
	first := (*place)(pointerAt(*(*word)(unsafe.Add(closure, -8))))
	if translationOf(first.scope()) == nil {
		return *first
	}
	return unsafe.Slice(first, step+1)[step]
}

// writePlaces fills in the places of a translation, and points each closure to its own.
func (a *assembler) writePlaces(places []word, code *ir.Translation) {
	if !a.optimized {
		places[0] = word(placeOf(code.Scope, code.BCI))
	}
	for _, at := range a.placed {
		a.memory[a.steps[at].closure-1] = word(uintptr(unsafe.Pointer(&places[0])))
		if !a.optimized {
			continue
		}
		for range a.engine.patterns[a.steps[at].pattern].steps {
			places[0], places, at = word(a.steps[at].place), places[1:], a.steps[at].next
		}
	}
}

// opsByCode returns the Ops of each pattern, a byte each, by the address of its code.
func (e *Engine) opsByCode() func() map[word]string {
	return sync.OnceValue(func() map[word]string {
		byCode := make(map[word]string, len(e.patterns))
		var add func(first, count int, prefix string)
		add = func(first, count int, prefix string) {
			for i := first; i < first+count; i++ {
				n, ops := trie[i], prefix+trieOps[i:i+1]
				if n.pattern >= 0 {
					byCode[e.codeOf(n.pattern)] = ops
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
	ops := e.ops()[*(*word)(closure)]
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
