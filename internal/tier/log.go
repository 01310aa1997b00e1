package tier

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/internal/ssa/build"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A compilationLog writes the lines of -XX:+PrintCompilation, as HotSpot does without tiers. A nil one writes nothing.
type compilationLog struct {
	start time.Time

	mu     sync.Mutex
	to     io.Writer
	lastID int32
}

func newCompilationLog(to io.Writer) *compilationLog {
	if to == nil {
		return nil
	}
	return &compilationLog{start: time.Now(), to: to}
}

func (l *compilationLog) made(v *version) {
	if l != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.lastID++
		v.id = l.lastID
		l.print(v, "")
	}
}

func (l *compilationLog) withdrawn(v *version) {
	if l != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.print(v, "   made not entrant")
	}
}

func (l *compilationLog) compiled(v *version, took time.Duration, err error) {
	if l != nil && os.Getenv("JITLOG") != "" {
		l.mu.Lock()
		defer l.mu.Unlock()
		size := 0
		if v.code != nil {
			size = len(v.code.Bytes())
		}
		l.print(v, fmt.Sprint("   compiled ", took.Microseconds(), " us ", v.schedule.engine.compiler.graph.ValueCount(), " values ", size, " B ", err))
	}
}

func (l *compilationLog) exited(v *version, why feedback.Failure, at ssa.Position) {
	if l != nil && os.Getenv("JITLOG") != "" {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.print(v, fmt.Sprintf("   exit: %v at %v.%s:%d", why, at.Scope.Method.Class, at.Scope.Method.Name, at.BCI))
	}
}

func (l *compilationLog) invalidated(v *version, broken build.Assumption) {
	if l != nil && os.Getenv("JITLOG") != "" {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.print(v, fmt.Sprint("   invalid: ", broken))
	}
}

func (l *compilationLog) print(v *version, remark string) {
	m, marks, loop := v.schedule.method.Method, []byte("     "), ""
	if v.bci != ir.MethodEntry {
		marks[0], loop = '%', fmt.Sprintf(" @ %d", m.Code.Origin(int(v.bci)))
	}
	if m.IsSynchronized() {
		marks[1] = 's'
	}
	if len(m.Code.Handlers) > 0 {
		marks[2] = '!'
	}
	if _, err := fmt.Fprintf(l.to, "%7d %4d %s       %s%s (%d bytes)%s\n", time.Since(l.start).Milliseconds(), v.id, marks,
		classfile.Printable(m.Class.String()+"::"+m.Name), loop, len(m.Code.Bytes), remark); err != nil {
		l.to = io.Discard
	}
}
