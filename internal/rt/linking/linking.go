// Package linking resolves the operands of instructions (JVMS §5.4.3), for every engine alike.
//
// It keeps no state: the loader remembers each resolution and each failure. It never initialises a class; an Operand says which to.
package linking

import (
	"errors"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An Operand is what an instruction's reference to the constant pool comes to.
type Operand struct {
	// Class is the class to make or to test for. For a call, it is an interface that the
	// receiver must be checked against beyond what dispatching does, or nil.
	Class *loader.Class
	Field *loader.Field
	// Method is the method to call. If Dispatch is set, the receiver's class selects the one that runs.
	Method   *loader.Method
	Dispatch bool
	// Cell holds the object that ldc pushes or, if it is not zero, one more argument that ends a call's own.
	Cell heap.Cell
	// Bits is the primitive that ldc pushes.
	Bits rt.Value
	// Initialize is a class that must be initialised each time before the instruction runs, or nil.
	Initialize *loader.Class
}

// Resolve resolves the operand of the instruction at bci of m, with the checks of its opcode. It does
// not initialise anything. The instruction is ldc, newarray, or one that names a class or a member.
func Resolve(t *rt.Thread, m *loader.Method, bci int) (Operand, error) {
	return resolver{t.VM, t, t}.instruction(m, bci)
}

// TryResolve is Resolve without running Java code or throwing: ok is false if that would be needed. It may allocate.
func TryResolve(t *rt.Thread, m *loader.Method, bci int) (operand Operand, ok bool) {
	operand, err := resolver{t.VM, t, quiet{t}}.instruction(m, bci)
	t.Discard(err)
	return operand, err == nil
}

// Resolved is Resolve for an instruction whose reference has been resolved already: ok is false for any other.
// It changes nothing that Java can see, and needs no thread. No collection may run meanwhile.
func Resolved(vm *rt.VM, m *loader.Method, bci int) (operand Operand, ok bool) {
	in := classfile.Decode(m.Code().Bytes, bci)
	c, index := m.Edition(), uint16(in.A)
	switch {
	case in.Op == classfile.Newarray || in.Op == classfile.Invokedynamic:
	case in.Op == classfile.Ldc && c.Pool().ConstantType(index) != classfile.Reference && c.Pool().Tag(index) != classfile.TagDynamic:
	case c.Resolved(index) == nil:
		return Operand{}, false
	case in.Op == classfile.Ldc && c.Pool().Tag(index) == classfile.TagClass:
		mirror := c.Resolved(index).Class.Mirror
		return Operand{Cell: mirror}, *vm.Heap().Cell(mirror) != heap.Null
	}
	operand, err := resolver{vm: vm, env: quiet{}}.instruction(m, bci)
	return operand, err == nil
}

var errNeedsJava = errors.New("linking needs Java code to run")

// quiet is an Env that refuses to run Java code, and remembers no failure.
type quiet struct{ *rt.Thread }

func (q quiet) LoadInJava(l *loader.Loader, name string) (*loader.Class, error) {
	if q.Thread != nil && (!q.VM.Classes.HasAgents.Load() || q.VM.Classes.Boot.Loaded(name) != nil) {
		if c := q.LoadWithoutJava(l, name); c != nil {
			return c, nil
		}
	}
	return nil, errNeedsJava
}

// TransformBootClass leaves a class that agents must see to the instruction that needs it.
func (quiet) TransformBootClass(string, []byte) (loader.Transformation, error) {
	return loader.Transformation{}, errNeedsJava
}

func (quiet) AsLinkageError(error) *loader.Error { return nil }

type resolver struct {
	vm  *rt.VM
	t   *rt.Thread // nil for Linked
	env loader.Env
}

func (l resolver) isQuiet() bool { return l.env != loader.Env(l.t) }

func (l resolver) instruction(m *loader.Method, bci int) (Operand, error) {
	in := classfile.Decode(m.Code().Bytes, bci)
	c, index := m.Edition(), uint16(in.A)
	switch in.Op {
	case classfile.Ldc:
		return l.constant(c, index)
	case classfile.Newarray:
		array, err := l.vm.Classes.Primitive(classfile.NewarrayType(in.A)).ArrayClass()
		return Operand{Class: array}, err
	case classfile.Getstatic, classfile.Putstatic, classfile.Getfield, classfile.Putfield:
		return l.field(m, in.Op, index)
	case classfile.Invokedynamic:
		return l.callSite(m, bci, func() (*loader.Resolution, error) { return l.vm.Linker.LinkCallSite(l.t, c, index) })
	case classfile.Invokevirtual, classfile.Invokespecial, classfile.Invokestatic, classfile.Invokeinterface:
		return l.call(m, bci, in.Op, index)
	}
	named, err := c.ResolveClass(l.env, index)
	switch {
	case err != nil:
	case in.Op == classfile.Anewarray:
		named, err = named.ArrayClass()
	case in.Op == classfile.New && named.Flags.Has(classfile.Abstract|classfile.Interface):
		err = rt.Errorf(loader.InstantiationError, "%v", named)
	case in.Op == classfile.New:
		return Operand{Class: named, Initialize: named}, nil
	}
	return Operand{Class: named}, err
}

// Constant resolves a loadable constant (JVMS §5.1) to a Cell or to Bits.
func Constant(t *rt.Thread, c *loader.Edition, index uint16) (Operand, error) {
	return resolver{t.VM, t, t}.constant(c, index)
}

func (l resolver) constant(c *loader.Edition, index uint16) (Operand, error) {
	t, tag := l.t, c.Pool().Tag(index)
	switch tag {
	case classfile.TagInteger, classfile.TagFloat, classfile.TagLong, classfile.TagDouble:
		return Operand{Bits: rt.Value(c.Pool().Bits(index))}, nil
	case classfile.TagClass:
		named, err := c.ResolveClass(l.env, index)
		if err != nil {
			return Operand{}, err
		}
		_, err = t.MirrorRef(named)
		return Operand{Cell: named.Mirror}, err
	}
	r, err := c.Resolve(l.env, index, func() (*loader.Resolution, error) {
		defer t.Release(t.Held())
		switch {
		case tag == classfile.TagString:
			s, err := t.Intern(c.Pool().Text(index))
			if err != nil {
				return nil, err
			}
			cell, err := c.Class().NewCell(s.Ref())
			return &loader.Resolution{Cell: cell}, err
		case l.isQuiet():
			return nil, errNeedsJava
		}
		return t.VM.Linker.LinkConstant(t, c, index)
	})
	if err != nil {
		return Operand{}, err
	}
	return Operand{Cell: r.Cell, Bits: rt.Value(r.Bits)}, nil
}

func (l resolver) field(m *loader.Method, op classfile.Opcode, index uint16) (Operand, error) {
	r, err := m.Edition().ResolveMember(l.env, index)
	if err != nil {
		return Operand{}, err
	}
	f, static := r.Field, op == classfile.Getstatic || op == classfile.Putstatic
	operand, kind, initializer := Operand{Field: f}, "non-static", "<init>"
	if static {
		operand.Initialize, kind, initializer = f.Class, "static", "<clinit>"
	}
	switch {
	case f.IsStatic() != static:
		err = rt.Errorf(loader.IncompatibleClassChangeError, "Expected %s field %v.%s", kind, r.Class, f.Name)
	case !f.Flags.Has(classfile.Final) || op == classfile.Getstatic || op == classfile.Getfield:
	case f.Class != m.Class:
		err = rt.Errorf(loader.IllegalAccessError,
			"Update to %s final field %v.%s attempted from a different class (%v) than the field's declaring class",
			kind, r.Class, f.Name, m.Class)
	case m.Name != initializer && m.Edition().File.Major >= loader.FirstStrictFinalVersion:
		err = rt.Errorf(loader.IllegalAccessError,
			"Update to %s final field %v.%s attempted from a different method (%s) than the initializer method %s ",
			kind, r.Class, f.Name, m.Name, initializer)
	}
	return operand, err
}

func (l resolver) call(m *loader.Method, bci int, op classfile.Opcode, index uint16) (Operand, error) {
	r, err := m.Edition().ResolveMember(l.env, index)
	if err != nil {
		return Operand{}, err
	}
	callee := r.Method
	switch {
	case op == classfile.Invokestatic && !callee.IsStatic():
		return Operand{}, rt.Errorf(loader.IncompatibleClassChangeError, "Expected static method '%v'", callee)
	case op == classfile.Invokestatic:
		return Operand{Method: callee, Initialize: callee.Class}, nil
	case callee.IsStatic() && !r.Class.IsInterface():
		return Operand{}, rt.Errorf(loader.IncompatibleClassChangeError, "Expecting non-static method '%v'", callee)
	case callee.IsStatic():
		return Operand{}, rt.Errorf(loader.IncompatibleClassChangeError, "Expected instance not static method '%v'", callee)
	case callee.Polymorphic && !callee.IsTrampoline():
		return l.callSite(m, bci, func() (*loader.Resolution, error) { return l.vm.Linker.LinkPolymorphic(l.t, m.Class, callee) })
	case op == classfile.Invokespecial:
		callee, err = m.Class.SelectSpecial(r.Class, callee)
		if err == nil && callee.IsAbstract() {
			err = rt.Errorf(loader.AbstractMethodError, "'%v'", callee)
		}
		return Operand{Method: callee}, err
	}
	operand := Operand{Method: callee, Dispatch: !callee.IsFinal()}
	// The verifier takes any object for an interface, so a call that does not search its table must check.
	if op == classfile.Invokeinterface && (r.Class != callee.Class || !operand.Dispatch) {
		operand.Class = r.Class
	}
	return operand, nil
}

func (l resolver) callSite(m *loader.Method, bci int, link func() (*loader.Resolution, error)) (Operand, error) {
	r, err := m.ResolveCallSite(l.env, bci, func() (*loader.Resolution, error) {
		if l.isQuiet() {
			return nil, errNeedsJava
		}
		defer l.t.Release(l.t.Held())
		return link()
	})
	if err != nil {
		return Operand{}, err
	}
	return Operand{Method: r.Method, Cell: r.Cell, Initialize: r.Method.Class}, nil
}
