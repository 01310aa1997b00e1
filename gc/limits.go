package gc

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/cgroup"
	"github.com/fastjvm/fastjvm/internal/rlimit"
	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/unix"
)

const (
	minHeap = 64 << 10
	// maxHeap is rounded down so that even the heap's end is a valid Ref.
	maxHeap        = heap.MaxSize &^ (1<<20 - 1)
	defaultInitial = 64 << 20
	// defaultMaxPercent is the share of memory that the heap may take.
	defaultMaxPercent = 25
	// As on HotSpot, it may take defaultSmallPercent if that is under smallHeap, and otherwise no less than usualHeap.
	defaultSmallPercent = 50
	smallHeap           = 96 << 20 * 13 / 10
	usualHeap           = 126 << 20
	// Between these, a quarter of a ulimit is left to stacks, classes and Go's own heap.
	leastSpare, mostSpare = 64 << 20, 512 << 20
	// The cards and the side tables take 17 bytes for each 512 of the heap.
	bytesPerTableByte = 30

	minNursery = 16 << 10
	// defaultMaxNursery bounds an adaptive nursery, and with it a young pause.
	defaultMaxNursery    = 320 << 20
	defaultSurvivorRatio = 8
	// defaultCache is assumed of a processor that does not tell.
	defaultCache = 32 << 20
	// Copying is bound by memory, so more than defaultMaxWorkers gain little.
	defaultMaxWorkers = 8
	maxWorkers        = 256
)

// limits are a Config's sizes, checked and with the defaults filled in.
type limits struct {
	initial, max              uint64
	leastNursery, mostNursery uint64 // the range in which the nursery adapts, while there is room
	insists                   bool   // leastNursery was given, so it yields to live data only at the last
	survivorRatio             uint64
	maxTenuring               uint32
	workers                   int
	// goal counts only if isConcurrent. fullRate is fullBytesPerMillisecond, or zero if any heap is to have cycles.
	goal                       time.Duration
	isConcurrent, cyclesAlways bool
	fullRate                   uint64
}

func resolveLimits(config Config, available func() (uint64, error), mappable rlimit.Memory) (limits, error) {
	largest, memory := config.MaxSize, config.Memory
	if memory == 0 && (largest == 0 || config.InitialPercent > 0) {
		var err error
		if memory, err = available(); err != nil {
			return limits{}, fmt.Errorf("cannot size the heap from the machine's memory, so give -Xmx: %w", err)
		}
	}
	share := func(percent float64) uint64 { return uint64(min(float64(memory)*percent/100, float64(maxHeap))) }
	if largest == 0 {
		largest = share(cmp.Or(config.SmallPercent, defaultSmallPercent))
		if largest >= smallHeap {
			largest = max(share(cmp.Or(config.MaxPercent, defaultMaxPercent)), usualHeap)
		}
		fitting := max(heapWithin(mappable.Addresses, heap.Overhead+rlimit.GoHeadroom), minHeap)
		largest = min(largest, mappable.Addresses.Max/2, fitting)
		largest = max(largest, config.InitialSize, max(config.NurserySize, config.MinNursery)/2*3)
	}
	if config.PauseGoal < 0 {
		return limits{}, fmt.Errorf("the pause goal is negative: %v", config.PauseGoal)
	}
	if largest < minHeap {
		return limits{}, fmt.Errorf("a maximum heap of %d bytes is too small: -Xmx must be at least %dk", largest, minHeap>>10)
	}
	if config.InitialSize > largest {
		return limits{}, fmt.Errorf("the initial heap (-Xms, %d bytes) is larger than the maximum (-Xmx, %d bytes)",
			config.InitialSize, largest)
	}
	largest, err := fitLimits(wholeCards(min(largest, maxHeap)), config.InitialSize, mappable)
	if err != nil {
		return limits{}, err
	}
	l := limits{initial: min(cmp.Or(config.InitialSize, share(config.InitialPercent), defaultInitial), largest), max: largest}
	l.leastNursery, l.mostNursery = l.nurseryRange(config)
	l.insists = config.NurserySize > 0 || config.MinNursery > 0
	l.survivorRatio = min(cmp.Or(config.SurvivorRatio, defaultSurvivorRatio), maxHeap)
	l.maxTenuring = min(uint32(config.PromoteBy-1), heap.MaxAge) // the default wraps around
	l.workers = min(cmp.Or(max(config.Workers, 0), min(usableProcessors(), defaultMaxWorkers)), maxWorkers)
	l.goal, l.cyclesAlways = cmp.Or(config.PauseGoal, defaultPauseGoal), config.CyclesAlways
	l.isConcurrent = l.cyclesAlways || l.max >= minConcurrentHeap && !config.StopsTheWorld
	if !l.cyclesAlways {
		l.fullRate = fullBytesPerMillisecond
	}
	return l, nil
}

// fitLimits lowers a heap to ulimit -d, since HotSpot starts with any maximum there, and refuses one beyond ulimit -v, as HotSpot does.
func fitLimits(largest, initial uint64, mappable rlimit.Memory) (uint64, error) {
	const noRoom = "ulimit %s (%d MiB) has no room for %s"
	writable := heapWithin(mappable.Data, 0)
	switch {
	case writable < minHeap:
		return 0, fmt.Errorf(noRoom, "-d", mappable.Data.Max>>20, "a heap beside the VM itself: raise it")
	case writable < initial:
		return 0, fmt.Errorf(noRoom+" of %d MiB: raise it, or lower -Xms", "-d", mappable.Data.Max>>20, "an initial heap", initial>>20)
	case !mappable.AffordsAddresses(heap.Overhead + 2*minHeap):
		return 0, fmt.Errorf(noRoom, "-v", mappable.Addresses.Max>>20, "a heap beside the VM itself: raise it")
	}
	largest = min(largest, wholeCards(writable))
	if !mappable.AffordsAddresses(heap.Overhead + largest + largest/bytesPerTableByte) {
		return 0, fmt.Errorf(noRoom+" of %d MiB: raise it, or lower -Xmx", "-v", mappable.Addresses.Max>>20, "a heap", largest>>20)
	}
	return largest, nil
}

// heapWithin returns the largest heap that fits under a limit, with its tables and some to spare.
func heapWithin(limit rlimit.Limit, overhead uint64) uint64 {
	room := limit.Left - min(overhead, limit.Left)
	room -= min(max(room/4, leastSpare), mostSpare, room)
	return room / (bytesPerTableByte + 1) * bytesPerTableByte
}

func usableProcessors() int { return min(runtime.GOMAXPROCS(0), cgroup.MaxProcessors()) }

// nurseryRange lets a size that was given win over a default, and the least over the most, as HotSpot does.
func (l *limits) nurseryRange(config Config) (least, most uint64) {
	least, most = cmp.Or(config.MinNursery, config.NurserySize), cmp.Or(config.MaxNursery, config.NurserySize)
	usualLeast, usualMost := cachedNursery(cmp.Or(config.Cache, lastLevelCache())), min(defaultMaxNursery, l.max/3)
	if ratio := min(config.NewRatio, maxHeap); ratio > 0 {
		usualLeast, usualMost = l.initial/(ratio+1), l.max/(ratio+1)
	}
	most = min(max(cmp.Or(most, usualMost), least, minNursery), l.max)
	return min(max(cmp.Or(least, usualLeast), minNursery), most), most
}

// cachedNursery returns a size whose eden, an eighth of the cache, stays there beside the program's
// other data and other cores'. Under 2 MiB a collection's fixed cost shows, and over 8 MiB the first touch.
func cachedNursery(cache uint64) uint64 {
	eden := min(max(cache/8, 2<<20), 8<<20)
	return eden + 2*eden/defaultSurvivorRatio
}

func lastLevelCache() uint64 {
	if size := max(cpuid.CPU.Cache.L2, cpuid.CPU.Cache.L3); size > 0 {
		return uint64(size)
	}
	return defaultCache
}

// availableMemory returns the machine's memory, or the limit of this process's cgroup if that is lower.
func availableMemory() (uint64, error) {
	var info unix.Sysinfo_t
	if err := unix.Sysinfo(&info); err != nil {
		return 0, err
	}
	return min(info.Totalram*uint64(info.Unit), cgroup.MaxMemory()), nil
}

// MachineMemory returns the bytes that the machine or the container has, or what stands in for them.
func (c *Collector) MachineMemory() (uint64, error) {
	if c.givenMemory != 0 {
		return c.givenMemory, nil
	}
	return availableMemory()
}
