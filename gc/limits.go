package gc

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/heap"
	"golang.org/x/sys/unix"
)

const (
	minHeap = 64 << 10
	// maxHeap is rounded down so that even the heap's end is a valid Ref.
	maxHeap        = heap.MaxSize &^ (1<<20 - 1)
	defaultInitial = 64 << 20
	// defaultMaxPercent is the share of memory that the heap may take.
	defaultMaxPercent = 25
)

// limits are a Config's sizes, checked and with the defaults filled in.
type limits struct {
	initial, max uint64
	fixedNursery uint64 // zero if the nursery adapts
}

func resolveLimits(config Config, available func() (uint64, error)) (limits, error) {
	largest, memory := config.MaxSize, config.Memory
	if memory == 0 && (largest == 0 || config.InitialPercent > 0) {
		var err error
		if memory, err = available(); err != nil {
			return limits{}, fmt.Errorf("cannot size the heap from the machine's memory, so give -Xmx: %w", err)
		}
	}
	share := func(percent float64) uint64 { return uint64(min(float64(memory)*percent/100, float64(maxHeap))) }
	if largest == 0 {
		largest = max(share(cmp.Or(config.MaxPercent, defaultMaxPercent)), config.InitialSize, config.NurserySize+config.NurserySize/2)
	}
	if largest < minHeap {
		return limits{}, fmt.Errorf("a maximum heap of %d bytes is too small: -Xmx must be at least %dk", largest, minHeap>>10)
	}
	if config.InitialSize > largest {
		return limits{}, fmt.Errorf("the initial heap (-Xms, %d bytes) is larger than the maximum (-Xmx, %d bytes)",
			config.InitialSize, largest)
	}
	largest = wholeCards(min(largest, maxHeap))
	l := limits{initial: min(cmp.Or(config.InitialSize, share(config.InitialPercent), defaultInitial), largest), max: largest}
	if config.NurserySize > 0 {
		l.fixedNursery = min(max(config.NurserySize, minNursery), largest)
	}
	return l, nil
}

// availableMemory returns the machine's memory, or the limit of this process's cgroup if that is lower.
func availableMemory() (uint64, error) {
	var info unix.Sysinfo_t
	if err := unix.Sysinfo(&info); err != nil {
		return 0, err
	}
	return min(info.Totalram*uint64(info.Unit), cgroupLimit(os.DirFS("/"))), nil
}

// cgroupLimit returns the lowest memory limit of this process's cgroups and their ancestors.
// Each line of /proc/self/cgroup is "id:controllers:path", with no controllers for version 2.
func cgroupLimit(root fs.FS) uint64 {
	lowest := uint64(math.MaxUint64)
	membership, err := fs.ReadFile(root, "proc/self/cgroup")
	if err != nil {
		return lowest
	}
	for line := range strings.Lines(string(membership)) {
		_, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		switch {
		case controllers == "":
			lowest = min(lowest, inheritedLimit(root, "sys/fs/cgroup", group, "memory.max"))
		case slices.Contains(strings.Split(controllers, ","), "memory"):
			lowest = min(lowest, inheritedLimit(root, "sys/fs/cgroup/memory", group, "memory.limit_in_bytes"))
		}
	}
	return lowest
}

// inheritedLimit skips files that are missing, as in a container that sees its
// own group at the mount point, and files that say "max".
func inheritedLimit(root fs.FS, mount, group, file string) uint64 {
	lowest := uint64(math.MaxUint64)
	for group = path.Clean("/" + group); ; group = path.Dir(group) {
		if text, err := fs.ReadFile(root, path.Join(mount, group, file)); err == nil {
			if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
				lowest = min(lowest, limit)
			}
		}
		if group == "/" {
			return lowest
		}
	}
}
