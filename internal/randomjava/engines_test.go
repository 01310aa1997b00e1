package randomjava_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/internal/randomjava"
	"github.com/fastjvm/fastjvm/loader/jdk"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random program")
	programs  = flag.Uint64("programs", 1, "how many random programs to try, with consecutive seeds")
)

const (
	casesPerProgram = 30
	// hangLimit only ends a program that would never end.
	hangLimit = 2 * time.Minute
)

func TestSameSeedSameProgram(t *testing.T) {
	first := randomjava.Program(7, 3)
	if first != randomjava.Program(7, 3) {
		t.Error("one seed gave two programs")
	}
	if first == randomjava.Program(8, 3) {
		t.Error("two seeds gave one program")
	}
}

func TestEnginesAgreeWithOpenJDK(t *testing.T) {
	installed, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	launcher := filepath.Join(t.TempDir(), "fastjvm")
	if output, err := exec.Command("go", "build", "-o", launcher, "github.com/fastjvm/fastjvm/cmd/fastjvm").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	for i := range *programs {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			compareEngines(t, seed, filepath.Join(installed.Home, "bin"), launcher)
		})
	}
}

func compareEngines(t *testing.T, seed uint64, jdkTools, launcher string) {
	folder := folderKeptOnFailure(t, seed)
	source := filepath.Join(folder, randomjava.MainClass+".java")
	if err := os.WriteFile(source, []byte(randomjava.Program(seed, casesPerProgram)), 0o644); err != nil {
		t.Fatal(err)
	}
	javac := filepath.Join(jdkTools, "javac")
	// javac is done sooner without its optimizing compiler.
	if _, err := run(t, javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", source); err != nil {
		t.Fatal(err)
	}
	program := []string{"-Xmx64m", "-cp", folder, randomjava.MainClass}
	// Where HotSpot's interpreter has fused iload and caload, a NullPointerException loses its message.
	want, err := run(t, filepath.Join(jdkTools, "java"), append([]string{"-Xint", "-XX:-RewriteFrequentPairs"}, program...)...)
	if err != nil || len(want) != casesPerProgram {
		t.Fatalf("OpenJDK finished %d of %d cases: %v", len(want), casesPerProgram, err)
	}
	for _, options := range []string{"--engine naive", "--engine threaded", "--hot-threshold 3", "--hot-threshold 40 --gc-stress 5000"} {
		got, err := run(t, launcher, slices.Concat(strings.Fields(options), program)...)
		if err != nil || len(got) != len(want) {
			t.Errorf("fastjvm %s finished %d of %d cases: %v", options, len(got), len(want), err)
		}
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Errorf("fastjvm %s\n got: %swant: %s", options, got[i], want[i])
			}
		}
	}
}

func folderKeptOnFailure(t *testing.T, seed uint64) string {
	folder, err := os.MkdirTemp("", fmt.Sprintf("fastjvm-fuzz-%d-", seed))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the source of seed %d is kept; run one case with: fastjvm -cp %s %s CaseN", seed, folder, randomjava.MainClass)
		} else if err := os.RemoveAll(folder); err != nil {
			t.Error(err)
		}
	})
	return folder
}

// run returns the lines of a command's standard output, even if it fails.
func run(t *testing.T, program string, arguments ...string) ([]string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	var diagnostics bytes.Buffer
	command := exec.CommandContext(ctx, program, arguments...)
	command.Stderr = &diagnostics
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.3000s", filepath.Base(program), err, &diagnostics)
	}
	return slices.Collect(strings.Lines(string(output))), err
}
