package fastjvm

import (
	"errors"
	"fmt"

	"github.com/fastjvm/fastjvm/internal/hprof"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// HeapDumpOptions say what DumpHeap writes. The zero value gives the live objects, without compression.
type HeapDumpOptions struct {
	// All leaves out the collection that comes first, so that the dump holds garbage too.
	All bool
	// GzipLevel, from 1 to 9, compresses the dump.
	GzipLevel int
}

// DumpHeap writes the heap to a new file in HPROF, the format that VisualVM and Eclipse MAT read. Java's threads wait meanwhile.
//
// Only its owner can read the file. If the path exists, the error is [io/fs.ErrExist]; after any other failure, no file is left.
// Config.OnOutOfMemory may call it.
func (vm *VM) DumpHeap(path string, options HeapDumpOptions) error {
	err := hprof.DumpFromOutside(vm.machine.Runtime, path, hprof.Options{Live: !options.All, GzipLevel: options.GzipLevel})
	switch {
	case errors.Is(err, rt.ErrHalted):
		return publicError(vm.machine.Ending())
	case err != nil:
		return fmt.Errorf("cannot dump the heap: %w", err)
	}
	return nil
}
