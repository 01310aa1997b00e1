package tier

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/xlog"
)

// A compilationLog tells what becomes of versions: in HotSpot's lines for -XX:+PrintCompilation, and with reasons for -Xlog:jit.
type compilationLog struct {
	jit        *xlog.Log
	start      time.Time
	showsTiers bool
	lastID     atomic.Int32
	// compileTime is the sum of the compiler's time, in nanoseconds.
	compileTime atomic.Int64
	// These count versions by what has become of them.
	madeCount, failedCount, withdrawnCount atomic.Int64

	// mu orders the writes to to, which is nil without PrintCompilation.
	mu        sync.Mutex
	to        io.Writer
	hasFailed bool
}

// Why a version is dropped, apart from a broken assumption.
const (
	afterExits    = "too many exits"
	whenReplaced  = "replaced after too many exits"
	whenUnloaded  = "a class was unloaded"
	underStress   = "stress"
	whileCompiled = "an assumption was broken while it was compiled"
)

// The tiers have the numbers of HotSpot's quick compiler and of its optimizing one.
const closureTier, machineTier = 1, 4

func newCompilationLog(options Options) *compilationLog {
	return &compilationLog{jit: options.Log, start: time.Now(), showsTiers: options.ShowsTiers, to: options.Compilations}
}

func (l *compilationLog) hasNoCompiler(why error) {
	l.jit.Printf(xlog.JIT, xlog.Info, "No machine code: %s", why.Error())
}

func (l *compilationLog) excluded(m *loader.Method) {
	l.jit.Printf(xlog.JIT, xlog.Info, "Excluded %s: by CompileCommand", classfile.StandardText(nameOf(m)))
}

// compiled notes the compiler's work on a version, whether or not that will be installed.
func (l *compilationLog) compiled(v *version, took time.Duration, err error) {
	l.compileTime.Add(int64(took))
	v.id = l.lastID.Add(1)
	switch {
	case err != nil:
		l.failedCount.Add(1)
		l.print(v, "   COMPILE SKIPPED: "+classfile.Printable(err.Error()))
		l.jit.Printf(xlog.JIT, xlog.Info, "Gave up %s after %d us: %s", v.title(), took.Microseconds(), err.Error())
	case l.jit.On(xlog.JIT, xlog.Info):
		values := v.schedule.engine.compiler.graph.ValueCount()
		l.jit.Printf(xlog.JIT, xlog.Info, "Compiled %s: %d us, %d values, %d bytes",
			v.title(), took.Microseconds(), values, len(v.code.Bytes()))
	}
}

func (l *compilationLog) made(v *version) {
	l.madeCount.Add(1)
	if v.closures != nil {
		v.id = l.lastID.Add(1)
	}
	if v.closures != nil && l.jit.On(xlog.JIT, xlog.Info) {
		l.jit.Printf(xlog.JIT, xlog.Info, "Optimized %s: closures of %d steps", v.title(), v.closures.Steps)
	}
	l.print(v, "")
}

func (l *compilationLog) withdrawn(v *version, why string) {
	l.withdrawnCount.Add(1)
	l.print(v, "   made not entrant")
	l.dropped(v, why)
}

func (l *compilationLog) dropped(v *version, why string) {
	if l.jit.On(xlog.JIT, xlog.Info) {
		l.jit.Printf(xlog.JIT, xlog.Info, "Dropped %s: %s", v.title(), why)
	}
}

func (l *compilationLog) exited(v *version, why feedback.Failure, at ssa.Position) {
	if l.jit.On(xlog.JIT, xlog.Debug) {
		m, bci := at.Scope.Method, int(max(at.BCI, 0))
		l.jit.Printf(xlog.JIT, xlog.Debug, "Exit from %s: %s at %s @ %d",
			v.title(), why.String(), classfile.StandardText(nameOf(m)), m.Code().Origin(bci))
	}
}

func (l *compilationLog) print(v *version, remark string) {
	if l.to == nil {
		return
	}
	m, marks, tier := v.schedule.method.Method, []byte("     "), ""
	isMachineCode := v.closures == nil
	if v.bci != ir.MethodEntry {
		marks[0] = '%'
	}
	if m.IsSynchronized() {
		marks[1] = 's'
	}
	if len(m.Code().Handlers) > 0 {
		marks[2] = '!'
	}
	if isMachineCode && v.schedule.engine.options.Compiler.Batch {
		marks[3] = 'b'
	}
	switch {
	case l.showsTiers && isMachineCode:
		tier = fmt.Sprint(machineTier, " ")
	case l.showsTiers:
		tier = fmt.Sprint(closureTier, " ")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.hasFailed {
		_, err := fmt.Fprintf(l.to, "%7d %4d %s %s      %s%s\n",
			time.Since(l.start).Milliseconds(), v.id, marks, tier, classfile.Printable(v.subject()), remark)
		l.hasFailed = err != nil
	}
}

func nameOf(m *loader.Method) string { return m.Class.String() + "::" + m.Name }

// subject names a job as HotSpot does. The text has yet to be escaped.
func (j job) subject() string {
	m, loop := j.schedule.method.Method, ""
	if j.bci != ir.MethodEntry {
		loop = fmt.Sprintf(" @ %d", m.Code().Origin(int(j.bci)))
	}
	return fmt.Sprintf("%s%s (%d bytes)", nameOf(m), loop, len(m.Code().Bytes))
}

// title names a version for xlog, which escapes it.
func (v *version) title() string {
	return fmt.Sprintf("#%d %s", v.id, classfile.StandardText(v.subject()))
}
