package classfile

// StackEffect returns how many slots the instruction pops, and the type of what it pushes, or Void.
// It is not for the opcodes that Shuffle describes, nor for jsr.
func (in Instruction) StackEffect(pool *Pool) (pops int, pushes Type) {
	if popped, pushed, fixed := in.Op.Effect(); fixed {
		for i := range len(popped) {
			pops += Type(popped[i]).Slots()
		}
		return pops, TypeOf(pushed)
	}
	switch in.Op {
	case Ldc:
		return 0, pool.ConstantType(uint16(in.A))
	case Multianewarray:
		return in.B, Reference
	}
	_, _, descriptor := pool.Member(uint16(in.A))
	switch in.Op {
	case Getstatic:
		return 0, TypeOf(descriptor)
	case Getfield:
		return 1, TypeOf(descriptor)
	case Putstatic:
		return TypeOf(descriptor).Slots(), Void
	case Putfield:
		return 1 + TypeOf(descriptor).Slots(), Void
	}
	pops, result, _ := ParseSignature(descriptor)
	if in.Op != Invokestatic && in.Op != Invokedynamic {
		pops++
	}
	return pops, TypeOf(result)
}

// IsShuffle reports whether op is one of those from pop to swap.
func (op Opcode) IsShuffle() bool { return op >= Pop && op <= Swap }

// Stores returns the type that a decoded instruction stores into local A, or Void. It does not count iinc.
func (in Instruction) Stores() Type {
	if !in.Op.IsStore() {
		return Void
	}
	return Type("IJFDL"[in.Op-Istore])
}
