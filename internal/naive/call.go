package naive

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
)

// enter does whatever must come before the first instruction, in a frame that has its arguments and
// header. It returns the method whose frame that now is. If ok is false, an exception is pending.
func (m *method) enter(t *rt.Thread, f rt.Frame) (entered *method, ok bool) {
	for m.trampoline {
		header := *f.Header(m.Locals)
		target, err := linking.TrampolineTarget(t, m.Method, f)
		if err != nil {
			*t.Top() = header // a trampoline has no frame of its own
			t.Raise(err)
			*f.Header(m.Locals) = header // the exception's constructor has run over it
			return m, false
		}
		m = methodOf(t, target)
		*f.Header(m.Locals) = header
	}
	if m.IsReplaced() {
		header := *f.Header(m.Locals)
		m = methodOf(t, m.Current())
		*f.Header(m.Locals) = header
	}
	t.SetTop(f, &m.entry)
	if t.Attention(f) {
		if t.Poll() != nil {
			return m, false
		}
		if t.Overflows(f) {
			t.Raise(t.StackOverflow())
			return m, false
		}
	}
	if m.locks {
		object, err := t.MonitorOf(m.Method, f)
		if err == nil {
			*f.Slot(m.Locals - 1) = rt.Value(object)
			err = m.lock(t, f, 0, object)
		}
		if err != nil {
			t.Raise(err)
			return m, false
		}
	}
	if m.tracer != nil {
		m.tracer.pushed(t, m, f)
	}
	return m, true
}

// finish does whatever must come before a return.
func (m *method) finish(t *rt.Thread, f rt.Frame, pc int, result rt.Value) error {
	if err := m.track(t, f, pc, heap.Null); err != nil {
		return err
	}
	if m.locks {
		if err := t.Locks.Unlock(*f.RefSlot(m.Locals - 1)); err != nil {
			return err
		}
	} else if m.IsObjectConstructor() {
		t.SetTop(f, &m.entry)
		if _, err := t.Constructed(*f.RefSlot(0)); err != nil {
			return err
		}
	}
	if m.tracer != nil {
		m.tracer.returned(t, m, result)
	}
	return nil
}

func (m *method) lock(t *rt.Thread, f rt.Frame, pc int, object heap.Ref) error {
	if t.TryLock(object) {
		return nil
	}
	t.SetTop(f, &m.siteAt(pc).running)
	return t.MonitorEnter(object)
}

func (m *method) track(t *rt.Thread, f rt.Frame, pc int, object heap.Ref) error {
	if !m.unstructured {
		return nil
	}
	return t.Track(m.Method, f, pc, object)
}

func (m *method) poll(t *rt.Thread, f rt.Frame, pc int) error {
	t.SetTop(f, &m.siteAt(pc).running)
	return t.Poll()
}

// catch throws err at pc, and returns the handler if m has one. If not, the
// exception stays pending and the frame is ready to be dropped (JVMS §2.10).
func (m *method) catch(t *rt.Thread, f rt.Frame, pc int, err error) (handler int, found bool) {
	t.SetTop(f, &m.siteAt(pc).unwinding)
	t.Raise(err)
	if handler, found = t.FindHandler(m.Method, pc); !found && (m.locks || m.unstructured) {
		t.Abandon(m.Method, f)
	}
	if m.tracer != nil {
		m.tracer.threw(t, m, found)
	}
	return handler, found
}
