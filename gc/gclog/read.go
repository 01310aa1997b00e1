package gclog

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unique"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNoPauses is the error for a text without a single collection.
var ErrNoPauses = errors.New("no collections found")

// Read reads a log to its end. It returns at least one pause or concurrent collection, or an error.
func Read(in io.Reader) (*Log, error) {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, bufio.MaxScanTokenSize), 0)
	lines.Split(splitLines)
	var r reader
	for lines.Scan() {
		r.read(lines.Text())
	}
	switch log := &r.log; {
	case lines.Err() != nil:
		return nil, lines.Err()
	case len(log.Pauses)+len(log.Concurrent) > 0:
		log.Timed, log.Start, log.End = r.clock.timed, r.clock.start, r.clock.now
		for _, events := range [][]Pause{log.Pauses, log.Concurrent, log.Cycles} {
			for i := range events {
				events[i].End = max(events[i].End, log.Start) // the first may have lost its decorators
			}
		}
		slices.Sort(log.Stalls)
		return log, nil
	case log.Collector != "":
		return nil, fmt.Errorf("%w: the log ends before the first one", ErrNoPauses)
	}
	const example = "GC(0) Pause Young (Allocation Failure) 4M->1M(15M) 1.234ms"
	return nil, fmt.Errorf("%w: expected the lines of -Xlog:gc, such as %q", ErrNoPauses, example)
}

// A reader builds a Log from lines.
type reader struct {
	log   Log
	clock clock
	run
}

// A run is what the reader knows of the VM that is writing.
type run struct {
	pauses     int
	lastStamp  stamp // of a pause
	split      split
	regionSize uint64
	capacity   uint64 // the last that ZGC gave
	counted    bool   // among Log.Runs
	sizeStated bool   // regionSize is from the log, and not worked out
}

func (r *reader) read(line string) {
	prefix, id, message, ok := cutEvent(line)
	if !ok {
		r.readGeneral(line)
		return
	}
	s := parseDecorators(prefix)
	generation, words := cutGeneration(strings.Fields(message))
	if len(words) > 0 && words[0] == "Pause" {
		if p, ok := parsePause(words[1:]); ok {
			p.ID, p.Phase = id, cmp.Or(p.Phase, generation)
			r.add(p, s)
			return
		}
	}
	if p, ok := parseConcurrent(words); ok {
		p.ID = id
		r.addConcurrent(p, s)
		return
	}
	if duration, ok := parseCycle(words); ok {
		r.addCycle(id, duration, s)
		return
	}
	if capacity, ok := parseCapacity(words); ok {
		r.capacity = capacity
	}
	r.split.add(id, words)
	r.clock.advance(s, 0, false)
}

const zgc = "The Z Garbage Collector"

// readGeneral reads a line that belongs to no collection.
func (r *reader) readGeneral(line string) {
	line = strings.Join(strings.Fields(line), " ")
	if at := strings.LastIndex(line, "Using "); at >= 0 {
		s := parseDecorators(line[:at])
		switch name := strings.TrimSpace(line[at+len("Using "):]); name {
		case "Serial", "Parallel", "G1", "Shenandoah", zgc:
			r.log.Collector = strings.Replace(name, zgc, "ZGC", 1)
			r.beginRun()
			r.clock.advance(s, 0, true)
			return
		}
	}
	if stall, ok := parseStall(line); ok {
		r.log.Stalls = append(r.log.Stalls, stall)
	}
	if _, size, ok := strings.Cut(line, "Heap Region Size:"); ok {
		r.regionSize, r.sizeStated = parseSize(strings.TrimSpace(size))
	}
	prefix, message := cutDecorators(line)
	if s := parseDecorators(prefix); s.tagged || message == "Heap" {
		r.clock.advance(s, 0, false)
	}
}

func (r *reader) beginRun() {
	if r.log.Runs == 0 {
		r.clock = clock{} // JDK 25 writes lines before the collector's name
	}
	r.run = run{}
	r.clock.restart()
}

func (r *reader) add(p Pause, s stamp) {
	pauses := r.log.Pauses
	if r.pauses > 0 {
		last := &pauses[len(pauses)-1]
		if last.ID == p.ID && last.Kind == p.Kind && last.Phase == p.Phase && last.Duration == p.Duration {
			return // two outputs of the log went to one file
		}
		if s.source == r.lastStamp.source && s.time < r.lastStamp.time {
			r.pauses, r.counted = 0, false // a run whose first lines are missing
			r.clock.restart()
		}
	}
	r.clock.advance(s, p.Duration, false)
	p.End = r.clock.now
	// The copies let go of the line.
	p.Cause, p.Phase = unique.Make(p.Cause).Value(), unique.Make(p.Phase).Value()
	r.addSplit(&p)
	if r.pauses > 0 {
		moveSplitBack(&pauses[len(pauses)-1], &p)
	}
	r.countRun()
	r.log.Pauses, r.lastStamp = append(pauses, p), s
	r.pauses++
}

func (r *reader) countRun() {
	if !r.counted {
		r.counted = true
		r.log.Runs++
	}
}

func (r *reader) addSplit(p *Pause) {
	if !r.split.describes(p) {
		return
	}
	unit := uint64(1)
	if r.split.inRegions {
		if !r.sizeStated {
			r.regionSize = max(r.regionSize, r.split.leastRegionSize(p))
		}
		unit = r.regionSize
	}
	r.split.fill(p, unit)
	r.split = split{}
}
