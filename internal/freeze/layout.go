package freeze

import (
	"reflect"
	"strings"
)

// A layout says where the values of a type have more than plain bits.
type layout struct {
	of    reflect.Type
	size  uintptr
	index int // in layouts.all
	slots []slot
}

type slot struct {
	kind         slotKind
	offset, size uintptr
	// target is what a pointer, a slice or a text is of.
	target *layout
}

type slotKind uint8

const (
	pointer slotKind = iota
	slice
	text
	boxed // an empty interface
	address
	unsavable
	omitted
)

// layouts are those of a type and of all that it can point to, in an order that depends only on their declarations.
type layouts struct {
	all    []*layout
	byType map[reflect.Type]*layout
}

func layoutsFrom(root reflect.Type) *layouts {
	known := &layouts{byType: map[reflect.Type]*layout{}}
	known.of(root)
	return known
}

func (known *layouts) of(t reflect.Type) *layout {
	l := known.byType[t]
	if l == nil {
		l = &layout{of: t, size: max(t.Size(), 1), index: len(known.all)}
		known.all, known.byType[t] = append(known.all, l), l
		known.addSlots(l, t, 0)
	}
	return l
}

// addSlots adds those of a part of l's values.
func (known *layouts) addSlots(l *layout, part reflect.Type, offset uintptr) {
	add := func(kind slotKind, target reflect.Type) {
		s := slot{kind: kind, offset: offset}
		if target != nil {
			s.target = known.of(target)
		}
		l.slots = append(l.slots, s)
	}
	switch part.Kind() {
	case reflect.Pointer:
		add(pointer, part.Elem())
	case reflect.Slice:
		add(slice, part.Elem())
	case reflect.String:
		add(text, reflect.TypeFor[byte]())
	case reflect.UnsafePointer, reflect.Uintptr:
		add(address, nil)
	case reflect.Map, reflect.Chan, reflect.Func:
		add(unsavable, nil)
	case reflect.Interface:
		if part.NumMethod() == 0 {
			add(boxed, nil)
		} else {
			add(unsavable, nil)
		}
	case reflect.Array:
		for i := range uintptr(part.Len()) {
			known.addSlots(l, part.Elem(), offset+i*part.Elem().Size())
		}
	case reflect.Struct:
		if part.PkgPath() == "sync/atomic" && strings.HasPrefix(part.Name(), "Pointer[") {
			add(pointer, part.Field(0).Type.Elem().Elem()) // an atomic.Pointer[T] starts with a [0]*T
		} else {
			known.addFields(l, part, offset)
		}
	}
}

func (known *layouts) addFields(l *layout, part reflect.Type, offset uintptr) {
	for i := range part.NumField() {
		if field := part.Field(i); field.Tag == `freeze:"-"` {
			l.slots = append(l.slots, slot{kind: omitted, offset: offset + field.Offset, size: field.Type.Size()})
		} else {
			known.addSlots(l, field.Type, offset+field.Offset)
		}
	}
}
