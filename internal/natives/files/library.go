// Package files holds the natives of java.io.
//
// Streams copy through a buffer outside the Java heap, so that a collection can run while they wait.
// As in OpenJDK, an interrupt does not end that wait.
package files

import (
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A library is this area's state in one VM.
type library struct {
	host    *posix.Host
	buffers buffers
}

// NewLibrary returns the natives of this area for one VM.
func NewLibrary(host *posix.Host) rt.Library {
	l := &library{host: host}
	return func(class string) rt.Natives {
		switch class {
		case "java/io/FileDescriptor":
			return l.fileDescriptorNatives()
		case "java/io/FileCleanable":
			return rt.Natives{"cleanupClose0": rt.Proc1(l.closeNumber)}
		case "java/io/FileInputStream":
			return l.fileInputStreamNatives()
		case "java/io/FileOutputStream":
			return l.fileOutputStreamNatives()
		case "java/io/RandomAccessFile":
			return l.randomAccessFileNatives()
		case "java/io/UnixFileSystem":
			return l.fileSystemNatives()
		case "java/io/Console", "jdk/internal/io/JdkConsoleImpl":
			return l.consoleNatives()
		case "java/io/ObjectStreamClass":
			return objectStreamClassNatives()
		}
		return nil
	}
}
