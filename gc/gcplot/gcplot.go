// Package gcplot draws a collector's log, and sums it up in a table.
//
// It uses the chartdraw package of go-analyze/charts, which loads its fonts only when
// it draws. Whatever a library does in init delays the start of every Java program.
package gcplot

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/fastjvm/fastjvm/gc/gclog"
	"github.com/go-analyze/charts/chartdraw"
	"github.com/go-analyze/charts/chartdraw/drawing"
)

// A Format is a kind of picture, named by its files' extension.
type Format string

// The formats.
const (
	SVG Format = ".svg"
	PNG Format = ".png"
)

const (
	width, height = 1060, 680
	left, right   = 70, width - 30
	maxTitle      = 60 // characters
)

// Draw writes a picture of the heap and the pauses over time.
func Draw(out io.Writer, format Format, title string, log *gclog.Log) error {
	r := map[Format]chartdraw.RendererProvider{SVG: chartdraw.SVG, PNG: chartdraw.PNG}[format](width, height)
	r.SetDPI(96)
	chartdraw.Draw.Box(r, chartdraw.Box{Right: width, Bottom: height}, chartdraw.Style{FillColor: drawing.ColorWhite})
	all := log.Durations()
	chartdraw.Draw.Text(r, printable(title), left, 32, textStyle(15, "222222"))
	subtitle := headline(log)
	heapPanel := &panel{Renderer: r, box: chartdraw.Box{Left: left, Right: right, Top: 100, Bottom: 620}}
	if len(all) > 0 {
		subtitle += fmt.Sprintf("; median pause %.3f ms, longest %.3f ms",
			milliseconds(all.Percentile(50)), milliseconds(all.Percentile(100)))
		t := newTimeline(log)
		drawPauses(&panel{Renderer: r, x: t.axis(), box: chartdraw.Box{Left: left, Right: right, Top: 450, Bottom: 620}}, t, all)
		heapPanel.box.Bottom = 380
	}
	chartdraw.Draw.Text(r, subtitle, left, 55, textStyle(10.5, "555555"))

	sized := *log
	sized.Pauses = log.SizeChanges()
	if len(sized.Pauses) > 0 {
		t := newTimeline(&sized)
		heapPanel.x = t.axis()
		if !log.Timed && len(log.Concurrent) > 0 {
			heapPanel.x.name = "Number of the change in size (the log has no times)"
		} else if len(all) > 0 {
			heapPanel.x.name = "" // the panel below has it
		}
		drawHeap(heapPanel, t)
	}
	return r.Save(out)
}

// printable keeps the end of a long title, and replaces what has no shape.
func printable(title string) string {
	runes := []rune(title)
	if len(runes) > maxTitle {
		runes = append([]rune("..."), runes[len(runes)-maxTitle:]...)
	}
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, string(runes))
}

func headline(log *gclog.Log) string {
	count, what := len(log.Pauses), "pause"
	if count == 0 {
		count, what = len(log.Concurrent), "collection"
	}
	text := fmt.Sprintf("%s: %d %s", cmp.Or(log.Collector, "Unnamed collector"), count, what)
	if count > 1 {
		text += "s"
	}
	if log.Runs > 1 {
		text += fmt.Sprintf(" of %d runs", log.Runs)
	}
	if len(log.Pauses) == 0 {
		return text + "; their pauses and the throughput need -Xlog:gc*"
	}
	if throughput, known := log.Throughput(); known {
		return text + fmt.Sprintf(" in %.3f s, throughput %.2f%%", (log.End-log.Start).Seconds(), 100*throughput)
	}
	return text + ", throughput unknown without the uptime decorator"
}

// Summary returns the throughput, and a table of the pauses by kind.
func Summary(log *gclog.Log) string {
	var text strings.Builder
	const stalls, cycles = "Allocation stalls", "Concurrent cycles"
	if len(log.Pauses)+len(log.Stalls) == 0 {
		return headline(log) + "\n"
	}
	nameWidth := len("Pause (ms)")
	if len(log.Stalls)+len(log.Cycles) > 0 || slices.ContainsFunc(log.Pauses, func(p gclog.Pause) bool { return len(p.Kind) > nameWidth }) {
		nameWidth = max(len(stalls), len(gclog.FinalUpdateRefs))
	}
	fmt.Fprintf(&text, "%s\n\n%-*s %8s %12s %10s %10s %10s %10s %10s\n", headline(log), nameWidth,
		"Pause (ms)", "count", "total", "p50", "p90", "p95", "p99", "max")
	row := func(name string, d gclog.Durations) {
		if len(d) == 0 {
			return
		}
		fmt.Fprintf(&text, "%-*s %8d %12.3f", nameWidth, name, len(d), milliseconds(d.Total()))
		for _, percent := range []int{50, 90, 95, 99, 100} {
			fmt.Fprintf(&text, " %10.3f", milliseconds(d.Percentile(percent)))
		}
		text.WriteByte('\n')
	}
	for _, kind := range gclog.Kinds() {
		row(string(kind), log.Durations(kind))
	}
	row("All", log.Durations())
	row(stalls, log.Stalls)
	row(cycles, (&gclog.Log{Pauses: log.Cycles}).Durations())
	return text.String()
}
