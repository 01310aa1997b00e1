package e2e

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

var update = flag.Bool("update", false, "rewrite the .out files in testdata/programs from the JDK's java -Xint")

const programsRoot = "testdata/programs"

// A program is a Java source file whose standard output is in the .out file beside it. Where OpenJDK's
// output changed with a release, a file such as Name.21.out holds from that release on.
// If there is a Name.c too, System.loadLibrary("Name") finds it.
// Comments at the top of the source can give options:
//
//	// flags: -Xmx64m     for the VM
//	// javac: -g          for the compiler
//	// releases: 17 21    the only JDKs that it runs on; 21+ is 21 and later
//	// preview: 21        the JDKs on which it needs preview features
type program struct {
	path       string // without .java
	source     string
	vmFlags    []string
	javacFlags string
	releases   releases
}

// releases are feature releases of the JDK, oldest first.
type releases []int

func allReleases() releases { return releases{17, 21, 25} }

func parseReleases(text string) (chosen releases, err error) {
	for _, word := range strings.Fields(text) {
		number, andLater := strings.CutSuffix(word, "+")
		release, _ := strconv.Atoi(number)
		i := slices.Index(allReleases(), release)
		if i < 0 {
			return nil, fmt.Errorf("%s is none of the releases %v", word, allReleases())
		}
		chosen = append(chosen, release)
		if andLater {
			chosen = append(chosen, allReleases()[i+1:]...)
		}
	}
	return chosen, nil
}

// readHeader takes the options that the source gives for a release.
func (p *program) readHeader(release int) (err error) {
	p.releases = allReleases()
	var previews releases
	for line := range strings.Lines(p.source) {
		key, value, _ := strings.Cut(line, ":")
		switch key {
		case "// flags":
			p.vmFlags = strings.Fields(value)
		case "// javac":
			p.javacFlags = strings.TrimSpace(value)
		case "// releases":
			p.releases, err = parseReleases(value)
		case "// preview":
			previews, err = parseReleases(value)
		}
		if err != nil {
			return fmt.Errorf("%s.java: %w", p.path, err)
		} else if !strings.HasPrefix(line, "//") {
			break
		}
	}
	if slices.Contains(previews, release) {
		p.vmFlags = append(p.vmFlags, "--enable-preview")
		p.javacFlags += fmt.Sprintf(" --enable-preview -source %d", release)
	}
	return nil
}

// outputFile returns the name of the file that holds the program's output on a release.
func (p *program) outputFile(release int) string {
	for _, since := range slices.Backward(p.releases) {
		name := fmt.Sprintf("%s.%d.out", p.path, since)
		if _, err := os.Stat(name); err == nil && since <= release {
			return name
		}
	}
	return p.path + ".out"
}

// recordOutput gives a release a file of its own only if its output is not that of the one before.
func (p *program) recordOutput(release int, output string) error {
	name := fmt.Sprintf("%s.%d.out", p.path, release)
	earlier, err := os.ReadFile(p.outputFile(release - 1))
	if release == p.releases[0] || errors.Is(err, fs.ErrNotExist) {
		name = p.path + ".out"
	} else if string(earlier) == output {
		return os.RemoveAll(name)
	}
	return os.WriteFile(name, []byte(output), 0o644)
}

// TestPrograms runs every program in every configuration. Choose some with, for example,
//
//	go test -run 'TestPrograms/core/Opcodes/naive' ./e2e
func TestPrograms(t *testing.T) {
	installed := javatest.JDK(t)
	programs := findPrograms(t, installed.Feature)
	classPaths := compilePrograms(t, programs)
	var launcher string
	if !*update {
		launcher = javatest.BuildCommand(t)
	}
	for _, p := range programs {
		arguments := slices.Concat(p.vmFlags, []string{"-cp", classPaths[p.javacFlags], filepath.Base(p.path)})
		t.Run(strings.TrimPrefix(p.path, programsRoot+"/"), func(t *testing.T) {
			t.Parallel()
			arguments := append(p.libraryOptions(t), arguments...)
			if *update {
				output, _ := runProgram(t, javatest.Tool(t, "java"), []string{"-Xint"}, arguments)
				if err := p.recordOutput(installed.Feature, output); err != nil {
					t.Fatal(err)
				}
				return
			}
			checkProgram(t, p.outputFile(installed.Feature), []string{launcher}, p.configurations(), arguments)
		})
	}
}

// libraryOptions builds the program's C file, if it has one, and returns the options with which the program finds that.
func (p *program) libraryOptions(t *testing.T) []string {
	if _, err := os.Stat(p.path + ".c"); err != nil {
		return nil
	}
	return []string{"-Djava.library.path=" + filepath.Dir(javatest.CompileC(t, p.path+".c"))}
}

func (p *program) area() string { return filepath.Base(filepath.Dir(p.path)) }

// configurations returns the options that the program is run with, by name.
func (p *program) configurations() map[string][]string {
	// With a low threshold nearly everything is optimized, early, and so leaves optimized code often.
	all := map[string][]string{
		"naive":    {"--engine", "naive"},
		"threaded": {"--engine", "threaded", "--hot-threshold", "3", "--gc-stress", "5000"},
		"default":  nil,
		"hot":      {"--hot-threshold", "3", "--jit-check"},
		"stress":   {"--hot-threshold", "20", "--jit-check", "--jit-stress", "--gc-stress", "1000"},
	}
	if p.area() == "compiled" {
		all["default"] = []string{"--hot-threshold", "1000"} // which their warming up is long enough for
		all["baseline"] = []string{"--hot-threshold", "1000", "--disable", "extensions", "--jit-check"}
		delete(all, "naive") // their warming up takes it long, and shows nothing
	}
	return all
}

func checkProgram(t *testing.T, outputFile string, command []string, configurations map[string][]string, arguments []string) {
	want, err := os.ReadFile(outputFile)
	if err != nil {
		t.Fatalf("%v; make it with go test -run TestPrograms ./e2e -update", err)
	}
	for name, options := range configurations {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got, stderr := runProgram(t, command[0], slices.Concat(command[1:], options), arguments); got != string(want) {
				t.Errorf("%s\nstandard error:\n%.4000s", firstDifference(got, string(want)), stderr)
			}
		})
	}
}

// findPrograms returns the programs that run on a release.
func findPrograms(t *testing.T, release int) (programs []program) {
	err := filepath.WalkDir(programsRoot, func(path string, _ fs.DirEntry, err error) error {
		name, isJava := strings.CutSuffix(path, ".java")
		if err != nil || !isJava {
			return err
		}
		source, err := os.ReadFile(path)
		p := program{path: name, source: string(source)}
		err = errors.Join(err, p.readHeader(release))
		if slices.Contains(p.releases, release) {
			programs = append(programs, p)
		}
		return err
	})
	if err != nil || len(programs) == 0 {
		t.Fatalf("no programs in %s: %v", programsRoot, err)
	}
	return programs
}

// compilePrograms runs javac once for each set of its options, and returns the class folder of each set.
func compilePrograms(t *testing.T, programs []program) map[string]string {
	groups := map[string][]string{}
	for _, p := range programs {
		groups[p.javacFlags] = append(groups[p.javacFlags], p.path+".java")
	}
	folders := map[string]string{}
	for flags, sources := range groups {
		folders[flags] = javatest.CompileWith(t, strings.Fields(flags), sources...)
	}
	return folders
}

// runProgram returns the standard output, with a last line for an exit status other than 0, and the standard error.
func runProgram(t *testing.T, launcher string, options, arguments []string) (output, stderr string) {
	ctx, cancel := context.WithTimeout(t.Context(), javatest.HangLimit)
	defer cancel()
	var diagnostics bytes.Buffer
	command := exec.CommandContext(ctx, launcher, slices.Concat(options, arguments)...)
	command.Dir, command.Stderr, command.WaitDelay = t.TempDir(), &diagnostics, time.Second
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8", "TZ=UTC")
	stdout, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		if len(stdout) > 0 && !bytes.HasSuffix(stdout, []byte("\n")) {
			stdout = append(stdout, '\n')
		}
		stdout = fmt.Appendf(stdout, "[exit status %d]\n", exit.ExitCode())
	} else if err != nil {
		t.Fatalf("%v: %v\n%s\n%.4000s", command, errors.Join(err, ctx.Err()), stdout, &diagnostics)
	}
	return string(stdout), diagnostics.String()
}

func firstDifference(got, want string) string {
	const end = "(the end)"
	gotLines, wantLines := append(slices.Collect(strings.Lines(got)), end), append(slices.Collect(strings.Lines(want)), end)
	i := 0
	for i < min(len(gotLines), len(wantLines))-1 && gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("line %d of the output differs\n got: %q\nwant: %q", i+1, gotLines[i], wantLines[i])
}
