package gcplot

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/gc/gclog"
)

// steadyLog has a pause of 1 ms every 100 ms, which empties an eden of 8 MiB.
func steadyLog(pauses int) *gclog.Log {
	log := &gclog.Log{Collector: "Serial", Timed: true, Runs: 1}
	for range pauses {
		log.End += 100 * time.Millisecond
		before := gclog.Sizes{Split: true, Eden: 8 << 20, Old: 2 << 20}
		after := gclog.Sizes{Split: true, Survivor: 1 << 20, Old: 2 << 20}
		log.Pauses = append(log.Pauses, gclog.Pause{Kind: gclog.Young, End: log.End, Duration: time.Millisecond, Committed: 16 << 20,
			Before: before, After: after})
	}
	return log
}

func draw(t *testing.T, format Format, title string, log *gclog.Log) []byte {
	t.Helper()
	var picture bytes.Buffer
	if err := Draw(&picture, format, title, log); err != nil {
		t.Fatal(err)
	}
	return picture.Bytes()
}

func TestTextStaysText(t *testing.T) {
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(draw(t, SVG, "</text><b>&\"\x01\xff.log", steadyLog(3)), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"</text><b>&\"?\uFFFD.log", "Eden", "Survivor", "Old", "Young", "Heap (MiB)", "Time (s)"} {
		if !slices.Contains(svg.Texts, want) {
			t.Errorf("%q is not among %q", want, svg.Texts)
		}
	}
}

func TestLongLogKeepsItsExtremes(t *testing.T) {
	log := steadyLog(100_000)
	odd := &log.Pauses[54_321]
	odd.Duration = 100 * time.Millisecond
	odd.Before.Eden = 40 << 20
	odd.After = gclog.Sizes{Split: true, Old: 1 << 20}
	if size := len(draw(t, SVG, "", log)); size > 200<<10 {
		t.Errorf("the picture takes %d bytes", size)
	}
	line := newTimeline(log)
	o := newOutline(line)
	if !slices.ContainsFunc(o.top(edenLayer), func(p point) bool { return p.y == 42<<20 }) ||
		!slices.ContainsFunc(o.after, func(p point) bool { return p.y == 1<<20 }) ||
		!slices.Contains(marksOf(line, gclog.Young), mark{odd.End.Seconds(), 0, 2}) {
		t.Error("the odd pause was thinned out")
	}
}

func TestOldSpaceIsDrawnToScale(t *testing.T) {
	picture, err := png.Decode(bytes.NewReader(draw(t, PNG, "", steadyLog(10))))
	if err != nil {
		t.Fatal(err)
	}
	blue := 0
	for y := range height {
		if r, g, b, _ := picture.At(width/2, y).RGBA(); r>>8 == 0x4c && g>>8 == 0x78 && b>>8 == 0xa8 {
			blue++
		}
	}
	if blue < 26 || blue > 29 { // 2 MiB, where 20 take 280 pixels
		t.Errorf("the old space is %d pixels high", blue)
	}
}

func TestEmptyRanges(t *testing.T) {
	for _, timed := range []bool{false, true} {
		log := &gclog.Log{Timed: timed, Pauses: []gclog.Pause{{Kind: gclog.Full}}}
		svg := string(draw(t, SVG, "", log))
		if strings.Contains(svg, "NaN") || strings.Contains(svg, " -") || !strings.Contains(svg, "<circle") {
			t.Errorf("timed %v:\n%s", timed, svg)
		}
	}
}

func TestConcurrentCollectors(t *testing.T) {
	for text, want := range map[string]string{
		"[1.0s] GC(0) Garbage Collection (Warmup) 14M(22%)->4M(6%)":                                  "In use",
		"GC(0) Pause Init Mark 0.025ms":                                                              "Init Mark",
		"GC(0) Y: Pause Mark End 0.02ms\nGC(0) Major Collection (Warmup) 8M(12%)->2M(3%) 0.2s":       "Mark End",
		"[1.0s] GC(0) Pause Final Roots 0.01ms\n[1.1s] GC(0) Concurrent cleanup 22M->13M(64M) 0.1ms": "Committed",
	} {
		log, err := gclog.Read(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Contains(draw(t, SVG, "log", log), []byte(">"+want+"<")) {
			t.Errorf("the picture of %q lacks %s", text, want)
		}
		if summary := Summary(log); strings.Contains(summary, "\nAll ") == strings.Contains(summary, "need -Xlog:gc*") {
			t.Errorf("want either pauses or a hint in %q", summary)
		}
	}
}
