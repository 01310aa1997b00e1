package gclog

import (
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

// Throughput returns the share of the log's time that is outside pauses, if the log gives times.
func (l *Log) Throughput() (share float64, known bool) {
	if l.End <= l.Start {
		return 0, false
	}
	var paused time.Duration
	for i := range l.Pauses {
		paused += l.Pauses[i].Duration
	}
	// Times are rounded to a millisecond, so pauses that follow closely can add up to more than the whole.
	return max(0, 1-paused.Seconds()/(l.End-l.Start).Seconds()), true
}
