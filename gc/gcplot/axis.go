package gcplot

import (
	"math"
	"strconv"

	"github.com/go-analyze/charts/chartdraw"
)

// An axis is a range with round ticks. The library's own ticks divide a range evenly, into odd numbers.
type axis struct {
	name     string
	from, to float64
	ticks    []chartdraw.Tick
}

// A unit is what an axis is labelled in.
type unit struct {
	name string
	size float64
}

func sizeUnit(bytes float64) unit {
	if bytes >= 10<<30 {
		return unit{"GiB", 1 << 30}
	}
	return unit{"MiB", 1 << 20}
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is not below a length.
func roundStep(length float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(length)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= length {
			return factor * power
		}
	}
	return 10 * power
}

// ticksWithin returns an axis of exactly a range, in at most the given number of steps.
func ticksWithin(from, to float64, u unit, steps float64) axis {
	a, step := axis{name: u.name, from: from, to: to}, roundStep((to-from)/u.size/steps)
	first := math.Ceil(from / u.size / step)
	for i := range int(steps) + 2 {
		if value := (first + float64(i)) * step; value*u.size <= to+step*u.size/1000 {
			a.ticks = append(a.ticks, chartdraw.Tick{Value: value * u.size, Label: label(value, step)})
		}
	}
	return a
}

// linearAxis is like ticksWithin, but goes on to the next tick.
func linearAxis(from, to float64, u unit, steps float64) axis {
	step := roundStep((to-from)/u.size/steps) * u.size
	return ticksWithin(from, math.Ceil(to/step)*step, u, steps)
}

// logAxis returns an axis for a range of logarithms, with a margin, and a tick above the highest.
func logAxis(from, to float64) axis {
	margin := max((to-from)/20, (1-(to-from))/2)
	a := axis{from: from - margin, to: to + margin}
	factors := []float64{1, 2, 5}
	if to-from > 3 {
		factors, a.to = factors[:1], math.Ceil(to)
	} else {
		a.to = max(a.to, math.Log10(roundStep(math.Pow(10, to)))+1e-9)
	}
	for exponent := math.Floor(a.from); exponent <= a.to; exponent++ {
		for _, factor := range factors {
			at, power := exponent+math.Log10(factor), math.Pow(10, exponent)
			if a.from <= at && at <= a.to {
				a.ticks = append(a.ticks, chartdraw.Tick{Value: at, Label: label(factor*power, power)})
			}
		}
	}
	return a
}

// label writes a value with the decimals that a step needs.
func label(value, step float64) string {
	return strconv.FormatFloat(value, 'f', max(0, int(math.Ceil(-math.Log10(step)-1e-9))), 64)
}
