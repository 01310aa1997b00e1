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

const (
	defaultRivals  = "tiered threaded naive xint17 xint25 zero c1 java"
	compilerRivals = "tiered25 c1-25 java25"
	sweepRivals    = "tiered25 java25"
	moreRivals     = "tiered21, tiered25, threaded21, threaded25, xint21, c1-25, java25, " +
		"first-run, profiled, unverified and no-OPTIMIZATION"
)

// A rival is one way to run a Java program.
type rival struct {
	name    string
	kind    kind
	command []string // up to the class path
	home    string   // of its JDK, or "" if that was not found
	version string   // of its JDK
	// emptyCache, unless "", is a folder to remove before each run.
	emptyCache string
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
	chosen, err := chooseRivals(known, w, o)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range chosen {
		if r.version, err = r.findVersion(ctx); err != nil {
			absent = append(absent, fmt.Sprintf("%s (%v)", r.name, err))
			continue
		}
		present = append(present, r)
	}
	if len(present) == 0 {
		return nil, nil, fmt.Errorf("no rival can run: %s", strings.Join(absent, ", "))
	}
	return present, absent, nil
}

// chooseRivals returns the rivals that the command line asks for.
func chooseRivals(known []rival, w *workspace, o *options) (chosen []rival, err error) {
	variant := func(name string, options ...string) rival {
		r := subject(known, o)
		r.name, r.command = name, slices.Concat(r.command, options)
		return r
	}
	for _, name := range o.rivals {
		optimization, disables := strings.CutPrefix(name, "no-")
		switch i := indexOfRival(known, name); {
		case i >= 0:
			chosen = append(chosen, known[i])
		case disables:
			chosen = append(chosen, variant(name, "--disable", optimization))
		case name == "first-run":
			folder := filepath.Join(w.output, "empty-cache")
			r := variant(name, "--cache-dir", folder)
			r.emptyCache = folder
			chosen = append(chosen, r)
		case name == "profiled":
			cpu, heap := filepath.Join(w.output, "cpu.pb.gz"), filepath.Join(w.output, "heap.pb.gz")
			chosen = append(chosen, variant(name, "--cpuprofile", cpu, "--memprofile", heap))
		case name == "unverified":
			chosen = append(chosen, variant(name, "-Xverify:none"))
		default:
			return nil, fmt.Errorf("no rival is called %q; choose from %s, %s", name, defaultRivals, moreRivals)
		}
	}
	if o.otherFastjvm != "" && len(chosen) > 0 {
		binary, err := findBinary("--other", o.otherFastjvm)
		if err != nil {
			return nil, err
		}
		home := chosen[0].home
		chosen = append(chosen, rival{name: "other", kind: ours, home: home, command: []string{binary, "--java-home", home}})
	}
	return chosen, nil
}

func indexOfRival(rivals []rival, name string) int {
	return slices.IndexFunc(rivals, func(r rival) bool { return r.name == name })
}

// subject returns the first engine of fastjvm among the chosen rivals, or else the default engine.
func subject(known []rival, o *options) rival {
	for _, name := range o.rivals {
		if i := indexOfRival(known, name); i >= 0 && known[i].isOurs() {
			return known[i]
		}
	}
	return known[0]
}

// findBinary returns the absolute path of the executable that an option names.
func findBinary(option, path string) (string, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		_, err = exec.LookPath(path)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", option, err)
	}
	return path, nil
}

func knownRivals(w *workspace, o *options) ([]rival, error) {
	fastjvm := w.fastjvm()
	if o.fastjvm != "" {
		var err error
		if fastjvm, err = findBinary("--fastjvm", o.fastjvm); err != nil {
			return nil, err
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
	engine := func(name, home, engine string) rival {
		command := []string{fastjvm, "--java-home", home, "--engine", engine}
		return rival{name: name, kind: ours, home: home, command: slices.Concat(command, strings.Fields(o.fastjvmOptions))}
	}
	hotSpot := func(name, home string, k kind, options ...string) rival {
		return rival{name: name, kind: k, home: home, command: append([]string{filepath.Join(home, "bin", "java")}, options...)}
	}
	home := w.jdk.Home
	return []rival{
		engine("tiered", home, "tiered"),
		engine("tiered21", home21, "tiered"),
		engine("tiered25", home25, "tiered"),
		engine("threaded", home, "threaded"),
		engine("threaded21", home21, "threaded"),
		engine("threaded25", home25, "threaded"),
		engine("naive", home, "naive"),
		hotSpot("xint17", home, hotSpotInterpreter, "-Xint"),
		hotSpot("xint21", home21, hotSpotInterpreter, "-Xint"),
		hotSpot("xint25", home25, hotSpotInterpreter, "-Xint"),
		hotSpot("zero", home, hotSpotInterpreter, "-zero"),
		hotSpot("c1", home, hotSpotCompiler, "-XX:TieredStopAtLevel=1"),
		hotSpot("c1-25", home25, hotSpotCompiler, "-XX:TieredStopAtLevel=1"),
		hotSpot("java", home, hotSpotCompiler),
		hotSpot("java25", home25, hotSpotCompiler),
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
