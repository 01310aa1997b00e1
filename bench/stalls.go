package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// stallRivals returns fastjvm and then HotSpot's collectors, all with their compilers and on JDK 25.
func stallRivals(w *workspace, o *options) ([]rival, error) {
	known, err := knownRivals(w, o)
	if err != nil {
		return nil, err
	}
	java := known[indexOfRival(known, "java25")]
	if java.home == "" {
		return nil, errors.New("stalls needs JDK 25: name its folder with --jdk25")
	}
	rivals := []rival{known[indexOfRival(known, "tiered25")]}
	for _, name := range []string{"G1", "Parallel", "Z"} {
		command := slices.Concat(java.command, []string{"-XX:+Use" + name + "GC"})
		rivals = append(rivals, rival{name: name, kind: java.kind, command: command})
	}
	return rivals, nil
}

// A stallRace is the runs of every collector under one load.
type stallRace struct {
	race
	// worst and percentile have the milliseconds of each run, for each collector.
	worst, percentile [][]float64
}

func raceStalls(ctx context.Context, t track, rivals []rival, o *options) (races []stallRace) {
	log, report := filepath.Join(t.workspace.output, "gc.log"), filepath.Join(t.workspace.output, "stall.txt")
	for _, live := range o.liveMegabytes {
		options := []string{fmt.Sprintf("-Xmx%dm", 3*live), `-Xlog:gc,gc+phases:file="` + log + `"::filecount=0`}
		for _, shape := range []string{"cache", "queue", "tree"} {
			p := t.javaProgram(fmt.Sprintf("%s%d", shape, live), nil, "Stalls", shape, strconv.Itoa(live), report)
			r := stallRace{race{name: p.name}, make([][]float64, len(rivals)), make([][]float64, len(rivals))}
			for _, contender := range rivals {
				contender.command = slices.Concat(contender.command, options)
				r.results = append(r.results, result{rival: contender})
			}
			for run := range o.runs * len(rivals) {
				i := run % len(rivals)
				if r.results[i].err == nil && ctx.Err() == nil {
					_ = os.Remove(log) // there is none before the first run
					t.runOnce(ctx, p, &r.results[i])
					r.readRun(i, log, report)
				}
			}
			fmt.Fprintln(os.Stderr, r.name)
			r.compareOutputs()
			races = append(races, r)
		}
	}
	return races
}

func (r *stallRace) readRun(collector int, logPath, reportPath string) {
	result := &r.results[collector]
	if result.err != nil {
		return
	}
	log, logErr := readGCLog(logPath)
	text, readErr := os.ReadFile(reportPath)
	microseconds, parseErr := strconv.ParseFloat(string(text), 64)
	if err := errors.Join(logErr, readErr, parseErr); err != nil {
		result.fail(err)
		return
	}
	r.worst[collector] = append(r.worst[collector], microseconds/1000)
	if pauses := log.Durations(); len(pauses) > 0 {
		r.percentile[collector] = append(r.percentile[collector], pauses.Percentile(99).Seconds()*1000)
	}
}

func stallTable(races []stallRace) string {
	const g1 = 1
	rows := [][]string{{"load", "collector", "worst stall, ms", "to G1", "99th-percentile pause, ms", "run, s", "to G1"}}
	for _, r := range races {
		for i, result := range r.results {
			worst, seconds := median(r.worst[i]), median(result.seconds)
			rows = append(rows, []string{r.name, result.rival.name,
				figure("%.0f", worst), figure("%.2f", worst/median(r.worst[g1])), figure("%.1f", median(r.percentile[i])),
				figure("%.1f", seconds), figure("%.2f", seconds/median(r.results[g1].seconds))})
		}
	}
	return table("Stalls as a sleeping thread sees them, and pauses from each collector's log", rows)
}
