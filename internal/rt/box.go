package rt

import "github.com/fastjvm/fastjvm/loader/classfile"

// BoxClass returns the name of the wrapper class of a primitive type.
func BoxClass(of classfile.Type) string {
	switch of {
	case classfile.Boolean:
		return "java/lang/Boolean"
	case classfile.Byte:
		return "java/lang/Byte"
	case classfile.Char:
		return "java/lang/Character"
	case classfile.Short:
		return "java/lang/Short"
	case classfile.Int:
		return "java/lang/Integer"
	case classfile.Long:
		return "java/lang/Long"
	case classfile.Float:
		return "java/lang/Float"
	}
	return "java/lang/Double"
}

// Box returns a new wrapper for a primitive, the object itself for a reference, and null for void.
func (t *Thread) Box(v Value, of classfile.Type) (Handle, error) {
	switch of {
	case classfile.Void:
		return Handle{}, nil
	case classfile.Reference:
		return t.Hold(v.Ref()), nil
	}
	c, err := t.BootClass(BoxClass(of))
	if err != nil {
		return Handle{}, err
	}
	box, err := t.Allocate(c)
	if err == nil {
		t.Store(box.Ref(), box.offsetOf("value"), of, v)
	}
	return box, err
}

// Unbox returns the value of a wrapper, widened to a primitive type (JLS §5.1.2). ok is false if that is not possible.
func (h Handle) Unbox(to classfile.Type) (v Value, ok bool) {
	if h.IsNull() {
		return 0, false
	}
	from := h.Class().Wraps()
	if from == classfile.Reference {
		return 0, false
	}
	return Widen(Load(h.t.Memory, h.Ref(), h.offsetOf("value"), from), from, to)
}

// Widen applies an identity or a widening primitive conversion. ok is false if there is none.
func Widen(v Value, from, to classfile.Type) (widened Value, ok bool) {
	rank := func(t classfile.Type) int {
		switch t {
		case classfile.Byte:
			return 1
		case classfile.Short, classfile.Char:
			return 2
		case classfile.Int:
			return 3
		case classfile.Long:
			return 4
		case classfile.Float:
			return 5
		case classfile.Double:
			return 6
		}
		return 0
	}
	switch {
	case from == to:
		return v, true
	case rank(from) == 0 || rank(from) >= rank(to) || to == classfile.Char:
		return 0, false
	case from == classfile.Float:
		return DoubleValue(float64(v.Float())), true
	case from != classfile.Long:
		v = Value(v.Int())
	}
	switch to {
	case classfile.Float:
		return FloatValue(float32(v.Long())), true
	case classfile.Double:
		return DoubleValue(float64(v.Long())), true
	}
	return v, true
}
