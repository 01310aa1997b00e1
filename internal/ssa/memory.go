package ssa

import (
	"slices"
	"strings"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An Alias is a part of memory: one field of all objects, or the elements of all arrays of one type. Accesses
// to different parts cannot meet.
type Alias int32

const elementTypes = "BCSIJFDL"

// The parts that are not fields.
const (
	// OffHeap is memory that only raw accesses reach.
	OffHeap Alias = iota
	// AnyMemory is for a raw access that may be to anything.
	AnyMemory
	// AnyElements is for a copy between arrays of unknown type.
	AnyElements
	firstElements
	firstField = firstElements + Alias(len(elementTypes))
)

// ElementsOf returns the part for arrays of a type. The same instructions serve booleans and bytes.
func ElementsOf(t classfile.Type) Alias {
	return firstElements + Alias(max(0, strings.IndexByte(elementTypes, byte(t))))
}

// AliasOf returns the part for a field.
func (g *Graph) AliasOf(f *loader.Field) Alias {
	alias, known := g.aliases[f]
	if !known {
		alias = firstField + Alias(len(g.aliases))
		g.aliases[f] = alias
	}
	return alias
}

// FieldAccess returns a plain LoadField or StoreField that is in no block yet.
func (g *Graph) FieldAccess(op Op, f *loader.Field, args ...*Value) *Value {
	v := g.NewValue(op, Void, args...)
	if op == LoadField {
		v.Type = TypeOf(f.Type)
	}
	v.Field, v.Aux, v.Width, v.Alias = f, int64(f.Offset), f.Type, g.AliasOf(f)
	v.IsImmutable = !f.IsStatic() && f.IsConstant()
	return v
}

// ElementAccess returns an operation on the elements of an array that is in no block yet.
func (g *Graph) ElementAccess(op Op, result Type, element classfile.Type, args ...*Value) *Value {
	v := g.NewValue(op, result, args...)
	v.Width, v.Alias = element, ElementsOf(element)
	return v
}

// covers reports whether a store to this part may change the other.
func (a Alias) covers(other Alias) bool {
	return a == other || a == AnyMemory || a == AnyElements && other >= firstElements && other < firstField
}

// A Memory is what some path knows of the heap: the results that loads would give.
type Memory []*content

// A content is what one place holds. Paths share it, so it never changes.
type content struct {
	// object, index and offset are the place. index is nil for a field.
	object, index *Value
	value         *Value
	offset        int32
	alias         Alias
	width         classfile.Type
	// isConstant says that only a store in this graph can change it.
	isConstant bool
	// isFlag says that another thread may be meant to set it, without synchronizing. The JDK's code never relies on that.
	isFlag bool
}

// maxContents bounds the work for each access. The oldest are forgotten first.
const maxContents = 40

// CloneMemory returns a copy for another path.
func (g *Graph) CloneMemory(m Memory) Memory { return g.memories.Clone(m) }

func placeOf(access *Value) content {
	c := content{object: access.Args[0].Origin(), offset: int32(access.Aux), alias: access.Alias, width: access.Width}
	c.isConstant = access.IsImmutable
	c.isFlag = access.Width == classfile.Boolean && (access.Field == nil || !access.Field.Class.Trusted)
	if access.Op == LoadElement || access.Op == StoreElement {
		c.index = access.Args[1].Origin()
	}
	return c
}

func (c *content) samePlace(other *content) bool {
	sameAddress := c.object == other.object && c.index == other.index && c.offset == other.offset
	return sameAddress && c.alias == other.alias && c.width == other.width
}

// mayOverlap reports whether two places of one Alias may be the same.
func (c *content) mayOverlap(other *content) bool {
	if areDistinct(c.object, other.object) {
		return false
	}
	if c.index == nil || c.width != other.width {
		return true
	}
	if c.index == other.index {
		return c.offset == other.offset
	}
	x, xOffset := splitSum(c.index)
	y, yOffset := splitSum(other.index)
	return x != y || xOffset == yOffset || c.offset != other.offset
}

// splitSum returns an integer as a value, or nil, plus a constant.
func splitSum(v *Value) (*Value, int64) {
	switch v = v.Origin(); {
	case v.Op == Const:
		return nil, v.Aux
	case v.Op == Add && v.Args[1].Op == Const:
		return v.Args[0].Origin(), v.Args[1].Aux
	}
	return v, 0
}

// areDistinct reports whether two references without refinements cannot be the same object.
func areDistinct(x, y *Value) bool {
	existedBefore := func(v *Value) bool { return v.Op == Param || v.IsConstant() }
	switch {
	case x == y:
		return false
	case x.IsAllocation():
		return y.IsAllocation() || existedBefore(y)
	case y.IsAllocation():
		return existedBefore(x)
	}
	return x.IsConstant() && y.IsConstant()
}

func (m Memory) find(place *content) *Value {
	for i := len(m) - 1; i >= 0; i-- {
		if m[i].samePlace(place) {
			return m[i].value
		}
	}
	return nil
}

func (r *Reducer) remember(place content, value *Value) {
	if len(r.Known) == maxContents {
		r.Known = slices.Delete(r.Known, 0, maxContents/4)
	}
	known := r.contents.New()
	*known = place
	known.value = value
	r.Known = r.memories.Append(r.Known, known)
}

func (m *Memory) forget(isStale func(*content) bool) { *m = slices.DeleteFunc(*m, isStale) }

// Synchronize forgets all that another thread or a call may change.
func (m *Memory) Synchronize() { m.forget(func(c *content) bool { return !c.isConstant }) }

// Intersect keeps what another path knows too.
func (m *Memory) Intersect(other Memory) {
	m.forget(func(c *content) bool { return other.find(c) != c.value })
}

// isTracked reports whether an access is one whose result may be known without making it.
func isTracked(access *Value) bool {
	switch access.Op {
	case LoadField, StoreField:
		return access.Order == Plain && !access.Field.Is(loader.ChangedByVM)
	case LoadElement, StoreElement:
		return true
	}
	return false
}

// reduceAccess returns the known result of a load, or nil. It notes what any other value does to memory.
func (r *Reducer) reduceAccess(v *Value) *Value {
	m := &r.Known
	if v.synchronizes() {
		m.Synchronize()
	}
	switch {
	case !isTracked(v):
		if v.Op.has(writes) {
			m.forget(func(c *content) bool { return v.Alias.covers(c.alias) })
		}
	case v.Op.has(reads):
		place := placeOf(v)
		if known := m.find(&place); known != nil {
			return r.AsLoaded(known, v.Width)
		}
		r.remember(place, v)
	default:
		place := placeOf(v)
		m.forget(func(c *content) bool { return c.alias == place.alias && c.mayOverlap(&place) })
		r.remember(place, v.Args[len(v.Args)-1])
	}
	return nil
}

// AsLoaded returns what a load of that width gives after a store of the value.
func (r *Reducer) AsLoaded(stored *Value, width classfile.Type) *Value {
	if !isCutDown(width) {
		return stored
	}
	narrow := r.NewValue(Narrow, Int, stored)
	narrow.Width = width
	return r.Add(narrow)
}

// isCutDown reports whether a store of that width drops bits of an int. The front end has cut a boolean down already.
func isCutDown(width classfile.Type) bool {
	return width != width.Computational() && width != classfile.Boolean
}
