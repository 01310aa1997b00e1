package reflection

import "github.com/fastjvm/fastjvm/internal/rt"

func fieldNatives() rt.Natives {
	return rt.Natives{"getTypeAnnotationBytes0": rt.Func1(func(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
		f := FieldOf(this)
		latest := f.Class.Latest()
		return rawAttribute(t, latest, latest.Fields[f.Index].Attributes, typeAnnotations)
	})}
}
