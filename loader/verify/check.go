package verify

import (
	"fmt"

	"github.com/fastjvm/fastjvm/loader/classfile"
)

// typeCheck verifies a method in one pass, taking the types at each join from its stack map (JVMS §4.10.1).
func (v *verifier) typeCheck() {
	v.markInstructions()
	v.checkHandlerTable()
	v.checkLocalVariableTables()
	v.enterMethod()
	v.readStackMap()
	code, reachable := v.code.Bytes, true
	for bci, in := range classfile.Instructions(code) {
		v.bci = bci
		if declared := v.frames[bci]; declared != nil {
			if reachable {
				v.compare(&v.frame, declared, func() string { return "Instruction type does not match stack map" })
			}
			v.resume(declared)
		} else if !reachable {
			v.fail("Expecting a stack map frame", "")
		}
		if in.Op == classfile.Jsr || in.Op == classfile.Ret {
			v.fail(fmt.Sprintf("Bad instruction: %x", code[bci]), "A class with stack maps may have no subroutines")
		}
		v.checkOperands(in)
		v.reachHandlers()
		v.step(in)
		for target := range in.Targets(code, bci) {
			v.match(&v.frame, target, "Inconsistent stackmap frames at branch target %d")
		}
		reachable = in.Op.FallsThrough()
	}
	v.bci = len(code)
	if reachable {
		v.fail("Control flow falls through code end", "")
	}
}

// match checks a jump to target. headline is a format for that number.
func (v *verifier) match(f *frame, target int, headline string) {
	if !v.isInstruction(target) || v.frames[target] == nil {
		v.fail(fmt.Sprintf("Expecting a stackmap frame at branch target %d", target), "")
	}
	v.compare(f, v.frames[target], func() string { return fmt.Sprintf(headline, target) })
}

func (v *verifier) compare(f, declared *frame, headline func() string) {
	const clash = "Type %s (current frame, %s[%d]) is not assignable to %s (stack map)"
	v.spend(declared.size())
	if len(f.stack) != len(declared.stack) {
		v.fail(headline(), "The stack has %d slots, and the stack map's has %d", len(f.stack), len(declared.stack))
	}
	for i, wanted := range declared.locals {
		if found := f.local(i); found != wanted && !v.isAssignable(found, wanted) {
			v.fail(headline(), clash, v.describe(found), "locals", i, v.describe(wanted))
		}
	}
	for i, wanted := range declared.stack {
		// The engines must know which slots of the stack hold references, even ones that nothing can use.
		if found := f.stack[i]; !v.isAssignable(found, wanted) || wanted == top && found.isReference() {
			v.fail(headline(), clash, v.describe(found), "stack", i, v.describe(wanted))
		}
	}
	if f.mustConstruct && !declared.mustConstruct {
		v.fail(headline(), "The current frame has an uninitialized this, and the stack map has none")
	}
}
