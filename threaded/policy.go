package threaded

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

// A Policy decides when code is hot, and what becomes of it then. Package tier has the one that a VM uses.
type Policy interface {
	// HotCalls returns the count of calls at which a method's Schedule hears of it.
	HotCalls() uint32
	// HotIterations is HotCalls for each loop of a method.
	HotIterations(m *loader.Method) uint32
	// NewSchedule returns the policy's record of a method that has become hot.
	NewSchedule(m *Method) Schedule
}

// A Schedule chooses the code for one hot method. Its methods are called with the counter reset and the
// thread's top frame recorded. They return the code to go on in, or the zero Entry to go on in segments.
type Schedule interface {
	HotCall(t *rt.Thread) Entry
	// HotLoop is called at the header of a loop, with an empty operand stack.
	// The next frame to get there may call it at once if eager is set.
	HotLoop(t *rt.Thread, bci int32) (entry Entry, eager bool)
}

// An Entry is where code for a method, or for the rest of one, starts.
type Entry struct{ first op }

// IsZero reports whether the entry leads nowhere.
func (e Entry) IsZero() bool { return e.first == nil }

func (m *Method) schedule() Schedule {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.hot == nil {
		m.hot = m.engine.policy.NewSchedule(m)
	}
	return m.hot
}

// hotCall is the slow path of CountEntry. It returns nil to go on in segments.
func (m *Method) hotCall(t *rt.Thread, f rt.Frame) op {
	t.SetTop(f, &m.entrySite)
	*m.Count(m.CallCounter()) = 0
	if !m.hasBeenHot.Swap(true) {
		t.NoteTranslation(m.Method, rt.WhenHot)
	}
	return m.schedule().HotCall(t).first
}

// hotLoop is the slow path of CountLoop. It returns nil to go on in segments.
func (m *Method) hotLoop(t *rt.Thread, s *site) op {
	iterations, threshold := t.Word(s.loopCounter()), m.engine.policy.HotIterations(m.Method)
	if *iterations < threshold {
		return nil
	}
	*iterations = 0
	if stackDepth := s.count; stackDepth > 0 {
		return nil
	}
	entry, eager := m.schedule().HotLoop(t, s.BCI)
	if eager {
		*iterations = threshold
	}
	return entry.first
}
