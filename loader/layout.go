package loader

import (
	"cmp"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Contention says what the annotation @Contended does. It keeps fields that threads fight over in cache lines of their own.
// The zero value is HotSpot's default.
type Contention struct {
	// Ignored switches the annotation off.
	Ignored bool
	// Unrestricted obeys it in every class, and not only in the JDK's.
	Unrestricted bool
	// Padding, unless zero, is the bytes before and after such fields.
	Padding uint32
}

// defaultPadding is two cache lines.
const defaultPadding = 128

// A fieldLayout gives offsets to the static or the instance fields of one class.
type fieldLayout struct {
	// end is the offset after the last field so far.
	end        uint32
	refOffsets []uint32
}

func (l *fieldLayout) size() uint32 { return (l.end + heap.Alignment - 1) &^ (heap.Alignment - 1) }

// place puts larger fields first, except that smaller ones fill what alignment would waste.
func (l *fieldLayout) place(fields []*Field) {
	// next has, for each size, the first field that has no offset yet.
	var next [4]int
	find := func(shift int) bool {
		for next[shift] < len(fields) && int(fields[next[shift]].Type.Shift()) != shift {
			next[shift]++
		}
		return next[shift] < len(fields)
	}
	for left := len(fields); left > 0; {
		shift := len(next) - 1
		for shift >= 0 && (!find(shift) || l.end%(1<<shift) != 0) {
			shift--
		}
		if shift < 0 {
			l.end++
			continue
		}
		f := fields[next[shift]]
		next[shift]++
		left--
		f.Offset = l.end
		l.end += 1 << shift
		if f.Type == classfile.Reference && !f.Is(Referent) {
			l.refOffsets = append(l.refOffsets, f.Offset)
		}
	}
}

func (c *Class) layOutStatics() fieldLayout {
	var statics []*Field
	for i := range c.Fields {
		if f := &c.Fields[i]; f.IsStatic() {
			statics = append(statics, f)
		}
	}
	l := fieldLayout{end: heap.HeaderSize}
	l.place(statics)
	return l
}

func (c *Class) layOutInstance() fieldLayout {
	l := fieldLayout{end: heap.HeaderSize}
	if c.Super != nil {
		l = fieldLayout{end: c.Super.fieldsEnd, refOffsets: slices.Clone(c.Super.Shape.RefOffsets())}
	}
	padding := cmp.Or(c.Loader.Registry.Contention.Padding, defaultPadding)
	_, isContended := c.contendedGroup(c.File.Attributes)
	if isContended {
		l.end += padding
	}
	plain, groups := c.groupInstanceFields()
	l.place(plain)
	for _, group := range groups {
		l.end += padding
		l.place(group)
	}
	if isContended || len(groups) > 0 {
		l.end += padding
	}
	return l
}

// groupInstanceFields sorts out the contended fields. Those that name one group stay together, and any other is alone.
func (c *Class) groupInstanceFields() (plain []*Field, groups [][]*Field) {
	var names []string
	for i := range c.Fields {
		f := &c.Fields[i]
		if f.IsStatic() {
			continue
		}
		name, isContended := c.contendedGroup(f.Attributes)
		if !isContended {
			plain = append(plain, f)
			continue
		}
		if group := slices.Index(names, name); group >= 0 && name != "" {
			groups[group] = append(groups[group], f)
			continue
		}
		names = append(names, name)
		groups = append(groups, []*Field{f})
	}
	return plain, groups
}

// contendedGroup reads @Contended, where it counts, from the attributes of the class or of one of its fields.
func (c *Class) contendedGroup(attributes classfile.Attributes) (name string, isContended bool) {
	if contention := c.Loader.Registry.Contention; contention.Ignored || !c.Trusted && !contention.Unrestricted {
		return "", false
	}
	annotation, found := attributes.Annotation(c.Pool(), contendedAnnotation)
	return annotation.Value, found
}
