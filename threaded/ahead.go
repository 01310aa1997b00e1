package threaded

import (
	"sync/atomic"

	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A Stage says how far a segment has come.
type Stage uint8

// The stages.
const (
	// Unreached says that no translated segment leads there, so nothing is known of its operand stack.
	Unreached Stage = iota
	Untranslated
	Translated
)

// StageOf returns that of the segment that starts at a bytecode index, or at ir.MethodEntry.
func StageOf(callee *loader.Method, start int32) Stage {
	m := methodOf(callee)
	if start == ir.MethodEntry {
		if m != nil && atomic.LoadPointer(&m.bytecode) != nil || len(callee.Code().Bytes) == 0 {
			return Translated
		}
		return Untranslated
	}
	switch s := m.existingSegment(start); {
	case s == nil:
		return Unreached
	case s.isTranslated():
		return Translated
	}
	return Untranslated
}

// TranslateAhead translates an Untranslated segment that no thread has got to. Its class, and its first instruction, must be linked.
func TranslateAhead(t *rt.Thread, callee *loader.Method, start int32) error {
	m, err := prepare(t.VM, callee)
	if err != nil {
		return err
	}
	if start != ir.MethodEntry {
		return m.existingSegment(start).translate(t)
	}
	_, err = m.bytecodeEntry(t)
	return err
}

func (m *Method) existingSegment(start int32) *segment {
	if m == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if index, found := m.searchSegments(start); found {
		return m.segments[index]
	}
	return nil
}

// ExpectHot has a method that was hot in an earlier run optimized after fewer calls, and reports false if it has not been translated yet.
// It still needs some, for the feedback of this run.
func ExpectHot(callee *loader.Method) bool {
	const share = 15
	m := methodOf(callee)
	if m == nil || m.scope == nil {
		return false
	}
	if !m.hasBeenHot.Swap(true) {
		calls, hot := m.Count(m.CallCounter()), m.engine.policy.HotCalls()
		*calls = max(*calls, hot-hot/share)
	}
	return true
}
