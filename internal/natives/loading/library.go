// Package loading holds the natives through which Java's class loaders define and find
// classes, modules and libraries. The loader package makes the decisions; this one
// checks arguments and ties its records to their Java objects.
package loading

import "github.com/fastjvm/fastjvm/internal/rt"

// NewLibrary returns the package's natives for a VM whose image is the file at imagePath.
func NewLibrary(imagePath string) rt.Library {
	return func(class string) rt.Natives {
		switch class {
		case "java/lang/ClassLoader":
			return classLoaderNatives()
		case "java/lang/Module":
			return moduleNatives()
		case "jdk/internal/loader/BootLoader":
			return bootLoaderNatives()
		case "jdk/internal/loader/NativeLibraries", "jdk/internal/loader/NativeLibrary":
			return nativeLibrariesNatives()
		case "jdk/internal/loader/RawNativeLibraries":
			return rt.Natives{"load0": rt.Func2(refuseRawLibrary)}
		case "jdk/internal/foreign/abi/SharedUtils":
			return rt.Natives{"getSystemLinker": rt.Func0(refuseLinker)}
		case "jdk/internal/vm/ForeignLinkerSupport":
			return rt.Natives{"isSupported0()Z": rt.Constant(false)}
		case "jdk/internal/jimage/NativeImageBuffer":
			return imageBufferNatives(imagePath)
		}
		return nil
	}
}
