package loading

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
)

func nativeLibrariesNatives() rt.Natives {
	return rt.Natives{
		"findBuiltinLib": rt.Func1(findBuiltinLibrary),
		"load":           rt.Func3(loadLibrary),
		"unload":         rt.Nothing(),
		// Natives are bound by class, so a library has no symbols.
		"findEntry0": rt.Constant(int64(0)),
	}
}

// findBuiltinLibrary names the JDK's libraries whose place Go code takes.
func findBuiltinLibrary(t *rt.Thread, file rt.Handle) (rt.Handle, error) {
	if file.IsNull() {
		return rt.Handle{}, rt.NullPointer()
	}
	switch name := file.Name(); name {
	case "libnio.so", "libnet.so", "libzip.so", "libjimage.so", "libextnet.so", "libmanagement.so", "libmanagement_ext.so",
		"libmanagement_agent.so", "libprefs.so", "libjaas.so", "librmi.so", "libawt.so", "libmlib_image.so":
		return t.NewString(strings.TrimSuffix(strings.TrimPrefix(name, "lib"), ".so"))
	}
	return rt.Handle{}, nil
}

func loadLibrary(_ *rt.Thread, library, name rt.Handle, builtin bool) (bool, error) {
	if !builtin {
		return false, rt.Errorf(rt.UnsatisfiedLinkError, "%s: fastjvm cannot load native libraries", name.Name())
	}
	const loaded = 1 // to Java, any handle but zero
	*rt.Field[int64](library, "handle") = loaded
	return true, nil
}

// refuseRawLibrary throws what SymbolLookup.libraryLookup does for a library that cannot be opened.
func refuseRawLibrary(_ *rt.Thread, _, name rt.Handle) (bool, error) {
	return false, rt.Errorf(rt.IllegalArgumentException, "Cannot open library: %s: fastjvm cannot load native libraries", name.Name())
}

// refuseLinker throws what Linker.nativeLinker does on a platform that has none.
func refuseLinker(*rt.Thread) (rt.Handle, error) {
	return rt.Handle{}, rt.Errorf(rt.UnsupportedOperationException, "fastjvm cannot call foreign functions")
}
