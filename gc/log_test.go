package gc

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/xlog"
)

// expectLog keeps 3 MiB through a young collection, drops it and collects fully. In the lines, # is any number.
func expectLog(t *testing.T, selections string, lines ...string) {
	t.Helper()
	var text strings.Builder
	log, err := xlog.New(time.Now(), xlog.Output{To: &text, Select: selections, Decorators: "none"})
	if err != nil {
		t.Fatal(err)
	}
	p := newProgram(t, Config{InitialSize: 32 << 20, MaxSize: 32 << 20, NurserySize: 5 << 20, Log: log})
	p.hold(p.newArray(p.bytes, 3<<20))
	p.hold(p.newArray(p.bytes, 10<<10))
	for p.c.Collections() == 0 {
		p.newObject(p.node)
	}
	p.strong = nil
	p.collectFully()
	want := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(lines, "\n")), "#", `\d+`)
	if !regexp.MustCompile("^" + want + "\n$").MatchString(text.String()) {
		t.Errorf("%s gives:\n%s", selections, &text)
	}
}

func TestLog(t *testing.T) {
	expectLog(t, "gc", "Using Serial",
		"GC(0) Pause Young (Allocation Failure) #M->3M(32M) #.#ms",
		"GC(1) Pause Full (System.gc()) 3M->0M(32M) #.#ms")
	expectLog(t, "gc+start,gc+heap,gc+phases,gc+cpu,gc+age=trace",
		"GC(0) Pause Young (Allocation Failure)",
		"GC(0) Desired survivor size 262144 bytes, new threshold 15 (max threshold 15)",
		"GC(0) Age table with threshold 15 (max threshold 15)",
		"GC(0) - age   1:      102# bytes,      102# total",
		"GC(0) DefNew: 40#K(4608K)->10K(4608K) Eden: 40#K(4096K)->0K(4096K) From: 0K(512K)->10K(512K)",
		"GC(0) Tenured: 3072K(27648K)->3072K(27648K)",
		"GC(0) User=#.#s Sys=#.#s Real=#.#s",
		"GC(1) Pause Full (System.gc())",
		"GC(1) Phase 1: Mark live objects #.#ms",
		"GC(1) Phase 2: Compute new object addresses #.#ms",
		"GC(1) Phase 3: Adjust pointers #.#ms",
		"GC(1) Phase 4: Move objects #.#ms",
		"GC(1) DefNew: #K(4608K)->0K(4608K) Eden: #K(4096K)->0K(4096K) From: 10K(512K)->0K(512K)",
		"GC(1) Tenured: 3072K(27648K)->0K(27648K)",
		"GC(1) User=#.#s Sys=#.#s Real=#.#s")
}

func TestClockCountsFromStart(t *testing.T) {
	p := newProgram(t, Config{MaxSize: 32 << 20, Start: time.Now().Add(-time.Hour)})
	p.collectFully()
	expect(t, "an hour has passed", p.c.Clock() >= time.Hour.Milliseconds(), true)
}
