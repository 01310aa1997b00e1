package naive

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Run implements rt.Engine. Each case of the switch steps pc over its operands only; the loop steps
// over the opcode. The labels are the steps that many opcodes share.
//
// Go stops inlining into a function beyond 5,000 syntax nodes, which would turn every stack access
// into a call. Put new work into a function of its own.
func (*engine) Run(t *rt.Thread, callee *loader.Method, f rt.Frame) bool {
	var (
		// The machine's registers, together with f.
		m    *method
		code []byte
		pc   int
		sp   stack

		// What a case passes to a label.
		o      *operand
		taken  bool
		target int
		result rt.Value
		err    error

		from *site
		ok   bool
	)

enter: // f has callee's arguments and its header
	if m = methodOf(t, callee); !m.plain || t.Attention(f) {
		if m, ok = m.enter(t, f); !ok {
			goto propagate
		}
		if m.native != nil {
			if result, ok = m.native.Call(t, f); !ok {
				if m.tracer != nil {
					m.tracer.threw(t, m, false)
				}
				goto propagate
			}
			goto leave
		}
	}
	pc, sp = 0, m.emptyStack(f)
resume: // apart from next, so that the loop need not save m, f and code on every turn
	code = m.code

next:
	for {
		switch op := classfile.Opcode(code[pc]); op {
		// Constants.
		case classfile.Nop:
		case classfile.AconstNull:
			sp = sp.putRef(0, heap.Null)
		case classfile.IconstM1,
			classfile.Iconst0, classfile.Iconst1, classfile.Iconst2, classfile.Iconst3, classfile.Iconst4, classfile.Iconst5:
			sp = sp.putInt(0, int32(op)-int32(classfile.Iconst0))
		case classfile.Lconst0, classfile.Lconst1:
			sp = sp.putLong(0, int64(op-classfile.Lconst0))
		case classfile.Fconst0, classfile.Fconst1, classfile.Fconst2:
			sp = sp.putFloat(0, float32(op-classfile.Fconst0))
		case classfile.Dconst0, classfile.Dconst1:
			sp = sp.putDouble(0, float64(op-classfile.Dconst0))
		case classfile.Bipush:
			sp, pc = sp.putInt(0, int32(int8(code[pc+1]))), pc+1
		case classfile.Sipush:
			sp, pc = sp.putInt(0, int32(s2(code, pc))), pc+2
		case classfile.Ldc:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			sp, pc = sp.put(0, o.constant(t), 1), pc+1
		case classfile.LdcW, classfile.Ldc2W:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			sp, pc = sp.put(0, o.constant(t), o.slots), pc+2

		// Locals.
		case classfile.Iload, classfile.Fload, classfile.Aload:
			sp, pc = sp.load(f, int32(code[pc+1]), 1), pc+1
		case classfile.Lload, classfile.Dload:
			sp, pc = sp.load(f, int32(code[pc+1]), 2), pc+1
		case classfile.Iload0, classfile.Fload0, classfile.Aload0:
			sp = sp.load(f, 0, 1)
		case classfile.Lload0, classfile.Dload0:
			sp = sp.load(f, 0, 2)
		case classfile.Iload1, classfile.Fload1, classfile.Aload1:
			sp = sp.load(f, 1, 1)
		case classfile.Lload1, classfile.Dload1:
			sp = sp.load(f, 1, 2)
		case classfile.Iload2, classfile.Fload2, classfile.Aload2:
			sp = sp.load(f, 2, 1)
		case classfile.Lload2, classfile.Dload2:
			sp = sp.load(f, 2, 2)
		case classfile.Iload3, classfile.Fload3, classfile.Aload3:
			sp = sp.load(f, 3, 1)
		case classfile.Lload3, classfile.Dload3:
			sp = sp.load(f, 3, 2)
		case classfile.Istore, classfile.Fstore, classfile.Astore:
			sp, pc = sp.store(f, int32(code[pc+1]), 1), pc+1
		case classfile.Lstore, classfile.Dstore:
			sp, pc = sp.store(f, int32(code[pc+1]), 2), pc+1
		case classfile.Istore0, classfile.Fstore0, classfile.Astore0:
			sp = sp.store(f, 0, 1)
		case classfile.Lstore0, classfile.Dstore0:
			sp = sp.store(f, 0, 2)
		case classfile.Istore1, classfile.Fstore1, classfile.Astore1:
			sp = sp.store(f, 1, 1)
		case classfile.Lstore1, classfile.Dstore1:
			sp = sp.store(f, 1, 2)
		case classfile.Istore2, classfile.Fstore2, classfile.Astore2:
			sp = sp.store(f, 2, 1)
		case classfile.Lstore2, classfile.Dstore2:
			sp = sp.store(f, 2, 2)
		case classfile.Istore3, classfile.Fstore3, classfile.Astore3:
			sp = sp.store(f, 3, 1)
		case classfile.Lstore3, classfile.Dstore3:
			sp = sp.store(f, 3, 2)
		case classfile.Iinc:
			*f.Slot(int32(code[pc+1])) += rt.Value(int8(code[pc+2]))
			pc += 2
		case classfile.Wide:
			sp, pc = wide(code, pc, f, sp)
			continue

		// Arrays.
		case classfile.Iaload, classfile.Faload, classfile.Aaload:
			if !hasElement(t, sp, 2) {
				goto badElement
			}
			sp = sp.putInt(2, *element[int32](t, sp, 2, 4))
		case classfile.Laload, classfile.Daload:
			if !hasElement(t, sp, 2) {
				goto badElement
			}
			sp = sp.putLong(2, *element[int64](t, sp, 2, 8))
		case classfile.Baload:
			if !hasElement(t, sp, 2) {
				goto badElement
			}
			sp = sp.putInt(2, int32(*element[int8](t, sp, 2, 1)))
		case classfile.Caload:
			if !hasElement(t, sp, 2) {
				goto badElement
			}
			sp = sp.putInt(2, int32(*element[uint16](t, sp, 2, 2)))
		case classfile.Saload:
			if !hasElement(t, sp, 2) {
				goto badElement
			}
			sp = sp.putInt(2, int32(*element[int16](t, sp, 2, 2)))
		case classfile.Iastore, classfile.Fastore:
			if !hasElement(t, sp, 3) {
				goto badElement
			}
			*element[int32](t, sp, 3, 4), sp = sp.int(1), sp.pop(3)
		case classfile.Lastore, classfile.Dastore:
			if !hasElement(t, sp, 4) {
				goto badElement
			}
			*element[int64](t, sp, 4, 8), sp = sp.long(2), sp.pop(4)
		case classfile.Bastore:
			if !hasElement(t, sp, 3) {
				goto badElement
			}
			*element[int8](t, sp, 3, 1), sp = byteFor(t, sp.ref(3), sp.int(1)), sp.pop(3)
		case classfile.Castore, classfile.Sastore:
			if !hasElement(t, sp, 3) {
				goto badElement
			}
			*element[int16](t, sp, 3, 2), sp = int16(sp.int(1)), sp.pop(3)
		case classfile.Aastore:
			if !hasElement(t, sp, 3) {
				goto badElement
			}
			if err = storeReference(t, sp.ref(3), sp.int(2), sp.ref(1)); err != nil {
				goto throw
			}
			sp = sp.pop(3)
		case classfile.Arraylength:
			if sp.ref(1) == heap.Null {
				goto nullPointer
			}
			sp = sp.putInt(1, t.Length(sp.ref(1)))

		// The operand stack.
		case classfile.Pop:
			sp = sp.pop(1)
		case classfile.Pop2:
			sp = sp.pop(2)
		case classfile.Dup:
			sp = sp.put(0, sp.value(1), 1)
		case classfile.DupX1:
			sp = sp.duplicate(1, 1)
		case classfile.DupX2:
			sp = sp.duplicate(1, 2)
		case classfile.Dup2:
			sp = sp.duplicate(2, 0)
		case classfile.Dup2X1:
			sp = sp.duplicate(2, 1)
		case classfile.Dup2X2:
			sp = sp.duplicate(2, 2)
		case classfile.Swap:
			sp = sp.duplicate(1, 1).pop(1)

		// Arithmetic.
		case classfile.Iadd:
			sp = sp.putInt(2, sp.int(2)+sp.int(1))
		case classfile.Ladd:
			sp = sp.putLong(4, sp.long(4)+sp.long(2))
		case classfile.Fadd:
			sp = sp.putFloat(2, sp.float(2)+sp.float(1))
		case classfile.Dadd:
			sp = sp.putDouble(4, sp.double(4)+sp.double(2))
		case classfile.Isub:
			sp = sp.putInt(2, sp.int(2)-sp.int(1))
		case classfile.Lsub:
			sp = sp.putLong(4, sp.long(4)-sp.long(2))
		case classfile.Fsub:
			sp = sp.putFloat(2, sp.float(2)-sp.float(1))
		case classfile.Dsub:
			sp = sp.putDouble(4, sp.double(4)-sp.double(2))
		case classfile.Imul:
			sp = sp.putInt(2, sp.int(2)*sp.int(1))
		case classfile.Lmul:
			sp = sp.putLong(4, sp.long(4)*sp.long(2))
		case classfile.Fmul:
			sp = sp.putFloat(2, sp.float(2)*sp.float(1))
		case classfile.Dmul:
			sp = sp.putDouble(4, sp.double(4)*sp.double(2))
		case classfile.Idiv:
			if sp.int(1) == 0 {
				goto divisionByZero
			}
			sp = sp.putInt(2, sp.int(2)/sp.int(1))
		case classfile.Ldiv:
			if sp.long(2) == 0 {
				goto divisionByZero
			}
			sp = sp.putLong(4, sp.long(4)/sp.long(2))
		case classfile.Fdiv:
			sp = sp.putFloat(2, sp.float(2)/sp.float(1))
		case classfile.Ddiv:
			sp = sp.putDouble(4, sp.double(4)/sp.double(2))
		case classfile.Irem:
			if sp.int(1) == 0 {
				goto divisionByZero
			}
			sp = sp.putInt(2, sp.int(2)%sp.int(1))
		case classfile.Lrem:
			if sp.long(2) == 0 {
				goto divisionByZero
			}
			sp = sp.putLong(4, sp.long(4)%sp.long(2))
		case classfile.Frem:
			sp = sp.putFloat(2, floatRemainder(sp.float(2), sp.float(1)))
		case classfile.Drem:
			sp = sp.putDouble(4, math.Mod(sp.double(4), sp.double(2)))
		case classfile.Iand:
			sp = sp.putInt(2, sp.int(2)&sp.int(1))
		case classfile.Land:
			sp = sp.putLong(4, sp.long(4)&sp.long(2))
		case classfile.Ior:
			sp = sp.putInt(2, sp.int(2)|sp.int(1))
		case classfile.Lor:
			sp = sp.putLong(4, sp.long(4)|sp.long(2))
		case classfile.Ixor:
			sp = sp.putInt(2, sp.int(2)^sp.int(1))
		case classfile.Lxor:
			sp = sp.putLong(4, sp.long(4)^sp.long(2))
		case classfile.Ineg:
			sp = sp.putInt(1, -sp.int(1))
		case classfile.Lneg:
			sp = sp.putLong(2, -sp.long(2))
		case classfile.Fneg:
			sp = sp.putFloat(1, -sp.float(1))
		case classfile.Dneg:
			sp = sp.putDouble(2, -sp.double(2))
		case classfile.Ishl:
			sp = sp.putInt(2, sp.int(2)<<(sp.int(1)&31))
		case classfile.Lshl:
			sp = sp.putLong(3, sp.long(3)<<(sp.int(1)&63))
		case classfile.Ishr:
			sp = sp.putInt(2, sp.int(2)>>(sp.int(1)&31))
		case classfile.Lshr:
			sp = sp.putLong(3, sp.long(3)>>(sp.int(1)&63))
		case classfile.Iushr:
			sp = sp.putInt(2, int32(uint32(sp.int(2))>>(sp.int(1)&31)))
		case classfile.Lushr:
			sp = sp.putLong(3, int64(uint64(sp.long(3))>>(sp.int(1)&63)))

		// Conversions and comparisons.
		case classfile.I2l:
			sp = sp.putLong(1, int64(sp.int(1)))
		case classfile.I2f:
			sp = sp.putFloat(1, float32(sp.int(1)))
		case classfile.I2d:
			sp = sp.putDouble(1, float64(sp.int(1)))
		case classfile.L2i:
			sp = sp.putInt(2, int32(sp.long(2)))
		case classfile.L2f:
			sp = sp.putFloat(2, float32(sp.long(2)))
		case classfile.L2d:
			sp = sp.putDouble(2, float64(sp.long(2)))
		case classfile.F2i:
			sp = sp.putInt(1, rt.DoubleToInt(float64(sp.float(1))))
		case classfile.F2l:
			sp = sp.putLong(1, rt.DoubleToLong(float64(sp.float(1))))
		case classfile.F2d:
			sp = sp.putDouble(1, float64(sp.float(1)))
		case classfile.D2i:
			sp = sp.putInt(2, rt.DoubleToInt(sp.double(2)))
		case classfile.D2l:
			sp = sp.putLong(2, rt.DoubleToLong(sp.double(2)))
		case classfile.D2f:
			sp = sp.putFloat(2, float32(sp.double(2)))
		case classfile.I2b:
			sp = sp.putInt(1, int32(int8(sp.int(1))))
		case classfile.I2c:
			sp = sp.putInt(1, int32(uint16(sp.int(1))))
		case classfile.I2s:
			sp = sp.putInt(1, int32(int16(sp.int(1))))
		case classfile.Lcmp:
			sp = sp.putInt(4, compare(sp.long(4), sp.long(2), 0))
		case classfile.Fcmpl:
			sp = sp.putInt(2, compare(sp.float(2), sp.float(1), -1))
		case classfile.Fcmpg:
			sp = sp.putInt(2, compare(sp.float(2), sp.float(1), 1))
		case classfile.Dcmpl:
			sp = sp.putInt(4, compare(sp.double(4), sp.double(2), -1))
		case classfile.Dcmpg:
			sp = sp.putInt(4, compare(sp.double(4), sp.double(2), 1))

		// Branches.
		case classfile.Ifeq:
			taken, sp = sp.int(1) == 0, sp.pop(1)
			goto branch
		case classfile.Ifne:
			taken, sp = sp.int(1) != 0, sp.pop(1)
			goto branch
		case classfile.Iflt:
			taken, sp = sp.int(1) < 0, sp.pop(1)
			goto branch
		case classfile.Ifge:
			taken, sp = sp.int(1) >= 0, sp.pop(1)
			goto branch
		case classfile.Ifgt:
			taken, sp = sp.int(1) > 0, sp.pop(1)
			goto branch
		case classfile.Ifle:
			taken, sp = sp.int(1) <= 0, sp.pop(1)
			goto branch
		case classfile.IfIcmpeq:
			taken, sp = sp.int(2) == sp.int(1), sp.pop(2)
			goto branch
		case classfile.IfIcmpne:
			taken, sp = sp.int(2) != sp.int(1), sp.pop(2)
			goto branch
		case classfile.IfIcmplt:
			taken, sp = sp.int(2) < sp.int(1), sp.pop(2)
			goto branch
		case classfile.IfIcmpge:
			taken, sp = sp.int(2) >= sp.int(1), sp.pop(2)
			goto branch
		case classfile.IfIcmpgt:
			taken, sp = sp.int(2) > sp.int(1), sp.pop(2)
			goto branch
		case classfile.IfIcmple:
			taken, sp = sp.int(2) <= sp.int(1), sp.pop(2)
			goto branch
		case classfile.IfAcmpeq:
			taken, sp = sp.ref(2) == sp.ref(1), sp.pop(2)
			goto branch
		case classfile.IfAcmpne:
			taken, sp = sp.ref(2) != sp.ref(1), sp.pop(2)
			goto branch
		case classfile.Ifnull:
			taken, sp = sp.ref(1) == heap.Null, sp.pop(1)
			goto branch
		case classfile.Ifnonnull:
			taken, sp = sp.ref(1) != heap.Null, sp.pop(1)
			goto branch
		case classfile.Goto:
			target = pc + s2(code, pc)
			goto jump
		case classfile.GotoW:
			target = classfile.Decode(code, pc).A
			goto jump
		case classfile.Tableswitch:
			target, sp = tableTarget(code, pc, sp.int(1)), sp.pop(1)
			goto jump
		case classfile.Lookupswitch:
			target, sp = lookupTarget(code, pc, sp.int(1)), sp.pop(1)
			goto jump

		// Fields.
		case classfile.Getstatic:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if err = o.initialize(t, f); err != nil {
				goto throw
			}
			sp, pc = sp.put(0, o.get(t, o.statics(t)), o.slots), pc+2
		case classfile.Putstatic:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if err = o.initialize(t, f); err != nil {
				goto throw
			}
			o.set(t, o.statics(t), sp.value(o.slots))
			sp, pc = sp.pop(o.slots), pc+2
		case classfile.Getfield:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if sp.ref(1) == heap.Null {
				goto nullPointer
			}
			sp, pc = sp.put(1, o.get(t, sp.ref(1)), o.slots), pc+2
		case classfile.Putfield:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if sp.ref(o.slots+1) == heap.Null {
				goto nullPointer
			}
			o.set(t, sp.ref(o.slots+1), sp.value(o.slots))
			sp, pc = sp.pop(o.slots+1), pc+2

		// Calls and returns.
		case classfile.Invokestatic, classfile.Invokedynamic:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			callee = o.Method
			goto invoke
		case classfile.Invokevirtual, classfile.Invokespecial, classfile.Invokeinterface:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if callee, err = o.selectFor(t, sp.ref(o.slots)); err != nil {
				goto throw
			}
			goto invoke
		case classfile.Ireturn:
			result = rt.Narrow(sp.value(1), m.Result)
			goto leave
		case classfile.Freturn, classfile.Areturn:
			result = sp.value(1)
			goto leave
		case classfile.Lreturn, classfile.Dreturn:
			result = sp.value(2)
			goto leave
		case classfile.Return:
			result = 0
			goto leave
		case classfile.Athrow:
			if sp.ref(1) == heap.Null {
				goto nullPointer
			}
			err = t.Throw(sp.ref(1))
			goto throw

		// Objects.
		case classfile.New:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if sp, err = o.newInstance(t, f, sp); err != nil {
				goto throw
			}
			pc += 2
		case classfile.Newarray:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if sp, err = o.newArray(t, f, sp); err != nil {
				goto throw
			}
			pc++
		case classfile.Anewarray:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if sp, err = o.newArray(t, f, sp); err != nil {
				goto throw
			}
			pc += 2
		case classfile.Multianewarray:
			if o = m.operands[pc].Load(); o == nil {
				goto link
			}
			if sp, err = o.newMultiArray(t, f, sp, int(code[pc+3])); err != nil {
				goto throw
			}
			pc += 3
		case classfile.Checkcast:
			if sp.ref(1) != heap.Null { // null passes without the class being resolved
				if o = m.operands[pc].Load(); o == nil {
					goto link
				}
				if c := t.ClassOfObject(sp.ref(1)); !c.IsSubtypeOf(o.Class) {
					err = rt.BadCast(c, o.Class)
					goto throw
				}
			}
			pc += 2
		case classfile.Instanceof:
			if sp.ref(1) != heap.Null { // null is 0 as it stands
				if o = m.operands[pc].Load(); o == nil {
					goto link
				}
				sp = sp.put(1, rt.BoolValue(t.ClassOfObject(sp.ref(1)).IsSubtypeOf(o.Class)), 1)
			}
			pc += 2
		case classfile.Monitorenter:
			if sp.ref(1) == heap.Null {
				goto nullPointer
			}
			if err = m.track(t, f, pc, sp.ref(1)); err != nil {
				goto throw
			}
			if err = m.lock(t, f, pc, sp.ref(1)); err != nil {
				goto throw
			}
			sp = sp.pop(1)
		case classfile.Monitorexit:
			if sp.ref(1) == heap.Null {
				goto nullPointer
			}
			if err = m.track(t, f, pc, sp.ref(1)); err != nil {
				goto throw
			}
			if err = t.Locks.Unlock(sp.ref(1)); err != nil {
				goto throw
			}
			sp = sp.pop(1)

		case breakpoint:
			m = m.tracer.step(t, m, f, pc)
			goto resume

		default: // the loader has expanded jsr and ret
			err = rt.Errorf(loader.VerifyError, "Bad instruction %#x at %d in '%v'", uint8(op), pc, m.Method)
			goto throw
		}
		pc++
	}

branch:
	if !taken {
		pc += 3
		goto next
	}
	target = pc + s2(code, pc)
jump:
	if target <= pc && t.Attention(f) {
		if err = m.poll(t, f, target); err != nil {
			pc = target
			goto throw
		}
	}
	pc = target
	goto next

link: // and then start the instruction again
	if err = m.link(t, f, pc); err != nil {
		goto throw
	}
	goto next

invoke:
	if err = o.initialize(t, f); err != nil {
		goto throw
	}
	if o.Cell != 0 {
		sp.putRef(0, *t.Cell(o.Cell))
	}
	sp = sp.pop(o.slots)
	rt.FrameAt(sp.free).Header(callee.Locals).Set(f, o.site)
	f = rt.FrameAt(sp.free)
	goto enter

leave:
	if m.finishes {
		if err = m.finish(t, f, pc, result); err != nil {
			goto throw
		}
	}
	sp = stack{f.At(0)}
	f, from = m.caller(f) // before the result, which may overwrite the header
	sp = sp.put(0, result, m.resultSlots)
	if from == nil {
		return true
	}
	m, pc = from.method, from.next
	goto resume

badElement:
	err = noElement(t, sp, classfile.Opcode(code[pc]))
	goto throw
divisionByZero:
	err = rt.DivisionByZero()
	goto throw
nullPointer:
	err = rt.NullPointer()
throw:
	if pc, ok = m.catch(t, f, pc, err); ok {
		sp = m.emptyStack(f).putRef(0, t.TakeException())
		if t.Attention(f) {
			// A handler can close a loop that has no branch.
			if err = m.poll(t, f, pc); err != nil {
				goto throw
			}
		}
		goto resume
	}
propagate: // an exception is pending, and f is done with
	if f, from = m.caller(f); from == nil {
		return false
	}
	m, pc, err = from.method, int(from.running.BCI), rt.ErrThrown
	goto throw
}
