package fastjvm_test

import (
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm"
	"github.com/fastjvm/fastjvm/internal/race"
)

func TestTheDefaultEngineCompilesIntoACacheOfTheGivenSize(t *testing.T) {
	if race.Enabled {
		t.Skip("this build makes no machine code")
	}
	lines := make(firstLine, 1)
	vm, _ := startGuest(t, fastjvm.Config{CodeCache: 1 << 20, HotThreshold: 3, Logs: []fastjvm.Log{{To: lines, Select: "jit"}}})
	if line := <-lines; !strings.Contains(line, "[jit] Compiled #") {
		t.Errorf("the log starts with %q", line)
	}
	is(t, fastjvm.Tiered)(vm.Config().Engine, nil)
	is(t, uint64(1<<20))(vm.Config().CodeCache, nil)
	is(t, "mixed mode, tiered engine")(vm.Property("java.vm.info"))
}

func TestACodeCacheOfABadSizeIsRefused(t *testing.T) {
	for _, size := range []uint64{1, 2<<30 + 1, 1 << 63} {
		fails(t, "from 64k to 2g")(fastjvm.New(fastjvm.Config{CodeCache: size}))
	}
}

// A firstLine is a writer that keeps only as many lines as it has room for.
type firstLine chan string

func (lines firstLine) Write(line []byte) (int, error) {
	select {
	case lines <- string(line):
	default:
	}
	return len(line), nil
}
