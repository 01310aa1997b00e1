package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

var arm64Programs = flag.String("arm64", "", "run the programs whose paths match this under qemu-aarch64")

// TestArm64 boots this machine's JDK, whose class library is nearly the same for every processor.
func TestArm64(t *testing.T) {
	if *arm64Programs == "" {
		t.Skip("see make test-arm64")
	}
	installed := javatest.JDK(t)
	chosen := regexp.MustCompile(*arm64Programs)
	programs := slices.DeleteFunc(findPrograms(t, installed.Feature), func(p program) bool { return !chosen.MatchString(p.path) })
	if len(programs) == 0 {
		t.Fatalf("no program matches %s", chosen)
	}
	classPaths := compilePrograms(t, programs)
	t.Setenv("GOARCH", "arm64")
	launcher := javatest.BuildCommand(t)
	for _, p := range programs {
		want, err := os.ReadFile(p.outputFile(installed.Feature))
		if err != nil {
			t.Fatal(err)
		}
		arguments := slices.Concat(p.vmFlags, []string{"-cp", classPaths[p.javacFlags], filepath.Base(p.path)})
		for _, engine := range []string{"threaded", "naive"} {
			t.Run(strings.TrimPrefix(p.path, programsRoot+"/")+"/"+engine, func(t *testing.T) {
				t.Parallel()
				if got, stderr := runProgram(t, "qemu-aarch64", []string{launcher, "--engine", engine}, arguments); got != string(want) {
					t.Errorf("%s\nstandard error:\n%.4000s", firstDifference(got, string(want)), stderr)
				}
			})
		}
	}
}
