package sampling

import (
	"testing"
	"time"
)

func TestSamplesStandForCPUTime(t *testing.T) {
	type tick struct{ elapsed, used, running, weight int } // times in milliseconds
	for name, ticks := range map[string][]tick{
		"a core for each thread":         {{10, 20, 2, 10}},
		"a late tick":                    {{10, 10, 1, 10}, {35, 35, 1, 35}},
		"more threads than cores":        {{10, 20, 5, 4}},
		"a coarse CPU clock":             {{10, 12, 1, 10}, {10, 8, 1, 10}},
		"short bursts":                   {{10, 4, 0, 0}, {10, 3, 0, 0}, {10, 3, 1, 10}},
		"other work in the same process": {{10, 5000, 1, 10}, {200, 0, 1, 100}, {10, 0, 1, 0}},
	} {
		var b cpuBudget
		for i, tick := range ticks {
			now := b.lastTick.Add(time.Duration(tick.elapsed) * time.Millisecond)
			got := b.share(now, b.lastUsed+time.Duration(tick.used)*time.Millisecond, tick.running)
			if got != time.Duration(tick.weight)*time.Millisecond {
				t.Errorf("%s: tick %d weighs %v, want %dms", name, i, got, tick.weight)
			}
		}
	}
}
