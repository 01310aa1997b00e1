package javatest

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// NeedC skips the test where fastjvm cannot call C.
func NeedC(t testing.TB) {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		t.Skip("fastjvm calls C only on amd64")
	}
}

// CompileC builds Name.c, which may include jni.h, and returns the path of libName.so in a folder of its own.
func CompileC(t testing.TB, source string, options ...string) (library string) {
	t.Helper()
	NeedC(t)
	library = filepath.Join(t.TempDir(), "lib"+strings.TrimSuffix(filepath.Base(source), ".c")+".so")
	headers := filepath.Join(JDK(t).Home, "include")
	arguments := []string{"-shared", "-fPIC", "-pthread", "-I", headers, "-I", filepath.Join(headers, "linux"), "-o", library, source}
	if output, err := exec.Command("cc", append(arguments, options...)...).CombinedOutput(); err != nil {
		t.Fatalf("the tests need a C compiler, which failed: %v\n%s", err, output)
	}
	return library
}
