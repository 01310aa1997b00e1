package ir_test

import (
	"testing"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/ir"
	"github.com/fastjvm/fastjvm/internal/javatest/golden"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/threaded"
)

func printOptimized(t *rt.Thread, m *loader.Method, arena *heap.Arena) string {
	translator := ir.Translator{ProfileOf: threaded.ProfileOf}
	return translator.Optimize(t.VM, threaded.ProfileOf(m), ir.MethodEntry, arena).Print(t.Memory)
}

func TestGoldenOptimized(t *testing.T) { golden.Check(t, "testdata/Optimized.java", printOptimized) }
