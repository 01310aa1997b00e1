package gc

import (
	"fmt"
	"io"
	"time"
)

// A logger writes the lines of -Xlog:gc with HotSpot's default decorators: uptime, level and tags.
type logger struct{ out io.Writer }

func (l logger) printf(uptime time.Duration, format string, args ...any) {
	if l.out == nil {
		return
	}
	// A log that cannot be written must not stop the program.
	_, _ = fmt.Fprintf(l.out, "[%.3fs][info][gc] %s\n", uptime.Seconds(), fmt.Sprintf(format, args...))
}

func (l logger) pause(p pause) {
	l.printf(p.end, "GC(%d) Pause %s (%s) %dM->%dM(%dM) %.3fms", p.id, p.kind, p.cause,
		p.before.Total.Used>>20, p.after.Total.Used>>20, p.after.Total.Committed>>20, (p.end-p.start).Seconds()*1000)
}
