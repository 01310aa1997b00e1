package build

import (
	"math"

	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// instruction translates one instruction. If the path does not go on to the next, Block is nil afterwards.
func (b *Builder) instruction(bci int, in classfile.Instruction) {
	b.moveTo(bci)
	if b.Stress {
		b.guessAtRandom()
	}
	pops, pushes, _ := in.Op.Effect()
	switch op := in.Op; {
	case op == classfile.Nop:
	case op <= classfile.Sipush:
		b.push(b.literal(in, classfile.TypeOf(pushes)))
	case op.IsLoad():
		b.push(b.values[in.A])
	case op.IsStore():
		b.store(in.A, b.pop())
	case op == classfile.Iinc:
		b.values[in.A] = b.With(ssa.Add, b.values[in.A], int64(in.B))
	case op >= classfile.Iaload && op <= classfile.Saload:
		b.loadElement(classfile.Type("IJFDLBCS"[op-classfile.Iaload]))
	case op >= classfile.Iastore && op <= classfile.Sastore:
		b.storeElement(classfile.Type("IJFDLBCS"[op-classfile.Iastore]))
	case op.IsShuffle():
		b.shuffle(op)
	case op >= classfile.Iadd && op <= classfile.Dcmpg:
		b.arithmetic(op, len(pops), ssa.TypeOf(classfile.TypeOf(pushes)))
	case op.IsConditional():
		b.branch(in, len(pops))
	case op == classfile.Goto:
		b.follow(0)
	case op.IsSwitch():
		b.selectCase(classfile.DecodeSwitch(b.method.Code().Bytes, bci))
	case op.IsReturn():
		b.leaveMethod()
	case op == classfile.Athrow:
		b.throw(b.nonNull(b.pop()))
	case op == classfile.Arraylength:
		b.push(b.length(b.nonNull(b.pop())))
	case op == classfile.Monitorenter:
		b.Emit(ssa.Lock, ssa.Void, b.nonNull(b.pop())).State = b.state()
	case op == classfile.Monitorexit: // locking is structured, so the object is locked
		b.Emit(ssa.Unlock, ssa.Void, b.pop())
	default:
		b.linked(in)
	}
}

func (b *Builder) literal(in classfile.Instruction, t classfile.Type) *ssa.Value {
	bits := int64(in.A)
	switch t {
	case classfile.Long:
		bits = int64(in.Op - classfile.Lconst0)
	case classfile.Float:
		bits = int64(math.Float32bits(float32(in.Op - classfile.Fconst0)))
	case classfile.Double:
		bits = int64(math.Float64bits(float64(in.Op - classfile.Dconst0)))
	}
	return b.Constant(ssa.TypeOf(t), bits)
}

func (b *Builder) store(local int, v *ssa.Value) {
	b.values[local] = v
	if v.Type.IsWide() {
		b.values[local+1] = nil
	}
}

func (b *Builder) shuffle(op classfile.Opcode) {
	pops, order := op.Shuffle()
	var popped [4]*ssa.Value
	b.top -= pops
	copy(popped[:], b.values[b.top:b.top+pops])
	for _, which := range []byte(order) {
		b.values[b.top] = popped[which-'0']
		b.top++
	}
}

// arithmeticOp returns the operation of an arithmetic instruction. Most come in runs, with one for each type.
func arithmeticOp(op classfile.Opcode) ssa.Op {
	switch {
	case op <= classfile.Dneg:
		return [...]ssa.Op{ssa.Add, ssa.Sub, ssa.Mul, ssa.Div, ssa.Rem, ssa.Neg}[(op-classfile.Iadd)/4]
	case op <= classfile.Lxor:
		return [...]ssa.Op{ssa.Shl, ssa.Shr, ssa.Ushr, ssa.And, ssa.Or, ssa.Xor}[(op-classfile.Ishl)/2]
	case op <= classfile.D2f:
		return ssa.Convert
	case op <= classfile.I2s:
		return ssa.Narrow
	}
	return ssa.Compare3
}

func (b *Builder) arithmetic(opcode classfile.Opcode, operands int, result ssa.Type) {
	op := arithmeticOp(opcode)
	v := b.NewValue(op, result)
	v.Args = b.List(operands)
	for i := operands - 1; i >= 0; i-- {
		v.Args[i] = b.pop()
	}
	switch {
	case op == ssa.Narrow:
		v.Width = classfile.Type("BCS"[opcode-classfile.I2b])
	case opcode == classfile.Fcmpl || opcode == classfile.Dcmpl:
		v.Aux = -1
	case opcode == classfile.Fcmpg || opcode == classfile.Dcmpg:
		v.Aux = 1
	case (op == ssa.Div || op == ssa.Rem) && !result.IsFloat():
		divisor := v.Args[1]
		proof := b.check(ssa.Condition{Cond: ssa.NotEqual, X: divisor, Y: b.Constant(result, 0)}, feedback.Division)
		v.Args[1] = b.Emit(ssa.Refine, result, divisor, proof)
		v.Args[1].Facts = divisor.Facts
	}
	b.push(b.Add(v))
}

// narrow cuts an int down to a result's or a field's type. javac has always done so, so the JDK's code is taken at its word.
func (b *Builder) narrow(v *ssa.Value, to classfile.Type) *ssa.Value {
	switch {
	case b.method.Class.Trusted:
		return v
	case to == classfile.Boolean:
		return b.With(ssa.And, v, 1)
	}
	return b.AsLoaded(v, to)
}

func (b *Builder) leaveMethod() {
	var result []*ssa.Value
	if b.method.Result != classfile.Void {
		result = append(result, b.narrow(b.pop(), b.method.Result))
	}
	if b.caller == nil {
		b.checkpoint(result...)
	}
	b.unlockMethod()
	if b.caller != nil {
		b.returns = b.paths.Append(b.returns, b.leaveWith(result...))
		return
	}
	b.Terminate(ssa.Return, result...)
	b.Block = nil
}

// linked translates an instruction that refers to the constant pool.
func (b *Builder) linked(in classfile.Instruction) {
	operand, isLinked := linking.Resolved(b.VM, b.method, b.bci)
	switch {
	case !isLinked && in.Op.IsTypeTest():
		b.expectNull(in.Op)
		return
	case !isLinked:
		b.exit(feedback.Unlinked)
		return
	}
	b.initialize(operand.Initialize)
	switch in.Op {
	case classfile.Ldc:
		if t := b.method.Pool().ConstantType(uint16(in.A)); t != classfile.Reference {
			b.push(b.Constant(ssa.TypeOf(t), int64(operand.Bits)))
		} else {
			b.push(b.objectIn(operand.Cell))
		}
	case classfile.Getstatic, classfile.Getfield:
		b.push(b.loadField(b.holderOf(operand.Field), operand.Field, orderOf(operand.Field)))
	case classfile.Putstatic, classfile.Putfield:
		b.putField(operand.Field)
	case classfile.New:
		b.push(b.allocate(ssa.New, operand.Class))
	case classfile.Newarray, classfile.Anewarray:
		b.push(b.allocate(ssa.NewArray, operand.Class, b.pop()))
	case classfile.Multianewarray:
		b.top -= in.B
		b.push(b.allocate(ssa.NewMultiArray, operand.Class, b.values[b.top:][:in.B]...))
	case classfile.Checkcast:
		b.push(b.cast(b.pop(), operand.Class))
	case classfile.Instanceof:
		b.push(b.testType(ssa.IsInstance, b.pop(), operand.Class))
	default:
		b.invoke(in, operand)
	}
}
