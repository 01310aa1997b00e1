// Package services holds the few natives that each of the JDK's smaller modules has:
// preferences, the login module, remote objects, attaching, the management agent and vectors.
package services

import (
	"github.com/fastjvm/fastjvm/internal/natives/posix"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// NewLibrary returns the package's natives for one VM.
func NewLibrary(host *posix.Host) rt.Library {
	return func(class string) rt.Natives {
		switch class {
		case "java/util/prefs/FileSystemPreferences":
			return preferences{host}.natives()
		case "com/sun/security/auth/module/UnixSystem":
			return rt.Natives{"getUnixInfo": rt.Proc1(describeUser)}
		case "sun/tools/attach/VirtualMachineImpl":
			return attachClient{host}.natives()
		case "sun/rmi/transport/GC":
			return rt.Natives{"maxObjectInspectionAge": rt.Func0(millisSinceFullCollection)}
		case "jdk/internal/agent/FileSystemImpl":
			return rt.Natives{"isAccessUserOnly0": rt.Func1(isPrivateFile)}
		case "jdk/internal/vm/vector/VectorSupport":
			// Without vector instructions, the Vector API runs its own loops.
			return rt.Natives{
				"registerNatives": rt.Constant(int32(0)),
				"getMaxLaneCount": rt.Constant(int32(-1)),
				"getCPUFeatures":  rt.Func0(func(t *rt.Thread) (rt.Handle, error) { return t.NewString("") }),
			}
		}
		return nil
	}
}
