package gcplot

import (
	"iter"

	"github.com/fastjvm/fastjvm/gc/gclog"
)

// columnCount bounds the points of a picture, whatever the length of the log. A column is about three pixels wide.
const columnCount = 320

// A timeline places the pauses: by their time in seconds, or by their number if the log has no times.
type timeline struct {
	log      *gclog.Log
	from, to float64
}

func newTimeline(log *gclog.Log) timeline {
	if !log.Timed {
		return timeline{log, 0, float64(len(log.Pauses))}
	}
	const millisecond = 0.001
	return timeline{log, log.Start.Seconds(), max(log.End.Seconds(), log.Start.Seconds()+millisecond)}
}

func (t timeline) axis() axis {
	if !t.log.Timed {
		return ticksWithin(t.from, t.to, unit{"Pause number (the log has no times)", 1}, min(10, t.to))
	}
	u := unit{"Time (s)", 1}
	if t.to-t.from > 3*3600 {
		u = unit{"Time (h)", 3600}
	}
	return ticksWithin(t.from, t.to, u, 10)
}

// span returns where a pause starts and ends.
func (t timeline) span(i int) (start, end float64) {
	if !t.log.Timed {
		return float64(i + 1), float64(i + 1)
	}
	p, earliest := &t.log.Pauses[i], t.log.Start
	if i > 0 {
		earliest = t.log.Pauses[i-1].End
	}
	return max(p.End-p.Duration, earliest).Seconds(), p.End.Seconds()
}

// A column is the pauses that end in one strip of the picture.
type column struct {
	first, end int
	crowded    bool // it and its neighbours have more pauses than columns
	continued  bool // the next column has pauses too
}

// columns yields those that have pauses.
func (t timeline) columns() iter.Seq[column] {
	var counts [columnCount]int
	for i := range t.log.Pauses {
		_, end := t.span(i)
		counts[min(int((end-t.from)/(t.to-t.from)*columnCount), columnCount-1)]++
	}
	return func(yield func(column) bool) {
		const reach = 8
		first := 0
		for at, count := range counts {
			neighbours, near := counts[max(0, at-reach):min(columnCount, at+reach+1)], 0
			for _, n := range neighbours {
				near += min(n, 2) // one burst does not make a crowd
			}
			continued := at+1 < columnCount && counts[at+1] > 0
			if count > 0 && !yield(column{first, first + count, near > len(neighbours), continued}) {
				return
			}
			first += count
		}
	}
}
