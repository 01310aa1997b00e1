package javatest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// CompileC builds Name.c, which may include jni.h, and returns the path of libName.so in a folder of its own.
// The variable CC may name the compiler.
func CompileC(t testing.TB, source string, options ...string) (library string) {
	t.Helper()
	library = filepath.Join(t.TempDir(), "lib"+strings.TrimSuffix(filepath.Base(source), ".c")+".so")
	headers := filepath.Join(JDK(t).Home, "include")
	arguments := []string{"-shared", "-fPIC", "-pthread", "-I", headers, "-I", filepath.Join(headers, "linux"), "-o", library, source}
	if output, err := exec.Command(cmp.Or(os.Getenv("CC"), "cc"), append(arguments, options...)...).CombinedOutput(); err != nil {
		t.Fatalf("the tests need a C compiler, which failed: %v\n%s", err, output)
	}
	return library
}
