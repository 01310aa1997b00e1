// Package hprof writes heap dumps in HPROF 1.0.2, the format of HotSpot's that VisualVM and Eclipse MAT read.
//
// A dump is one pass over the heap while the world is stopped. It needs a few buffers and a record of each class, and
// nothing for each object: an object's identifier is its address in the heap.
//
// The VM's own structures appear in forms that analysers know:
//   - A class, its mirror and the object with its static fields are one CLASS DUMP. What the mirror refers to are
//     further static fields, with names such as <reflectionData>.
//   - An arena is an Object[] of its classes, its constants and the arenas that it needs. Its loader or its hidden class
//     has that in the field <metadata>, and a permanent one is a root. As in HotSpot, the constants of optimized code are left out.
package hprof

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/fastjvm/fastjvm/gc"
	"github.com/fastjvm/fastjvm/internal/census"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// Options say what a dump holds, and how.
type Options struct {
	// Live collects the heap first, so that the dump holds no garbage.
	Live bool
	// GzipLevel, from 1 to 9, compresses the dump.
	GzipLevel int
	// OutOfMemory marks the dumping thread as the one that is throwing an OutOfMemoryError.
	OutOfMemory bool
}

// A Summary describes a dump that has been written.
type Summary struct {
	Bytes    int64
	Duration time.Duration
	// Truncated counts the arrays that were cut short, since a record holds at most 4 GiB.
	Truncated int
}

// Dump writes the heap to a new file that only its owner can read. If that fails, the error is an
// [*fs.PathError] and no file is left. It is a safepoint, and needs no room in the heap.
func Dump(t *rt.Thread, path string, options Options) (summary Summary, err error) {
	if options.GzipLevel < 0 || options.GzipLevel > gzip.BestCompression {
		return summary, &fs.PathError{Op: "open", Path: path, Err: fmt.Errorf("gzip level %d is not from 1 to 9", options.GzipLevel)}
	}
	start := time.Now()
	// The file is made within the stop, where no halt of the VM can come between that and its last byte.
	census.Inspect(t, options.Live, gc.HeapDump, func() { summary, err = dumpStopped(t, path, options) })
	summary.Duration = time.Since(start)
	return summary, err
}

// DumpFromOutside is Dump for any goroutine that is not a running thread. Once the VM has halted, it returns rt.ErrHalted.
func DumpFromOutside(vm *rt.VM, path string, options Options) error {
	result := make(chan error, 1)
	vm.FromOutside(func(t *rt.Thread) {
		_, err := Dump(t, path, options)
		result <- err
	})
	select {
	case err := <-result:
		return err
	default:
		return rt.ErrHalted
	}
}

func dumpStopped(t *rt.Thread, path string, options Options) (summary Summary, err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600) // O_EXCL follows no symbolic link
	if err != nil {
		return summary, err
	}
	summary, err = write(t, file, options)
	if err = cmp.Or(err, file.Close()); err != nil {
		return Summary{}, errors.Join(err, os.Remove(path))
	}
	return summary, nil
}

// Report is Dump that tells of its progress and its failure in HotSpot's words. out is written to while the thread runs.
func Report(t *rt.Thread, out io.Writer, path string, options Options) error {
	_, _ = fmt.Fprintf(out, "Dumping heap to %s ...\n", path) // a lost message is no reason to lose the dump
	summary, err := Dump(t, path, options)
	_, _ = io.WriteString(out, outcome(path, summary, err))
	return err
}

func outcome(path string, summary Summary, err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Op == "open" {
		return fmt.Sprintf("Unable to create %s: %s\n", path, Reason(err))
	}
	if err != nil {
		return fmt.Sprintf("Dump file is incomplete: %s\nRemoved %s\n", Reason(err), path)
	}
	text := fmt.Sprintf("Heap dump file created [%d bytes in %.3f secs]\n", summary.Bytes, summary.Duration.Seconds())
	if summary.Truncated > 0 {
		text += fmt.Sprintf("Arrays cut short, since a record holds at most 4 GiB: %d\n", summary.Truncated)
	}
	return text
}

// Reason returns why a dump has failed as C's strerror would, such as "File exists".
func Reason(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	first, size := utf8.DecodeRuneInString(err.Error())
	return string(unicode.ToUpper(first)) + err.Error()[size:]
}
