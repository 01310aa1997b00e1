package management

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/cgroup"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func operatingSystemNatives() rt.Natives {
	loads := &loads{previous: map[string]cpuTimes{}}
	return rt.Natives{
		"initialize0":                    rt.Nothing(),
		"getTotalMemorySize0":            totalMemory(),
		"getTotalSwapSpaceSize0":         totalSwap(),
		"getFreeMemorySize0":             memoryFigure(func(s *unix.Sysinfo_t) uint64 { return s.Freeram }),
		"getFreeSwapSpaceSize0":          memoryFigure(func(s *unix.Sysinfo_t) uint64 { return s.Freeswap }),
		"getCommittedVirtualMemorySize0": rt.Func0(virtualSize),
		"getOpenFileDescriptorCount0":    rt.Func0(openDescriptors),
		"getMaxFileDescriptorCount0":     rt.Func0(maxDescriptors),
		"getProcessCpuTime0":             figure(func(*rt.Thread) int64 { return processTime().Nanoseconds() }),
		"getHostConfiguredCpuCount0":     figure(countProcessors),
		"getHostOnlineCpuCount0":         figure(countProcessors),
		"getHostTotalCpuTicks0":          figure(func(*rt.Thread) int64 { return readCPUTimes()[allProcessors].all.Nanoseconds() }),
		"getProcessCpuLoad0":             figure(loads.ofProcess),
		"getCpuLoad0":                    figure(func(*rt.Thread) float64 { return loads.ofProcessor(allProcessors) }),
		"getSingleCpuLoad0": rt.Func2(func(_ *rt.Thread, _ rt.Handle, number int32) (float64, error) {
			return loads.ofProcessor(fmt.Sprint(allProcessors, number)), nil
		}),
	}
}

// cgroupNatives let the JDK, which reads a container's limits itself, compare them with the machine's.
func cgroupNatives() rt.Natives {
	return rt.Natives{
		"isUseContainerSupport": rt.Constant(true),
		"getTotalMemorySize0":   totalMemory(),
		"getTotalSwapSize0":     totalSwap(),
		"isContainerized0": rt.Func0(func(*rt.Thread) (bool, error) {
			var machine unix.Sysinfo_t
			err := unix.Sysinfo(&machine)
			return cgroup.IsContainer(machine.Totalram * uint64(machine.Unit)), err
		}),
	}
}

func totalMemory() rt.Native {
	return memoryFigure(func(s *unix.Sysinfo_t) uint64 { return s.Totalram })
}

func totalSwap() rt.Native {
	return memoryFigure(func(s *unix.Sysinfo_t) uint64 { return s.Totalswap })
}

func memoryFigure(units func(*unix.Sysinfo_t) uint64) rt.Native {
	return rt.Func0(func(*rt.Thread) (int64, error) {
		var info unix.Sysinfo_t
		err := unix.Sysinfo(&info)
		return int64(units(&info)) * int64(info.Unit), err
	})
}

func virtualSize(*rt.Thread) (int64, error) {
	var pages int64
	sizes, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(sizes), &pages)
	}
	return pages * int64(os.Getpagesize()), err
}

func openDescriptors(t *rt.Thread) (int64, error) {
	open, err := posix.Get(t, posix.OpenDescriptors)
	return int64(len(open)), err
}

func maxDescriptors(*rt.Thread) (int64, error) {
	var limit unix.Rlimit
	err := unix.Getrlimit(unix.RLIMIT_NOFILE, &limit)
	return int64(limit.Cur), err
}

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
			if times.all += spent; column != idle && column != ioWait && column != steal {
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
