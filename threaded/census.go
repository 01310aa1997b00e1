package threaded

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A census counts the runs of steps that a program executes, from which the generator
// learns its superinstructions. A run ends wherever no closure could go on: at a
// branch that is taken, a call, a return or the end of a loop's iteration.
type census struct {
	engine *Engine

	mu   sync.Mutex
	runs map[string]int64 // by their Ops, a byte each
}

// A census counts a burst of runs and then lets closures pass. The number is prime, so as not to fall into step with loops.
const runsPerBurst, closuresBetweenBursts = 32, 1999

// dispatch is the interpreter's loop while a census is taken.
func (cs *census) dispatch(t *rt.Thread, f rt.Frame, a rt.Value, next op) {
	var b, c, d rt.Value
	var run []byte
	for runs, pass := 0, 0; next != nil; next = orRestart(next, d) {
		closure := next.address()
		t, f, a, b, c, d, next = next(t, f, a, b, c, d, next)
		pass--
		if pass < 0 {
			done, goesOn := cs.engine.stepsDone(closure, next)
			run = append(run, done...)
			if !goesOn {
				if runs > 0 { // the first began unseen
					cs.count(run)
				}
				run, runs = run[:0], runs+1
				if runs > runsPerBurst {
					runs, pass = 0, closuresBetweenBursts
				}
			}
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
