package xlog

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// A decorator is a fact in brackets before a message. They are shown in this order, however they were listed.
type decorator int

const (
	localTime decorator = iota
	utcTime
	uptime
	timeMillis
	uptimeMillis
	timeNanos
	uptimeNanos
	hostName
	processID
	threadID
	levelName
	tagNames
	decoratorCount
)

// A decoratorSet has a bit for each decorator.
type decoratorSet uint16

const usualDecorators decoratorSet = 1<<uptime | 1<<levelName | 1<<tagNames

// CheckDecorators says what is wrong with a value for Output.Decorators, if anything.
func CheckDecorators(text string) error {
	_, err := parseDecorators(text)
	return err
}

func parseDecorators(text string) (set decoratorSet, err error) {
	switch strings.ToLower(text) {
	case "":
		return usualDecorators, nil
	case "none":
		return 0, nil
	}
	byName := map[string]decorator{
		"time": localTime, "t": localTime, "utctime": utcTime, "utc": utcTime, "uptime": uptime, "u": uptime,
		"timemillis": timeMillis, "tm": timeMillis, "uptimemillis": uptimeMillis, "um": uptimeMillis,
		"timenanos": timeNanos, "tn": timeNanos, "uptimenanos": uptimeNanos, "un": uptimeNanos,
		"hostname": hostName, "hn": hostName, "pid": processID, "p": processID, "tid": threadID, "ti": threadID,
		"level": levelName, "l": levelName, "tags": tagNames, "tg": tagNames,
	}
	for name := range strings.SplitSeq(text, ",") {
		d, known := byName[strings.ToLower(name)]
		if !known {
			return 0, fmt.Errorf("invalid decorator '%s'", name)
		}
		set |= 1 << d
	}
	return set, nil
}

// A message is what decorators tell of.
type message struct {
	topic       Topic
	level       Level
	start, time time.Time
}

func (m message) show(d decorator) string {
	const iso8601 = "2006-01-02T15:04:05.000-0700"
	up := m.time.Sub(m.start)
	switch d {
	case localTime:
		return m.time.Format(iso8601)
	case utcTime:
		return m.time.UTC().Format(iso8601)
	case uptime:
		return fmt.Sprintf("%.3fs", up.Seconds())
	case timeMillis:
		return fmt.Sprintf("%dms", m.time.UnixMilli())
	case uptimeMillis:
		return fmt.Sprintf("%dms", up.Milliseconds())
	case timeNanos:
		var now unix.Timespec
		_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // fails only for a clock that does not exist
		return fmt.Sprintf("%dns", now.Nano())
	case uptimeNanos:
		return fmt.Sprintf("%dns", up.Nanoseconds())
	case hostName:
		name, _ := os.Hostname() // or none
		return name
	case processID:
		return strconv.Itoa(os.Getpid())
	case threadID:
		return strconv.Itoa(unix.Gettid())
	case levelName:
		return m.level.String()
	default:
		return m.topic.String()
	}
}

// decorations are an output's decorators. Each is padded to the widest that it has been.
type decorations struct {
	chosen decoratorSet
	widths [decoratorCount]int
}

func (ds *decorations) appendTo(line []byte, m message) []byte {
	if ds.chosen == 0 {
		return line
	}
	for d := range decoratorCount {
		if ds.chosen&(1<<d) != 0 {
			text := m.show(d)
			ds.widths[d] = max(ds.widths[d], len(text))
			line = fmt.Appendf(line, "[%-*s]", ds.widths[d], text)
		}
	}
	return append(line, ' ')
}
