package hprof

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
)

// OnOutOfMemory writes a dump if the VM's flags ask for one when memory runs out, and tells out of it as HotSpot does.
func OnOutOfMemory(t *rt.Thread, out io.Writer, message string) {
	flags := t.VM.Tuning.HeapDump
	if !flags.OnOutOfMemory {
		return
	}
	_, _ = fmt.Fprintf(out, "java.lang.OutOfMemoryError: %s\n", message)
	// The heap has just been collected, unless it has room. Report has told of a failure.
	_ = Report(t, out, pathFor(flags), Options{GzipLevel: flags.GzipLevel, OutOfMemory: true})
}

// pathFor reads HeapDumpPath, which names a file or a folder, or is empty for the current folder.
func pathFor(flags rt.HeapDumpFlags) string {
	pid := strconv.Itoa(os.Getpid())
	path := strings.ReplaceAll(flags.Path, "%p", pid)
	if info, err := os.Stat(path); path != "" && (err != nil || !info.IsDir()) {
		return path
	}
	name := "java_pid" + pid + ".hprof"
	if flags.GzipLevel > 0 {
		name += ".gz"
	}
	return filepath.Join(path, name)
}
