package build

import (
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An Assumption is something about the classes loaded so far, or about a call site, that code relies on without checking it.
// Whoever runs the code must drop it before a class that breaks it has any instance.
type Assumption struct {
	Kind AssumptionKind
	// Class is the one whose subclasses, or whose redefinition, can break it.
	Class  *loader.Class
	Method *loader.Method
	// For SameTarget, site holds the call site, and target the handle that is in its field at offset.
	memory       heap.Memory
	site, target heap.Cell
	offset       uint32
}

// An AssumptionKind says what is assumed.
type AssumptionKind uint8

// The kinds of assumption.
const (
	NotOverridden AssumptionKind = iota
	NoSubclass
	NoFinalizer
	SameTarget
	NotReplaced
)

// Holds reports whether the assumption is still true.
func (a Assumption) Holds() bool {
	switch a.Kind {
	case NotOverridden:
		return !a.Method.IsOverridden()
	case NotReplaced:
		return !a.Method.IsReplaced()
	case NoSubclass:
		return !a.Class.HasSubclass()
	case SameTarget:
		return rt.LoadVolatileAt(a.memory.At(*a.memory.Cell(a.site), a.offset), classfile.Reference).Ref() == *a.memory.Cell(a.target)
	}
	return !a.Class.MayBeFinalized()
}

func (a Assumption) String() string {
	switch a.Kind {
	case NotOverridden:
		return a.Class.String() + "." + a.Method.Name + " is overridden"
	case NotReplaced:
		return a.Class.String() + "." + a.Method.Name + " is redefined"
	case NoSubclass:
		return a.Class.String() + " has a subclass"
	case SameTarget:
		return "a call site has another target"
	}
	return a.Class.String() + " has a subclass with a finalizer"
}

// assumes reports whether an assumption holds, and records it if so.
func (b *Builder) assumes(a Assumption) bool {
	if !a.Holds() {
		return false
	}
	if !slices.Contains(b.Assumptions, a) {
		b.Assumptions = append(b.Assumptions, a)
	}
	return true
}

// current returns the method that a call runs. If an agent could replace that, the code is to be told.
func (b *Builder) current(m *loader.Method) *loader.Method {
	m = m.Current()
	b.relyOn(m)
	return m
}

func (b *Builder) relyOn(m *loader.Method) {
	a := Assumption{Kind: NotReplaced, Class: m.Class, Method: m}
	if b.MayRedefine && m.Class.IsModifiable() && !slices.Contains(b.Assumptions, a) {
		b.Assumptions = append(b.Assumptions, a)
	}
}

// isLeaf reports whether every instance of a class is of exactly that class.
func (b *Builder) isLeaf(c *loader.Class) bool {
	isExtensible := !c.IsArray() && !c.Flags.Has(classfile.Abstract|classfile.Interface)
	return c.HasNoSubtypes() || isExtensible && b.assumes(Assumption{Kind: NoSubclass, Class: c})
}

// declaredBy returns what a descriptor in a class says of a value, if that type has been loaded.
func declaredBy(c *loader.Class, descriptor string) ssa.Facts {
	return ssa.Declared(c.Loader.LoadedType(descriptor))
}

func (b *Builder) testType(op ssa.Op, object *ssa.Value, c *loader.Class) *ssa.Value {
	return b.TestType(op, object, c, !object.Facts.IsA(c) && b.isLeaf(c))
}

// isOfClass returns the condition that an object is of exactly class c, and so is not null.
func (b *Builder) isOfClass(object *ssa.Value, c *loader.Class) ssa.Condition {
	b.need(c)
	return ssa.Condition{Cond: ssa.Equal, X: b.Emit(ssa.ClassOf, ssa.Int, object), Y: b.ClassID(c)}
}

func (b *Builder) cast(object *ssa.Value, c *loader.Class) *ssa.Value {
	if object.IsNull() || object.Facts.IsA(c) {
		return object
	}
	proof := b.check(b.isTrue(b.testType(ssa.CanCast, object, c)), feedback.Cast, object, b.ClassID(c))
	return b.Learn(object, ssa.Facts{Class: c, Exact: c.HasNoSubtypes()}, proof)
}

// sharpenCast has the guard of a recent cast test for one class instead, which is about to be guessed anyway.
func (b *Builder) sharpenCast(object *ssa.Value, c *loader.Class, isOfClass ssa.Condition) {
	for ; object.Op == ssa.Refine && isOfClass.X.Op == ssa.ClassOf; object = object.Args[0] {
		guard := object.Args[1]
		if guard.Op != ssa.Guard || guard.Failure != feedback.Cast || guard.Block != b.Block {
			continue
		}
		test, profile := guard.Args[0], b.World.ProfileOf(guard.Scope.Method)
		isImplied := (test.Op == ssa.CanCast || test.Op == ssa.IsInstance) && c.IsSubtypeOf(test.Class)
		if !isImplied || profile == nil || profile.FailuresAt(int(guard.BCI))&feedback.ReceiverClass != 0 {
			return
		}
		class := b.NewValue(ssa.ClassOf, ssa.Int, object.Origin())
		class.Position = guard.Position
		b.Block.InsertBefore(guard, class)
		guard.Cond, guard.Args[0], guard.Args[1], guard.Failure = ssa.Equal, class, isOfClass.Y, feedback.ReceiverClass
		b.Assume(isOfClass, guard)
		return
	}
}

// expectNull translates a checkcast or an instanceof whose class is not resolved, since it has seen only null.
func (b *Builder) expectNull(op classfile.Opcode) {
	b.guess(ssa.Condition{Cond: ssa.Equal, X: b.pop(), Y: b.Null()}, feedback.Unlinked)
	if op == classfile.Checkcast {
		b.push(b.Null())
	} else {
		b.push(b.Int(0))
	}
}
