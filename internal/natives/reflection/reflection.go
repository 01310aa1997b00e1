package reflection

import (
	"github.com/fastjvm/fastjvm/heap"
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
func callerClass(t *rt.Thread) (heap.Ref, error) {
	const asking = 1 // below getCallerClass itself
	depth := 0
	for m := range t.Activations() {
		switch {
		case depth == asking && !m.Has(loader.CallerSensitive):
			return heap.Null, rt.Errorf(rt.InternalError, "CallerSensitive annotation expected at frame %d", depth)
		case depth > asking && !m.Has(loader.CallMachinery):
			return t.MirrorRef(m.Class)
		}
		depth++
	}
	return heap.Null, nil
}
