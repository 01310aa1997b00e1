// Package golden compares the printed translations of small Java methods with files, so that a lost optimization fails a test.
//
// A class of examples has a public method for each, and a static method warm that calls them all.
package golden

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/boot"
	"github.com/fastjvm/fastjvm/internal/javatest"
	"github.com/fastjvm/fastjvm/internal/javatest/goldenfile"
	"github.com/fastjvm/fastjvm/internal/race"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/tier"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Printer translates a method that has been warmed. It runs on a Java thread, and arena is pinned for its use.
type Printer func(t *rt.Thread, m *loader.Method, arena *heap.Arena) string

// Check warms the class of a source file, and compares what each example prints with testdata/golden/CLASS/METHOD.txt.
// All code stays in segments meanwhile, so the profiles count every call.
func Check(t *testing.T, source string, printer Printer) {
	t.Helper()
	texts := map[string]string{}
	Warm(t, source, tier.Options{NoRetranslation: true}, func(thread *rt.Thread, examples *loader.Class) {
		arena := thread.VM.Heap().NewArenaFor(heap.Dependent)
		arena.Pin()
		defer arena.Unpin()
		for i := range examples.Methods {
			if m := &examples.Methods[i]; m.Flags.Has(classfile.Public) {
				texts[m.Name+".txt"] = printer(thread, m, arena)
			}
		}
	})
	if len(texts) == 0 {
		t.Fatalf("%s has no public method", source)
	}
	goldenfile.Check(t, filepath.Join("testdata", "golden", className(source)), texts)
}

// Warm runs the method warm of a source file's class in a new VM, and then calls inspect, unless that is nil.
func Warm(t *testing.T, source string, options tier.Options, inspect func(*rt.Thread, *loader.Class)) {
	t.Helper()
	classes := javatest.CompileWith(t, []string{"-g"}, source)
	options.HotThreshold = cmp.Or(options.HotThreshold, 1000) // which the warming up is long enough for
	vm, err := boot.Start(boot.Options{ClassPath: []string{classes}, Tiers: options})
	if err != nil {
		t.Fatal(err)
	}
	err = vm.OnMainThread(func(thread *rt.Thread) error {
		class, err := boot.FindClass(thread, className(source))
		if err != nil {
			return err
		}
		warm := class.DeclaredMethod("warm", "()V")
		if warm == nil {
			return errors.New("the class has no method warm")
		}
		if _, err := thread.Call(warm); err != nil {
			return err
		}
		if inspect != nil {
			inspect(thread, class)
		}
		return nil
	})
	if err := errors.Join(err, vm.AwaitRelease()); err != nil {
		t.Fatalf("%s: %v", source, err)
	}
}

// NeedMachineCode skips a test in a build that has no compiler.
func NeedMachineCode(t *testing.T) {
	t.Helper()
	if race.Enabled {
		t.Skip("there is no machine code under the race detector")
	}
}

func className(source string) string { return strings.TrimSuffix(filepath.Base(source), ".java") }
