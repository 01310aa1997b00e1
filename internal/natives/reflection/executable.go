package reflection

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

func executableNatives() rt.Natives {
	return rt.Natives{
		"getParameters0": rt.Func1(parameters),
		"getTypeAnnotationBytes0": rt.Func1(func(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
			m := latestOf(this)
			return rawAttribute(t, m.Edition(), m.Attributes, typeAnnotations)
		}),
	}
}

// parameters decodes the MethodParameters attribute (JVMS §4.7.24). Without one, the answer is null.
func parameters(t *rt.Thread, this rt.Handle) (rt.Handle, error) {
	const class = "java/lang/reflect/Parameter"
	m := latestOf(this)
	pool := m.Pool()
	body := m.Attributes.Find(pool, "MethodParameters")
	if body == nil {
		return rt.Handle{}, nil
	}
	type parameter struct {
		position    int
		name, flags uint16
	}
	r := classfile.NewReader(body)
	list := make([]parameter, r.U1())
	for i := range list {
		list[i] = parameter{i, r.U2(), r.U2()}
	}
	return reflectAll(t, m.Class, class, list, func(t *rt.Thread, p parameter) (rt.Handle, error) {
		var name any
		if p.name != 0 {
			if err := checkEntry(pool, int32(p.name), classfile.TagUTF8); err != nil {
				return rt.Handle{}, err
			}
			name = pool.UTF8(p.name)
		}
		return t.New(class, "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V", name, int32(p.flags), this, p.position)
	})
}
