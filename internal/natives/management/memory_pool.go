package management

import (
	"slices"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func poolNatives(n *notifier) rt.Natives {
	return rt.Natives{
		"getMemoryManagers0":      rt.Func1(managersOfPool),
		"getUsage0":               rt.Func1(usage),
		"getPeakUsage0":           rt.Func1(peakUsage),
		"resetPeakUsage0":         rt.Proc1(resetPeakUsage),
		"getCollectionUsage0":     rt.Func1(collectionUsage),
		"setUsageThreshold0":      rt.Proc3(n.setUsageThreshold),
		"setCollectionThreshold0": rt.Proc3(n.setCollectionThreshold),

		// The notifier finds the sensors in their bean.
		"setPoolUsageSensor":      rt.Nothing(),
		"setPoolCollectionSensor": rt.Nothing(),
	}
}

func usage(t *rt.Thread, bean rt.Handle) (rt.Handle, error) {
	return poolOf(bean).newUsageIn(t, t.VM.Collector.Stats())
}

func peakUsage(t *rt.Thread, bean rt.Handle) (rt.Handle, error) {
	switch p := poolOf(bean); p {
	case metadata:
		return usage(t, bean)
	case code:
		_, peak := codeUsage(t.VM)
		return newUsage(t, 0, peak)
	default:
		return p.newUsage(t, t.VM.Collector.Peak(gc.Pool(p)))
	}
}

func resetPeakUsage(t *rt.Thread, bean rt.Handle) error {
	switch p := poolOf(bean); {
	case p.isInHeap():
		t.VM.Collector.ResetPeak(gc.Pool(p))
	case p == code:
		compilerOf(t.VM).ResetCodePeak()
	}
	return nil
}

// collectionUsage gives what the pool's latest collection left, and null for a pool that is never collected.
func collectionUsage(t *rt.Thread, bean rt.Handle) (rt.Handle, error) {
	p := poolOf(bean)
	var latest *gc.Pause
	for collector, kind := range pauseKinds {
		pause := t.VM.Collector.LastPause(kind)
		if pause != nil && slices.Contains(manager(collector).pools(), p) && (latest == nil || pause.End > latest.End) {
			latest = pause
		}
	}
	switch {
	case !p.isInHeap():
		return rt.Handle{}, nil
	case latest == nil:
		return p.newUsage(t, gc.Usage{Max: t.VM.Collector.Stats().Of(gc.Pool(p)).Max})
	}
	return p.newUsageIn(t, latest.After)
}
