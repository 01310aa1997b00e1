package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
)

// A status is what /proc/PID/stat says of a process.
type status struct {
	pid, parent int64
	cpuTime     time.Duration
	// started is in milliseconds since 1970. With the pid, it identifies the process.
	started int64
}

func procFile(pid int64, name string) string { return fmt.Sprintf("/proc/%d/%s", pid, name) }

// readStatus may block. exists is false if there is no such process.
func (l *library) readStatus(pid int64) (s status, exists bool) {
	// The fields have the numbers that proc(5) gives them.
	const state, parent, userTime, systemTime, startTime = 3, 4, 14, 15, 22
	data, err := os.ReadFile(procFile(pid, "stat"))
	// The name before the state is in brackets, and may itself hold brackets and spaces.
	line := string(data)
	fields := strings.Fields(line[strings.LastIndexByte(line, ')')+1:])
	if err != nil || len(fields) <= startTime-state {
		return status{}, false
	}
	field := func(number int) int64 {
		n, _ := strconv.ParseInt(fields[number-state], 10, 64) // the kernel writes numbers there
		return n
	}
	return status{
		pid:     pid,
		parent:  field(parent),
		cpuTime: time.Duration(field(userTime)+field(systemTime)) * posix.ClockTick,
		started: l.bootTime() + field(startTime)*posix.ClockTick.Milliseconds(),
	}, true
}

// readBootTime returns when the machine started, in milliseconds since 1970, or 0 if that is hidden.
func readBootTime() int64 {
	data, _ := os.ReadFile("/proc/stat")
	_, rest, _ := strings.Cut(string(data), "\nbtime ")
	text, _, _ := strings.Cut(rest, "\n")
	seconds, _ := strconv.ParseInt(text, 10, 64)
	return seconds * 1000
}
