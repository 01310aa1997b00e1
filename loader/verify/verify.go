// Package verify checks that a class's code is type-safe before any of it runs (JVMS §4.10).
//
// One model of the instructions, step, turns the types before an instruction into those after it.
// Type checking compares the result with the class's stack maps; inference, for older classes,
// merges it into the successors until nothing changes. Types are names, and a class is loaded only
// when a question cannot be answered without it, as in HotSpot.
//
// The engines rely on this for every method of a linked class: its instructions are whole and name
// constants of the right kind, it has no subroutines, and each slot of the operand stack holds a
// reference on all paths to an instruction or on none. A value of a class type is null or an
// instance of that class, but one of an interface type may be any object.
package verify

import (
	"errors"

	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
	"github.com/fastjvm/fastjvm/loader/ledger"
)

// The class file versions at which the rules change.
const (
	firstWithClassConstants = 49
	firstWithStackMaps      = 50
	firstWithoutSubroutines = 51
	firstWithInterfaceCode  = 52
)

// Work is counted in steps, each about one comparison of two types.
const (
	// methodSteps bounds a method, and a class apart from stepsPerByte for each byte of its code.
	methodSteps  = 1 << 27
	stepsPerByte = 256
	// stepsToKeep is the price of keeping one type, so that the same limit bounds memory.
	stepsToKeep = 8
)

// Link verifies c's supertypes and then c, where that is called for, and expands their subroutines.
// A failure is not remembered: the next attempt finds it again, unless a missing class has turned up.
func Link(env loader.Env, c *loader.Class) error {
	if c.IsLinked() {
		return nil
	}
	if c.Super != nil {
		if err := Link(env, c.Super); err != nil {
			return err
		}
	}
	for _, direct := range c.Interfaces {
		if err := Link(env, direct); err != nil {
			return err
		}
	}
	if !c.NeedsVerifying() && c.File.Major >= firstWithoutSubroutines {
		c.FinishLinking(nil)
		return nil
	}
	m := takeMemory(c.Loader.Registry)
	defer m.giveBack(c.Loader.Registry)
	m.bodies = c.UnlinkedCode(m.bodies[:0])
	if err := newVerifier(env, c, m).run(); err != nil {
		return err
	}
	c.FinishLinking(m.bodies)
	return nil
}

// A verifier works on one class, a method at a time. It fails by panicking with a refusal.
type verifier struct {
	*memory
	env   loader.Env
	class *loader.Class
	pool  *classfile.Pool
	this  vtype
	// proof, unless nil, gets the loads.
	proof *ledger.Proof
	// inferring selects the rules and the wording of HotSpot's verifier for old classes.
	inferring       bool
	classStepsLeft  int
	methodStepsLeft int

	method *loader.Method
	code   *classfile.Code
	result vtype // top for void
	// callers and returns give the jsr instructions and the ret of a subroutine, by its start.
	callers map[int][]int
	returns map[int]int
	bci     int
	frame
	// handlersAreStale says that the locals have changed since the handlers last saw them.
	handlersAreStale bool
	// stackMapIsUnreadable marks a fault that HotSpot does not forgive in any version.
	stackMapIsUnreadable bool
	// namesMissingNew marks one that it forgives in version 50, provided that the rest of the frame can be read.
	namesMissingNew bool

	// graph and pending serve inference.
	graph   *flow.Graph
	pending flow.Worklist
}

func newVerifier(env loader.Env, c *loader.Class, m *memory) *verifier {
	v := &verifier{memory: m, env: env, class: c, pool: c.Pool(), classStepsLeft: methodSteps}
	v.classes, v.members = zeroed(v.classes, v.pool.Len()), zeroed(v.members, v.pool.Len())
	for i := range v.bodies {
		v.classStepsLeft += stepsPerByte * len(v.bodies[i].Bytes)
	}
	v.nameKnownTypes()
	return v
}

func (v *verifier) run() (err error) {
	if v.class.NeedsVerifying() {
		err = v.verifyOnce()
	}
	if err != nil || v.class.File.Major >= firstWithoutSubroutines {
		return err
	}
	v.inferring = true
	return v.forEach(v.expandSubroutines)
}

func (v *verifier) verify() error {
	if v.inferring = v.class.File.Major < firstWithStackMaps; v.inferring {
		return v.forEach(v.infer)
	}
	err := v.forEach(v.typeCheck)
	if v.class.File.Major == firstWithStackMaps && blamesCode(err) && !v.stackMapIsUnreadable {
		// The first version with stack maps may have wrong ones. If inference fails too, HotSpot reports the first fault.
		v.inferring = true
		if second := v.forEach(v.infer); !blamesCode(second) {
			return second
		}
	}
	return err
}

func blamesCode(err error) bool {
	failure, ok := errors.AsType[*loader.Error](err)
	return ok && (failure.Class == loader.VerifyError || failure.Class == loader.ClassFormatError)
}

func (v *verifier) forEach(visit func()) (err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case refusal:
			err = problem.error
		default:
			panic(problem)
		}
	}()
	for i := range v.bodies {
		if len(v.bodies[i].Bytes) > 0 {
			v.method, v.code = &v.class.Methods[i], &v.bodies[i]
			v.bci = 0
			v.methodStepsLeft = methodSteps
			visit()
		}
	}
	return nil
}

// expandSubroutines spares the engines jsr and ret. The copy is what runs, so it is verified too.
func (v *verifier) expandSubroutines() {
	if err := classfile.ExpandSubroutines(v.code, v.pool); err != nil {
		v.fail(err.Error(), "")
	}
	if v.code.Origins != nil && v.class.NeedsVerifying() {
		v.spend(stepsPerByte * (len(v.code.Bytes) + len(v.code.Handlers)))
		v.infer()
	}
}

func (v *verifier) spend(steps int) {
	v.classStepsLeft -= steps
	v.methodStepsLeft -= steps
	if v.methodStepsLeft < 0 || v.classStepsLeft < 0 {
		const detail = "It passes fastjvm's limit of %d steps; split it, or give it fewer locals or handlers"
		v.fail("Method is too complex to verify", detail, methodSteps)
	}
}
