package main

import (
	"fmt"
	"strings"
	"time"
)

// warmWorkload returns a program that repeats a workload in one process, and times the rounds itself.
func (t track) warmWorkload(name string) program {
	p := t.javaProgram(name, nil, "Warm", name)
	p.timesItself = true
	return p
}

// cutWarmTime separates what the workload printed from the last line of support/Warm.java, which gives the time of a round.
func cutWarmTime(printed string) (output string, round time.Duration, err error) {
	output, report, _ := strings.Cut(printed, "warm round: ")
	if _, err := fmt.Sscanf(report, "%d ns", &round); err != nil {
		return "", 0, fmt.Errorf("no time of a warm round in %.100q", printed)
	}
	return output, round, nil
}
