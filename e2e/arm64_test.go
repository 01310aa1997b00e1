package e2e

import (
	"flag"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

var (
	arm64Programs = flag.String("arm64", "", "run the programs whose paths match this under qemu-aarch64")
	pageSize      = flag.Int("page-size", 4096, "the size of a page there")
)

// TestArm64 boots this machine's JDK, whose class library is nearly the same for every processor. Its C libraries do not load.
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
	t.Setenv("CC", "aarch64-linux-gnu-gcc")
	command := []string{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-p", strconv.Itoa(*pageSize), javatest.BuildCommand(t)}
	for _, p := range programs {
		t.Run(strings.TrimPrefix(p.path, programsRoot+"/"), func(t *testing.T) {
			t.Parallel()
			arguments := slices.Concat(p.libraryOptions(t), p.vmFlags, []string{"-cp", classPaths[p.javacFlags], filepath.Base(p.path)})
			checkProgram(t, p.outputFile(installed.Feature), command, p.configurations(), arguments)
		})
	}
}
