package boot

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/internal/naive"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Trace prints the frames that a program pushes and pops. It needs the naive engine, and makes that the default.
type Trace struct {
	// To receives the lines, or is nil for no trace. Its first error ends the tracing, not the program.
	To io.Writer
	// Bytecode adds each instruction, with the locals and the operand stack.
	Bytecode bool
	// Filter has patterns for classes or methods, such as "java.util.*" or "Sum.main". Without any, the application's classes are traced.
	Filter []string
}

func (trace Trace) newEngine(name Engine) (rt.Engine, error) {
	if name != Naive {
		return nil, fmt.Errorf("only the %s engine can trace, so do not choose engine %q", Naive, name)
	}
	for _, pattern := range trace.Filter {
		if _, err := path.Match(pattern, ""); err != nil || pattern == "" || strings.Contains(pattern, "/") {
			return nil, fmt.Errorf("the trace filter %q is malformed; write a class or a method, such as java.util.* or Sum.main", pattern)
		}
	}
	return naive.NewTracing(naive.Trace{To: trace.To, Covers: trace.covers, Instructions: trace.Bytecode}), nil
}

func (trace Trace) covers(m *loader.Method) bool {
	if m.Has(loader.HiddenFrame) {
		return false
	}
	if len(trace.Filter) == 0 {
		// The JDK's tools, the compiler among them, share the application's loader.
		from := m.Class.Loader
		return !from.Trusted && from.Parent == nil && !strings.HasPrefix(m.Class.Module.Location, "jrt:/jdk.")
	}
	class := classfile.StandardText(m.Class.String())
	return slices.ContainsFunc(trace.Filter, func(pattern string) bool {
		isClass, _ := path.Match(pattern, class) // newEngine has checked the pattern
		isMethod, _ := path.Match(pattern, class+"."+classfile.StandardText(m.Name))
		return isClass || isMethod
	})
}
