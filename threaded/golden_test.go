package threaded_test

import (
	"testing"

	"github.com/fastjvm/fastjvm/internal/javatest/golden"
	"github.com/fastjvm/fastjvm/threaded"
)

// These files depend on the table of superinstructions. Those of package ir do not.

func TestGoldenSegments(t *testing.T) {
	golden.Check(t, "testdata/Segments.java", threaded.PrintSegments)
}

func TestGoldenClosures(t *testing.T) {
	golden.Check(t, "testdata/Closures.java", threaded.PrintOptimized)
}

func TestGoldenOptimized(t *testing.T) {
	golden.Check(t, "../internal/ir/testdata/Optimized.java", threaded.PrintOptimized)
}
