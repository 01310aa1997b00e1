package management

import (
	"time"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/rt"
)

func collectorOf(pause *gc.Pause) manager {
	if pause.Full {
		return fullCollector
	}
	return youngCollector
}

func (m manager) totalsIn(stats gc.Stats) (count int64, spent time.Duration) {
	if m == fullCollector {
		return stats.FullCount, stats.FullTime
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
