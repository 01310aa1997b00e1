package tier_test

import (
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest/golden"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader"
)

// plugins is the number of classes that Plugins.warm defines.
const plugins = 300

func TestCodeMemoryStaysFlatWhileClassesAreUnloaded(t *testing.T) {
	golden.NeedMachineCode(t)
	options := tier.Options{Compiler: tier.CompilerOptions{Batch: true, Checks: true, Excludes: isInJDK}}
	golden.Warm(t, "testdata/Plugins.java", options, func(thread *rt.Thread, class *loader.Class) {
		usedAfter := func(method string) int {
			if _, err := thread.Call(class.DeclaredMethod(method, "()V")); err != nil {
				t.Error(err)
			}
			used, _ := thread.VM.Engine.(*tier.Engine).Machine().Cache.Usage()
			return used
		}
		// The code of warm itself comes and goes, but is less than that of a tenth of the plugins.
		const leastCode = 64
		first := usedAfter("drop")
		for round := range 3 {
			loaded, dropped := usedAfter("warm"), usedAfter("drop")
			if loaded-first < plugins*leastCode || dropped-first > (loaded-first)/10 {
				t.Errorf("code took %d bytes at first, and in round %d, %d with the plugins and %d without", first, round, loaded, dropped)
			}
		}
	})
}

func TestFullCodeCacheLeavesMethodsToClosures(t *testing.T) {
	golden.NeedMachineCode(t)
	var log strings.Builder
	options := tier.Options{Compilations: &log}
	options.NoInlining = true // so that every plugin gets a version of its own
	options.Compiler = tier.CompilerOptions{Batch: true, Checks: true, Excludes: isInJDK, CacheSize: 64 << 10}
	golden.Warm(t, "testdata/Plugins.java", options, nil) // which checks every result
	var compiled, refused, closures int
	for line := range strings.Lines(log.String()) {
		switch {
		case !strings.Contains(line, "Plugin::applyAsInt (") || strings.Contains(line, "made not entrant"):
		case strings.Contains(line, machine.ErrCacheFull.Error()):
			refused++
		case strings.Contains(line, " b "):
			compiled++
		default:
			closures++
		}
	}
	if compiled == 0 || closures == 0 || refused != closures || compiled+closures != plugins {
		t.Errorf("of %d methods, %d were compiled, %d refused and %d optimized as closures", plugins, compiled, refused, closures)
	}
}

func isInJDK(m *loader.Method) bool { return !strings.HasPrefix(m.Class.String(), "Plugins") }
