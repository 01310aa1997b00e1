package arm64

import (
	"encoding/binary"

	. "github.com/fastjvm/fastjvm/internal/machine/asm"
)

// The forms of a distance, which counts instructions. near reaches 1 MiB, and far 128.
const (
	near = Word + 1 + iota
	far
)

// refer writes an instruction that has the distance to a label.
func (a *assembler) refer(in opcode, form Form, to Label) {
	a.Refer(Reference{To: to, At: a.Offset(), From: a.Offset(), Form: form})
	a.write(in)
}

// setDistance fills in the instruction at an offset, or reports false if that cannot reach so far.
func (a *assembler) setDistance(at int32, form Form, distance int64) bool {
	width, position := 26, 0
	if form == near {
		width, position = 19, 5
	}
	count := distance / instructionSize
	if count < -1<<(width-1) || count >= 1<<(width-1) {
		return false
	}
	mask := uint32(1<<width-1) << position
	binary.LittleEndian.PutUint32(a.Code[at:], binary.LittleEndian.Uint32(a.Code[at:])&^mask|uint32(count)<<position&mask)
	return true
}

// Link also writes a veneer for each address that a far jump goes to, since the code may be put out of its reach.
func (a *assembler) Link() bool {
	if a.veneers == nil {
		a.veneers = map[uintptr]int32{}
	}
	clear(a.veneers)
	for _, j := range a.FarJumps {
		if _, isWritten := a.veneers[j.Address]; !isWritten {
			a.veneers[j.Address] = a.Offset()
			a.LoadNumber(address, int64(j.Address))
			a.JumpTo(Direct(address))
		}
	}
	return a.Resolve(func(r Reference, distance int32) bool { return a.setDistance(r.At, r.Form, int64(distance)) })
}

func (a *assembler) Relocate(start uintptr) {
	for _, j := range a.FarJumps {
		at := j.End - instructionSize
		if !a.setDistance(at, far, int64(j.Address-start)-int64(at)) {
			a.setDistance(at, far, int64(a.veneers[j.Address]-at))
		}
	}
}

func (a *assembler) Jump(f Flag, to Label) {
	if f == Always {
		a.refer(b, far, to)
	} else {
		a.refer(bCond|conditions[f], near, to)
	}
}

func (a *assembler) Hop(f Flag, to Label) { a.Jump(f, to) }

// jumpOn writes cbz or cbnz, which leave the flags alone.
func (a *assembler) jumpOn(op opcode, s Size, r Register, to Label) {
	a.refer(op.in(s)|numberOf(r), near, to)
}

func (a *assembler) through(op opcode, target Operand) {
	a.write(op | numberOf(a.inRegister(Bits64, target, value))<<5)
}

func (a *assembler) JumpTo(target Operand) { a.through(br, target) }

func (a *assembler) CallTo(target Operand) { a.through(blr, target) }

func (a *assembler) Return() { a.through(ret, Direct(link)) }

func (a *assembler) Call(to Label) { a.refer(bl, far, to) }

func (a *assembler) JumpFar(target uintptr) { a.leaveCode(b, target) }

func (a *assembler) CallFar(target uintptr) { a.leaveCode(bl, target) }

func (a *assembler) leaveCode(op opcode, target uintptr) {
	a.write(op)
	a.FarJumps = append(a.FarJumps, FarJump{End: a.Offset(), Address: target})
}

func (a *assembler) Nest(write func()) {
	a.LoadReturnAddress(keptLink)
	write()
	a.Load(Bits64, link, Direct(keptLink))
}

func (a *assembler) LoadReturnAddress(to Register) { a.Load(Bits64, to, Direct(link)) }
