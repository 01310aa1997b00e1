package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/fastjvm/fastjvm/loader/jdk"
)

// A workspace says where the sources are, and where they are built to.
type workspace struct {
	module    string
	jdk       *jdk.JDK
	output    string
	temporary bool
}

func newWorkspace(ctx context.Context, o *options) (*workspace, error) {
	module, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "github.com/fastjvm/fastjvm").Output()
	if err != nil {
		return nil, fmt.Errorf("cannot find fastjvm's source; run this inside its checkout: go list: %w", err)
	}
	w := &workspace{module: strings.TrimSpace(string(module)), temporary: o.keepBuild == ""}
	home, err := homeOf(17, o.jdk17)
	if err != nil {
		return nil, err
	}
	if w.jdk, err = jdk.Find(home); err != nil {
		return nil, err
	}
	if w.temporary {
		w.output, err = os.MkdirTemp("", "fastjvm-bench-")
	} else {
		w.output, err = filepath.Abs(o.keepBuild)
	}
	return w, err
}

func (w *workspace) close() error {
	if w.temporary {
		return os.RemoveAll(w.output)
	}
	return nil
}

func (w *workspace) sources() string      { return filepath.Join(w.module, "bench", "workloads") }
func (w *workspace) longSources() string  { return filepath.Join(w.module, "bench", "long") }
func (w *workspace) sweepSources() string { return filepath.Join(w.module, "bench", "sweep") }
func (w *workspace) classes() string      { return filepath.Join(w.output, "classes") }
func (w *workspace) fastjvm() string      { return filepath.Join(w.output, "fastjvm") }

// javaFiles lists the source files in a folder.
func javaFiles(folder string) []string {
	entries, _ := os.ReadDir(folder) // javac reports a missing folder
	var files []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".java" {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files
}

func programNames(folder, suffix string) []string {
	names := javaFiles(folder)
	for i, file := range names {
		names[i] = strings.TrimSuffix(filepath.Base(file), suffix+".java")
	}
	return names
}

func (w *workspace) workloadNames() []string { return programNames(w.sources(), "") }
func (w *workspace) longJobNames() []string  { return programNames(w.longSources(), jobSuffix) }

// build compiles the workloads, the long jobs given and, if asked, fastjvm.
func (w *workspace) build(ctx context.Context, jobs []longJob, fastjvmToo bool) error {
	var sources []string
	for _, folder := range []string{w.sources(), filepath.Join(w.sources(), "support"), filepath.Join(w.longSources(), "support")} {
		sources = append(sources, javaFiles(folder)...)
	}
	var jars []string
	for _, job := range jobs {
		sources, jars = append(sources, job.source), append(jars, job.jars...)
	}
	if err := buildStep("the workloads", w.javac(ctx, w.jdk.Home, jars, sources)); err != nil || !fastjvmToo {
		return err
	}
	goBuild := exec.CommandContext(ctx, "go", "build", "-o", w.fastjvm(), "./cmd/fastjvm")
	goBuild.Dir, goBuild.Env = w.module, append(os.Environ(), "CGO_ENABLED=0")
	return buildStep("fastjvm", goBuild)
}

// javac returns the command that compiles sources into the workspace, with the JDK in home.
func (w *workspace) javac(ctx context.Context, home string, jars, sources []string) *exec.Cmd {
	classPath := strings.Join(append([]string{w.classes()}, jars...), ":")
	args := []string{"-encoding", "UTF-8", "-proc:none", "-cp", classPath, "-d", w.classes()}
	return exec.CommandContext(ctx, filepath.Join(home, "bin", "javac"), append(args, sources...)...)
}

func buildStep(what string, command *exec.Cmd) error {
	fmt.Fprintln(os.Stderr, "building", what)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build %s: %w\n%s", what, err, output)
	}
	return nil
}
