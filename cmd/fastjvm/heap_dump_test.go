package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest"
)

// dumpedClasses are those of Dumped.java that have names.
const dumpedClasses = `Dumped(\$[A-Z][a-z][A-Za-z]*)?`

// runInMemory runs a program of testdata/memory in a folder, and returns all that it prints.
func runInMemory(t *testing.T, folder string, status int, args ...string) string {
	t.Helper()
	sources, err := filepath.Glob("testdata/memory/*.java")
	if err != nil {
		t.Fatal(err)
	}
	classes := javatest.Compile(t, append(sources, "../../examples/ChatServer.java")...)
	command := exec.Command("fastjvm", append([]string{"--java-home", javatest.JDK(t).Home, "-Xshare:off", "-cp", classes}, args...)...)
	command.Dir = folder
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		t.Fatalf("%v, want %d:\n%s", command.ProcessState, status, output)
	}
	return string(output)
}

func expectText(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			t.Errorf("nothing matches %q in:\n%s", pattern, text)
		}
	}
}

func TestVisualVMReadsTheLiveHeap(t *testing.T) {
	javatest.NeedVisualVM(t)
	want, err := os.ReadFile("testdata/memory/Dumped.txt")
	if err != nil {
		t.Fatal(err)
	}
	if javatest.JDK(t).Feature < 21 { // which has no virtual threads
		want = regexp.MustCompile(`(?m)^Dumped\$InVirtualThread.*\n.*\n`).ReplaceAll(want, nil)
	}
	for _, engine := range []string{"tiered", "threaded"} {
		t.Run(engine, func(t *testing.T) {
			folder := t.TempDir()
			runInMemory(t, folder, 0, "--engine", engine, "-Xbatch", "Dumped", "live.hprof", "live")
			if got := javatest.DescribeDump(t, filepath.Join(folder, "live.hprof"), dumpedClasses); got != string(want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestVisualVMReadsGarbageAndTheRootsOfC(t *testing.T) {
	javatest.NeedVisualVM(t)
	folder := t.TempDir()
	want := []string{`^Dumped\$Garbage .*: 1\n  1 held by nothing$`, `^0 references lead nowhere\nsome garbage$`,
		`^Dumped\$InC .*: 1\n  1 held by JNI global$`}
	runInMemory(t, folder, 0, "-Xmn64m", "Dumped", "all.hprof", "all", javatest.CompileC(t, "testdata/memory/Dumped.c"))
	expectText(t, javatest.DescribeDump(t, filepath.Join(folder, "all.hprof"), `Dumped\$(Garbage|InC)`), want...)
}

func TestACompressedDumpExplainsAnOutOfMemoryError(t *testing.T) {
	folder := t.TempDir()
	output := runInMemory(t, folder, 1, "-Xmx16m", "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpGzipLevel=1", "ChatServer")
	files, _ := filepath.Glob(filepath.Join(folder, "java_pid*.hprof.gz"))
	if len(files) != 1 {
		t.Fatalf("the dumps are %q after:\n%s", files, output)
	}
	compressed, err := os.ReadFile(files[0])
	if err != nil {
		t.Fatal(err)
	}
	messages := fmt.Sprintf("java.lang.OutOfMemoryError: Java heap space\nDumping heap to %s ...\nHeap dump file created [%d bytes in ",
		filepath.Base(files[0]), len(compressed))
	if !strings.HasPrefix(output, messages) {
		t.Errorf("got:\n%s\nwant it to start:\n%s", output, messages)
	}
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil || reader.Comment != "HPROF BLOCKSIZE=1048576" {
		t.Fatalf("the first member is %+v, %v", reader, err)
	}
	plain, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	dump := filepath.Join(folder, "plain.hprof")
	if err := os.WriteFile(dump, plain, 0o600); err != nil {
		t.Fatal(err)
	}
	expectText(t, javatest.DescribeDump(t, dump, `ChatServer\$Session`), `^ChatServer\$Session .*: 1\d\d\d$`,
		`^  1 held by <init>\(ChatServer.java:\d+\) in "main"$|^  1 held by main\(ChatServer.java:\d+\) in "main"$`,
		`^out of memory in "main"\n0 references lead nowhere$`)
}
