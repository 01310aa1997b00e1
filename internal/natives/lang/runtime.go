package lang

import (
	"runtime"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func runtimeNatives() rt.Natives {
	return rt.Natives{
		"availableProcessors()I": rt.Func1(availableProcessors),
		"freeMemory()J":          heapFigure(func(u gc.Usage) uint64 { return u.Committed - min(u.Used, u.Committed) }),
		"totalMemory()J":         heapFigure(func(u gc.Usage) uint64 { return u.Committed }),
		"maxMemory()J":           heapFigure(func(u gc.Usage) uint64 { return u.Max }),
		"gc()V":                  rt.Proc1(collect),
	}
}

// availableProcessors is how many threads Go runs at once, which follows the affinity mask and the cgroup's quota.
func availableProcessors(t *rt.Thread, _ rt.Handle) (int32, error) {
	if chosen := t.VM.Tuning.Processors; chosen > 0 {
		return int32(chosen), nil
	}
	return int32(runtime.GOMAXPROCS(0)), nil
}

func heapFigure(of func(gc.Usage) uint64) rt.Native {
	return rt.Func1(func(t *rt.Thread, _ rt.Handle) (int64, error) { return int64(of(t.VM.Collector.Stats().Total)), nil })
}

func collect(t *rt.Thread, _ rt.Handle) error {
	if !t.VM.Tuning.IgnoreExplicitGC {
		t.Collect(gc.SystemGC)
	}
	return nil
}
