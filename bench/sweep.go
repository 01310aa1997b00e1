package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A sweepJob is a method of a class in the folder sweep, where each class covers an area of the library.
type sweepJob struct {
	name, area string
	// needsJDK25 is set by the comment "// jdk: 25" in the area's source.
	needsJDK25 bool
}

var sweepJobDeclaration = regexp.MustCompile(`(?m)^    public static long (\w+)\(\)`)

func findSweepJobs(sources string) ([]sweepJob, error) {
	var jobs []sweepJob
	for _, area := range programNames(sources, "") {
		text, err := os.ReadFile(filepath.Join(sources, area+".java"))
		if err != nil {
			return nil, err
		}
		needsJDK25 := slices.Contains(headerWords(string(text), "jdk"), "25")
		for _, match := range sweepJobDeclaration.FindAllStringSubmatch(string(text), -1) {
			jobs = append(jobs, sweepJob{name: match[1], area: area, needsJDK25: needsJDK25})
		}
	}
	return jobs, nil
}

// chooseSweepJobs returns the jobs that are named or whose area is. No names mean all jobs.
func chooseSweepJobs(sources string, names []string) ([]sweepJob, error) {
	jobs, err := findSweepJobs(sources)
	if err != nil || len(names) == 0 {
		return jobs, err
	}
	for _, name := range names {
		if !slices.ContainsFunc(jobs, func(job sweepJob) bool { return job.answersTo(name) }) {
			return nil, fmt.Errorf("no job or area is called %q; choose from %s", name, strings.Join(sweepNames(jobs), ", "))
		}
	}
	return slices.DeleteFunc(jobs, func(job sweepJob) bool { return !slices.ContainsFunc(names, job.answersTo) }), nil
}

func (job sweepJob) answersTo(name string) bool {
	return strings.EqualFold(name, job.name) || strings.EqualFold(name, job.area)
}

// sweepNames lists each area, followed by its jobs.
func sweepNames(jobs []sweepJob) (names []string) {
	for _, job := range jobs {
		if !slices.Contains(names, job.area) {
			names = append(names, job.area)
		}
		names = append(names, job.name)
	}
	return names
}

// buildSweep compiles the jobs' areas, each with the oldest JDK that it runs on.
func (w *workspace) buildSweep(ctx context.Context, jobs []sweepJob, jdk25 string) error {
	if len(jobs) == 0 {
		return nil
	}
	portable := javaFiles(filepath.Join(w.sweepSources(), "support"))
	var recent []string
	for _, job := range jobs {
		source := filepath.Join(w.sweepSources(), job.area+".java")
		if job.needsJDK25 {
			recent = append(recent, source)
		} else {
			portable = append(portable, source)
		}
	}
	if err := buildStep("the sweep", w.javac(ctx, w.jdk.Home, nil, portable)); err != nil || len(recent) == 0 {
		return err
	}
	home, err := homeOf(25, jdk25)
	if err != nil {
		return err
	}
	if home == "" {
		return fmt.Errorf("%s needs JDK 25, which was not found; see --help", recent[0])
	}
	return buildStep("the sweep's jobs for JDK 25", w.javac(ctx, home, nil, recent))
}
