// Package javatest gives tests the JDK, compiled Java classes and the fastjvm command.
//
// Classes are cached between runs under a hash of the JDK, the options and the sources, so tests must not change their folders.
// The package imports no part of the VM, so that the tests of any part can use it.
package javatest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/loader/jdk"
)

// HangLimit only ends what would never end.
const HangLimit = 2 * time.Minute

// JDK returns the JDK that fastjvm would choose.
func JDK(t testing.TB) *jdk.JDK {
	t.Helper()
	installed, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	return installed
}

// Tool returns the path of one of the JDK's commands, such as "java".
func Tool(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(JDK(t).Home, "bin", name)
}

// BuildCommand builds cmd/fastjvm, and returns the path of the executable.
func BuildCommand(t testing.TB) string {
	t.Helper()
	command := filepath.Join(t.TempDir(), "fastjvm")
	output, err := exec.Command("go", "build", "-o", command, "github.com/fastjvm/fastjvm/cmd/fastjvm").CombinedOutput()
	if err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	return command
}

// Compile compiles Java source files together, and returns the folder of their classes.
func Compile(t testing.TB, sources ...string) (classes string) {
	t.Helper()
	return CompileWith(t, nil, sources...)
}

// CompileWith is Compile with options for javac.
func CompileWith(t testing.TB, options []string, sources ...string) (classes string) {
	t.Helper()
	// The warnings about sun.misc cannot be turned off, only counted.
	arguments := slices.Concat([]string{"-Xlint:none", "-Xmaxwarns", "1", "-encoding", "UTF-8"}, options, sources)
	installed := JDK(t)
	inputs := []string{installed.Home, installed.Version}
	for _, path := range sources {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, string(source))
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q", arguments, inputs))
	classes = filepath.Join(cacheFolder(), fmt.Sprintf("%.12x", key))
	if _, err := os.Stat(classes); err == nil {
		return classes
	}
	if err := compileInto(classes, Tool(t, "javac"), arguments); err != nil {
		t.Fatal(err)
	}
	return classes
}

func cacheFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "fastjvm-test-classes")
}

// compileInto gives the folder its name only when it is complete, since test runs may overlap or be cut short.
func compileInto(folder, javac string, arguments []string) (err error) {
	cache := filepath.Dir(folder)
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return err
	}
	partial, err := os.MkdirTemp(cache, "partial")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(partial)) }()
	arguments = append([]string{"-J-XX:TieredStopAtLevel=1", "-d", partial}, arguments...)
	if output, err := exec.Command(javac, arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("the tests need the JDK's javac, which failed: %w\n%s", err, output)
	}
	if err := os.Rename(partial, folder); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
