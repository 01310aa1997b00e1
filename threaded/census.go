package threaded

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"unsafe"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A census counts the runs of steps that a program executes, from which the generator
// learns its superinstructions. A run ends wherever no closure could go on: at a
// branch that is taken, a call, a return or the end of a loop's round.
type census struct {
	// ops gives the Op of each closure's code; a census runs without superinstructions.
	ops map[word]ir.Op

	mu   sync.Mutex
	runs map[string]int64 // by their Ops, a byte each
}

// One run in censusInterval is counted. The number is prime, so as not to fall into step with loops.
const censusInterval = 13

func newCensus(e *Engine) *census {
	c := &census{ops: map[word]ir.Op{}, runs: map[string]int64{}}
	for op := range ir.Op(ir.OpCount) {
		c.ops[e.codeOf(trie[op].pattern)] = op
	}
	return c
}

// dispatch is the interpreter's loop while a census is taken.
func (cs *census) dispatch(t *rt.Thread, f rt.Frame, a rt.Value, next op) {
	var b, c, d rt.Value
	var run []byte
	for runs := 0; next != nil; {
		closure := next.address()
		t, f, a, b, c, d, next = next(t, f, a, b, c, d)
		// A generated closure's first link is its successor.
		if op, generated := cs.ops[*(*word)(closure)]; generated {
			if run = append(run, byte(op)); next != nil && !op.EndsSegment() && *(*unsafe.Pointer)(unsafe.Add(closure, 8)) == next.address() {
				continue
			}
		}
		if runs++; runs%censusInterval == 0 {
			cs.count(run)
		}
		if run = run[:0]; next == nil && d != 0 {
			next = opAt(pointerAt(uint64(d)))
		}
	}
}

func (cs *census) count(run []byte) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.runs[string(run)]++
}

// WriteCensus writes a line for each run of steps that Options.Census has counted: the count, then the Ops.
func (e *Engine) WriteCensus(w io.Writer) error {
	if e.census == nil {
		return errors.New("no census was taken")
	}
	out := bufio.NewWriter(w)
	e.census.mu.Lock()
	defer e.census.mu.Unlock()
	for run, count := range e.census.runs {
		names := make([]string, len(run))
		for i := range len(run) {
			names[i] = ir.Op(run[i]).String()
		}
		if _, err := fmt.Fprintln(out, count, strings.Join(names, " ")); err != nil {
			return err
		}
	}
	return out.Flush()
}
