package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader/jdk"
)

const defaultRivals = "threaded naive xint17 xint25 zero c1 java"

// A rival is one way to run a Java program.
type rival struct {
	name    string
	kind    kind
	command []string // up to the class path
	version string   // of its JDK
}

type kind int

const (
	ours kind = iota
	hotSpotInterpreter
	hotSpotCompiler
)

func (r rival) isOurs() bool        { return r.kind == ours }
func (r rival) isInterpreter() bool { return r.kind == hotSpotInterpreter }

// findRivals returns those of the chosen rivals that this machine has, and why it lacks the others.
func findRivals(ctx context.Context, w *workspace, o *options) (present []rival, absent []string, err error) {
	known, err := knownRivals(w, o)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range o.rivals {
		if optimization, ok := strings.CutPrefix(name, "no-"); ok {
			known = append(known, rival{name: name, kind: ours, command: slices.Concat(known[0].command, []string{"--disable", optimization})})
		}
		i := slices.IndexFunc(known, func(r rival) bool { return r.name == name })
		if i < 0 {
			return nil, nil, fmt.Errorf("no rival is called %q; choose from %s, profiled, unverified or no-OPTIMIZATION", name, defaultRivals)
		}
		r := known[i]
		if r.isOurs() {
			r.version = w.jdk.Version
		} else if r.version, err = javaVersion(ctx, r.command); err != nil {
			absent = append(absent, fmt.Sprintf("%s (%v)", name, err))
			continue
		}
		present = append(present, r)
	}
	if len(present) == 0 {
		return nil, nil, fmt.Errorf("no rival can run: %s", strings.Join(absent, ", "))
	}
	return present, absent, nil
}

func knownRivals(w *workspace, o *options) ([]rival, error) {
	fastjvm := w.fastjvm()
	if o.fastjvm != "" {
		var err error
		if fastjvm, err = filepath.Abs(o.fastjvm); err == nil {
			_, err = exec.LookPath(fastjvm)
		}
		if err != nil {
			return nil, fmt.Errorf("--fastjvm: %w", err)
		}
	}
	engine := func(name string) rival {
		command := []string{fastjvm, "--java-home", w.jdk.Home, "--engine", name}
		return rival{name: name, kind: ours, command: append(command, strings.Fields(o.fastjvmOptions)...)}
	}
	java, java25 := filepath.Join(w.jdk.Home, "bin", "java"), ""
	if o.jdk25 != "" {
		var err error
		if java25, err = filepath.Abs(filepath.Join(o.jdk25, "bin", "java")); err != nil {
			return nil, fmt.Errorf("--jdk25: %w", err)
		}
	} else if found := jdk.Installed(25); found != nil {
		java25 = filepath.Join(found.Home, "bin", "java")
	}
	return []rival{
		engine("threaded"),
		engine("naive"),
		{name: "profiled", kind: ours, command: append(engine("threaded").command,
			"--cpuprofile", filepath.Join(w.output, "cpu.pb.gz"), "--memprofile", filepath.Join(w.output, "heap.pb.gz"))},
		{name: "unverified", kind: ours, command: append(engine("threaded").command, "-Xverify:none")},
		{name: "xint17", kind: hotSpotInterpreter, command: []string{java, "-Xint"}},
		{name: "xint25", kind: hotSpotInterpreter, command: []string{java25, "-Xint"}},
		{name: "zero", kind: hotSpotInterpreter, command: []string{java, "-zero"}},
		{name: "c1", kind: hotSpotCompiler, command: []string{java, "-XX:TieredStopAtLevel=1"}},
		{name: "java", kind: hotSpotCompiler, command: []string{java}},
	}, nil
}

// javaVersion starts a java command, which also shows that it has the VM asked for.
func javaVersion(ctx context.Context, command []string) (string, error) {
	if command[0] == "" {
		return "", errors.New("its JDK was not found; see --help")
	}
	output, err := exec.CommandContext(ctx, command[0], slices.Concat(command[1:], []string{"-version"})...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(command, " "), err)
	}
	_, rest, _ := strings.Cut(string(output), ` version "`)
	version, _, _ := strings.Cut(rest, `"`)
	return version, nil
}
