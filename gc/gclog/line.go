package gclog

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxLine is more than any line that matters takes, with every decorator.
const maxLine = 4 << 10

// splitLines is a bufio.SplitFunc for any line ending. Of a long line it keeps
// the end, since the log's text follows a program's output that lacks a newline.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	switch end := bytes.IndexAny(data, "\r\n"); {
	case end >= 0:
		return end + 1, data[max(0, end-maxLine):end], nil
	case atEOF && len(data) > 0:
		return len(data), data[max(0, len(data)-maxLine):], nil
	}
	return max(0, len(data)-maxLine), nil, nil
}

// cutEvent splits a line around its last "GC(id)".
func cutEvent(line string) (prefix string, id int64, message string, ok bool) {
	at := strings.LastIndex(line, "GC(")
	if at < 0 {
		return "", 0, "", false
	}
	number, message, closed := strings.Cut(line[at+len("GC("):], ")")
	id, err := strconv.ParseInt(number, 10, 64)
	return line[:at], id, strings.TrimSpace(message), closed && err == nil
}

// cutDecorators splits a line after the first run of brackets.
func cutDecorators(line string) (prefix, message string) {
	end := strings.Index(line, "] ") + 1
	return line[:end], strings.TrimSpace(line[end:])
}

// parsePause reads what follows "Pause" in "Pause Young (Normal) (G1 Evacuation Pause) 10M->5M(18M) 7.386ms".
func parsePause(words []string) (p Pause, ok bool) {
	n := len(words) - 1
	if n < 1 {
		return p, false
	}
	p.Duration, ok = parseTime(words[n], "ms", time.Millisecond)
	heap, sized := parseChange(words[n-1], parseSize)
	if sized {
		p.Before.Total, p.After.Total, p.Committed = heap.before, heap.after, heap.capacity
		n--
	}
	kind, notes, _ := strings.Cut(strings.Join(words[:n], " "), " (")
	known := slices.Index(Kinds(), Kind(kind))
	if known < 0 {
		return p, false
	}
	p.Kind = Kinds()[known] // which lets go of the line

	notes = strings.TrimSuffix(notes, ")")
	p.Cause, notes, _ = strings.Cut(notes, ") (")
	if p.Kind == Young && notes != "" && isPhase(p.Cause) {
		p.Phase = p.Cause
		p.Cause, _, _ = strings.Cut(notes, ") (")
	}
	return p, ok && sized == p.Kind.IsSized()
}

func isPhase(note string) bool {
	return note == "Normal" || note == "Concurrent Start" || note == "Prepare Mixed" || note == "Mixed"
}

// A change is a size before and after a pause, and the capacity after it.
type change struct{ before, after, capacity uint64 }

// parseChange reads "1->2", where either side may have its capacity in brackets.
func parseChange(word string, parse func(string) (uint64, bool)) (c change, ok bool) {
	left, right, _ := strings.Cut(word, "->")
	left, _, _ = strings.Cut(left, "(")
	right, capacity, _ := strings.Cut(right, "(")
	if n, isSize := parse(strings.TrimSuffix(capacity, ")")); isSize { // ZGC has a percentage there
		c.capacity = n
	}
	if c.before, ok = parse(left); ok {
		c.after, ok = parse(right)
	}
	return c, ok
}

func parseCount(word string) (uint64, bool) {
	n, err := strconv.ParseUint(word, 10, 32)
	return n, err == nil
}

// parseSize reads bytes with a unit, such as "512K".
func parseSize(word string) (uint64, bool) {
	if word == "" {
		return 0, false
	}
	unit := strings.IndexByte("BKMG", word[len(word)-1])
	n, ok := parseCount(word[:len(word)-1])
	return n << (10 * max(unit, 0)), ok && unit >= 0
}

// parseTime reads a number and a suffix. HotSpot writes the decimal sign of its locale, and never groups digits.
func parseTime(word, suffix string, unit time.Duration) (time.Duration, bool) {
	number, ok := strings.CutSuffix(word, suffix)
	if !ok || strings.Trim(number, "0123456789.,") != "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	value *= float64(unit)
	return time.Duration(value + 0.5), err == nil && value < 1<<62
}
