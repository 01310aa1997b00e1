package osthread

import (
	"runtime"
	"testing"
)

func TestParallelismFollowsThreadsButCoresStay(t *testing.T) {
	const cores = 2
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	var p Parallelism
	for _, c := range []struct{ threads, want int }{{1, cores}, {4, cores}, {5, 4}, {13, 11}, {1, 11}, {1000, cores + extraProcessors}} {
		p.Fit(c.threads)
		if got := runtime.GOMAXPROCS(0); got != c.want || p.Cores() != cores {
			t.Errorf("%d threads: GOMAXPROCS is %d with %d cores, want %d with %d", c.threads, got, p.Cores(), c.want, cores)
		}
	}
}
