package gclog

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// cutGeneration takes off the letter with which generational ZGC starts a message: y in a minor collection, Y or O in a major one.
func cutGeneration(words []string) (generation string, rest []string) {
	if len(words) > 0 && slices.Contains([]string{"y:", "Y:", "O:"}, words[0]) {
		return words[0][:1], words[1:]
	}
	return "", words
}

// parseConcurrent reads a line on which a concurrent collection gives the heap's sizes:
//
//	Garbage Collection (Warmup) 14M(22%)->42M(66%)
//	Minor Collection (Allocation Rate) 54M(84%)->32M(50%) 0.065s
//	Concurrent cleanup (Young) 22M->13M(64M) 0.014ms
func parseConcurrent(words []string) (p Pause, ok bool) {
	if len(words) < 3 {
		return p, false
	}
	last := len(words) - 1
	switch words[0] + " " + words[1] {
	case "Garbage Collection":
		ok = strings.HasSuffix(words[last], "%)")
	case "Minor Collection", "Major Collection":
		p.Duration, ok = parseTime(words[last], "s", time.Second)
		last--
	case "Concurrent cleanup":
		p.Duration, ok = parseTime(words[last], "ms", time.Millisecond)
		last--
	}
	heap, sized := parseChange(words[last], parseSize)
	p.Before.Total, p.After.Total, p.Committed = heap.before, heap.after, heap.capacity
	return p, ok && sized
}

// parseCapacity reads the row of ZGC's table that has a size and a percentage for each moment of a collection. The fourth is its end.
func parseCapacity(words []string) (bytes uint64, ok bool) {
	const moments, atEnd = 6, 3
	if len(words) != 1+2*moments || words[0] != "Capacity:" {
		return 0, false
	}
	return parseSize(words[1+2*atEnd])
}

// parseStall reads a line that ends in "Allocation Stall (main) 32.202ms".
func parseStall(line string) (time.Duration, bool) {
	if !strings.Contains(line, "Allocation Stall (") {
		return 0, false
	}
	return parseTime(line[strings.LastIndexByte(line, ' ')+1:], "ms", time.Millisecond)
}

// parseCycle reads "Concurrent Mark Cycle 266.532ms".
func parseCycle(words []string) (time.Duration, bool) {
	if len(words) != 4 || strings.Join(words[:3], " ") != "Concurrent Mark Cycle" {
		return 0, false
	}
	return parseTime(words[3], "ms", time.Millisecond)
}

func (r *reader) addCycle(id int64, duration time.Duration, s stamp) {
	r.clock.advance(s, 0, false)
	cycles := r.log.Cycles
	if n := len(cycles); n > 0 && cycles[n-1].ID == id && cycles[n-1].Duration == duration {
		return // two outputs of the log went to one file
	}
	r.log.Cycles = append(cycles, Pause{ID: id, End: r.clock.now, Duration: duration})
}

func (r *reader) addConcurrent(p Pause, s stamp) {
	p.Committed = cmp.Or(p.Committed, r.capacity)
	if n := len(r.log.Concurrent); n > 0 {
		p.End = r.log.Concurrent[n-1].End
		if p == r.log.Concurrent[n-1] {
			return // two outputs of the log went to one file
		}
	}
	r.clock.advance(s, p.Duration, false)
	p.End = r.clock.now
	r.countRun()
	r.log.Concurrent = append(r.log.Concurrent, p)
}
