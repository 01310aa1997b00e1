package files

import "github.com/fastjvm/fastjvm/internal/rt"

func objectStreamClassNatives() rt.Natives {
	return rt.Natives{
		"initNative":           rt.Nothing(),
		"hasStaticInitializer": rt.Func1(hasStaticInitializer),
	}
}

// hasStaticInitializer initialises the class, as OpenJDK's does by looking the method up through JNI.
func hasStaticInitializer(t *rt.Thread, class rt.Handle) (bool, error) {
	c := class.Mirrored()
	return c.DeclaredMethod("<clinit>", "()V") != nil, t.Initialize(c)
}
