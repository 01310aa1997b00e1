package jcmd

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/census"
	"github.com/fastjvm/fastjvm/internal/hprof"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

const byCommand gc.Cause = "Diagnostic Command"

func (c call) collect() (string, error) {
	c.t.Collect(byCommand)
	return "", nil
}

func (c call) heapInfo() (string, error) {
	var text strings.Builder
	c.t.VM.Collector.DescribeHeap(func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) })
	_, spaces, _ := strings.Cut(text.String(), "\n") // the command has no heading
	return spaces, nil
}

func (c call) classHistogram() (string, error) {
	return string(census.Histogram(c.t, !c.isOn("-all"))), nil
}

func (c call) heapDump() (string, error) {
	options := hprof.Options{Live: !c.isOn("-all")}
	if level, compresses := c.arguments["-gz"]; compresses {
		options.GzipLevel, _ = strconv.Atoi(level)
		if options.GzipLevel < 1 || options.GzipLevel > 9 {
			return fmt.Sprintf("Compression level out of range (1-9): %s\n", level), nil
		}
	}
	var report strings.Builder
	_ = hprof.Report(c.t, &report, c.path("filename"), options) // as on HotSpot, a failure is only told
	return report.String(), nil
}

// path returns an argument that names a file, in which %p is the process id.
func (c call) path(name string) string {
	return strings.ReplaceAll(c.arguments[name], "%p", strconv.Itoa(os.Getpid()))
}

func (c call) runFinalization() (string, error) {
	_, err := c.t.CallStatic("java/lang/System", "runFinalization", "()V")
	return "", err
}

func (c call) finalizerInfo() (string, error) {
	const histogram = "java/lang/ref/FinalizerHistogram"
	entries, err := c.t.HoldResult(c.t.CallStatic(histogram, "getFinalizerHistogram", "()[L"+histogram+"$Entry;"))
	if err != nil {
		return "", err
	}
	if entries.Length() == 0 {
		return "No instances waiting for finalization found\n", nil
	}
	text := []byte("Unreachable instances waiting for finalization\n#instances  class name\n-----------------------\n")
	for i := range entries.Length() {
		entry := entries.Element(i)
		text = fmt.Appendf(text, "%10d  %s\n", *rt.Field[int32](entry, "instanceCount"), classfile.Printable(entry.Get("className").Name()))
	}
	return string(text), nil
}
