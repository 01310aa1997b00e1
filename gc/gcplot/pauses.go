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

func marksOf(t timeline, kind gclog.Kind) (marks []mark) {
	for c := range t.columns() {
		var x float64
		shortest, longest := time.Duration(math.MaxInt64), time.Duration(-1)
		for i := c.first; i < c.end; i++ {
			if p := &t.log.Pauses[i]; p.Kind == kind {
				shortest = min(shortest, p.Duration)
				if p.Duration > longest {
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

// cycleSpans joins the cycles that are less than a column apart.
func cycleSpans(t timeline) (spans []span) {
	for _, c := range t.log.Cycles {
		next := span{max((c.End - c.Duration).Seconds(), t.from), c.End.Seconds()}
		if last := len(spans) - 1; last >= 0 && next.from-spans[last].to < (t.to-t.from)/columnCount {
			spans[last].to = next.to
		} else {
			spans = append(spans, next)
		}
	}
	return spans
}

func drawPauses(p *panel, t timeline, all gclog.Durations) {
	p.drawAxes("Pauses (ms)", logAxis(logLength(all[0]), logLength(all[len(all)-1])))
	if t.log.Timed && len(t.log.Cycles) > 0 {
		p.bands("Concurrent cycle", "f5d9a0", cycleSpans(t))
	}
	const green, purple, orange, blue, grey = "2f9468", "8a6bbe", "e69f00", "4c78a8", "888888"
	colors := map[gclog.Kind]string{gclog.Young: green, gclog.Cleanup: purple, gclog.Remark: orange, gclog.Full: "d1352b",
		gclog.MarkStart: green, gclog.MarkEnd: orange, gclog.RelocateStart: purple,
		gclog.InitMark: green, gclog.FinalMark: orange, gclog.InitUpdateRefs: blue, gclog.FinalUpdateRefs: purple, gclog.FinalRoots: grey,
		gclog.Degenerated: "7a3b10"}
	for _, kind := range gclog.Kinds() { // so that the rare ones lie on top
		if marks := marksOf(t, kind); marks != nil {
			p.dots(string(kind), colors[kind], marks)
		}
	}
}
