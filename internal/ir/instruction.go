package ir

import (
	"math"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// ended is what instruction returns when the path does not go on to another instruction.
const ended = -1

// instruction translates the instruction at bci, and returns where the next one is.
func (p *path) instruction(bci int) int {
	p.bci = bci
	code := p.method.Code().Bytes
	in := classfile.Decode(code, bci)
	pops, pushes, _ := in.Op.Effect()
	switch op := in.Op; {
	case op == classfile.Nop:
	case op <= classfile.Sipush:
		p.push(p.literal(in, classfile.TypeOf(pushes)))
	case op.IsLoad():
		p.load(in.A, classfile.TypeOf(pushes))
	case op.IsStore():
		p.store(in.A, p.pop(pops)[0], classfile.TypeOf(pops))
	case op == classfile.Iinc:
		local := p.read(p.method.scope.Base+int32(in.A), classfile.Int)
		p.store(in.A, p.binary(Add, classfile.Int, local, p.intConstant(in.B)), classfile.Int)
	case op >= classfile.Iaload && op <= classfile.Saload:
		p.loadElement(classfile.Type("IJFDLBCS"[op-classfile.Iaload]))
	case op >= classfile.Iastore && op <= classfile.Sastore:
		p.storeElement(classfile.Type("IJFDLBCS"[op-classfile.Iastore]), pops)
	case op == classfile.Dup || op == classfile.Dup2:
		return p.duplicate(in)
	case op >= classfile.Pop && op <= classfile.Swap:
		p.shuffle(op)
	case op >= classfile.Iadd && op <= classfile.Dcmpg:
		p.arithmetic(op, pops, classfile.TypeOf(pushes))
	case op.IsConditional():
		p.branch(in, pops)
		return ended
	case op == classfile.Goto:
		p.jump(in.A)
		return ended
	case op.IsSwitch():
		p.selectCase(classfile.DecodeSwitch(code, bci))
		return ended
	case op.IsReturn():
		p.leaveMethod()
		return ended
	case op == classfile.Athrow:
		p.emit(Throw, p.pop(pops)[0])
		return ended
	case op == classfile.Arraylength:
		p.push(p.length(p.pop(pops)[0]))
	case op == classfile.Monitorenter:
		p.trackMonitor()
		p.emit(Lock, p.pop(pops)[0])
	case op == classfile.Monitorexit:
		p.trackMonitor()
		p.emit(Unlock, p.pop(pops)[0])
	default:
		return p.linked(in)
	}
	return in.Next
}

func (p *path) literal(in classfile.Instruction, t classfile.Type) *Node {
	switch t {
	case classfile.Long:
		return p.constant(t, int64(in.Op-classfile.Lconst0))
	case classfile.Float:
		return p.constant(t, int64(math.Float32bits(float32(in.Op-classfile.Fconst0))))
	case classfile.Double:
		return p.constant(t, int64(math.Float64bits(float64(in.Op-classfile.Dconst0))))
	}
	return p.constant(t, int64(in.A))
}

func (p *path) load(local int, t classfile.Type) {
	p.pushAs(p.read(p.method.scope.Base+int32(local), t), t)
}

// duplicate makes "dup; store" into "store; load", which leaves no copy on the stack.
func (p *path) duplicate(in classfile.Instruction) int {
	next := classfile.Decode(p.method.Code().Bytes, in.Next)
	pops, _, _ := next.Op.Effect()
	t := classfile.TypeOf(pops)
	if !next.Op.IsStore() || (t.Slots() == 2) != (in.Op == classfile.Dup2) || p.startsBlock(in.Next) {
		p.shuffle(in.Op)
		return in.Next
	}
	p.store(next.A, p.pop(pops)[0], t)
	p.load(next.A, t)
	return next.Next
}

// linked translates an instruction that refers to the constant pool.
func (p *path) linked(in classfile.Instruction) int {
	operand, ok := p.link(p.method.Method, p.bci)
	if !ok && p.optimizing && in.Op.IsTypeTest() {
		p.expectNull(in.Op)
		return in.Next
	}
	if !ok {
		p.block.Next = p.giveUp(p.bci)
		return ended
	}
	p.initialize(operand.Initialize)
	switch in.Op {
	case classfile.Ldc:
		if t := p.method.Pool().ConstantType(uint16(in.A)); t != classfile.Reference {
			p.push(p.constant(t.Computational(), int64(operand.Bits)))
		} else {
			p.push(p.object(operand.Cell))
		}
	case classfile.Getstatic, classfile.Getfield:
		p.getField(operand.Field)
	case classfile.Putstatic, classfile.Putfield:
		p.putField(operand.Field)
	case classfile.New:
		p.newInstance(operand.Class)
	case classfile.Newarray, classfile.Anewarray:
		p.push(p.allocation(NewArray, operand.Class, int64(operand.Class.Shape.ElementShift), p.popOne(classfile.Int)))
	case classfile.Multianewarray:
		lengths := p.top() - int32(in.B)
		p.settleFrom(lengths)
		p.drop(int32(in.B))
		array := p.allocation(NewMultiArray, operand.Class, int64(lengths))
		array.C = int64(in.B)
		p.push(array)
	case classfile.Checkcast:
		p.push(p.cast(p.popOne(classfile.Reference), operand.Class))
	case classfile.Instanceof:
		p.push(p.instanceOf(p.popOne(classfile.Reference), operand.Class))
	default:
		if in.Op == classfile.Invokevirtual && operand.Method.IsStatic() {
			p.checkHandle(in)
		}
		if !p.invoke(operand, in.Next) {
			return ended
		}
	}
	return in.Next
}

// giveUp returns a block that leaves this translation, to go on with the instruction at bci.
func (p *path) giveUp(bci int) *Block {
	if p.optimizing {
		return p.exit(bci)
	}
	return p.place(bci)
}

// trackMonitor leaves the object on the operand stack.
func (p *path) trackMonitor() {
	if p.method.profile.HasUnstructuredLocking {
		p.shuffle(classfile.Dup)
		p.emit(Track, p.popOne(classfile.Reference))
	}
}

// lockMethod begins a synchronized method. A static one's mirror exists by now.
func (p *path) lockMethod() {
	m := p.method
	if !m.IsSynchronized() {
		return
	}
	if m.IsStatic() {
		p.store(int(m.Locals-1), p.object(m.Class.Mirror), classfile.Reference)
	} else {
		p.store(int(m.Locals-1), p.read(m.scope.Base, classfile.Reference), classfile.Reference)
	}
	p.emit(Lock, p.read(m.scope.Base+m.Locals-1, classfile.Reference))
}

// leaveMethod is the return instructions.
func (p *path) leaveMethod() {
	m := p.method
	if m.profile.HasUnstructuredLocking {
		p.emit(Track, p.constant(classfile.Reference, 0))
	}
	if m.IsSynchronized() {
		p.emit(Unlock, p.read(m.scope.Base+m.Locals-1, classfile.Reference))
	}
	if m.IsObjectConstructor() { // called through a method handle
		p.emit(Construct, p.read(m.scope.Base, classfile.Reference))
	}
	var result *Node
	if m.Result != classfile.Void {
		result = p.narrow(p.popOneAbove(1, m.Result), m.Result)
	}
	switch {
	case m.caller != nil:
		p.returnToCaller(result)
	case result == nil:
		p.emit(ReturnVoid).A = int64(m.Locals)
	default:
		p.emit(Return, result).A = int64(m.Locals)
	}
}

func (p *path) popOneAbove(held uint8, t classfile.Type) *Node {
	letter := [1]byte{byte(t.Computational())}
	return p.popAbove(held, string(letter[:]))[0]
}

// object returns a leaf for the constant in a cell.
func (p *path) object(cell heap.Cell) *Node {
	r := *p.memory.Cell(cell)
	if r == heap.Null {
		return p.constant(classfile.Reference, 0)
	}
	n := p.node(Cell, classfile.Reference)
	n.A, n.facts = int64(cell), facts{class: loader.ClassOf(p.memory.ShapeOf(r)), exact: true, nonNull: true}
	return n
}

// valueOf returns a leaf for a constant of any type, or nil if there is no room for its cell.
func (p *path) valueOf(v rt.Value, t classfile.Type) *Node {
	if t != classfile.Reference || v.Ref() == heap.Null {
		return p.constant(t.Computational(), int64(v))
	}
	cell, err := p.arena.NewCell(v.Ref())
	if err != nil {
		return nil
	}
	return p.object(cell)
}
