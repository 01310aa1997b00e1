package intrinsics

import (
	"bytes"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/jdk"
	"github.com/fastjvm/fastjvm/loader/jimage"
)

const root = "../../.."

// mayLack matches the intrinsics' methods that a release need not have. Its updates differ in which keccak they have.
var mayLack = map[int]*regexp.Regexp{
	17: regexp.MustCompile(`\.(keccak|useNativeAccessor|countPositives|vectorizedHashCode|processMultipleBlocks)\(`),
	21: regexp.MustCompile(`\.keccak\(`),
	25: regexp.MustCompile(`\.(keccak|appendChars)\(`),
}

// mayNotReach matches the Go functions that a release's library has no use for, or that another intrinsic keeps it from.
var mayNotReach = map[int]*regexp.Regexp{
	17: regexp.MustCompile(`/(accessor_factory|poly1305).go|\t(vectorizedHashCode|hashSpan|indexOfByte)\t`),
	21: regexp.MustCompile(`\t(indexOfByte)\t`),
	25: regexp.MustCompile(`\t(indexOfByte|(\*builders\.)?appendChars)\t`),
}

// replacedMethods returns the installed JDK and its methods by class.name(descriptor), with nil where an intrinsic has none.
func replacedMethods(t *testing.T) (*jdk.JDK, map[string]*loader.Method) {
	home, err := jdk.Find("")
	if err != nil {
		t.Fatal(err)
	}
	image, err := jimage.Open(home.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	methods := map[string]*loader.Method{}
	for class, table := range classes(WithExtensions) {
		data, found, err := image.Find("java.base", class+".class")
		if !found && err == nil {
			data, found, err = image.Find("jdk.crypto.ec", class+".class")
		}
		file := new(classfile.File)
		if found && err == nil {
			file, err = classfile.Parse(data)
		}
		if err != nil {
			t.Fatalf("%s: %v", class, err)
		}
		for key := range table() {
			methods[class+"."+key] = nil
			for _, member := range file.Methods {
				if member.Name+member.Descriptor == key {
					result := classfile.TypeOf(key[strings.IndexByte(key, ')')+1:])
					methods[class+"."+key] = &loader.Method{Member: member, Result: result, Class: &loader.Class{Name: class}}
				}
			}
		}
	}
	return home, methods
}

// An intrinsic with a wrong key or wrong Go types would never run, and nothing else would show it.
func TestEveryIntrinsicFitsAMethod(t *testing.T) {
	home, methods := replacedMethods(t)
	if keccak := "sun/security/provider/SHA3.keccak"; methods[keccak+"([J)V"] == nil && methods[keccak+"()V"] == nil {
		t.Error("there is neither form of keccak")
	}
	library := NewLibrary(WithExtensions)
	for key, m := range methods {
		if m == nil {
			if !mayLack[home.Feature].MatchString(key) {
				t.Errorf("there is no method %s", key)
			}
		} else if _, _, fits := library.Find(m); !fits {
			t.Errorf("the intrinsic for %s has other types", key)
		}
	}
}

func run(t *testing.T, command ...string) string {
	var diagnostics bytes.Buffer
	process := exec.CommandContext(t.Context(), command[0], command[1:]...)
	process.Stderr = &diagnostics
	output, err := process.Output()
	if err != nil {
		t.Fatalf("%.300s: %v\n%.4000s", process, err, &diagnostics)
	}
	return string(output)
}

func TestIntrinsicsDoWhatTheBytecodeDoes(t *testing.T) {
	home, methods := replacedMethods(t)
	work, counts := t.TempDir(), t.TempDir()
	launcher, loops := filepath.Join(work, "fastjvm"), root+"/e2e/testdata/programs/intrinsics/LibraryLoops"
	run(t, "go", "build", "-cover", "-coverpkg", ".,"+root+"/cmd/fastjvm", "-o", launcher, root+"/cmd/fastjvm")
	run(t, filepath.Join(home.Home, "bin", "javac"), "-d", work, loops+".java",
		"testdata/Cryptography.java", "testdata/Elementary.java", "testdata/WildArguments.java")
	t.Setenv("GOCOVERDIR", counts)

	t.Run("public methods", func(t *testing.T) {
		for _, program := range []string{"LibraryLoops", "Cryptography"} {
			want := run(t, filepath.Join(home.Home, "bin", "java"), "-Xint", "-cp", work, program)
			// The tiered engine does without the intrinsics of methods that compile well.
			compareLines(t, run(t, launcher, "--engine", "threaded", "-cp", work, program), want)
			compareLines(t, run(t, launcher, "-cp", work, program), want)
			compareLines(t, run(t, launcher, "--disable", "extensions", "-cp", work, program), want)
		}
		reached := 0
		const thisPackage = "github.com/fastjvm/fastjvm/internal/natives/intrinsics"
		for line := range strings.Lines(run(t, "go", "tool", "covdata", "func", "-i", counts, "-pkg", thisPackage)) {
			reached++
			if strings.HasSuffix(line, "\t0.0%\n") && !mayNotReach[home.Feature].MatchString(line) {
				t.Errorf("no program reaches %s", strings.Fields(line)[:2])
			}
		}
		if reached < len(classes(WithExtensions)) {
			t.Errorf("there is coverage of only %d functions", reached)
		}
	})

	t.Run("Math in every tier", func(t *testing.T) {
		inStubs := run(t, launcher, "-Xbatch", "-cp", work, "Elementary")
		compareLines(t, inStubs, run(t, launcher, "--engine", "threaded", "-cp", work, "Elementary"))
	})

	t.Run("wild arguments", func(t *testing.T) {
		const trustCallers = `useNativeAccessor|implMultiplyToLen|vectorizedMismatch|DirectByteBuffer|decodeUTF8|Quicksort|` +
			`Latin1\.equals|UTF16\.indexOfChar`
		unfit := regexp.MustCompile(trustCallers + `|/Math\.`) // Math's results need not be StrictMath's
		arguments := []string{"-cp", work}
		for class := range classes(WithExtensions) {
			arguments = append(arguments, "--add-opens", "java.base/"+loader.Dotted(filepath.Dir(class))+"=ALL-UNNAMED")
		}
		arguments = append(arguments, "WildArguments")
		for _, key := range slices.Sorted(maps.Keys(methods)) {
			if m := methods[key]; m != nil && m.IsStatic() && !unfit.MatchString(key) {
				arguments = append(arguments, key)
			}
		}
		without := run(t, append([]string{launcher, "--disable", "intrinsics"}, arguments...)...)
		for _, inGoOrStubs := range [][]string{{launcher, "--engine", "threaded"}, {launcher, "-Xbatch", "--hot-threshold", "20"}} {
			compareLines(t, run(t, append(inGoOrStubs, arguments...)...), without)
		}
	})
}

func compareLines(t *testing.T, got, want string) {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	if len(gotLines) != len(wantLines) || want == "" {
		t.Fatalf("got:\n%s\nwant:\n%s", got, want)
	}
	for i, line := range gotLines {
		if line != wantLines[i] {
			t.Errorf("got %q, want %q", line, wantLines[i])
		}
	}
}
