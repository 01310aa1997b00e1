package main

import (
	"context"
	"strconv"
)

// raceScaling has no, one and two threads each do the same arithmetic. The first race gives the cost of start-up.
func raceScaling(ctx context.Context, t track, rivals []rival, runs int) (byThreads [3]race) {
	for threads := range byThreads {
		byThreads[threads] = t.race(ctx, t.workload("Scaling", strconv.Itoa(threads)), rivals, runs)
	}
	return byThreads
}

func scalingTable(byThreads [3]race) string {
	rows := [][]string{{"rival", "one thread, s", "two threads, s", "throughput (2.00 is perfect)"}}
	for i, idle := range byThreads[0].results {
		one := median(byThreads[1].results[i].seconds) - median(idle.seconds)
		two := median(byThreads[2].results[i].seconds) - median(idle.seconds)
		rows = append(rows, []string{idle.rival.name, figure("%.3f", one), figure("%.3f", two), figure("%.2f", 2*one/two)})
	}
	return table("Scaling: independent arithmetic on each thread, start-up subtracted", rows)
}
