package lang

import (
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

func availableProcessors(t *rt.Thread, _ rt.Handle) (int32, error) {
	return t.VM.Tuning.AvailableProcessors(), nil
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
