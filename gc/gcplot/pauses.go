package gcplot

import (
	"math"
	"time"

	"github.com/fastjvm/fastjvm/gc/gclog"
)

// A mark stands for the pauses of one kind in one column. Its lengths are logarithms of milliseconds.
type mark struct{ x, shortest, longest float64 }

// logLength gives a pause of 0.000ms the log's resolution.
func logLength(d time.Duration) float64 { return math.Log10(milliseconds(max(d, time.Microsecond))) }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// kinds returns them in the order of drawing, so that the rare ones lie on top.
func kinds() []gclog.Kind { return []gclog.Kind{gclog.Young, gclog.Cleanup, gclog.Remark, gclog.Full} }

func marksOf(t timeline, kind gclog.Kind) (marks []mark) {
	for c := range t.columns() {
		var x float64
		shortest, longest := time.Duration(math.MaxInt64), time.Duration(-1)
		for i := c.first; i < c.end; i++ {
			if p := &t.log.Pauses[i]; p.Kind == kind {
				if shortest = min(shortest, p.Duration); p.Duration > longest {
					_, x = t.span(i)
					longest = p.Duration
				}
			}
		}
		if longest >= 0 {
			marks = append(marks, mark{x, logLength(shortest), logLength(longest)})
		}
	}
	return marks
}

func drawPauses(p *panel, t timeline, all gclog.Durations) {
	p.drawAxes("Pauses (ms)", logAxis(logLength(all[0]), logLength(all[len(all)-1])))
	colors := map[gclog.Kind]string{gclog.Young: "2f9468", gclog.Cleanup: "8a6bbe", gclog.Remark: "e69f00", gclog.Full: "d1352b"}
	for _, kind := range kinds() {
		if marks := marksOf(t, kind); marks != nil {
			p.dots(string(kind), colors[kind], marks)
		}
	}
}
