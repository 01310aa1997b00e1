package verify

import "github.com/fastjvm/fastjvm/loader/classfile"

// step applies an instruction whose operands have been checked to the frame. It is not for jsr and ret.
func (v *verifier) step(in classfile.Instruction) {
	switch op := in.Op; {
	case op.IsLoad():
		v.push(v.read(in.A, classfile.Type("IJFDL"[op-classfile.Iload])))
	case op.IsInvoke():
		v.invoke(op, v.memberAt(in.A))
	case op.IsFieldAccess():
		v.accessField(op, v.memberAt(in.A))
	case op.IsStore() && op != classfile.Astore:
		v.write(in.A, v.pop(primitive(in.Stores()), ""))
	case op.IsArrayLoad():
		v.loadElement(op, classfile.Type(elementTypes[op-classfile.Iaload]))
	case op.IsArrayStore():
		v.storeElement(op, classfile.Type(elementTypes[op-classfile.Iastore]))
	case op.IsShuffle():
		v.shuffle(op)
	case op.IsReturn():
		v.leave(classfile.Type("IJFDLV"[op-classfile.Ireturn]))
	default:
		v.stepOther(in)
	}
}

func (v *verifier) stepOther(in classfile.Instruction) {
	switch in.Op {
	case classfile.AconstNull:
		v.push(null)
	case classfile.Ldc:
		v.push(v.constantAt(in.A))
	case classfile.Astore:
		if last := len(v.stack) - 1; last >= 0 && v.stack[last].kind() == returnAddress {
			v.write(in.A, v.popSlot())
		} else {
			v.write(in.A, v.popReference())
		}
	case classfile.Iinc:
		v.read(in.A, classfile.Int)
	case classfile.Ifnull, classfile.Ifnonnull:
		v.popReference()
	case classfile.IfAcmpeq, classfile.IfAcmpne:
		v.popIdentity()
		v.popIdentity()
	case classfile.Monitorenter, classfile.Monitorexit:
		v.popIdentity()
	case classfile.New:
		v.push(uninitialized.with(v.bci))
	case classfile.Newarray:
		v.pop(integer, "")
		v.push(v.typeNamed("[" + string(rune(classfile.NewarrayType(in.A)))))
	case classfile.Anewarray:
		v.pop(integer, "")
		v.push(v.arrayOf(v.classAt(in.A)))
	case classfile.Multianewarray:
		for range in.B {
			v.pop(integer, "")
		}
		v.push(v.classAt(in.A))
	case classfile.Arraylength:
		if array := v.popReference(); array != null && !v.isArray(array) {
			v.clash(v.either(badOperand+" in arraylength", "Expecting to find array on stack"), array, "an array")
		}
		v.push(integer)
	case classfile.Athrow:
		v.pop(throwable, "Can only throw Throwable objects")
	case classfile.Checkcast:
		v.pop(object, "")
		v.push(v.classAt(in.A))
	case classfile.Instanceof:
		v.pop(object, "")
		v.push(integer)
	default: // only primitives are left
		pops, pushes, _ := in.Op.Effect()
		for i := len(pops) - 1; i >= 0; i-- {
			v.pop(primitive(classfile.Type(pops[i])), "")
		}
		if pushes != "" {
			v.push(primitive(classfile.TypeOf(pushes)))
		}
	}
}

// popIdentity takes an object to compare or to lock, which in an old class must be initialised.
func (v *verifier) popIdentity() {
	if v.inferring {
		v.pop(object, "")
	} else {
		v.popReference()
	}
}

// elementTypes is in the order of the opcodes that load and store elements.
const elementTypes = "IJFDLBCS"

func (v *verifier) popArray(op classfile.Opcode, element classfile.Type) vtype {
	v.pop(integer, "")
	array := v.popReference()
	if found := v.elementType(array); array != null && found != element && (found != classfile.Boolean || element != classfile.Byte) {
		wanted := "array of objects or arrays"
		if element != classfile.Reference {
			wanted = "array of " + element.Keyword() + "s"
		}
		v.clash(v.either(badOperand+" in "+op.String(), "Expecting to find "+wanted+" on stack"), array, "an "+wanted)
	}
	return array
}

func (v *verifier) loadElement(op classfile.Opcode, element classfile.Type) {
	switch array := v.popArray(op, element); {
	case element != classfile.Reference:
		v.push(primitive(element))
	case array == null:
		v.push(null)
	default:
		v.push(v.componentOf(array))
	}
}

func (v *verifier) storeElement(op classfile.Opcode, element classfile.Type) {
	if element == classfile.Reference {
		v.pop(object, "")
	} else {
		v.pop(primitive(element), "")
	}
	v.popArray(op, element)
}

// leave is the instruction that returns a value of type t.
func (v *verifier) leave(t classfile.Type) {
	const wrongType = "Wrong return type in function"
	var found vtype
	switch t {
	case classfile.Void:
		v.require(v.result == top, "Method expects a return value", wrongType)
		v.require(!v.mustConstruct, "Constructor must call super() or this() before return", "Constructor must call super() or this()")
		return
	case classfile.Reference:
		found = v.popReference()
	default:
		found = v.pop(primitive(t), "")
	}
	v.require(v.result != top, "Method does not expect a return value", wrongType)
	if !v.isAssignable(found, v.result) {
		v.clash(v.either("Bad return type", wrongType), found, v.describe(v.result))
	}
}

// reachHandlers passes the locals to the handlers that protect the current instruction, unless they have seen them.
func (v *verifier) reachHandlers() {
	if len(v.code.Handlers) == 0 || !v.handlersAreStale && v.marks[v.bci]&startsTry == 0 {
		return
	}
	v.spend(len(v.code.Handlers))
	caught := v.frame
	for _, h := range v.code.Handlers {
		if !h.Covers(v.bci) || !v.handlersAreStale && int(h.Start) != v.bci {
			continue
		}
		v.checkDepth(1)
		caught.stack = []vtype{v.caughtBy(h)}
		if v.inferring {
			v.merge(&caught, int(h.Target))
		} else {
			v.match(&caught, int(h.Target), "Stack map does not match the one at exception handler %d")
		}
	}
	v.handlersAreStale = false
}
