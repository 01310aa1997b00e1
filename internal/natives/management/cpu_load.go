package management

import (
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func processTime() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) // fails only for a bad clock or address
	return time.Duration(used.Nano())
}

// allProcessors names the line of /proc/stat that sums the others, which have a number after it.
const allProcessors = "cpu"

// cpuTimes are the time that has passed on processors, and the part of it that was used.
type cpuTimes struct{ busy, all time.Duration }

// readCPUTimes returns nothing if /proc is not there, so that each load is unknown.
func readCPUTimes() map[string]cpuTimes {
	stat, _ := os.ReadFile("/proc/stat")
	return parseCPUTimes(string(stat))
}

func parseCPUTimes(stat string) map[string]cpuTimes {
	// The columns after steal are counted in the first two already (proc_stat(5)).
	const idle, ioWait, steal = 4, 5, 8
	byName := map[string]cpuTimes{}
	for line := range strings.Lines(stat) {
		if !strings.HasPrefix(line, allProcessors) {
			continue
		}
		var times cpuTimes
		fields := strings.Fields(line)
		for column := 1; column <= steal && column < len(fields); column++ {
			ticks, _ := strconv.ParseInt(fields[column], 10, 64)
			spent := time.Duration(ticks) * posix.ClockTick
			times.all += spent
			if column != idle && column != ioWait && column != steal {
				times.busy += spent
			}
		}
		byName[fields[0]] = times
	}
	return byName
}

func countProcessors(*rt.Thread) int32 { return int32(max(len(readCPUTimes())-1, 1)) }

// loads measures each load from the previous question about it, and the first from the machine's start.
type loads struct {
	mu       sync.Mutex
	previous map[string]cpuTimes
}

func (l *loads) ofProcessor(name string) float64 { return l.advance(name, readCPUTimes()[name]) }

func (l *loads) ofProcess(*rt.Thread) float64 {
	return l.advance("process", cpuTimes{processTime(), readCPUTimes()[allProcessors].all})
}

func (l *loads) advance(name string, now cpuTimes) float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.previous[name]
	switch {
	case now.all == 0:
		return unknown
	case now.all <= before.all:
		return 0
	}
	l.previous[name] = now
	return min(max(float64(now.busy-before.busy)/float64(now.all-before.all), 0), 1)
}
