package prof

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestThreadNamesAreBounded(t *testing.T) {
	const numbered, lettered = 3000, 1000
	r := NewCPU(time.Millisecond)
	add := func(thread string) { r.Add([]Frame{{Work: Runtime}}, Labels{Thread: thread}, 1, 1) }
	add("main")
	for i := range numbered {
		add(fmt.Sprintf("pool-%d-thread-1", i))
	}
	for i := range lettered {
		add(strings.Repeat("x", 1+i))
	}
	add("main")
	samples := map[string]float64{}
	for _, total := range r.totals {
		samples[total.labels.Thread] += total.values[0]
	}
	for thread, want := range map[string]float64{"main": 2, "pool-0-thread-1": 1,
		"pool-*-thread-*": numbered - (maxThreadNames - 1), otherThreads: lettered - (maxThreadNames - 1)} {
		if samples[thread] != want {
			t.Errorf("%s has %v samples, want %v", thread, samples[thread], want)
		}
	}
	if len(r.totals) != 2*maxThreadNames+1 {
		t.Errorf("%d totals are kept", len(r.totals))
	}
}
