package gc

import "time"

// A Pool is a part of the heap whose usage is reported by itself.
type Pool int

// The pools.
const (
	Eden Pool = iota
	Survivor
	Old
	poolCount
)

// Of returns the usage of a pool.
func (s Stats) Of(pool Pool) Usage { return [poolCount]Usage{s.Eden, s.Survivor, s.Old}[pool] }

// A PauseKind is named as in the log.
type PauseKind string

// The kinds. A remark is a cycle's, and has no cause.
const (
	YoungPause  PauseKind = "Young"
	RemarkPause PauseKind = "Remark"
	FullPause   PauseKind = "Full"
)

// A Pause describes a collection that has ended.
type Pause struct {
	Kind          PauseKind
	Cause         Cause
	Start, End    time.Duration // since Config.Start
	Before, After Stats
}

// A history is what the collector remembers for those who monitor it.
type history struct {
	initial   Stats
	peaks     [poolCount]Usage
	last      map[PauseKind]*Pause
	observers []func(*Pause)
}

// notePeaks needs calling only around a collection and for a question, since usage never falls in between.
func (h *history) notePeaks(s Stats) {
	for pool := range poolCount {
		peak, now := &h.peaks[pool], s.Of(pool)
		*peak = Usage{max(peak.Used, now.Used), max(peak.Committed, now.Committed), max(peak.Max, now.Max)}
	}
}

func (h *history) record(p *Pause) {
	h.notePeaks(p.Before)
	h.notePeaks(p.After)
	h.last[p.Kind] = p
	for _, observer := range h.observers {
		observer(p)
	}
}

// Start returns the moment from which uptime is counted.
func (c *Collector) Start() time.Time { return c.start }

// InitialStats returns what Stats did when the collector was new.
func (c *Collector) InitialStats() Stats { return c.history.initial }

// Peak returns the highest figures of a pool since the start or ResetPeak.
func (c *Collector) Peak(pool Pool) Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.history.notePeaks(c.stats())
	return c.history.peaks[pool]
}

// ResetPeak makes a pool's present usage its peak.
func (c *Collector) ResetPeak(pool Pool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.history.peaks[pool] = Usage{}
}

// LastPause returns the latest of a kind, or nil if there was none.
func (c *Collector) LastPause(kind PauseKind) *Pause {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.history.last[kind]
}

// Observe has observer called at the end of each collection. It must neither block nor call the collector.
func (c *Collector) Observe(observer func(*Pause)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.history.observers = append(c.history.observers, observer)
}
