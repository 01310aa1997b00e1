package e2e

import (
	"bufio"
	"context"
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

var (
	mutantCount = flag.Int("mutants", 300, "how many changed classes TestMutants tries")
	mutantSeed  = flag.Int("mutant-seed", 1, "the seed of those changes")
	mutantJars  = flag.String("mutant-jars", "", "more jars to take classes from, separated by spaces")
)

// compileMutants returns the folder with the class Mutants and its subjects.
func compileMutants(t testing.TB) string {
	const folder = "testdata/mutants/"
	return javatest.CompileWith(t, []string{"-g", "-parameters"}, folder+"Mutants.java", folder+"Classic.java", folder+"Modern.java")
}

// A mutant is a line of the class Mutants. Its detail is the error's message, or else how the class behaved.
type mutant struct{ change, verdict, detail string }

func runMutants(t *testing.T, launcher string, options, arguments []string) (mutants []mutant) {
	output, stderr := runProgram(t, launcher, options, arguments)
	for line := range strings.Lines(output) {
		parts := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if len(parts) != 3 {
			t.Fatalf("%s ended after %d mutants with %q\n%.6000s", launcher, len(mutants), line, stderr)
		}
		mutants = append(mutants, mutant{parts[0], parts[1], parts[2]})
	}
	if len(mutants) != *mutantCount {
		t.Fatalf("%s judged %d mutants\n%.6000s", launcher, len(mutants), stderr)
	}
	return mutants
}

// TestMutants changes one byte in each of many class files, and compares what HotSpot and fastjvm make of them.
func TestMutants(t *testing.T) {
	t.Parallel()
	const accepted = "accepted"
	classes := compileMutants(t)
	arguments := slices.Concat([]string{"-Xmx256m", "-cp", classes, "Mutants", strconv.Itoa(*mutantSeed), strconv.Itoa(*mutantCount),
		filepath.Join(javatest.JDK(t).Home, "lib", "jrt-fs.jar")}, strings.Fields(*mutantJars))
	reference := runMutants(t, javatest.Tool(t, "java"), []string{"-XX:TieredStopAtLevel=1", "-Xlog:disable"}, arguments)
	verdicts, otherVerdict, otherBehaviour := map[string]int{}, 0, 0
	for i, got := range runMutants(t, javatest.BuildCommand(t), nil, arguments) {
		want, report := reference[i], t.Logf
		verdicts[want.verdict]++
		switch {
		case got.change != want.change:
			t.Fatalf("mutant %d is %s here and %s on HotSpot", i, got.change, want.change)
		case got.verdict != want.verdict:
			otherVerdict++
			if got.verdict == accepted {
				report = t.Errorf
			}
		case got.verdict == accepted && got.detail != want.detail:
			otherBehaviour++
		default:
			continue
		}
		report("%s\nfastjvm: %s %.200s\nHotSpot: %s %.200s", got.change, got.verdict, got.detail, want.verdict, want.detail)
	}
	t.Logf("HotSpot's verdicts: %v; fastjvm gave another on %d, and %d behaved otherwise", verdicts, otherVerdict, otherBehaviour)
	if otherVerdict+otherBehaviour > *mutantCount/100 {
		t.Error("more than 1 % differ")
	}
	if verdicts[accepted] == 0 || verdicts["VerifyError"] == 0 || verdicts["ClassFormatError"] == 0 {
		t.Error("the mutants do not reach every stage")
	}
}

// FuzzVerifyThenRun has one VM link, inspect and run whatever it takes for a class. A fault of the VM ends the process.
func FuzzVerifyThenRun(f *testing.F) {
	classes := compileMutants(f)
	originals := map[string]bool{}
	for which, name := range []string{"Classic", "Modern"} {
		data, err := os.ReadFile(filepath.Join(classes, name+".class"))
		if err != nil {
			f.Fatal(err)
		}
		originals[fmt.Sprint(which == 1, string(data))] = true
		f.Add(which == 1, data)
		if name == "Classic" {
			const majorVersion, withoutStackMaps = 7, 49
			data = slices.Clone(data)
			data[majorVersion] = withoutStackMaps
			f.Add(false, data)
		}
	}
	requests, answers := serveMutants(f, classes)
	f.Fuzz(func(t *testing.T, modern bool, data []byte) {
		header := []byte{0}
		if modern {
			header[0] = 1
		}
		if _, err := requests.Write(slices.Concat(binary.BigEndian.AppendUint32(header, uint32(len(data))), data)); err != nil {
			t.Fatal(err)
		}
		answer, err := answers.ReadString('\n')
		if err != nil {
			t.Fatalf("the VM has ended: %v", err)
		}
		if originals[fmt.Sprint(modern, string(data))] && (!strings.HasPrefix(answer, "accepted") || strings.Contains(answer, "Error")) {
			t.Errorf("an intact class: %s", answer)
		}
	})
}

// serveMutants runs the class Mutants in this process, so that the fuzzer sees what the VM covers.
func serveMutants(f *testing.F, classes string) (requests *os.File, answers *bufio.Reader) {
	pipe := func() (r, w *os.File) {
		r, w, err := os.Pipe()
		if err != nil {
			f.Fatal(err)
		}
		return r, w
	}
	in, requests := pipe()
	replies, out := pipe()
	vm, err := fastjvm.New(fastjvm.Config{ClassPath: []string{classes}, MaxHeap: 64 << 20, HotThreshold: 3, VerifyAfterGC: true})
	if err != nil {
		f.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		status, err := vm.RunMain(context.Background(), "Mutants",
			fmt.Sprint("/proc/self/fd/", in.Fd()), fmt.Sprint("/proc/self/fd/", out.Fd()))
		if status != 0 || err != nil {
			panic(fmt.Sprintf("the VM ended with status %d: %v", status, err))
		}
	}()
	f.Cleanup(func() {
		const quit = 0xFF
		if _, err := requests.Write([]byte{quit}); err == nil {
			<-ended
		}
		for _, file := range []*os.File{in, requests, replies, out} {
			_ = file.Close()
		}
	})
	return requests, bufio.NewReader(replies)
}
