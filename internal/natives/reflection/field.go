package reflection

import "github.com/fastjvm/fastjvm/internal/rt"

func fieldNatives() rt.Natives {
	return rt.Natives{"getTypeAnnotationBytes0": rt.Func1(func(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
		f := FieldOf(this)
		return rawAttribute(t, f.Class, f.Attributes, typeAnnotations)
	})}
}
