package rt

import (
	"runtime"
	"testing"
)

func TestAvailableProcessorsFollowTheQuota(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for _, c := range []struct {
		chosen, quota int
		want          int32
	}{{0, 0, 2}, {0, 1, 1}, {0, 8, 2}, {5, 1, 5}} {
		tuning := Tuning{Processors: c.chosen, ProcessorQuota: c.quota}
		if got := tuning.AvailableProcessors(); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
