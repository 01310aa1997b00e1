package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
	"github.com/rogpeppe/go-internal/testscript"
)

// printProfile is "profiled FILE": it prints each stack of a profile on a line, the heaviest first.
func printProfile(ts *testscript.TestScript, _ bool, args []string) {
	p, err := profile.ParseData([]byte(ts.ReadFile(args[0])))
	ts.Check(err)
	weights := map[string]int64{}
	for _, sample := range p.Sample {
		stack := fmt.Sprint(sample.Label["thread"])
		for _, location := range sample.Location {
			for _, line := range location.Line {
				stack += fmt.Sprintf(" %s@%s:%d", line.Function.Name, line.Function.Filename, line.Line)
			}
		}
		weights[stack] += sample.Value[1]
	}
	stacks := slices.SortedFunc(maps.Keys(weights), func(a, b string) int { return cmp.Compare(weights[b], weights[a]) })
	_, err = fmt.Fprintln(ts.Stdout(), strings.Join(stacks, "\n"))
	ts.Check(err)
}
