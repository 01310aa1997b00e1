package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/gc/gclog"
)

// pauseSizes are the same for every collector.
const pauseSizes = "-Xms512m -Xmx512m -Xmn64m"

// collectors returns Serial, which is the yardstick, fastjvm's without cycles, with all workers and with one, and HotSpot's others.
// HotSpot only interprets, since compiled code would skip allocations.
func collectors(w *workspace, fastjvm rival) []rival {
	hotSpot := func(name string) rival {
		java := filepath.Join(w.jdk.Home, "bin", "java")
		return rival{name: name, kind: hotSpotInterpreter, command: []string{java, "-Xint", "-XX:+Use" + name + "GC"}}
	}
	return []rival{
		hotSpot("Serial"),
		{name: "fastjvm", kind: ours, command: slices.Concat(fastjvm.command, []string{"-XX:+UseParallelGC"})},
		{name: "one-worker", kind: ours,
			command: slices.Concat(fastjvm.command, []string{"-XX:+UseParallelGC", "-XX:ParallelGCThreads=1"})},
		hotSpot("Parallel"),
		hotSpot("G1"),
	}
}

// A pauseRace is the runs of every collector with one amount of live data.
type pauseRace struct {
	race
	liveMegabytes int
	young, full   [][]float64 // for each collector, the total milliseconds of each run
}

func racePauses(ctx context.Context, t track, collectors []rival, runs int) (races []pauseRace) {
	log := filepath.Join(t.workspace.output, "gc.log")
	for _, live := range []int{15, 150} {
		p := t.workload("Pauses", strconv.Itoa(live))
		r := pauseRace{race{name: p.name}, live, make([][]float64, len(collectors)), make([][]float64, len(collectors))}
		for _, c := range collectors {
			c.command = slices.Concat(c.command, strings.Fields(pauseSizes), []string{`-Xlog:gc:file="` + log + `"::filecount=0`})
			r.results = append(r.results, result{rival: c})
		}
		fmt.Fprintf(os.Stderr, "%s ", r.name)
		for range runs {
			for i := range r.results {
				if result := &r.results[i]; result.err == nil && ctx.Err() == nil {
					_ = os.Remove(log) // there is none before the first run
					t.runOnce(ctx, p, result)
					if result.err == nil {
						r.readLog(i, log)
					}
					fmt.Fprint(os.Stderr, ".")
				}
			}
		}
		fmt.Fprintln(os.Stderr)
		r.compareOutputs()
		races = append(races, r)
	}
	return races
}

func readGCLog(path string) (*gclog.Log, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return gclog.Read(bytes.NewReader(text))
}

func (r *pauseRace) readLog(collector int, path string) {
	log, err := readGCLog(path)
	if err != nil {
		r.results[collector].fail(err)
		return
	}
	r.young[collector] = append(r.young[collector], log.Durations(gclog.Young).Total().Seconds()*1000)
	r.full[collector] = append(r.full[collector], log.Durations(gclog.Full).Total().Seconds()*1000)
}

func pauseTable(races []pauseRace) string {
	rows := [][]string{{"collector", "live, MB", "all young pauses, ms", "to Serial", "full pause, ms", "to Serial"}}
	for _, r := range races {
		for i, result := range r.results {
			row := []string{result.rival.name, strconv.Itoa(r.liveMegabytes)}
			for _, times := range [][][]float64{r.young, r.full} {
				own, ratio := times[i], median(times[i])/median(times[0])
				if result.err != nil {
					own = nil
				}
				if result.err != nil || r.results[0].err != nil {
					ratio = math.NaN()
				}
				row = append(row, withSpread("%.1f", 1, own), figure("%.2f", ratio))
			}
			rows = append(rows, row)
		}
	}
	return table("Pauses, from each collector's log, with "+pauseSizes, rows)
}
