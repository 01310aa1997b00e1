package intrinsics

import (
	"strings"

	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func accessorFactoryIntrinsics() rt.Natives {
	return rt.Natives{"useNativeAccessor(Ljava/lang/reflect/Executable;)Z": rt.Func1(useNativeAccessor)}
}

// useNativeAccessor spares the library's own reflection, which every EnumMap, stream and service needs, from
// starting up method handles. The two accessors differ only in their frames, so it chooses the native one
// for members that run none of the program's code and keep no stack trace.
func useNativeAccessor(t *rt.Thread, executable rt.Handle) (bool, error) {
	if executable.IsNull() {
		return false, rt.ErrDeclined
	}
	c := executable.Get("clazz").Mirrored()
	m := &c.Methods[*rt.Field[int32](executable, "slot")]
	isLibrary := c.Loader.Trusted && c.Module.Name != "" || strings.HasPrefix(c.Module.Location, "jrt:/jdk.")
	// Programs make these by reflection over and over, as when they read collections, and a method handle does that far quicker.
	isForPrograms := strings.HasPrefix(c.Name, "java/")
	switch {
	case isEnumValues(m) && (isLibrary || c.Initialized.Load()),
		isLibrary && !isForPrograms && m.Name == "<init>" && m.Descriptor == "()V" && !c.IsSubtypeOf(t.VM.Known.Throwable),
		m.Has(loader.FindsImage):
		return true, nil
	}
	return false, rt.ErrDeclined
}

func isEnumValues(m *loader.Method) bool {
	return m.Class.Flags.Has(classfile.Enum) && m.IsStatic() && m.Name == "values" && strings.HasPrefix(m.Descriptor, "()")
}
