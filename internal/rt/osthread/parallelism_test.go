package osthread

import (
	"runtime"
	"testing"
)

func rationOf(share int) *Ration {
	r := new(Ration)
	r.measure.Do(func() { r.calls = make(chan struct{}, share) })
	return r
}

func TestParallelismKeepsWithinASmallRation(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	new(Parallelism).Fit(1000, rationOf(minShare))
	if got := runtime.GOMAXPROCS(0); got != 3 {
		t.Errorf("GOMAXPROCS is %d, want 3", got)
	}
}

func TestParallelismFollowsThreadsButCoresStay(t *testing.T) {
	const cores = 2
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	var p Parallelism
	for _, c := range []struct{ threads, want int }{{1, cores}, {5, cores}, {6, 4}, {14, 11}, {1, 11}, {1000, cores + extraProcessors}} {
		p.Fit(c.threads, rationOf(maxShare))
		if got := runtime.GOMAXPROCS(0); got != c.want || p.Cores() != cores {
			t.Errorf("%d threads: GOMAXPROCS is %d with %d cores, want %d with %d", c.threads, got, p.Cores(), c.want, cores)
		}
	}
}
