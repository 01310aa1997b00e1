// Package boxing converts between primitives and their wrappers (JLS §5.1.7), as reflection does.
//
// A wrapper made here is always new, never one from the library's caches.
package boxing

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Class returns the name of the wrapper class of a primitive type.
func Class(of classfile.Type) string {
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
func Box(t *rt.Thread, v rt.Value, of classfile.Type) (rt.Handle, error) {
	switch of {
	case classfile.Void:
		return rt.Handle{}, nil
	case classfile.Reference:
		return t.Hold(v.Ref()), nil
	}
	c, err := t.BootClass(Class(of))
	if err != nil {
		return rt.Handle{}, err
	}
	box, err := t.Allocate(c)
	if err == nil {
		box.Store("value", of, v)
	}
	return box, err
}

// Unbox returns the value of a wrapper, widened to a primitive type (JLS §5.1.2). ok is false if that is not possible.
func Unbox(h rt.Handle, to classfile.Type) (v rt.Value, ok bool) {
	if h.IsNull() {
		return 0, false
	}
	from := h.Class().Wraps()
	if from == classfile.Reference {
		return 0, false
	}
	return Widen(h.Load("value", from), from, to)
}

// Widen applies an identity or a widening primitive conversion. ok is false if there is none.
func Widen(v rt.Value, from, to classfile.Type) (widened rt.Value, ok bool) {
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
		return rt.DoubleValue(float64(v.Float())), true
	case from != classfile.Long:
		v = rt.Value(v.Int())
	}
	switch to {
	case classfile.Float:
		return rt.FloatValue(float32(v.Long())), true
	case classfile.Double:
		return rt.DoubleValue(float64(v.Long())), true
	}
	return v, true
}
