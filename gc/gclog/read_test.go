package gclog

import (
	"errors"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const (
	kib, mib = 1 << 10, 1 << 20
	ms, us   = time.Millisecond, time.Microsecond
)

// sample returns what a HotSpot wrote under -Xlog:gc*.
func sample(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".log")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func mustRead(t *testing.T, text string) *Log {
	t.Helper()
	log, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestHotSpotLogs(t *testing.T) {
	const failure, start, evacuation = "Allocation Failure", "Concurrent Start", "G1 Evacuation Pause"
	for _, test := range []struct {
		name, collector string
		count           int
		total, end      time.Duration
		second          Pause
	}{
		{"serial17", "Serial", 22, 23409 * us, 144 * ms, Pause{1, Young, "", failure, 83 * ms, 3076 * us,
			Sizes{2 * mib, true, 2176 * kib, 256 * kib, 196 * kib, 0}, Sizes{2 * mib, true, 0, 44 * kib, 2015 * kib, 0}, 7 * mib}},
		{"serial25", "Serial", 19, 20199 * us, 86 * ms, Pause{1, Young, "", failure, 46 * ms, 503 * us,
			Sizes{4 * mib, true, 2176 * kib, 118 * kib, 2729 * kib, 0}, Sizes{2 * mib, true, 0, 255 * kib, 2777 * kib, 0}, 7 * mib}},
		{"parallel17", "Parallel", 15, 19710 * us, 121 * ms, Pause{1, Young, "", failure, 66 * ms, 1528 * us,
			Sizes{3 * mib, true, 1536 * kib, 496 * kib, 1618 * kib, 0}, Sizes{2 * mib, true, 0, 496 * kib, 1746 * kib, 0}, 9 * mib}},
		{"parallel25", "Parallel", 12, 18771 * us, 78 * ms, Pause{1, Young, "", failure, 37 * ms, 383 * us,
			Sizes{4 * mib, true, 1536 * kib, 208 * kib, 2729 * kib, 0}, Sizes{3 * mib, true, 0, 384 * kib, 2729 * kib, 0}, 9 * mib}},
		{"g117", "G1", 16, 22356 * us, 104 * ms, Pause{1, Young, start, evacuation, 50 * ms, 568 * us,
			Sizes{4 * mib, true, mib, mib, 2 * mib, 2 * mib}, Sizes{3 * mib, true, 0, mib, 2 * mib, 2 * mib}, 10 * mib}},
		{"g125", "G1", 16, 30324 * us, 110 * ms, Pause{1, Young, start, evacuation, 47 * ms, 1191 * us,
			Sizes{5 * mib, true, 2 * mib, mib, 2 * mib, 2 * mib}, Sizes{3 * mib, true, 0, mib, 2 * mib, 2 * mib}, 10 * mib}},
	} {
		log := mustRead(t, sample(t, test.name))
		expect(t, test.name, []any{log.Collector, len(log.Pauses), log.Durations().Total(), log.Start, log.End, log.Runs},
			[]any{test.collector, test.count, test.total, time.Duration(0), test.end, 1})
		expect(t, test.name, log.Pauses[1], test.second)
	}
}

func TestWaysOfSaving(t *testing.T) {
	for _, name := range []string{"serial17", "g125", "z25", "shenandoah25"} {
		text := sample(t, name)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		for way, changed := range map[string]string{
			"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
			"byte-order mark":  "\uFEFF" + text,
			"UTF-16":           wide,
			"stray spaces":     strings.NewReplacer("\n", " \n\t", " ", "  ").Replace(text),
			"decimal commas":   regexp.MustCompile(`(\d)\.(\d)`).ReplaceAllString(text, "$1,$2"),
			"program's output": strings.ReplaceAll(text, "\n", "\n[999.0s] GC(x) \xff Pause\nno newline [7s]"),
			"a long line":      strings.Replace(text, "ms\n", "ms\n"+strings.Repeat("x", 1<<20), 9),
			"every line twice": regexp.MustCompile(`.*Pause.*\n`).ReplaceAllString(text, "$0$0"),
		} {
			expect(t, name+", "+way, mustRead(t, changed), mustRead(t, text))
		}
	}
}

func TestCutAnywhere(t *testing.T) {
	text := sample(t, "serial17")
	whole := mustRead(t, text).Pauses
	second := strings.Index(text, "GC(1)")
	for cut := second; cut < strings.Index(text, "GC(2)"); cut++ {
		count := len(regexp.MustCompile(`Pause.*ms`).FindAllString(text[:cut], -1))
		expect(t, "before the cut", mustRead(t, text[:cut]).Pauses, whole[:count])
		rest := mustRead(t, text[cut:])
		expect(t, "after the cut", rest.Pauses[len(rest.Pauses)-20:], whole[2:])
		if rest.Start < 79*ms || rest.Pauses[0].End < rest.Start {
			t.Errorf("cut at %d: the log starts at %v, and its first pause ends at %v", cut, rest.Start, rest.Pauses[0].End)
		}
	}
}

func TestDecorators(t *testing.T) {
	for _, test := range []struct {
		using, pause string
		end          time.Duration
	}{
		{"", "", 0},
		{"[host][41][info][gc] ", "[host][41][info ][gc  ] ", 0},
		{"[10ms] ", "[2010ms] ", 2010 * ms},
		{"[10000000ns] ", "[2010000000ns] ", 2010 * ms},
		{"[5557010000000ns] ", "[5559010000000ns] ", 2000 * ms},
		{"[5557010000000ns][10000000ns] ", "[5559010000000ns][2010000000ns] ", 2010 * ms},
		{"[1798712862010ms] ", "[1798712864010ms] ", 2000 * ms},
		{"[2026-10-25T02:59:59.010+0200] ", "[2026-10-25T02:00:01,010+0100] ", 2000 * ms},
		{"[2026-10-25T02:59:59.010+0200][0.010s][9] ", "[2026-10-25T03:00:01.010+0200][2.010s][9] ", 2010 * ms},
	} {
		log := mustRead(t, test.using+"Using G1\n"+test.pause+"GC(0) Pause Remark 4M->3M(9M) 1.500ms")
		expect(t, test.pause, []any{log.Timed, log.Pauses[0].End.Round(ms)}, []any{test.end > 0, test.end})
	}
}

func TestRunsFollowEachOther(t *testing.T) {
	const pause = "[1.000s] GC(0) Pause Full (System.gc()) 4M->3M(9M) 250.000ms\n"
	log := mustRead(t, strings.Repeat("[0.010s] Using Serial\n"+pause, 2))
	throughput, _ := log.Throughput()
	expect(t, "runs", []any{log.Runs, log.Pauses[1].End, log.Pauses[1].Cause, throughput}, []any{2, 2 * time.Second, "System.gc()", 0.75})
}

func TestRegionSizeOfARotatedLog(t *testing.T) {
	log := mustRead(t, `[61.000s] GC(7) Eden regions: 10->0(12)
[61.000s] GC(7) Survivor regions: 1->2(2)
[61.000s] GC(7) Old regions: 5->6
[61.000s] GC(7) Humongous regions: 0->0
[61.000s] GC(7) Pause Young (Mixed) (G1 Evacuation Pause) (Evacuation Failure: Allocation) 59M->27M(96M) 5.557ms`)
	p := log.Pauses[0]
	after := Sizes{27 * mib, true, 0, 8 * mib, 24 * mib, 0}
	expect(t, "pause", []any{p.Phase, p.Cause, p.After}, []any{"Mixed", "G1 Evacuation Pause", after})
}

func TestYoungAndFullPauseShareTheirSizes(t *testing.T) {
	log := mustRead(t, `GC(19) Pause Young (Allocation Failure) 14M->11M(17M) 5.523ms
GC(20) DefNew: 4767K(4928K)->0K(8960K) Eden: 4416K(4416K)->0K(8000K) From: 351K(512K)->0K(960K)
GC(20) Tenured: 9709K(10944K)->11857K(19764K)
GC(20) Pause Full (Allocation Failure) 11M->11M(28M) 8.422ms`)
	expect(t, "young", log.Pauses[0].Before, Sizes{14 * mib, true, 4416 * kib, 351 * kib, 9709 * kib, 0})
	expect(t, "full", log.Pauses[1].Before, Sizes{Total: 11 * mib})
}

func TestNothingToRead(t *testing.T) {
	for _, text := range []string{"", "hello\n", "[0.1s][info][gc] Using G1\n", "GC(0) Pause Young 1M->1M(2M) NaNms"} {
		if _, err := Read(strings.NewReader(text)); !errors.Is(err, ErrNoPauses) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestPercentiles(t *testing.T) {
	d := Durations{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	expect(t, "percentiles", Durations{d.Percentile(1), d.Percentile(50), d.Percentile(90), d.Percentile(99)}, Durations{1, 5, 9, 10})
}

func TestConcurrentCollectors(t *testing.T) {
	for _, test := range []struct {
		name, collector    string
		pauses             int
		total              time.Duration
		concurrent, stalls int
		first              [3]uint64 // MiB before, after and committed
	}{
		{"z17", "ZGC", 6, 88 * us, 2, 0, [3]uint64{14, 42, 64}},
		{"z25", "ZGC", 16, 266 * us, 4, 1, [3]uint64{8, 42, 64}},
		{"z25-brief", "ZGC", 0, 0 * us, 9, 2, [3]uint64{8, 42, 0}},
		{"shenandoah17", "Shenandoah", 21, 7414 * us, 7, 0, [3]uint64{22, 13, 64}},
		{"shenandoah25", "Shenandoah", 8, 8957 * us, 4, 0, [3]uint64{22, 13, 64}},
		{"shenandoah25-passive", "Shenandoah", 26, 105408 * us, 0, 0, [3]uint64{15, 7, 16}},
	} {
		log := mustRead(t, sample(t, test.name))
		first := log.SizeChanges()[0]
		expect(t, test.name, []any{log.Collector, len(log.Pauses), log.Durations().Total(), len(log.Concurrent), len(log.Stalls), log.Runs},
			[]any{test.collector, test.pauses, test.total, test.concurrent, test.stalls, 1})
		expect(t, test.name, [3]uint64{first.Before.Total / mib, first.After.Total / mib, first.Committed / mib}, test.first)
	}
}
