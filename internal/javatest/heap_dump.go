package javatest

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// visualVM is the heap library of Debian's package visualvm.
const visualVM = "/usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar"

//go:embed testdata/DescribeDump.java
var describeDump []byte

// NeedVisualVM skips the test where DescribeDump cannot work.
func NeedVisualVM(t testing.TB) {
	t.Helper()
	if _, err := os.Stat(visualVM); err != nil {
		t.Skip("VisualVM is not installed")
	}
}

// DescribeDump returns what VisualVM's library, run by OpenJDK, finds in a heap dump of the classes whose names match a pattern.
func DescribeDump(t testing.TB, dump, pattern string) string {
	t.Helper()
	NeedVisualVM(t)
	source := filepath.Join(t.TempDir(), "DescribeDump.java")
	if err := os.WriteFile(source, describeDump, 0o600); err != nil {
		t.Fatal(err)
	}
	classPath := CompileWith(t, []string{"-cp", visualVM}, source) + ":" + visualVM
	java := exec.Command(Tool(t, "java"), "-XX:TieredStopAtLevel=1", "-cp", classPath, "DescribeDump", dump, pattern)
	java.Stderr = t.Output()
	text, err := java.Output()
	if err != nil {
		t.Fatalf("VisualVM cannot read the dump: %v\n%s", err, text)
	}
	return string(text)
}
