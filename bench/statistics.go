package main

import (
	"math"
	"slices"
)

// A figure that could not be measured is NaN, and so is every figure derived from it:
// a mean never leaves out the workloads that failed.

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// spread returns how far the values reach from their median, as a fraction of it.
func spread(values []float64) float64 {
	middle := median(values)
	return max(slices.Max(values)-middle, middle-slices.Min(values)) / middle
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}

// fastestInterpreter returns the median time of the best HotSpot interpreter in the race.
func (r race) fastestInterpreter() float64 {
	var times []float64
	for _, result := range r.results {
		if result.rival.isInterpreter() {
			times = append(times, median(result.seconds))
		}
	}
	if len(times) == 0 {
		return math.NaN()
	}
	return slices.Min(times)
}

// speedups returns how many times as fast as a baseline one rival was in each race.
func speedups(races []race, rival int, baseline func(race) float64) []float64 {
	var ratios []float64
	for _, r := range races {
		ratios = append(ratios, baseline(r)/median(r.results[rival].seconds))
	}
	return ratios
}
