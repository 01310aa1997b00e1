package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fastjvm/fastjvm/internal/profiling"
	"github.com/google/pprof/profile"
)

const hotRows = 20

// A hotMethod has the CPU time of a method's own code, and the total with what it calls.
type hotMethod struct {
	name        string
	self, total time.Duration
}

func printHotMethods(w io.Writer, cpu *profiling.Profile) error {
	var data bytes.Buffer
	if err := cpu.Write(&data); err != nil {
		return err
	}
	p, err := profile.Parse(&data)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, hotTable(p))
	return err
}

func hotTable(p *profile.Profile) string {
	methods, all := hotMethods(p)
	if all == 0 {
		return "No hot methods: the program ended before the first CPU sample.\n"
	}
	share := func(d time.Duration) float64 { return 100 * float64(d) / float64(all) }
	var table strings.Builder
	fmt.Fprintf(&table, "Hottest methods, of %v on a CPU:\n%9s %6s %6s  %s\n",
		all.Round(time.Millisecond), "self ms", "self", "total", "method")
	for _, m := range methods[:min(len(methods), hotRows)] {
		fmt.Fprintf(&table, "%9d %5.1f%% %5.1f%%  %s\n",
			m.self.Round(time.Millisecond).Milliseconds(), share(m.self), share(m.total), printable(m.name))
	}
	return table.String()
}

// hotMethods returns the methods that have time of their own, the hottest first.
func hotMethods(p *profile.Profile) (methods []hotMethod, all time.Duration) {
	self, total := map[string]time.Duration{}, map[string]time.Duration{}
	onStack := map[string]bool{} // recursion counts once
	for _, sample := range p.Sample {
		spent := time.Duration(sample.Value[len(sample.Value)-1])
		all += spent
		self[sample.Location[0].Line[0].Function.Name] += spent
		clear(onStack)
		for _, location := range sample.Location {
			for _, line := range location.Line {
				onStack[line.Function.Name] = true
			}
		}
		for name := range onStack {
			total[name] += spent
		}
	}
	for _, name := range slices.Sorted(maps.Keys(self)) {
		methods = append(methods, hotMethod{name, self[name], total[name]})
	}
	slices.SortStableFunc(methods, func(a, b hotMethod) int { return cmp.Compare(b.self, a.self) })
	return methods, all
}

// printable escapes what a terminal would obey: a class file may have nearly any character in a name.
func printable(name string) string {
	quoted := strconv.Quote(name)
	return quoted[1 : len(quoted)-1]
}
