package management

import (
	"testing"
	"time"
)

func TestLoadIsMeasuredFromThePreviousQuestion(t *testing.T) {
	first := parseCPUTimes("cpu  100 0 100 700 100 0 0 0 50 0\ncpu0 1 2 3 4\nintr 5 6\n")
	if want := (cpuTimes{2 * time.Second, 10 * time.Second}); len(first) != 2 || first[allProcessors] != want {
		t.Fatalf("got %v, want two lines and %v for all processors", first, want)
	}
	second := parseCPUTimes("cpu  150 0 125 725 100 0 0 0 50 0\n")
	l := &loads{previous: map[string]cpuTimes{}}
	for _, step := range []struct {
		times cpuTimes
		want  float64
	}{{first[allProcessors], 0.2}, {second[allProcessors], 0.75}, {second["cpu0"], unknown}} {
		if got := l.advance(allProcessors, step.times); got != step.want {
			t.Errorf("the load at %v is %v, want %v", step.times, got, step.want)
		}
	}
}
