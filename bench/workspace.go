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

func (w *workspace) sources() string { return filepath.Join(w.module, "bench", "workloads") }
func (w *workspace) classes() string { return filepath.Join(w.output, "classes") }
func (w *workspace) fastjvm() string { return filepath.Join(w.output, "fastjvm") }

// javaFiles lists the source files in a folder of the workloads, relative to theirs.
func (w *workspace) javaFiles(folder string) []string {
	entries, _ := os.ReadDir(filepath.Join(w.sources(), folder)) // javac reports a missing folder
	var files []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".java" {
			files = append(files, filepath.Join(folder, entry.Name()))
		}
	}
	return files
}

func (w *workspace) workloadNames() []string {
	names := w.javaFiles(".")
	for i, file := range names {
		names[i] = strings.TrimSuffix(file, ".java")
	}
	return names
}

// build compiles the workloads and, if asked, fastjvm.
func (w *workspace) build(ctx context.Context, fastjvmToo bool) error {
	javac := exec.CommandContext(ctx, filepath.Join(w.jdk.Home, "bin", "javac"), "-encoding", "UTF-8", "-d", w.classes())
	javac.Args = append(append(javac.Args, w.javaFiles(".")...), w.javaFiles("support")...)
	javac.Dir = w.sources()
	if err := buildStep("the workloads", javac); err != nil || !fastjvmToo {
		return err
	}
	goBuild := exec.CommandContext(ctx, "go", "build", "-o", w.fastjvm(), "./cmd/fastjvm")
	goBuild.Dir, goBuild.Env = w.module, append(os.Environ(), "CGO_ENABLED=0")
	return buildStep("fastjvm", goBuild)
}

func buildStep(what string, command *exec.Cmd) error {
	fmt.Fprintln(os.Stderr, "building", what)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build %s: %w\n%s", what, err, output)
	}
	return nil
}
