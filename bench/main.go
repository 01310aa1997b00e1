// Bench races fastjvm's engines and OpenJDK's on the Java programs in workloads.
//
//	go run ./bench                                     # everything
//	go run ./bench -n 1 -r threaded,xint17 Json Trees  # a quick look
//	go run ./bench -r threaded,xint17 --apps apps/*/   # whole applications
//
// Every figure is of a whole process, start-up included. The rivals take turns, so
// that a change in the machine's load touches all alike. A run counts only if it
// passes its own check and prints what the other rivals print.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"
)

const usage = `Usage: go run ./bench [options] [NAME...]

A NAME is a program in bench/workloads, "suite" for all of those, "startup",
"scaling" or "pauses", which races garbage collectors.
Without one, everything runs. Ratios are for the first rival.

With --apps, a NAME is the folder of an application, with an executable "run"
that starts "$JVM". Its output and exit status must be the same for all rivals
on one JDK; those on a JDK that no engine of fastjvm runs on stay out.

`

type options struct {
	names, rivals               []string
	runs                        int
	timeout                     time.Duration
	cpuTime, applications       bool
	fastjvm, fastjvmOptions     string
	jdk17, jdk21, jdk25         string
	benchstat, chart, keepBuild string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parseOptions(args []string) (*options, error) {
	var o options
	flags := pflag.NewFlagSet("bench", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.Usage = func() { fmt.Print(usage, flags.FlagUsages()) }
	const rivalsHelp = "who runs; also threaded21, threaded25, xint21, profiled, unverified, and no-inlining and its like for --disable"
	flags.StringSliceVarP(&o.rivals, "rivals", "r", strings.Fields(defaultRivals), rivalsHelp)
	flags.IntVarP(&o.runs, "runs", "n", 3, "runs of each workload on each rival")
	flags.BoolVar(&o.applications, "apps", false, "race the applications in the folders named")
	flags.DurationVar(&o.timeout, "timeout", 2*time.Minute, "limit for one run")
	flags.BoolVar(&o.cpuTime, "cpu-time", false, "compare CPU time, which a busy machine disturbs less than elapsed time")
	flags.StringVar(&o.fastjvm, "fastjvm", "", "use this `binary` instead of building one")
	flags.StringVar(&o.fastjvmOptions, "options", "", "more options for fastjvm, separated by spaces")
	flags.StringVar(&o.jdk17, "jdk17", "", "JDK 17's `folder` (default: from the usual places, or else any JDK)")
	flags.StringVar(&o.jdk21, "jdk21", "", "JDK 21's `folder` (default: from the usual places)")
	flags.StringVar(&o.jdk25, "jdk25", "", "JDK 25's `folder` (default: from the usual places)")
	flags.StringVar(&o.benchstat, "benchstat", "", "write every run to this `file` in benchstat's format")
	flags.StringVar(&o.chart, "chart", "", "write an SVG chart to this `file`")
	flags.StringVar(&o.keepBuild, "keep", "", "build into this `folder` and keep it, to run workloads by hand")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if o.runs < 1 || o.timeout <= 0 {
		return nil, errors.New("--runs and --timeout must be positive")
	}
	if o.names = flags.Args(); o.applications && len(o.names) == 0 {
		return nil, errors.New("--apps needs the folder of an application")
	}
	return &o, nil
}

func run(ctx context.Context, args []string) (err error) {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	w, err := newWorkspace(ctx, o)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.close()) }()
	chosen, err := choose(o, w.workloadNames())
	if err != nil {
		return err
	}
	rivals, absent, err := findRivals(ctx, w, o)
	if err != nil {
		return err
	}
	hasPrograms := len(chosen.workloads)+len(chosen.applications) > 0
	hasBothSides := slices.ContainsFunc(rivals, rival.isInterpreter) && slices.ContainsFunc(rivals, rival.isOurs)
	if o.chart != "" && (!hasPrograms || !hasBothSides) {
		return errors.New("--chart needs a workload, an engine of fastjvm and a HotSpot interpreter")
	}
	if err := w.build(ctx, o.fastjvm == "" && (chosen.pauses || slices.ContainsFunc(rivals, rival.isOurs))); err != nil {
		return err
	}
	fmt.Print(describeSetting(o, rivals, absent))

	track := track{workspace: w, timeout: o.timeout, cpuTime: o.cpuTime}
	suite := raceApplications(ctx, track, chosen.applications, rivals, o.runs)
	for i, name := range chosen.workloads {
		fmt.Fprintf(os.Stderr, "[%d/%d] ", i+1, len(chosen.workloads))
		suite = append(suite, track.race(ctx, track.workload(name), rivals, o.runs))
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	all := slices.Clone(suite)
	if len(suite) > 0 {
		fmt.Print(timeTable(suite), ratioTable(suite), memoryTable(suite))
	}
	track.cpuTime = false // start-up and scaling are about waiting
	if chosen.startup {
		hello := raceStartup(ctx, track, rivals, o.runs)
		all = append(all, hello)
		fmt.Print(startupTable(hello))
	}
	if chosen.scaling {
		byThreads := raceScaling(ctx, track, rivals, o.runs)
		all = append(all, byThreads[:]...)
		fmt.Print(scalingTable(byThreads))
	}
	if chosen.pauses {
		known, err := knownRivals(w, o)
		if err != nil {
			return err
		}
		races := racePauses(ctx, track, collectors(w, known[0]), o.runs)
		for _, r := range races {
			all = append(all, r.race)
		}
		fmt.Print(pauseTable(races))
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if o.benchstat != "" {
		err = os.WriteFile(o.benchstat, []byte(benchstat(all)), 0o666)
	}
	if o.chart != "" {
		err = errors.Join(err, os.WriteFile(o.chart, []byte(chart(suite)), 0o666))
	}
	return errors.Join(err, failures(all))
}

// A choice is what the command line asks to measure.
type choice struct {
	workloads                []string
	applications             []program
	startup, scaling, pauses bool
}

func choose(o *options, available []string) (c choice, err error) {
	if o.applications {
		c.applications, err = findApplications(o.names)
		return c, err
	}
	if len(o.names) == 0 {
		return choice{workloads: available, startup: true, scaling: true, pauses: true}, nil
	}
	for _, name := range o.names {
		switch strings.ToLower(name) {
		case "suite":
			c.workloads = append(c.workloads, available...)
		case "startup":
			c.startup = true
		case "scaling":
			c.scaling = true
		case "pauses":
			c.pauses = true
		default:
			i := slices.IndexFunc(available, func(workload string) bool { return strings.EqualFold(workload, name) })
			if i < 0 {
				choices := strings.Join(available, ", ")
				return c, fmt.Errorf("no workload is called %q; choose from suite, startup, scaling, pauses, %s", name, choices)
			}
			c.workloads = append(c.workloads, available[i])
		}
	}
	slices.Sort(c.workloads)
	c.workloads = slices.Compact(c.workloads)
	return c, nil
}
