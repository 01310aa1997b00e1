package randomjava_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/randomjava"
)

// A setting is one way to run fastjvm.
type setting struct{ name, options string }

// settings are each compared with OpenJDK.
var settings = []setting{
	{"naive", "--engine naive"},
	{"tiered", "--jit-check"},
	{"tiered-batch", "--jit-check -Xbatch --hot-threshold 60"},
	{"tiered-eager", "--jit-check -Xbatch --hot-threshold 3 --disable extensions"},
	{"tiered-stress", "--jit-stress -Xbatch --hot-threshold 40 --gc-stress 5000"},
	{"threaded-eager", "--engine threaded --hot-threshold 3"},
	{"threaded-stress", "--engine threaded --hot-threshold 40 --gc-stress 5000"},
}

var (
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first random program")
	programs     = flag.Int("programs", 28, "how many random programs to try, with consecutive seeds")
	batchSize    = flag.Int("batch", 100, "how many programs share a run of javac and of each JVM")
	settingNames = flag.String("settings", "", "a regular expression for the whole names of the settings to compare (default: all)")
	executable   = flag.String("fastjvm", "", "the absolute path of a fastjvm to test (default: build one)")
)

func TestSameSeedSameProgram(t *testing.T) {
	first := randomjava.Program(7)
	if first != randomjava.Program(7) {
		t.Error("one seed gave two programs")
	}
	if strings.ReplaceAll(first, "Seed7", "Seed14") == randomjava.Program(14) {
		t.Error("two seeds gave one program")
	}
}

func TestEnginesAgreeWithOpenJDK(t *testing.T) {
	if *programs < 1 || *batchSize < 1 {
		t.Fatal("-programs and -batch must be positive")
	}
	chosen := chosenSettings(t)
	fastjvm := *executable
	if fastjvm == "" {
		fastjvm = javatest.BuildCommand(t)
	}
	seeds := make([]uint64, *programs)
	for i := range seeds {
		seeds[i] = *firstSeed + uint64(i)
	}
	for seeds := range slices.Chunk(seeds, *batchSize) {
		t.Run(fmt.Sprintf("seeds=%d-%d", seeds[0], seeds[len(seeds)-1]), func(t *testing.T) {
			t.Parallel()
			b := compileBatch(t, seeds)
			want := b.runOpenJDK(t)
			for _, s := range chosen {
				b.compare(t, fastjvm, s, want)
			}
		})
	}
}

func chosenSettings(t *testing.T) []setting {
	if *settingNames == "" {
		return settings
	}
	pattern, err := regexp.Compile("^(" + *settingNames + ")$")
	if err != nil {
		t.Fatalf("-settings: %v", err)
	}
	chosen := slices.DeleteFunc(slices.Clone(settings), func(s setting) bool { return !pattern.MatchString(s.name) })
	if len(chosen) == 0 {
		t.Fatalf("-settings %q matches none of %q", *settingNames, settings)
	}
	return chosen
}

// A batch is programs that are compiled into one folder.
type batch struct {
	folder string
	seeds  []uint64
}

func compileBatch(t *testing.T, seeds []uint64) batch {
	b := batch{folderKeptOnFailure(t), seeds}
	// javac is done sooner without its optimizing compiler.
	arguments := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xmn128m", "-nowarn", "-proc:none"}
	write := func(class, source string) {
		if err := os.WriteFile(b.source(class), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		arguments = append(arguments, b.source(class))
	}
	write(randomjava.MainClass, randomjava.Driver)
	for _, seed := range seeds {
		write(randomjava.ClassName(seed), randomjava.Program(seed))
	}
	if _, err := run(t, "javac", javatest.Tool(t, "javac"), arguments); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b batch) source(class string) string { return filepath.Join(b.folder, class+".java") }

// arguments returns a JVM's arguments for running some of the programs.
func (b batch) arguments(options string, seeds ...uint64) []string {
	arguments := append(strings.Fields(options), "-Xmx64m", "-cp", b.folder, randomjava.MainClass)
	for _, seed := range seeds {
		arguments = append(arguments, randomjava.ClassName(seed))
	}
	return arguments
}

// runOpenJDK returns a line for each tested method.
func (b batch) runOpenJDK(t *testing.T) []string {
	// Where HotSpot's interpreter has fused iload and caload, a NullPointerException loses its message.
	const options = "-Xint -XX:-RewriteFrequentPairs -XX:+UseSerialGC"
	want, err := run(t, "OpenJDK", javatest.Tool(t, "java"), b.arguments(options, b.seeds...))
	if total := len(b.seeds) * randomjava.MethodsPerProgram; err != nil || len(want) != total {
		t.Fatalf("OpenJDK finished %d of %d methods: %v", len(want), total, err)
	}
	return want
}

// compare reports each method that differs. After a crash or a hang, it goes on with the next program.
func (b batch) compare(t *testing.T, fastjvm string, s setting, want []string) {
	for seeds := b.seeds; len(seeds) > 0; {
		got, err := run(t, s.name, fastjvm, b.arguments(s.options, seeds...))
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				b.report(t, s, seeds[i/randomjava.MethodsPerProgram], got[i], want[i])
			}
		}
		if len(got) >= len(want) {
			if err != nil || len(got) > len(want) {
				t.Errorf("%s did not end cleanly after the last program: %q, %v", s.name, got[len(want):], err)
			}
			return
		}
		stopped := len(got) / randomjava.MethodsPerProgram
		b.report(t, s, seeds[stopped], fmt.Sprintf("no result (error: %v)", err), want[len(got)])
		seeds, want = seeds[stopped+1:], want[(stopped+1)*randomjava.MethodsPerProgram:]
	}
}

func (b batch) report(t *testing.T, s setting, seed uint64, got, want string) {
	method, _, _ := strings.Cut(want, " ")
	t.Errorf("seed %d, method %s, setting %s\n   got: %s\n  want: %s\nsource: %s\n rerun: fastjvm %s\n"+
		"    or: make fuzz-engines SEED=%[1]d COUNT=1 SETTINGS=%[3]s",
		seed, method, s.name, got, want, b.source(randomjava.ClassName(seed)), strings.Join(b.arguments(s.options, seed), " "))
}

func folderKeptOnFailure(t *testing.T) string {
	folder, err := os.MkdirTemp("", "fastjvm-fuzz-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the sources and classes are kept in %s", folder)
		} else if err := os.RemoveAll(folder); err != nil {
			t.Error(err)
		}
	})
	return folder
}

// run returns the lines of a command's standard output, even if it fails. It logs the processor time under a label.
func run(t *testing.T, label, program string, arguments []string) ([]string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), javatest.HangLimit)
	defer cancel()
	var output, diagnostics bytes.Buffer
	command := exec.CommandContext(ctx, program, arguments...)
	command.Stdout, command.Stderr = &output, &diagnostics
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	err := command.Wait()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.3000s", label, errors.Join(err, ctx.Err()), &diagnostics)
	}
	t.Log(label, (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Round(time.Millisecond))
	return strings.FieldsFunc(output.String(), func(r rune) bool { return r == '\n' }), err
}
