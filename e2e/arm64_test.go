package e2e

import (
	"errors"
	"flag"
	"io/fs"
	"os"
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

// cannotBeEmulated matches the programs that need the JDK's C libraries, or what qemu-user lacks: its own /proc/PID, and multicast.
var cannotBeEmulated = regexp.MustCompile(`/(Drawing|Desktop|ProcessHandles|Datagrams)$`)

// TestArm64 boots this machine's JDK, whose class library is nearly the same for every processor.
func TestArm64(t *testing.T) {
	if *arm64Programs == "" {
		t.Skip("see make test-arm64")
	}
	installed := javatest.JDK(t)
	chosen := regexp.MustCompile(*arm64Programs)
	programs := slices.DeleteFunc(findPrograms(t, installed.Feature), func(p program) bool {
		return !chosen.MatchString(p.path) || cannotBeEmulated.MatchString(p.path)
	})
	if len(programs) == 0 {
		t.Fatalf("no program matches %s", chosen)
	}
	classPaths := compilePrograms(t, programs)
	t.Setenv("GOARCH", "arm64")
	t.Setenv("CC", "aarch64-linux-gnu-gcc")
	command := []string{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-p", strconv.Itoa(*pageSize), javatest.BuildCommand(t),
		"--java-home", homeForArm64(t, installed.Home)}
	for _, p := range programs {
		t.Run(strings.TrimPrefix(p.path, programsRoot+"/"), func(t *testing.T) {
			t.Parallel()
			arguments := slices.Concat(p.libraryOptions(t), p.vmFlags, []string{"-cp", classPaths[p.javacFlags], filepath.Base(p.path)})
			checkProgram(t, p.outputFile(installed.Feature), command, p.configurations(), arguments)
		})
	}
}

// homeForArm64 returns a JDK of links to another. Only the empty library through which Java finds C's own functions is built anew.
func homeForArm64(t *testing.T, installed string) string {
	home, source := t.TempDir(), filepath.Join(t.TempDir(), "syslookup.c")
	err := errors.Join(os.WriteFile(source, nil, 0o644), os.Mkdir(filepath.Join(home, "lib"), 0o755))
	lookup := javatest.CompileC(t, source, "-Wl,--no-as-needed", "-lm", "-ldl")
	err = errors.Join(err, os.Rename(lookup, filepath.Join(home, "lib", filepath.Base(lookup))))
	for _, folder := range []string{".", "lib"} {
		entries, readErr := os.ReadDir(filepath.Join(installed, folder))
		err = errors.Join(err, readErr)
		for _, entry := range entries {
			linkErr := os.Symlink(filepath.Join(installed, folder, entry.Name()), filepath.Join(home, folder, entry.Name()))
			if !errors.Is(linkErr, fs.ErrExist) {
				err = errors.Join(err, linkErr)
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return home
}
