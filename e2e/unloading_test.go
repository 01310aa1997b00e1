package e2e

import (
	"runtime"
	"strconv"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

// The limit on metadata fails a run that does not unload, and Go's live heap shows what an unloaded class leaves behind.
func TestDroppedClassesLeaveNoMemoryBehind(t *testing.T) {
	classes := javatest.Compile(t, "testdata/unloading/Dropping.java")
	liveAfter := func(way string, count int) int64 {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties Go's pools
		runtime.ReadMemStats(&before)
		vm, err := fastjvm.New(fastjvm.Config{ClassPath: []string{classes}, MaxMetaspace: 10 << 20, HotThreshold: 20})
		if err != nil {
			t.Fatal(err)
		}
		if status, err := vm.RunMain(t.Context(), "Dropping", way, strconv.Itoa(count)); status != 0 || err != nil {
			t.Fatalf("%s: status %d, %v", way, status, err)
		}
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&after)
		if err := vm.Close(); err != nil {
			t.Fatal(err)
		}
		return int64(after.HeapAlloc - before.HeapAlloc)
	}
	liveAfter("hidden", 1) // meanwhile, what earlier tests have left is freed
	for way, count := range map[string]int{"loaders": 2000, "hidden": 2000, "hot": 1000, "proxies": 1500} {
		// A class that stayed would hold several KiB. The rest is the JDK's code, whose warming up the counts must outweigh.
		const perClass = 512
		few, many := liveAfter(way, count), liveAfter(way, 2*count)
		// A large compilation that happens to run leaves the compiler's own memory larger. A leak shows every time.
		for retries := 2; retries > 0 && many-few > int64(count)*perClass; retries-- {
			many = liveAfter(way, 2*count)
		}
		t.Log(way, few, many)
		if many-few > int64(count)*perClass {
			t.Errorf("%s: Go's heap holds %d bytes after %d classes, and %d after twice as many", way, few, count, many)
		}
	}
}
