package e2e

import (
	"runtime"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

func TestLoopsAndCallsAllocateNothingInGo(t *testing.T) {
	classes := javatest.Compile(t, "testdata/allocation/Churn.java")
	for name, config := range map[string]fastjvm.Config{
		"naive":     {Engine: fastjvm.Naive},
		"segments":  {Disable: []string{"retranslation"}},
		"optimized": {Engine: fastjvm.Threaded},
		"compiled":  {},
	} {
		config.ClassPath = []string{classes}
		allocations := func(rounds string) int64 {
			vm, err := fastjvm.New(config)
			if err != nil {
				t.Fatal(err)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if status, err := vm.RunMain(t.Context(), "Churn", rounds); status != 0 || err != nil {
				t.Fatalf("%s: status %d, %v", name, status, err)
			}
			runtime.ReadMemStats(&after)
			return int64(after.Mallocs - before.Mallocs)
		}
		// Go's maps and pools make two runs differ by a little.
		const noise = 2000
		if extra := allocations("1100000") - allocations("100000"); extra > noise {
			t.Errorf("%s: a million more rounds made %d more allocations in Go", name, extra)
		}
	}
}
