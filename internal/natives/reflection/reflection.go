package reflection

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
)

func reflectionNatives() rt.Natives {
	return rt.Natives{
		"getCallerClass":      rt.Func0(callerClass),
		"getClassAccessFlags": property(accessFlags),
		"areNestMates": rt.Func2(func(t *rt.Thread, a, b rt.Handle) (bool, error) {
			return a.Mirrored().NestHost(t) == b.Mirrored().NestHost(t), nil
		}),
	}
}

// callerClass returns the class that called the method that is asking, or null if Go code did.
func callerClass(t *rt.Thread) (rt.Handle, error) {
	const asking = 1 // below getCallerClass itself
	depth := 0
	for m := range t.Activations() {
		switch {
		case depth == asking && !m.Has(loader.CallerSensitive):
			return rt.Handle{}, rt.Errorf(rt.InternalError, "CallerSensitive annotation expected at frame %d", depth)
		case depth > asking && !IsCallMachinery(m):
			return t.Mirror(m.Class)
		}
		depth++
	}
	return rt.Handle{}, nil
}

// IsCallMachinery reports whether m only passes on a reflective call or a method handle's, and so is nobody's caller.
func IsCallMachinery(m *loader.Method) bool {
	if m.Has(loader.CompiledLambdaForm) || m.Name == "invoke" && m.Class.Name == methodClass {
		return true
	}
	for c := m.Class; c != nil; c = c.Super {
		if c.Name == "jdk/internal/reflect/MethodAccessorImpl" && c.Loader.IsBoot() {
			return true
		}
	}
	return false
}
