package naive

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/fastjvm/fastjvm/internal/disasm"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Trace says what to print of a run.
type Trace struct {
	// To gets a line for each frame that is pushed or popped. Its first error ends the tracing.
	To io.Writer
	// Covers chooses the methods.
	Covers func(*loader.Method) bool
	// Instructions adds a line before each instruction.
	Instructions bool
}

// breakpoint is the opcode that JVMS §6.2 reserves for debuggers. Traced methods run from a copy of
// their code that has it in place of every opcode, so the loop never asks whether to trace.
const breakpoint classfile.Opcode = 0xCA

// maxIndent keeps the lines of a deep recursion short. Deeper frames give their depth as a number.
const maxIndent = 40

// A tracer reaches no safepoint and makes no object, so the program behaves as it would without.
type tracer struct {
	Trace
	// mu keeps lines whole. It guards ended, shadows, and the calls of each method's references.
	mu      sync.Mutex
	ended   bool
	shadows map[*rt.Thread]*shadow
}

// adopt makes a new method a traced one.
func (tr *tracer) adopt(m *method) {
	m.tracer, m.plain = tr, false
	if tr.Instructions && m.native == nil {
		m.code, m.references = slices.Clone(m.code), ir.InferFrame(m.Method)
		for pc := range classfile.Instructions(m.Code().Bytes) {
			m.code[pc] = byte(breakpoint)
		}
	}
}

// print writes a line at the thread's depth, and makes its text only if it is still wanted.
func (tr *tracer) print(t *rt.Thread, text func() string) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	if tr.ended {
		return
	}
	defer t.Release(t.Held())
	depth := 0
	if s := tr.shadows[t]; s != nil {
		depth = len(s.frames)
	}
	indent := strings.Repeat("  ", min(depth, maxIndent))
	if depth > maxIndent {
		indent += fmt.Sprintf("(%d) ", depth)
	}
	_, err := fmt.Fprintf(tr.To, "[%s] %s%s\n", threadName(t), indent, text())
	tr.ended = err != nil
}

func (tr *tracer) pushed(t *rt.Thread, m *method, f rt.Frame) {
	tr.print(t, func() string { return fmt.Sprintf("-> %s(%s)", m.name(), describeArguments(t, m, f)) })
	tr.shadowOf(t).push(m)
}

func (tr *tracer) returned(t *rt.Thread, m *method, result rt.Value) {
	tr.pop(t)
	tr.print(t, func() string {
		if m.Result == classfile.Void {
			return "<- " + m.name()
		}
		return fmt.Sprintf("<- %s = %s", m.name(), describe(t, result, m.Result))
	})
}

// threw reports the pending exception, which m has either caught or been ended by.
func (tr *tracer) threw(t *rt.Thread, m *method, caught bool) {
	exception := t.TakeException()
	t.Raise(t.Throw(exception)) // it stays pending
	format := "<- %s throws %s"
	s := tr.shadowOf(t)
	if caught {
		format = "%s catches %s"
		s.top().stack = append(s.top().stack[:0], classfile.Reference)
		s.top().cover() // the handler may be the instruction that threw
	} else {
		tr.pop(t)
	}
	tr.print(t, func() string { return fmt.Sprintf(format, m.name(), describeException(t, exception)) })
}

// step prints the instruction at pc and the frame before it, and returns the method with which to execute it.
func (tr *tracer) step(t *rt.Thread, m *method, f rt.Frame, pc int) *method {
	frame := tr.shadowOf(t).top()
	tr.print(t, func() string {
		return fmt.Sprintf("%4d: %-24s %s", pc, disasm.Instruction(m.Edition().File, m.Code().Bytes, pc), describeFrame(t, m, f, pc, frame))
	})
	frame.apply(classfile.Decode(m.Code().Bytes, pc), m.Pool())
	return frame.uncover(m, pc)
}

// uncover returns the frame's own copy of m, in which only the instruction at pc has its true opcode.
func (f *tracedFrame) uncover(m *method, pc int) *method {
	if f.own == nil {
		own := *m
		f.own, own.code = &own, slices.Clone(m.code)
	}
	f.cover()
	f.own.code[pc], f.uncovered = m.Code().Bytes[pc], pc
	return f.own
}

func (f *tracedFrame) cover() {
	if f.own != nil {
		f.own.code[f.uncovered] = byte(breakpoint)
	}
}

func (m *method) name() string { return classfile.Printable(m.Class.String() + "." + m.Name) }
