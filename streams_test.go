package fastjvm_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

// The kernel copies only to some kinds of file, so the test runs itself again with a plain file as the process's streams.
func TestTransfersKeepToTheConfiguredStreams(t *testing.T) {
	const classesVariable, payload = "FASTJVM_TEST_TRANSFERS", "payload\n"
	classes := os.Getenv(classesVariable)
	if classes == "" {
		output := must(os.Create(filepath.Join(t.TempDir(), "output")))
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), classesVariable+"="+javatest.Compile(t, "testdata/api/Transfers.java"))
		child.Stdout, child.Stderr = output, output
		err := errors.Join(child.Run(), output.Close())
		if said := string(must(os.ReadFile(output.Name()))); err != nil || !strings.HasPrefix(said, "PASS") {
			t.Errorf("%v; the process's own streams got %.500q", err, said)
		}
		return
	}
	var stdout, stderr strings.Builder
	config := fastjvm.Config{ClassPath: []string{classes}, Stdin: strings.NewReader(payload), Stdout: &stdout, Stderr: &stderr}
	vm := must(fastjvm.New(config))
	defer func() { is(t, nil)(nil, vm.Close()) }()
	transfers := must(vm.Class(t.Context(), "Transfers"))
	is(t, nil)(transfers.Call(t.Context(), "echo"))
	is(t, payload)(stdout.String(), nil)
	for _, lines := range []int{1, 10_000} { // Java maps a file that is large enough
		path, content := filepath.Join(t.TempDir(), "file"), strings.Repeat(payload, lines)
		is(t, nil)(nil, os.WriteFile(path, []byte(content), 0o600))
		for toErrors, writer := range map[bool]*strings.Builder{false: &stdout, true: &stderr} {
			writer.Reset()
			is(t, int32(3))(transfers.Call(t.Context(), "send", path, toErrors))
			if want := strings.Repeat(content, 5); writer.String() != want {
				t.Errorf("the writer got %d bytes, want %d", writer.Len(), len(want))
			}
		}
	}
}
