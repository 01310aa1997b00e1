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
	home    string   // of its JDK, or "" if that was not found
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
			command := slices.Concat(known[0].command, []string{"--disable", optimization})
			known = append(known, rival{name: name, kind: ours, home: known[0].home, command: command})
		}
		i := slices.IndexFunc(known, func(r rival) bool { return r.name == name })
		if i < 0 {
			const others = "threaded21, threaded25, xint21, profiled, unverified or no-OPTIMIZATION"
			return nil, nil, fmt.Errorf("no rival is called %q; choose from %s, %s", name, defaultRivals, others)
		}
		r := known[i]
		if r.version, err = r.findVersion(ctx); err != nil {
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
	home21, err := homeOf(21, o.jdk21)
	if err != nil {
		return nil, err
	}
	home25, err := homeOf(25, o.jdk25)
	if err != nil {
		return nil, err
	}
	engine := func(name, home, engine string, options ...string) rival {
		command := []string{fastjvm, "--java-home", home, "--engine", engine}
		return rival{name: name, kind: ours, home: home, command: slices.Concat(command, strings.Fields(o.fastjvmOptions), options)}
	}
	hotSpot := func(name, home string, k kind, options ...string) rival {
		return rival{name: name, kind: k, home: home, command: append([]string{filepath.Join(home, "bin", "java")}, options...)}
	}
	home := w.jdk.Home
	return []rival{
		engine("threaded", home, "threaded"),
		engine("threaded21", home21, "threaded"),
		engine("threaded25", home25, "threaded"),
		engine("naive", home, "naive"),
		engine("profiled", home, "threaded",
			"--cpuprofile", filepath.Join(w.output, "cpu.pb.gz"), "--memprofile", filepath.Join(w.output, "heap.pb.gz")),
		engine("unverified", home, "threaded", "-Xverify:none"),
		hotSpot("xint17", home, hotSpotInterpreter, "-Xint"),
		hotSpot("xint21", home21, hotSpotInterpreter, "-Xint"),
		hotSpot("xint25", home25, hotSpotInterpreter, "-Xint"),
		hotSpot("zero", home, hotSpotInterpreter, "-zero"),
		hotSpot("c1", home, hotSpotCompiler, "-XX:TieredStopAtLevel=1"),
		hotSpot("java", home, hotSpotCompiler),
	}, nil
}

// homeOf returns the folder given for a release's JDK, or else that of an installed one, or "".
func homeOf(release int, given string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	if found := jdk.Installed(release); found != nil {
		return found.Home, nil
	}
	return "", nil
}

// findVersion returns the version of a rival's JDK. It starts HotSpot, which also shows that the JDK has the VM asked for.
func (r rival) findVersion(ctx context.Context) (string, error) {
	if r.home == "" {
		return "", errors.New("its JDK was not found; see --help")
	}
	if r.isOurs() {
		found, err := jdk.Find(r.home)
		if err != nil {
			return "", err
		}
		return found.Version, nil
	}
	output, err := exec.CommandContext(ctx, r.command[0], slices.Concat(r.command[1:], []string{"-version"})...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(r.command, " "), err)
	}
	_, rest, _ := strings.Cut(string(output), ` version "`)
	version, _, _ := strings.Cut(rest, `"`)
	return version, nil
}
