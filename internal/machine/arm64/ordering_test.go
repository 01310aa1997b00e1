package arm64_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/javatest/golden"
	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/machine/arm64"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
)

// An emulator does not reorder accesses, so these tests read the instructions instead. They run on any processor.

var (
	// access matches the instructions that reach memory or order it, and private those for the thread's own frame and record.
	access  = regexp.MustCompile(`^(dmb \w+|(ld|st|cas|swp)\w*)`)
	private = regexp.MustCompile(`\[(x19|x20|sp)\b`)
)

func accessIn(text string) string {
	if private.MatchString(text) || !strings.Contains(text, "[") && !strings.HasPrefix(text, "dmb") {
		return ""
	}
	return strings.NewReplacer("ldur", "ldr", "stur", "str").Replace(access.FindString(text))
}

// A piece is the instructions for a value, from an offset on.
type piece struct {
	start int
	value *ssa.Value
}

type watchedEmitter struct {
	machine.Emitter
	pieces []piece
	end    int
}

func (w *watchedEmitter) Emit(g *ssa.Graph, recorder *machine.Recorder) machine.Assembly {
	recorder.OnLine = func(offset int, v *ssa.Value) { w.pieces = append(w.pieces, piece{offset, v}) }
	assembly := w.Emitter.Emit(g, recorder)
	w.end = assembly.Data
	return assembly
}

func newRuntime(t *testing.T, backend arm64.Backend) *machine.Runtime {
	golden.NeedMachineCode(t)
	r, err := machine.New(backend, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// listAccesses returns a line for each value that reaches shared memory, and then those for its rare paths.
func listAccesses(r *machine.Runtime, t *rt.Thread, m *loader.Method, arena *heap.Arena) string {
	graph, _, err := golden.Compiler{ReordersStores: !r.Backend.KeepsStoresInOrder()}.Optimize(t, m, arena)
	if err != nil {
		return err.Error()
	}
	emitter := &watchedEmitter{Emitter: r.Backend.NewEmitter(r)}
	code, err := r.Compile(emitter, graph, arena)
	if err != nil {
		return err.Error()
	}
	instructions := r.Disassemble(code.Bytes()[:emitter.end], code.Address(0))
	pieces, seen := append(emitter.pieces, piece{start: emitter.end}), map[*ssa.Value]bool{}
	var text strings.Builder
	for i, p := range emitter.pieces {
		var accesses []string
		for _, in := range instructions {
			if name := accessIn(in.Text); name != "" && p.start <= in.Offset && in.Offset < pieces[i+1].start {
				accesses = append(accesses, name)
			}
		}
		name, op := p.value.Op.String(), p.value.Op
		if p.value.Field != nil {
			name += " " + p.value.Field.Name
		}
		if seen[p.value] {
			name += ", seldom"
		}
		seen[p.value] = true
		isOfMemory := op >= ssa.LoadField && op <= ssa.NewArray || op >= ssa.Initialize && op <= ssa.Unlock
		if accesses != nil && isOfMemory && op != ssa.CheckStore {
			fmt.Fprintf(&text, "%s: %s\n", name, strings.Join(accesses, ", "))
		}
	}
	return text.String()
}

func TestGoldenOrdering(t *testing.T) {
	withLSE, without := newRuntime(t, arm64.Backend{LSE: true}), newRuntime(t, arm64.Backend{})
	golden.Check(t, "testdata/Ordering.java", func(t *rt.Thread, m *loader.Method, arena *heap.Arena) string {
		text, other := listAccesses(withLSE, t, m, arena), listAccesses(without, t, m, arena)
		if other != text {
			text += "\nWithout LSE:\n" + other
		}
		return text
	})
}

// A barrier comes before the cards are marked, and so before references are stored in bulk.
func TestStubsOrderBulkStoresOfReferences(t *testing.T) {
	code, starts := arm64.Backend{}.Stubs()
	for name, span := range map[string]struct{ from, to, paths int }{
		"arraycopy": {starts[machine.StubArrayCopy], starts[machine.StubSameBytes], 2},
		"fill":      {starts[machine.StubFor(loader.UnsafeSetMemory)], starts[machine.StubFor(loader.Fill)], 1},
	} {
		var events []string
		for offset := span.from; offset < span.to; offset += 4 {
			switch text := (arm64.Backend{}).Decode(code, offset).Text; {
			case strings.HasPrefix(text, "dmb"):
				events = append(events, text)
			case strings.HasPrefix(text, "strb w17, [x23,"):
				events = append(events, "card")
			}
		}
		if got, want := slices.Compact(events), slices.Repeat([]string{"dmb ish", "card"}, span.paths); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
}
