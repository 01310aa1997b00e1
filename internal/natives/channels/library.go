// Package channels holds the natives of sun.nio.ch for files and pipes, and those of mapped buffers.
//
// Data is always outside the Java heap: Java copies it there first. To close a channel, Java
// signals each thread that is using it, whose native then returns posix.Interrupted.
package channels

import (
	"sync"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A library is this area's state in one VM.
type library struct {
	host      *posix.Host
	allocator *memory.Allocator
	// deadEnd returns a socket whose peer has gone.
	deadEnd func() (int, error)
}

// NewLibrary returns the natives of this area for one VM.
func NewLibrary(host *posix.Host, allocator *memory.Allocator) rt.Library {
	l := &library{host: host, allocator: allocator}
	l.deadEnd = sync.OnceValues(l.newDeadEnd)
	return func(class string) rt.Natives {
		switch class {
		case "sun/nio/ch/FileDispatcherImpl", "sun/nio/ch/UnixFileDispatcherImpl", "sun/nio/ch/UnixDispatcher":
			return l.dispatcherNatives()
		case "sun/nio/ch/FileChannelImpl":
			return l.fileChannelNatives()
		case "sun/nio/ch/FileKey":
			return fileKeyNatives()
		case "sun/nio/ch/IOUtil":
			return l.ioUtilNatives()
		case "sun/nio/ch/NativeThread":
			return l.nativeThreadNatives()
		case "java/nio/MappedMemoryUtils":
			return mappedMemoryNatives()
		}
		return nil
	}
}
