package main

import (
	"fmt"
	"slices"
	"strings"
)

// A choice is what the command line asks to measure.
type choice struct {
	workloads                []string
	longJobs                 []longJob
	sweepJobs                []sweepJob
	applications             []program
	heldOut                  []string // names, whether chosen or not
	startup, scaling, pauses bool
	https, stalls            bool
}

func choose(o *options, w *workspace) (c choice, err error) {
	if o.applications {
		c.applications, err = findApplications(o.names)
		for i := range c.applications {
			c.applications[i].timesItself = o.warm
		}
		return c, err
	}
	if o.sweep {
		c.sweepJobs, err = chooseSweepJobs(w.sweepSources(), o.names)
		return c, err
	}
	available := w.workloadNames()
	if o.long {
		available = w.longJobNames()
	}
	c.heldOut = everyThird(available)
	extras := map[string]*bool{"startup": &c.startup, "scaling": &c.scaling, "pauses": &c.pauses, "https": &c.https, "stalls": &c.stalls}
	groups := []string{"suite", "startup", "scaling", "pauses"}
	if o.long || o.warm {
		extras, groups = nil, groups[:1]
	}
	asked := o.names
	if len(asked) == 0 {
		asked = groups
	}
	var names []string
	for _, name := range asked {
		i := slices.IndexFunc(available, func(program string) bool { return strings.EqualFold(program, name) })
		switch extra := extras[strings.ToLower(name)]; {
		case extra != nil:
			*extra = true
		case strings.EqualFold(name, "suite"):
			names = append(names, available...)
		case i < 0:
			return c, fmt.Errorf("no workload is called %q; choose from %s", name, strings.Join(slices.Concat(groups, available), ", "))
		case o.tuning && c.isHeldOut(available[i]):
			return c, fmt.Errorf("%s is held out, so --tuning does not run it", available[i])
		default:
			names = append(names, available[i])
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if o.tuning {
		names = slices.DeleteFunc(names, c.isHeldOut)
	}
	if o.long {
		c.longJobs, err = findLongJobs(w.longSources(), debianJars, names)
	} else {
		c.workloads = names
	}
	return c, err
}

func (c choice) isHeldOut(name string) bool { return slices.Contains(c.heldOut, name) }

// everyThird picks the held-out programs: the third by name, the sixth and so on. No result has a say in it.
func everyThird(names []string) (third []string) {
	for i, name := range slices.Sorted(slices.Values(names)) {
		if i%3 == 2 {
			third = append(third, name)
		}
	}
	return third
}

// programs returns the chosen workloads and jobs.
func (c choice) programs(t track, o *options) (programs []program) {
	for _, name := range c.workloads {
		if o.warm {
			programs = append(programs, t.warmWorkload(name))
		} else {
			programs = append(programs, t.workload(name))
		}
	}
	for _, job := range c.longJobs {
		programs = append(programs, t.longJob(job, o.scale))
	}
	for _, job := range c.sweepJobs {
		programs = append(programs, t.javaProgram(job.name, nil, "Sweep", job.area, job.name))
	}
	return programs
}
