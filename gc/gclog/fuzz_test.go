package gclog

import (
	"bytes"
	"os"
	"testing"
)

func FuzzLog(f *testing.F) {
	for _, name := range []string{"g117", "g125", "parallel17", "serial25", "z17", "z25", "shenandoah25"} {
		text, err := os.ReadFile("testdata/" + name + ".log")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text[:min(len(text), 4000)])
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		log, err := Read(bytes.NewReader(text))
		if err != nil {
			return
		}
		if durations := log.Durations(); len(durations) > 0 && durations.Percentile(50) > durations.Percentile(99) {
			t.Errorf("the percentiles of %v descend", durations)
		}
		if share, known := log.Throughput(); known && !(share >= 0 && share <= 1) {
			t.Errorf("the throughput is %v", share)
		}
	})
}
