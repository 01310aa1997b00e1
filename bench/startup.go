package main

import (
	"context"
	"path/filepath"
	"slices"
)

// startupRunsFactor gives hello world more runs than a workload, since they are short and noisy.
const startupRunsFactor = 5

// raceStartup runs hello world. One more rival joins: HotSpot's interpreter without its archive
// of ready-made classes, which then has the same work to do as fastjvm.
func raceStartup(ctx context.Context, t track, rivals []rival, runs int) race {
	java := filepath.Join(t.workspace.jdk.Home, "bin", "java")
	unshared := rival{name: "xint17-share-off", kind: hotSpotInterpreter, command: []string{java, "-Xint", "-Xshare:off"}}
	return t.race(ctx, t.workload("Hello"), append(slices.Clone(rivals), unshared), runs*startupRunsFactor)
}

func startupTable(hello race) string {
	unshared := median(hello.results[len(hello.results)-1].seconds)
	rows := [][]string{{"rival", "ms", "times as fast as java -Xint -Xshare:off", "peak resident MB"}}
	for _, r := range hello.results {
		speedup := figure("%.2f", unshared/median(r.seconds))
		rows = append(rows, []string{r.rival.name, withSpread("%.1f", 1000, r.seconds), speedup, peakMegabytes(r)})
	}
	return table("Start-up: hello world", rows)
}
