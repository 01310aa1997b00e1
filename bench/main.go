// Bench races fastjvm's engines and OpenJDK's on the Java programs in workloads.
//
//	go run ./bench                                     # everything
//	go run ./bench -n 1 -r threaded,xint17 Json Trees  # a quick look
//	go run ./bench -r threaded,xint17 --apps apps/*/   # whole applications
//	go run ./bench --long                              # long jobs on real libraries
//	go run ./bench --warm                              # the workloads, warmed up
//	go run ./bench --sweep                             # short jobs from all over the library
//
// Except with --warm, every figure is of a whole process, start-up included. The rivals
// take turns, so that a change in the machine's load touches all alike. A run counts
// only if it passes its own check and prints what the other rivals print.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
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

The NAME "https" runs only when given. It puts a server under load from 64
clients, and compares each rival with the last: try -r tiered25,java25.

The NAME "stalls" runs only when given too. It races fastjvm and the G1,
Parallel and Z collectors of JDK 25 on heaps of three times --live.

With --long, a NAME is a job in bench/long, such as H2. --long and --warm race
` + compilerRivals + ` unless --rivals is given.

With --sweep, a NAME is a job in bench/sweep, such as smallGzips, or its class,
such as Compression. The rivals are ` + sweepRivals + ` unless --rivals is given.

fastjvm's runs share a cache, which starts empty. The rival first-run finds an
empty one each time.

Every third workload and long job, by name, is held out from tuning.

With --apps, a NAME is the folder of an application, with an executable "run"
that starts "$JVM". Its output and exit status must be the same for all rivals
on one JDK; those on a JDK that no engine of fastjvm runs on stay out.
With --warm too, it must end as bench/workloads/support/Warm.java does.

`

type options struct {
	names, rivals               []string
	runs                        int
	liveMegabytes               []int
	timeout                     time.Duration
	scale                       float64
	long, warm, sweep           bool
	applications                bool
	cpuTime, tuning             bool
	fastjvm, fastjvmOptions     string
	otherFastjvm                string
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
	flags.StringSliceVarP(&o.rivals, "rivals", "r", strings.Fields(defaultRivals), "who runs; also "+moreRivals)
	flags.IntVarP(&o.runs, "runs", "n", 3, "runs of each workload on each rival")
	flags.BoolVar(&o.long, "long", false, "race the long jobs on real libraries")
	flags.Float64Var(&o.scale, "scale", 1, "the size of the long jobs: 0.1 is a tenth of the work")
	flags.BoolVar(&o.warm, "warm", false, "repeat each workload in one process, and compare the later rounds")
	flags.BoolVar(&o.sweep, "sweep", false, "race short jobs from every area of the class library")
	flags.IntSliceVar(&o.liveMegabytes, "live", []int{100, 1024, 4096}, "the megabytes that stay alive in \"stalls\"")
	flags.BoolVar(&o.tuning, "tuning", false, "leave out the held-out workloads and long jobs")
	flags.BoolVar(&o.applications, "apps", false, "race the applications in the folders named")
	flags.DurationVar(&o.timeout, "timeout", 2*time.Minute, "limit for one run")
	flags.BoolVar(&o.cpuTime, "cpu-time", false, "compare CPU time, which a busy machine disturbs less than elapsed time")
	flags.StringVar(&o.fastjvm, "fastjvm", "", "use this `binary` instead of building one")
	flags.StringVar(&o.otherFastjvm, "other", "", "also race this `binary` of fastjvm, with its defaults, on the first rival's JDK")
	flags.StringVar(&o.fastjvmOptions, "options", "", "more options for fastjvm, separated by spaces")
	flags.StringVar(&o.jdk17, "jdk17", "", "JDK 17's `folder` (default: from the usual places, or else any JDK)")
	flags.StringVar(&o.jdk21, "jdk21", "", "JDK 21's `folder` (default: from the usual places)")
	flags.StringVar(&o.jdk25, "jdk25", "", "JDK 25's `folder` (default: from the usual places)")
	flags.StringVar(&o.benchstat, "benchstat", "", "write every run to this `file` in benchstat's format")
	flags.StringVar(&o.chart, "chart", "", "write an SVG chart of speeds against the last rival to this `file`")
	flags.StringVar(&o.keepBuild, "keep", "", "build into this `folder` and keep it, to run workloads by hand")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	o.names = flags.Args()
	onCompilers := o.long || o.warm
	if onCompilers && !flags.Changed("rivals") {
		o.rivals = strings.Fields(compilerRivals)
	}
	if o.sweep && !flags.Changed("rivals") {
		o.rivals = strings.Fields(sweepRivals)
	}
	switch {
	case o.runs < 1 || o.timeout <= 0 || !(o.scale > 0):
		return nil, errors.New("--runs, --timeout and --scale must be positive")
	case o.long && (o.warm || o.applications), o.sweep && (onCompilers || o.applications):
		return nil, errors.New("choose one of --long, --warm, --sweep and --apps, or --warm with --apps")
	case o.applications && len(o.names) == 0:
		return nil, errors.New("--apps needs the folder of an application")
	case o.applications && o.tuning:
		return nil, errors.New("no application is held out, so --tuning does not go with --apps")
	case o.sweep && o.tuning:
		return nil, errors.New("no job of the sweep is held out, so --tuning does not go with --sweep")
	case flags.Changed("scale") && !o.long:
		return nil, errors.New("--scale needs --long")
	case o.warm && o.cpuTime:
		return nil, errors.New("--warm times its rounds by elapsed time, so --cpu-time does not go with it")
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
	if err := os.Setenv("FASTJVM_CACHE", filepath.Join(w.output, "cache")); err != nil { // not the user's own
		return err
	}
	chosen, err := choose(o, w)
	if err != nil {
		return err
	}
	rivals, absent, err := findRivals(ctx, w, o)
	if err != nil {
		return err
	}
	hasPrograms := len(chosen.workloads)+len(chosen.longJobs)+len(chosen.sweepJobs)+len(chosen.applications) > 0
	if o.chart != "" && (!hasPrograms || len(rivals) < 2) {
		return errors.New("--chart needs a workload and two rivals")
	}
	usesOwnBuild := slices.ContainsFunc(rivals, func(r rival) bool { return r.command[0] == w.fastjvm() })
	if err := w.build(ctx, chosen.longJobs, o.fastjvm == "" && (chosen.pauses || chosen.stalls || usesOwnBuild)); err != nil {
		return err
	}
	if err := w.buildSweep(ctx, chosen.sweepJobs, o.jdk25); err != nil {
		return err
	}
	fmt.Print(describeSetting(o, rivals, absent))

	track := track{workspace: w, timeout: o.timeout, cpuTime: o.cpuTime}
	suite := raceApplications(ctx, track, chosen.applications, rivals, o.runs)
	programs := chosen.programs(track, o)
	for i, p := range programs {
		fmt.Fprintf(os.Stderr, "[%d/%d] ", i+1, len(programs))
		r := track.race(ctx, p, rivals, o.runs)
		r.heldOut = chosen.isHeldOut(p.name)
		suite = append(suite, r)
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
	if chosen.https {
		servers := raceHTTPS(ctx, track, rivals, o.runs, httpsSchedule)
		all = append(all, servers.race)
		fmt.Print(httpsTable(servers))
	}
	if chosen.pauses {
		known, err := knownRivals(w, o)
		if err != nil {
			return err
		}
		races := racePauses(ctx, track, collectors(w, subject(known, o)), o.runs)
		for _, r := range races {
			all = append(all, r.race)
		}
		fmt.Print(pauseTable(races))
	}
	if chosen.stalls {
		contenders, err := stallRivals(w, o)
		if err != nil {
			return err
		}
		races := raceStalls(ctx, track, contenders, o)
		for _, r := range races {
			all = append(all, r.race)
		}
		fmt.Print(stallTable(races))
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
