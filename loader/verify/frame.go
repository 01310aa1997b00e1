package verify

import (
	"fmt"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// A frame holds the types before an instruction. Locals past the end of the slice are top.
type frame struct {
	locals, stack []vtype
	// mustConstruct is set while a constructor has yet to call another on this.
	mustConstruct bool
	subroutines   []subroutine // those under way, outermost first
}

func (f *frame) local(i int) vtype {
	if i < len(f.locals) {
		return f.locals[i]
	}
	return top
}

func (f *frame) size() int { return 1 + len(f.locals) + len(f.stack) + len(f.subroutines) }

func (f *frame) copyFrom(other *frame) {
	f.locals, f.stack = append(f.locals[:0], other.locals...), append(f.stack[:0], other.stack...)
	f.mustConstruct, f.subroutines = other.mustConstruct, append(f.subroutines[:0], other.subroutines...)
}

// resume makes a copy of f the current frame.
func (v *verifier) resume(f *frame) {
	v.spend(f.size())
	v.copyFrom(f)
	v.handlersAreStale = true
}

// enterMethod makes the frame that the method starts with.
func (v *verifier) enterMethod() {
	v.resume(&frame{})
	switch m := v.method; {
	case m.IsStatic():
	case m.Name == "<init>" && v.this != object:
		v.locals, v.mustConstruct = append(v.locals, uninitializedThis), true
	default:
		v.locals = append(v.locals, v.this)
	}
	v.spend(len(v.method.Descriptor))
	result := v.method.Descriptor[len("()"):]
	for parameter := range classfile.Parameters(v.method.Descriptor) {
		v.locals, result = appendSlots(v.locals, v.typeOf(parameter)), result[len(parameter):]
	}
	v.bci, v.result = 0, v.typeOf(result)
}

func (v *verifier) push(t vtype) {
	v.stack = appendSlots(v.stack, t)
	v.checkDepth(len(v.stack))
}

func (v *verifier) checkDepth(slots int) {
	v.require(slots <= int(v.code.MaxStack), "Operand stack overflow", "Stack size too large")
}

func (v *verifier) popSlot() vtype {
	v.require(len(v.stack) > 0, "Operand stack underflow", "Unable to pop operand off an empty stack")
	t := v.stack[len(v.stack)-1]
	v.stack = v.stack[:len(v.stack)-1]
	return t
}

const badOperand = "Bad type on operand stack"

// pop takes a value that can be assigned to wanted. wrongClass is what inference says of an object that cannot.
func (v *verifier) pop(wanted vtype, wrongClass string) vtype {
	found := v.popSlot()
	if wanted.isWide() && found == wanted+1 {
		found = v.popSlot()
	}
	if found != wanted && !v.isAssignable(found, wanted) {
		switch {
		case wanted.kind() != reference:
			wrongClass = "Expecting to find " + v.describe(wanted) + " on stack"
		case !found.isObject():
			wrongClass = noObject
		}
		v.clash(v.either(badOperand, wrongClass), found, v.describe(wanted))
	}
	return found
}

const noObject = "Expecting to find object/array on stack"

func (v *verifier) popReference() vtype {
	found := v.popSlot()
	if !found.isReference() {
		v.clash(v.either(badOperand, noObject), found, "reference type")
	}
	return found
}

// shuffle is the instructions from pop to swap, which must not take a long or a double apart.
func (v *verifier) shuffle(op classfile.Opcode) {
	pops, order := op.Shuffle()
	var popped [4]vtype
	for i := pops - 1; i >= 0; i-- {
		popped[i] = v.popSlot()
	}
	upper := 0 // where the slots start that move past the others
	if order != "" {
		upper = int(order[0] - '0')
	}
	for i, t := range popped[:pops] {
		if t == top && !v.inferring || t.isEnd() && (i == 0 || i == upper) {
			v.clash(v.either(badOperand, "Attempt to split long or double on the stack"), t, "category1 type")
		}
	}
	for _, which := range []byte(order) {
		v.stack = append(v.stack, popped[which-'0'])
	}
	v.checkDepth(len(v.stack))
}

// read returns the type of a local, which must hold a value of type t.
func (v *verifier) read(i int, t classfile.Type) vtype {
	found, wanted := v.local(i), primitive(t)
	if t == classfile.Reference && found.isReference() {
		wanted = found
	} else if t == classfile.Reference {
		wanted = object
	}
	if found != wanted || wanted.isWide() && v.local(i+1) != wanted+1 {
		checking, headline := "Bad local variable type", fmt.Sprintf("Register %d contains wrong type", i)
		switch {
		case wanted.isWide() && i+1 >= len(v.locals):
			checking, headline = pairOverflows, fmt.Sprintf("Accessing value from uninitialized register pair %d/%d", i, i+1)
		case wanted.isWide():
			headline = fmt.Sprintf("Register pair %d/%d contains wrong type", i, i+1)
		case found == top:
			headline = fmt.Sprintf("Accessing value from uninitialized register %d", i)
		case found.kind() == returnAddress && t == classfile.Reference:
			headline = fmt.Sprintf("Cannot load return address from register %d", i)
		}
		v.fail(v.either(checking, headline), "Type %s (locals[%d]) is not assignable to %s", v.describe(found), i, v.describe(wanted))
	}
	for half := range t.Slots() {
		v.touch(i + half)
	}
	return found
}

func (v *verifier) write(i int, t vtype) {
	v.writeSlot(i, t)
	if t.isWide() {
		v.writeSlot(i+1, t+1)
	}
}

func (v *verifier) writeSlot(i int, t vtype) {
	v.touch(i)
	if missing := i + 1 - len(v.locals); missing > 0 {
		v.spend(missing)
		v.locals = append(v.locals, make([]vtype, missing)...)
	}
	switch old := v.locals[i]; {
	case old == t:
		return
	case old.isWide() && v.local(i+1) == old+1:
		v.locals[i+1] = top
	case old.isEnd() && v.locals[i-1] == old-1:
		v.locals[i-1] = top
	}
	v.locals[i], v.handlersAreStale = t, true
}

// replace changes every copy of a type.
func (v *verifier) replace(old, t vtype) {
	v.spend(v.size())
	for i, found := range v.locals {
		if found == old {
			v.writeSlot(i, t)
		}
	}
	for i, found := range v.stack {
		if found == old {
			v.stack[i] = t
		}
	}
}

// keep returns a copy of slots that outlives the current instruction.
func (v *verifier) keep(slots []vtype) []vtype {
	v.spend(stepsToKeep * len(slots))
	return v.slotStore.keep(slots...)
}
