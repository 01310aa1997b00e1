package fastjvm_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/javatest"
)

func TestToolsSeeOnlyAVMThatAllowsThem(t *testing.T) {
	pid := strconv.Itoa(os.Getpid())
	expectFiles := func(want int) {
		t.Helper()
		found := append(must(filepath.Glob("/tmp/hsperfdata_*/"+pid)), must(filepath.Glob("/tmp/.java_pid"+pid))...)
		if len(found) != want {
			t.Fatalf("the process has %v, want %d files", found, want)
		}
	}
	closeVM := func(vm *fastjvm.VM) {
		if err := vm.Close(); err != nil {
			t.Error(err)
		}
	}
	unseen := must(fastjvm.New(fastjvm.Config{}))
	defer closeVM(unseen)
	expectFiles(0)

	for _, colour := range []string{"green", "blue"} {
		config := fastjvm.Config{AllowTools: true, Properties: map[string]string{"colour": colour}}
		vm := must(fastjvm.New(config))
		if _, err := fastjvm.New(config); err == nil || !strings.Contains(err.Error(), "another VM of this process") {
			t.Errorf("a second VM that allows tools gives %v", err)
		}
		expectFiles(2)
		output, err := exec.Command(javatest.Tool(t, "jcmd"), pid, "VM.system_properties").CombinedOutput()
		if err != nil || !strings.Contains(string(output), "colour="+colour) {
			t.Errorf("jcmd has ended with %v: %s", err, output)
		}
		closeVM(vm)
		expectFiles(0)
	}
}
