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

// IsBuiltIn reports whether a file of that name is one of the JDK's libraries whose place Go code takes.
func IsBuiltIn(file string) bool {
	switch file {
	case "libnio.so", "libnet.so", "libzip.so", "libjimage.so", "libextnet.so", "libmanagement.so", "libmanagement_ext.so",
		"libmanagement_agent.so", "libprefs.so", "libjaas.so", "librmi.so", "libinstrument.so", "libattach.so":
		return true
	}
	return false
}

// BuiltInHandle is the handle of such a library: to Java, any but zero.
const BuiltInHandle = 1

// findBuiltinLibrary adds the libraries without which not even the pure Java of java.desktop would run.
func findBuiltinLibrary(t *rt.Thread, file rt.Handle) (rt.Handle, error) {
	if file.IsNull() {
		return rt.Handle{}, rt.NullPointer()
	}
	if name := file.Name(); IsBuiltIn(name) || name == "libawt.so" || name == "libmlib_image.so" {
		return BuiltInName(t, name)
	}
	return rt.Handle{}, nil
}

// BuiltInName returns the name that Java knows a built-in library by.
func BuiltInName(t *rt.Thread, file string) (rt.Handle, error) {
	return t.NewString(strings.TrimSuffix(strings.TrimPrefix(file, "lib"), ".so"))
}

func loadLibrary(_ *rt.Thread, library, name rt.Handle, builtin bool) (bool, error) {
	if !builtin {
		return false, rt.Errorf(rt.UnsatisfiedLinkError, "%s: %s", name.Name(), rt.WithoutC("load native libraries"))
	}
	*rt.Field[int64](library, "handle") = BuiltInHandle
	return true, nil
}

// refuseRawLibrary throws what SymbolLookup.libraryLookup does for a library that cannot be opened.
func refuseRawLibrary(_ *rt.Thread, _, name rt.Handle) (bool, error) {
	return false, rt.Errorf(rt.IllegalArgumentException, "Cannot open library: %s: %s", name.Name(), rt.WithoutC("load native libraries"))
}

// refuseLinker throws what Linker.nativeLinker does on a platform that has none.
func refuseLinker(*rt.Thread) (rt.Handle, error) {
	return rt.Handle{}, rt.Errorf(rt.UnsupportedOperationException, "%s", rt.WithoutC("call foreign functions"))
}
