package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// The chart's layout, in pixels.
const (
	chartWidth = 720
	plotLeft   = 130
	plotWidth  = 530
	plotTop    = 76
	barHeight  = 12
	rowGap     = 8
)

// A series is one rival's bars.
type series struct {
	name   string
	ratios []float64
}

// chart draws, as SVG, the speed of each rival against the last one on each workload.
func chart(races []race) string {
	var engines []series
	longest, last := 1.0, len(races[0].results)-1
	baseline := races[0].results[last].rival.name
	for i, result := range races[0].results[:last] {
		ratios := speedups(races, i, func(r race) float64 { return median(r.results[last].seconds) })
		s := series{result.rival.name, append(ratios, geometricMean(ratios))}
		engines = append(engines, s)
		for _, ratio := range s.ratios {
			if ratio > longest {
				longest = ratio
			}
		}
	}
	var names []string
	for _, r := range races {
		names = append(names, r.name)
	}
	names = append(names, "geometric mean")
	measure := "Whole-process medians"
	if races[0].warm {
		measure = "Medians of warm rounds"
	}
	scale, rowHeight := plotWidth/longest, len(engines)*barHeight+rowGap
	bottom := plotTop + len(names)*rowHeight
	colours := [...]string{"#1f6feb", "#b1bac4", "#54aeff"}

	var b strings.Builder
	text := func(x float64, y int, attributes, content string) {
		fmt.Fprintf(&b, `<text x="%.1f" y="%d" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(content))
	}
	bar := func(x float64, y int, width float64, engine int) {
		colour := colours[engine%len(colours)]
		fmt.Fprintf(&b, `<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n", x, y, width, barHeight-1, colour)
	}
	const opening = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`
	fmt.Fprintf(&b, opening+"\n", chartWidth, bottom+28)
	b.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	text(12, 22, `font-size="15" font-weight="bold"`, "Speed against "+baseline+" (longer is faster)")
	text(12, 40, `fill="#57606a"`, measure+" on "+cpuName())
	fmt.Fprintf(&b, `<path d="M%.1f %dV%d" stroke="#57606a" stroke-dasharray="4 3"/>`+"\n", plotLeft+scale, plotTop-4, bottom)
	text(plotLeft+scale, bottom+16, `text-anchor="middle"`, baseline+" = 1")
	for row, name := range names {
		text(plotLeft-8, plotTop+row*rowHeight+(rowHeight-rowGap)/2+4, `text-anchor="end"`, name)
	}
	for i, s := range engines {
		legend := float64(plotLeft + 100*i)
		bar(legend, 52, barHeight, i)
		text(legend+barHeight+4, 62, "", s.name)
		for row, ratio := range s.ratios {
			y, width := plotTop+row*rowHeight+i*barHeight, 0.0
			if !math.IsNaN(ratio) {
				width = ratio * scale
			}
			bar(plotLeft, y, width, i)
			text(plotLeft+max(width, scale)+4, y+barHeight-3, `font-size="10"`, figure("%.2f×", ratio))
		}
	}
	b.WriteString("</svg>\n")
	return b.String()
}
