package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A program is what the rivals run.
type program struct {
	name    string
	command func(context.Context, rival) *exec.Cmd
	// mayFail makes the exit status part of the output, on which the rivals must agree.
	mayFail bool
	// dependsOnJDK lets rivals on different JDKs disagree, as their compilers and stack traces rightly do.
	dependsOnJDK bool
	// timesItself says that the time which counts is in the output; see cutWarmTime.
	timesItself bool
}

// A race is the runs of one program on every rival.
type race struct {
	name    string
	results []result // in the order of the rivals
	// dependsOnJDK is the program's.
	dependsOnJDK bool
	// heldOut says that the engines are not tuned on the program.
	heldOut bool
	// warm says that the times are of one round, not of the process.
	warm bool
}

// A result is one rival's runs of one program. If err is set, there are no figures.
type result struct {
	rival     rival
	seconds   []float64
	peakBytes []float64
	output    string
	err       error
}

func (r *result) fail(err error) { r.seconds, r.peakBytes, r.err = nil, nil, err }

// A track runs races.
type track struct {
	workspace *workspace
	timeout   time.Duration
	cpuTime   bool
}

// workload returns a program of the suite, given as its class and arguments.
func (t track) workload(words ...string) program {
	return t.javaProgram(strings.Join(words, ""), nil, words...)
}

// javaProgram returns a program given as its class and arguments, with more on its class path than the workspace's classes.
func (t track) javaProgram(name string, more []string, words ...string) program {
	classPath := strings.Join(slices.Concat([]string{t.workspace.classes()}, more), ":")
	return program{name: name, command: func(ctx context.Context, r rival) *exec.Cmd {
		args := slices.Concat(r.command, []string{"-cp", classPath}, words)
		command := exec.CommandContext(ctx, args[0], args[1:]...)
		command.Dir = t.workspace.sources()
		return command
	}}
}

// race runs a program and shows progress on standard error.
func (t track) race(ctx context.Context, p program, rivals []rival, runs int) race {
	r := race{name: p.name, dependsOnJDK: p.dependsOnJDK, warm: p.timesItself, results: make([]result, len(rivals))}
	for i, rival := range rivals {
		r.results[i].rival = rival
	}
	fmt.Fprintf(os.Stderr, "%s ", r.name)
	for range runs {
		for i := range r.results {
			if result := &r.results[i]; result.err == nil && ctx.Err() == nil {
				t.runOnce(ctx, p, result)
				fmt.Fprint(os.Stderr, ".")
			}
		}
	}
	r.compareOutputs()
	for _, result := range r.results {
		fmt.Fprintf(os.Stderr, " %s %s", result.rival.name, figure("%.3f", median(result.seconds)))
	}
	fmt.Fprintln(os.Stderr)
	return r
}

func (t track) runOnce(ctx context.Context, p program, into *result) {
	ctx, cancel := context.WithTimeout(ctx, t.timeout)
	defer cancel()
	var stdout, stderr strings.Builder
	command := p.command(ctx, into.rival)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := os.RemoveAll(into.rival.emptyCache); err != nil {
		into.fail(err)
		return
	}

	start := time.Now()
	err := command.Run()
	taken := time.Since(start)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && p.mayFail && exit.Exited() && stdout.Len() > 0 {
		fmt.Fprintf(&stdout, "[%v]", exit)
		err = nil
	}
	output := stdout.String()
	if err == nil && p.timesItself {
		output, taken, err = cutWarmTime(output)
	}
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		into.fail(fmt.Errorf("no end within %v", t.timeout))
	case err != nil:
		into.fail(fmt.Errorf("%w: %.300q", err, stderr.String()))
	case len(into.seconds) > 0 && output != into.output:
		into.fail(difference(output, "before that", into.output))
	default:
		state := command.ProcessState
		if t.cpuTime {
			taken = state.UserTime() + state.SystemTime()
		}
		const kibibyte = 1024 // the unit of ru_maxrss
		into.peakBytes = append(into.peakBytes, float64(state.SysUsage().(*syscall.Rusage).Maxrss*kibibyte))
		into.seconds, into.output = append(into.seconds, taken.Seconds()), output
	}
}

// compareOutputs fails each rival that printed something else than OpenJDK or, without it, than the first rival.
func (r race) compareOutputs() {
	for j := range r.results {
		got := &r.results[j]
		isPeer := func(other result) bool {
			return other.err == nil && (!r.dependsOnJDK || other.rival.version == got.rival.version)
		}
		i := slices.IndexFunc(r.results, func(other result) bool { return isPeer(other) && !other.rival.isOurs() })
		if i < 0 {
			i = slices.IndexFunc(r.results, isPeer)
		}
		if got.err == nil && got.output != r.results[i].output {
			got.fail(difference(got.output, r.results[i].rival.name+" printed", r.results[i].output))
		}
	}
}

// difference describes two outputs from the first line on which they differ.
func difference(got, other, want string) error {
	for line := range strings.Lines(got) {
		if !strings.HasSuffix(line, "\n") || !strings.HasPrefix(want, line) {
			break
		}
		got, want = got[len(line):], want[len(line):]
	}
	return fmt.Errorf("printed %.100q, but %s %.100q", got, other, want)
}

func failures(races []race) error {
	var all []error
	for _, r := range races {
		for _, result := range r.results {
			if result.err != nil {
				all = append(all, fmt.Errorf("%s on %s: %w", r.name, result.rival.name, result.err))
			}
		}
	}
	return errors.Join(all...)
}
