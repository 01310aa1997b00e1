package management

import (
	"slices"
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// pauseKinds has those of each collector.
var pauseKinds = [...]gc.PauseKind{youngCollector: gc.YoungPause, fullCollector: gc.FullPause, cycleCollector: gc.RemarkPause}

func collectorOf(pause *gc.Pause) manager { return manager(slices.Index(pauseKinds[:], pause.Kind)) }

func (m manager) totalsIn(stats gc.Stats) (count int64, spent time.Duration) {
	switch m {
	case fullCollector:
		return stats.FullCount, stats.FullTime
	case cycleCollector:
		return stats.RemarkCount, stats.RemarkTime
	}
	return stats.YoungCount, stats.YoungTime
}

func collectorNatives() rt.Natives {
	return rt.Natives{
		"getCollectionCount": rt.Func1(func(t *rt.Thread, bean rt.Handle) (int64, error) {
			count, _ := managerOf(bean).totalsIn(t.VM.Collector.Stats())
			return count, nil
		}),
		"getCollectionTime": rt.Func1(func(t *rt.Thread, bean rt.Handle) (int64, error) {
			_, spent := managerOf(bean).totalsIn(t.VM.Collector.Stats())
			return spent.Milliseconds(), nil
		}),
	}
}
