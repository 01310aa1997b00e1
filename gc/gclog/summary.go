package gclog

import (
	"cmp"
	"slices"
	"time"
)

// Durations are the lengths of pauses, ascending.
type Durations []time.Duration

// Durations returns those of the given kinds of pause, or of all if none is given.
func (l *Log) Durations(kinds ...Kind) Durations {
	var d Durations
	for i := range l.Pauses {
		if p := &l.Pauses[i]; len(kinds) == 0 || slices.Contains(kinds, p.Kind) {
			d = append(d, p.Duration)
		}
	}
	slices.Sort(d)
	return d
}

// Total returns the sum.
func (d Durations) Total() (sum time.Duration) {
	for _, one := range d {
		sum += one
	}
	return sum
}

// Percentile returns the shortest pause that at least the given percentage, from 1 to 100, do not exceed.
// There must be a pause.
func (d Durations) Percentile(percent int) time.Duration { return d[(len(d)*percent+99)/100-1] }

// Throughput returns the share of the log's time that is outside pauses, if the log gives times and pauses.
func (l *Log) Throughput() (share float64, known bool) {
	if l.End <= l.Start || len(l.Pauses) == 0 {
		return 0, false
	}
	var paused time.Duration
	for i := range l.Pauses {
		paused += l.Pauses[i].Duration
	}
	// Times are rounded to a millisecond, so pauses that follow closely can add up to more than the whole.
	return max(0, 1-paused.Seconds()/(l.End-l.Start).Seconds()), true
}

// SizeChanges returns what gives the heap's sizes, in order of time: pauses, and concurrent collections.
func (l *Log) SizeChanges() []Pause {
	changes := slices.DeleteFunc(slices.Clone(l.Pauses), func(p Pause) bool { return !p.Kind.IsSized() })
	if len(l.Concurrent) == 0 {
		return changes
	}
	changes = append(changes, l.Concurrent...)
	slices.SortStableFunc(changes, func(a, b Pause) int {
		if !l.Timed {
			return cmp.Compare(a.ID, b.ID)
		}
		return cmp.Compare(a.End, b.End)
	})
	for i := 1; i < len(changes); i++ {
		// Minor collections of ZGC end within a major one, whose first size is then out of date.
		if changes[i].ID < changes[i-1].ID && changes[i].End-changes[i].Duration < changes[i-1].End {
			changes[i].Before = changes[i-1].After
		}
	}
	return changes
}
