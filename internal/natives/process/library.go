// Package process holds the natives that start child processes and look at any process.
//
// Invariants: a child gets three descriptors and no others. Only children that Java
// names are waited for, so those of the Go program around the VM are left alone.
package process

import (
	"sync"

	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// A library is this area's state in one VM.
type library struct {
	host *posix.Host
	// bootTime is read once: start times tell processes apart, and must not follow the clock when it is set.
	bootTime func() int64
}

// NewLibrary returns the natives of this area for one VM.
func NewLibrary(host *posix.Host) rt.Library {
	l := &library{host: host, bootTime: sync.OnceValue(readBootTime)}
	return func(class string) rt.Natives {
		switch class {
		case "java/lang/ProcessImpl":
			return l.processNatives()
		case "java/lang/ProcessHandleImpl":
			return l.handleNatives()
		case "java/lang/ProcessHandleImpl$Info":
			return rt.Natives{"initIDs": rt.Nothing(), "info0": rt.Proc2(l.fillInfo)}
		}
		return nil
	}
}
