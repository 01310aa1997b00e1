package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/cpuid/v2"
)

const megabyte = 1e6

func describeSetting(o *options, rivals []rival, absent []string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "CPU: %s, %d usable cores, %s/%s, %s\n", cpuName(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	measure := "the whole process's elapsed time"
	switch {
	case o.warm:
		measure = "the median of the later half of a process's rounds"
	case o.cpuTime:
		measure = "the whole process's CPU time"
	}
	fmt.Fprintf(&b, "Runs of each workload: %d, compared by %s\n", o.runs, measure)
	if o.long {
		fmt.Fprintf(&b, "Scale of the long jobs: %g\n", o.scale)
	}
	for _, r := range rivals {
		fmt.Fprintf(&b, "  %-8s  JDK %-10s  %s\n", r.name, r.version, strings.Join(r.command, " "))
	}
	for _, reason := range absent {
		fmt.Fprintf(&b, "  absent: %s\n", reason)
	}
	return b.String()
}

func cpuName() string {
	if cpuid.CPU.BrandName == "" {
		return "unknown model"
	}
	return cpuid.CPU.BrandName
}

func figure(format string, value float64) string {
	if math.IsNaN(value) {
		return "failed"
	}
	return fmt.Sprintf(format, value)
}

func withSpread(format string, scale float64, values []float64) string {
	text := figure(format, scale*median(values))
	if len(values) > 1 {
		text += fmt.Sprintf(" ±%2.0f%%", 100*spread(values))
	}
	return text
}

func peakMegabytes(r result) string { return figure("%.0f", median(r.peakBytes)/megabyte) }

func timeTable(races []race) string {
	if races[0].warm {
		cell := func(r result) string { return withSpread("%.2f", 1000, r.seconds) }
		return resultTable("Milliseconds for a warm round: median, and the furthest run from it", races, cell)
	}
	cell := func(r result) string { return withSpread("%.3f", 1, r.seconds) }
	return resultTable("Seconds: median, and the furthest run from it", races, cell)
}

func memoryTable(races []race) string {
	return resultTable("Peak resident memory, MB", races, peakMegabytes)
}

func resultTable(title string, races []race, cell func(result) string) string {
	rows := [][]string{{"workload"}}
	for _, result := range races[0].results {
		rows[0] = append(rows[0], result.rival.name)
	}
	for _, r := range races {
		row := []string{r.name}
		for _, result := range r.results {
			row = append(row, cell(result))
		}
		rows = append(rows, row)
	}
	return table(title, rows)
}

// ratioTable compares the first rival with each of the others.
func ratioTable(races []race) string {
	results := races[0].results
	if len(results) == 1 {
		return ""
	}
	rows := [][]string{{"workload"}}
	for _, r := range races {
		label := r.name
		if r.heldOut {
			label += " (held out)"
		}
		rows = append(rows, []string{label})
	}
	summaries := summariesOf(races)
	for _, s := range summaries {
		rows = append(rows, []string{s.name})
	}
	addColumn := func(heading string, baseline func(race) float64) {
		rows[0] = append(rows[0], heading)
		ratios := speedups(races, 0, baseline)
		for _, s := range summaries {
			ratios = append(ratios, s.of(speedups(s.races, 0, baseline)))
		}
		for i, ratio := range ratios {
			rows[i+1] = append(rows[i+1], figure("%.2f", ratio))
		}
	}
	if slices.ContainsFunc(results, func(r result) bool { return r.rival.isInterpreter() }) {
		addColumn("fastest HotSpot interpreter", race.fastestInterpreter)
	}
	for i := 1; i < len(results); i++ {
		addColumn(results[i].rival.name, func(r race) float64 { return median(r.results[i].seconds) })
	}
	return table("How many times as fast "+results[0].rival.name+" is as each rival", rows)
}

// A summary is one figure for the ratios of some races.
type summary struct {
	name  string
	races []race
	of    func(ratios []float64) float64
}

func summariesOf(races []race) []summary {
	tuning := slices.DeleteFunc(slices.Clone(races), func(r race) bool { return r.heldOut })
	heldOut := slices.DeleteFunc(slices.Clone(races), func(r race) bool { return !r.heldOut })
	summaries := []summary{{"geometric mean", races, geometricMean}}
	if len(tuning) > 0 && len(heldOut) > 0 {
		summaries = append(summaries,
			summary{"geometric mean, tuning set", tuning, geometricMean},
			summary{"geometric mean, held-out set", heldOut, geometricMean})
	}
	return append(summaries, summary{"worst case", races, slices.Min[[]float64]})
}

// table lays rows out to be read both in a terminal and as Markdown. The first row is the heading.
func table(title string, rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell), 3)
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\n%s\n\n", title)
	for _, row := range slices.Insert(rows, 1, rule) {
		fmt.Fprintf(&b, "| %-*s |", widths[0], row[0])
		for i := 1; i < len(row); i++ {
			fmt.Fprintf(&b, " %*s |", widths[i], row[i])
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// benchstat lists every run in Go's benchmark format, for "benchstat -col /vm FILE" or "benchstat OLD NEW".
func benchstat(races []race) string {
	var b strings.Builder
	fmt.Fprintf(&b, "goos: %s\ngoarch: %s\ncpu: %s\n", runtime.GOOS, runtime.GOARCH, cpuName())
	for _, r := range races {
		for _, result := range r.results {
			for i, seconds := range result.seconds {
				const line = "Benchmark%s/vm=%s 1 %.0f ns/op %.0f peak-RSS-bytes\n"
				fmt.Fprintf(&b, line, r.name, result.rival.name, seconds*1e9, result.peakBytes[i])
			}
		}
	}
	return b.String()
}
