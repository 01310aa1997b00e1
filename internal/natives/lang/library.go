// Package lang holds the natives at the core of the language: objects, strings, numbers,
// threads, stack traces, references and the stack inspection of java.security.
//
// Most are thin: they check their arguments as HotSpot does, and leave the work to rt.
package lang

import (
	"time"

	"github.com/fastjvm/fastjvm/internal/natives/memory"
	"github.com/fastjvm/fastjvm/internal/rt"
)

// NewLibrary returns the package's natives for one VM.
func NewLibrary(allocator *memory.Allocator) rt.Library {
	start, walks, suspended := time.Now(), &stackWalks{}, &suspensions{}
	return func(class string) rt.Natives {
		switch class {
		case "java/lang/Object":
			return objectNatives()
		case "java/lang/System":
			return systemNatives(start)
		case "java/lang/String":
			return rt.Natives{"intern()Ljava/lang/String;": rt.Func1(intern)}
		case "java/lang/StringUTF16":
			return rt.Natives{"isBigEndian()Z": rt.Constant(false)}
		case "java/lang/Float":
			return floatNatives()
		case "java/lang/Double":
			return doubleNatives()
		case "java/lang/StrictMath":
			return strictMathNatives()
		case "java/lang/Runtime":
			return runtimeNatives()
		case "java/lang/Shutdown":
			return shutdownNatives()
		case "java/lang/Thread":
			return threadNatives(suspended, allocator)
		case "jdk/internal/vm/ContinuationSupport":
			// The library then starts each virtual thread as it does any other, and a goroutine is as light.
			return rt.Natives{"isSupported0()Z": rt.Constant(false)}
		case threadSnapshot:
			return rt.Natives{"create": rt.Func1(newThreadSnapshot)}
		case "java/lang/Throwable":
			return rt.Natives{"fillInStackTrace(I)Ljava/lang/Throwable;": rt.Func2(fillInStackTrace)}
		case rt.NullPointerException:
			return rt.Natives{"getExtendedNPEMessage()Ljava/lang/String;": rt.Func1(extendedNullMessage)}
		case stackTraceElement:
			return stackTraceElementNatives()
		case "java/lang/StackStreamFactory":
			return rt.Natives{"checkStackWalkModes()Z": rt.Func0(checkStackWalkModes)}
		case abstractStackWalker:
			return walks.natives()
		case "java/lang/StackFrameInfo":
			return rt.Natives{"expandStackFrameInfo()V": rt.Proc1(expandFrameInfo)}
		case "java/lang/ref/Finalizer":
			return rt.Natives{"reportComplete": rt.Nothing(),
				"isFinalizationEnabled()Z": rt.Func0(func(t *rt.Thread) (bool, error) { return !t.VM.Tuning.NoFinalization, nil })}
		case "java/lang/ref/Reference", "java/lang/ref/PhantomReference":
			return referenceNatives()
		case "java/lang/SecurityManager":
			return rt.Natives{"getClassContext()[Ljava/lang/Class;": rt.Func1(classContext)}
		case "java/security/AccessController":
			return accessControllerNatives()
		case "java/util/concurrent/atomic/AtomicLong":
			return rt.Natives{"VMSupportsCS8()Z": rt.Constant(true)}
		}
		return nil
	}
}
