package census_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/census"
	"github.com/fastjvm/fastjvm/internal/javatest/golden"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/prof"
	"github.com/google/pprof/profile"
)

func TestHistogram(t *testing.T) {
	var all, live []byte
	golden.Warm(t, "testdata/Counted.java", tier.Options{}, func(thread *rt.Thread, class *loader.Class) {
		all = census.Histogram(thread, false)
		live = census.Histogram(thread, true)
	})
	for _, pattern := range []string{
		`\A num     #instances         #bytes  class name \(module\)\n-{55}\n   1: `,
		`^ *\d+:           300           7200  Counted\$Kept$`,
		`^ *\d+:             1           1216  \[LCounted\$Kept;$`,
		`^ *\d+: +\d+ +\d+  java.lang.String \(java.base@[\d.]+.*\)$`,
		`^Total +\d+ +\d+\n\z`,
	} {
		if expected := regexp.MustCompile("(?m)" + pattern); !expected.Match(all) || !expected.Match(live) {
			t.Errorf("%q is not in both:\n%s\n%s", pattern, all, live)
		}
	}
	if garbage := "126000        1008000  Counted$Dropped\n"; !bytes.Contains(all, []byte(garbage)) {
		t.Errorf("%q is not in:\n%s", garbage, all)
	}
	if bytes.Contains(live, []byte("Dropped")) {
		t.Errorf("garbage is among the live objects:\n%s", live)
	}
}

func TestEachLiveByteIsRetainedOnce(t *testing.T) {
	var (
		retained *prof.Retained
		used     uint64
		objects  int64
		err      error
	)
	golden.Warm(t, "testdata/Counted.java", tier.Options{}, func(thread *rt.Thread, _ *loader.Class) {
		thread.StopFor(rt.CollectFully, func() {
			thread.CollectStopped(gc.HeapInspection)
			retained, err = census.Retained(thread.VM)
			for r := range thread.VM.Collector.Objects() {
				used += thread.SizeOf(r)
				if !rt.IsStatics(thread.Memory, thread.ClassOf(r)) {
					objects++
				}
			}
		})
	})
	var data bytes.Buffer
	if err != nil || retained.Write(&data) != nil {
		t.Fatal("no profile:", err)
	}
	parsed, err := profile.Parse(&data)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := prof.WriteText(&text, parsed); err != nil {
		t.Fatal(err)
	}
	if got, _, _ := strings.Cut(text.String(), "\n"); got != fmt.Sprintf("retained profile: %d: %d", objects, used) {
		t.Errorf("got %q; the heap has %d objects in %d bytes", got, objects, used)
	}
}
