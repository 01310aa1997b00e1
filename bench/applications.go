package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode"
)

// findApplications returns the programs in folders that each have an executable "run", which starts "$JVM".
func findApplications(folders []string) ([]program, error) {
	var applications []program
	for _, folder := range folders {
		script, err := filepath.Abs(filepath.Join(folder, "run"))
		if err == nil {
			_, err = exec.LookPath(script)
		}
		if err != nil {
			return nil, fmt.Errorf("%s is not an application's folder: %w", folder, err)
		}
		applications = append(applications, application(script))
	}
	return applications, nil
}

func application(script string) program {
	name := filepath.Base(filepath.Dir(script))
	return program{name: name, mayFail: true, dependsOnJDK: true, command: func(ctx context.Context, r rival) *exec.Cmd {
		command := exec.CommandContext(ctx, script)
		command.Env = append(os.Environ(), "JVM="+strings.Join(r.command, " "))
		if i := slices.IndexFunc(r.command, func(word string) bool { return strings.ContainsFunc(word, unicode.IsSpace) }); i >= 0 {
			command.Err = fmt.Errorf("$JVM cannot hold %q, which has a space", r.command[i])
		}
		// A timeout must end the script's children too.
		command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
		return command
	}}
}

// raceApplications leaves out the rivals that share their JDK neither with the first nor with an engine of fastjvm.
func raceApplications(ctx context.Context, t track, applications []program, rivals []rival, runs int) (races []race) {
	wanted := map[string]bool{rivals[0].version: true}
	for _, r := range rivals {
		wanted[r.version] = wanted[r.version] || r.isOurs()
	}
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(r rival) bool { return !wanted[r.version] })
	for i, p := range applications {
		fmt.Fprintf(os.Stderr, "[%d/%d] ", i+1, len(applications))
		// A script may build something the first time, which is no rival's work.
		t.runOnce(ctx, p, &result{rival: rivals[0]})
		races = append(races, t.race(ctx, p, rivals, runs))
	}
	return races
}
