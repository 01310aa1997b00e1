package fastjvm_test

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

func TestAnAgentWrapsANativeMethod(t *testing.T) {
	file := must(os.Create(filepath.Join(t.TempDir(), "agent.jar")))
	jar := zip.NewWriter(file)
	must(io.WriteString(must(jar.Create("META-INF/MANIFEST.MF")), "Premain-Class: Prefixed\nCan-Set-Native-Method-Prefix: true\n"))
	if err := errors.Join(jar.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	vm := must(fastjvm.New(fastjvm.Config{
		ClassPath: []string{javatest.Compile(t, "testdata/api/Prefixed.java")},
		Agents:    []string{file.Name() + "=Java"},
		Natives:   fastjvm.Funcs{"Prefixed.answer": func() string { return "Go" }},
	}))
	is(t, "Java and Go")(must(vm.Class(t.Context(), "Prefixed")).Call(t.Context(), "answer"))
	if err := vm.Close(); err != nil {
		t.Error(err)
	}
}
