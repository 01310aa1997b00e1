package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// debianJars is where Debian's packages put their libraries.
const debianJars = "/usr/share/java"

// jobSuffix ends the name of a long job's class.
const jobSuffix = "Job"

// A longJob is a driver of a real library. Its source names what it needs in the comments "// packages:" and "// jars:".
type longJob struct {
	name, source string
	jars         []string
}

// findLongJobs finds the libraries of the jobs named, or says which packages to install.
func findLongJobs(sources, jarFolder string, names []string) ([]longJob, error) {
	var jobs []longJob
	var missingJars, packages []string
	for _, name := range names {
		job := longJob{name: name, source: filepath.Join(sources, name+jobSuffix+".java")}
		text, err := os.ReadFile(job.source)
		if err != nil {
			return nil, err
		}
		for _, pattern := range headerWords(string(text), "jars") {
			found, err := filepath.Glob(filepath.Join(jarFolder, pattern))
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", job.source, pattern, err)
			}
			if len(found) == 0 {
				missingJars = append(missingJars, pattern)
				packages = append(packages, headerWords(string(text), "packages")...)
			}
			job.jars = append(job.jars, found...)
		}
		jobs = append(jobs, job)
	}
	if len(missingJars) > 0 {
		slices.Sort(packages)
		install := "apt-get install " + strings.Join(slices.Compact(packages), " ")
		return nil, errors.New(jarFolder + " lacks " + strings.Join(missingJars, ", ") + "; run: " + install)
	}
	return jobs, nil
}

func headerWords(source, key string) []string {
	for line := range strings.Lines(source) {
		if words, ok := strings.CutPrefix(line, "// "+key+":"); ok {
			return strings.Fields(words)
		}
	}
	return nil
}

// longJob returns a job as a program. The folder of its source is on the class path for the scripts there.
func (t track) longJob(job longJob, scale float64) program {
	classPath := slices.Concat([]string{filepath.Dir(job.source)}, job.jars)
	return t.javaProgram(job.name, classPath, job.name+jobSuffix, strconv.FormatFloat(scale, 'g', -1, 64))
}
