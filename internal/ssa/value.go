package ssa

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A Type is the type of a value. The narrow types of Java are Int.
type Type uint8

// The types.
const (
	Void Type = iota
	Int
	Long
	Float
	Double
	Ref
	// Address is a reference that has been turned into a machine address.
	Address
)

// TypeOf returns the type of the values of a Java type.
func TypeOf(t classfile.Type) Type {
	switch t {
	case classfile.Void:
		return Void
	case classfile.Long:
		return Long
	case classfile.Float:
		return Float
	case classfile.Double:
		return Double
	case classfile.Reference:
		return Ref
	}
	return Int
}

// IsFloat reports whether the type is Float or Double.
func (t Type) IsFloat() bool { return t == Float || t == Double }

// IsWide reports whether a value of the type has 64 bits.
func (t Type) IsWide() bool { return t == Long || t == Double || t == Address }

// Bits returns the width of the type.
func (t Type) Bits() int64 {
	if t.IsWide() {
		return 64
	}
	return 32
}

// An Order says how an access to memory is ordered with others.
type Order uint8

// The orders.
const (
	Plain Order = iota
	// Release is for a store that follows all earlier accesses.
	Release
	Volatile
)

// A Value is an operation and its result. Each Op says which of the fields it uses.
type Value struct {
	Op   Op
	Type Type
	// Cond and Test say what is asked of the first two arguments.
	Cond Cond
	Test Test
	// Width is the Java type of an access to memory, and Alias the part of memory that it is to.
	Width classfile.Type
	Order Order
	// Failure is what to record at Position if the value deoptimizes.
	Failure feedback.Failure
	// NoBarrier is set for a store of a reference that needs no card marked.
	NoBarrier bool
	// PublishesNothing is set for one that cannot be the way in which another thread finds an object.
	PublishesNothing bool
	// BaseIsNonNull keeps that fact about the first argument once Lower has dropped the refinements.
	BaseIsNonNull bool
	// IsImmutable is set for an access to a field that no call and no other thread changes.
	IsImmutable bool
	// IsLeafClass is set for a type test whose Class has no subtypes.
	IsLeafClass bool
	Alias       Alias

	ID int32
	// Uses is set by CountUses.
	Uses int32
	mark int32

	Aux   int64
	Args  []*Value
	Block *Block
	State *FrameState
	Position
	Facts Facts

	Class  *loader.Class
	Method *loader.Method
	Field  *loader.Field
	// Cases has, for each key of a Switch, the index of a successor.
	Cases  []int32
	Kernel *Kernel

	// replacement stands for the value from now on. Graph.Resolve updates its users.
	replacement *Value
	// refinements lists the Refine values of this one, the latest first. In a Refine it is the next of that list.
	refinements *Value
}

// Facts are what is known of a value wherever it is available.
type Facts struct {
	// Class, if not nil, is a class that the object is an instance of, unless it is null.
	Class          *loader.Class
	Exact, NonNull bool
	// Low and High bound an Int. A Long that may lie outside the range of ints has those of Anything.
	Low, High int32
}

var anything = Facts{Low: math.MinInt32, High: math.MaxInt32}

// Anything returns the facts of a value of which nothing is known.
func Anything() Facts { return anything }

// Between returns the facts of an int in a range.
func Between(low, high int64) Facts {
	if low < math.MinInt32 || high > math.MaxInt32 {
		return anything
	}
	return Facts{Low: int32(low), High: int32(high)}
}

// Instance returns the facts of an object of exactly that class.
func Instance(c *loader.Class) Facts { return Facts{Class: c, Exact: true, NonNull: true} }

// Declared returns what a declaration of type c says of a value. The verifier lets any object pass for an interface.
func Declared(c *loader.Class) Facts {
	if c == nil || c.Element().IsInterface() {
		return Facts{}
	}
	return Facts{Class: c, Exact: c.HasNoSubtypes()}
}

// isBounded reports whether the range says anything.
func (f Facts) isBounded() bool { return f.Low != math.MinInt32 || f.High != math.MaxInt32 }

// IsA reports whether the value is null or an instance of c.
func (f Facts) IsA(c *loader.Class) bool {
	return c.Super == nil && !c.IsPrimitive() || f.Class != nil && f.Class.IsSubtypeOf(c)
}

// isNever reports whether the value cannot be an instance of c.
func (f Facts) isNever(c *loader.Class) bool {
	if f.Class == nil || f.Class.IsSubtypeOf(c) {
		return false
	}
	return f.Exact || !f.Class.Element().IsInterface() && !c.Element().IsInterface() && !c.IsSubtypeOf(f.Class)
}

// Join returns what is known of a value that is any of these.
func Join(values []*Value) Facts {
	joined, isFirst, mayBeNull := Facts{}, true, false
	for _, v := range values {
		f := v.Facts
		switch {
		case v.IsNull():
			mayBeNull = true
		case isFirst:
			joined, isFirst = f, false
		default:
			joined.Low, joined.High = min(joined.Low, f.Low), max(joined.High, f.High)
			joined.NonNull = joined.NonNull && f.NonNull
			joined.Exact = joined.Exact && f.Exact && joined.Class == f.Class
			joined.Class = commonSuperclass(joined.Class, f.Class)
		}
	}
	joined.NonNull = joined.NonNull && !mayBeNull
	return joined
}

func commonSuperclass(a, b *loader.Class) *loader.Class {
	for a != nil && b != nil && !b.IsSubtypeOf(a) {
		a = a.Super
	}
	if b == nil {
		return nil
	}
	return a
}

type constantKey struct {
	t    Type
	bits int64
}

// Constant returns the constant of a primitive type with those bits, or null for Ref and 0. There is only one of each.
func (g *Graph) Constant(t Type, bits int64) *Value {
	if !t.IsWide() {
		bits = int64(int32(bits))
	}
	key := constantKey{t, bits}
	c := g.constants[key]
	if c == nil {
		c = g.NewValue(Const, t)
		c.Aux, c.Facts = bits, Between(bits, bits)
		g.constants[key] = c
	}
	return c
}

// Int returns an int constant.
func (g *Graph) Int(n int64) *Value { return g.Constant(Int, n) }

// Bool returns the int constant 1 or 0.
func (g *Graph) Bool(b bool) *Value {
	if b {
		return g.Int(1)
	}
	return g.Int(0)
}

// Null returns the null constant.
func (g *Graph) Null() *Value { return g.Constant(Ref, 0) }

// ClassID returns the constant that ClassOf gives for an instance of c.
func (g *Graph) ClassID(c *loader.Class) *Value { return g.Int(int64(c.ID)) }

func (g *Graph) classWithID(id *Value) *loader.Class {
	return loader.ClassOf(g.Memory.Shape(heap.ClassID(id.Aux)))
}

// IsConstant reports whether the value is a Const or an Object.
func (v *Value) IsConstant() bool { return v.Op == Const || v.Op == Object }

// Is reports whether the value is the primitive constant with those bits.
func (v *Value) Is(bits int64) bool { return v.Op == Const && v.Aux == bits }

// IsNull reports whether the value is the null constant.
func (v *Value) IsNull() bool { return v.Op == Const && v.Type == Ref }

// IsAllocation reports whether the value is a new object, which is no other.
func (v *Value) IsAllocation() bool { return v.Op == New || v.Op == NewArray }

// MayBeRemoved reports whether the value is an object that escape analysis might do without.
func (v *Value) MayBeRemoved() bool {
	return v.IsAllocation() || v.Op == Box || v.Op == Phi && v.Type == Ref
}

// LeastCached returns the value of the first element in the cache of a wrapper of that type.
func LeastCached(t classfile.Type) int32 {
	if t == classfile.Char {
		return 0
	}
	return math.MinInt8
}

// Origin returns the value without any refinement.
func (v *Value) Origin() *Value {
	for v.Op == Refine {
		v = v.Args[0]
	}
	return v
}

// Replace has another value stand for this one, which the caller takes out of its block.
func (v *Value) Replace(by *Value) { v.replacement = by }

func (v *Value) resolved() *Value {
	for v.replacement != nil {
		v = v.replacement
	}
	return v
}

func resolveAll(values []*Value) {
	for i, v := range values {
		if v != nil && v.replacement != nil {
			values[i] = v.resolved()
		}
	}
}

// Resolve makes every user of a value that has been replaced use the replacement.
func (g *Graph) Resolve() {
	stamp := g.NewStamp()
	for _, b := range g.Blocks {
		for _, phi := range b.Phis {
			resolveAll(phi.Args)
		}
		for _, v := range b.Values {
			resolveAll(v.Args)
			for s := v.State; s != nil && s.mark != stamp; s = s.Caller {
				s.mark = stamp
				resolveAll(s.Values)
				for _, object := range s.Objects {
					resolveAll(object.Args)
				}
			}
		}
	}
}
