package management

import (
	"golang.org/x/sys/unix"

	"github.com/fastjvm/fastjvm/internal/cgroup"
	"github.com/fastjvm/fastjvm/internal/rt"
)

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
