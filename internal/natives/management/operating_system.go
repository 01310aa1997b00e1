package management

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"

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
