package gclog

import (
	"strings"
	"time"
)

// A source is a kind of decorator that tells the time. The later ones are preferred.
type source int

const (
	noTime source = iota
	wallClock
	nanoseconds // uptimenanos and timenanos look alike
	uptime
)

// A stamp is what the decorators of a line say.
type stamp struct {
	source source
	time   time.Duration
	tagged bool // with tags that show the line to be the log's, and not the program's
}

// parseDecorators reads the brackets with which a text ends. What is before them is the program's output.
func parseDecorators(text string) (s stamp) {
	for {
		text = strings.TrimRight(text, " \t")
		open := strings.LastIndexByte(text, '[')
		if open < 0 || !strings.HasSuffix(text, "]") {
			return s
		}
		decorator := strings.TrimSpace(text[open+1 : len(text)-1])
		if tag, _, _ := strings.Cut(decorator, ","); tag == "gc" || tag == "safepoint" {
			s.tagged = true
		} else if from, t := parseMoment(decorator); from > s.source {
			s.source, s.time = from, t
		}
		text = text[:open]
	}
}

func parseMoment(decorator string) (source, time.Duration) {
	if decorator == "" || decorator[0] < '0' || decorator[0] > '9' {
		return noTime, 0
	}
	if t, ok := parseTime(decorator, "s", time.Second); ok {
		return uptime, t
	}
	if t, ok := parseTime(decorator, "ms", time.Millisecond); ok {
		const twentyYears = 20 * 365 * 24 * time.Hour
		if t > twentyYears { // timemillis counts from 1970
			return wallClock, t
		}
		return uptime, t
	}
	if t, ok := parseTime(decorator, "ns", time.Nanosecond); ok {
		return nanoseconds, t
	}
	if t, err := time.Parse("2006-01-02T15:04:05Z0700", decorator); err == nil {
		return wallClock, time.Duration(t.UnixNano())
	}
	return noTime, 0
}

// A clock puts the stamps of one or more runs on a single line of time.
type clock struct {
	source     source        // of this run's stamps; noTime until the first
	offset     time.Duration // from a stamp to the line of time
	start, now time.Duration
	timed      bool
}

// restart makes the next stamp the first of a run.
func (c *clock) restart() { c.source = noTime }

// advance takes a stamp. If it is the first of a run, the run has already gone on for elapsed,
// unless whole says that the log starts with the VM.
func (c *clock) advance(s stamp, elapsed time.Duration, whole bool) {
	if c.source == noTime && s.source != noTime {
		// No machine starts a VM within a second of booting.
		isUptime := s.source == uptime || s.source == nanoseconds && s.time < time.Second
		begin := s.time - elapsed
		if isUptime && (whole || begin < 0) {
			begin = 0
		}
		if isUptime && !c.timed {
			c.start, c.now = begin, begin
		}
		c.source, c.offset, c.timed = s.source, c.now-begin, true
	}
	if s.source == c.source && s.source != noTime {
		c.now = max(c.now, s.time+c.offset)
	}
}
