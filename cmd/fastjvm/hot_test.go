package main

import (
	"testing"
	"time"

	"github.com/google/pprof/profile"
)

func TestHotTable(t *testing.T) {
	sample := func(spent time.Duration, stack ...string) *profile.Sample {
		s := &profile.Sample{Value: []int64{1, int64(spent)}}
		for _, name := range stack {
			s.Location = append(s.Location, &profile.Location{Line: []profile.Line{{Function: &profile.Function{Name: name}}}})
		}
		return s
	}
	got := hotTable(&profile.Profile{Sample: []*profile.Sample{
		sample(100*time.Millisecond, "A.größe\n\x1b[2J", "A.fib", "A.main"),
		sample(300*time.Millisecond, "A.fib", "A.fib", "A.main"),
	}})
	const want = `Hottest methods, of 400ms on a CPU:
  self ms   self  total  method
      300  75.0% 100.0%  A.fib
      100  25.0%  25.0%  A.größe\n\x1b[2J
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
