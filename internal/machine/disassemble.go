package machine

import "fmt"

// A Decoded is an instruction as a Backend reads it.
type Decoded struct {
	// Text is all of it or, for a jump or a call, all but the target.
	Text   string
	Length int
	IsJump bool
	// Target is an offset from the start of the code.
	Target int
	// HasMark says that one follows as data.
	HasMark bool
}

// An Instruction is a line of disassembled code.
type Instruction struct {
	Offset int
	Text   string
}

// Disassemble spells code that is at an address. The target of a jump is an offset, or the name of a stub.
func (r *Runtime) Disassemble(code []byte, address uintptr) (instructions []Instruction) {
	for offset := 0; offset < len(code); {
		in := r.Backend.Decode(code, offset)
		if stub, isStub := r.stubAt(address + uintptr(in.Target)); in.IsJump && isStub {
			in.Text += fmt.Sprintf(" <%s>", nameOfStub(stub))
			in.HasMark = stub == StubExit || stub == StubSlowPath || stub == StubSlowPathWithFloats
		} else if in.IsJump {
			in.Text += fmt.Sprintf(" %04x", in.Target)
		}
		instructions = append(instructions, Instruction{offset, in.Text})
		offset += in.Length
		if in.HasMark {
			instructions = append(instructions, Instruction{offset, "(the address of its record)"})
			offset += r.Encoding.MarkSize
		}
	}
	return instructions
}

func (r *Runtime) stubAt(address uintptr) (stub Stub, found bool) {
	for stub := StubCall; stub < StubCount; stub++ {
		if r.Address(stub) == address {
			return stub, true
		}
	}
	return 0, false
}

func nameOfStub(stub Stub) string {
	names := [StubCount]string{
		StubCallGo: "call Go", StubSlowPath: "slow path", StubSlowPathWithFloats: "slow path with floats",
		StubExit: "exit", StubThrow: "throw", StubArrayCopy: "array copy", StubSameBytes: "same bytes",
		StubRemainder: "remainder", StubConcatenate: "concatenate",
	}
	if names[stub] == "" {
		return fmt.Sprintf("stub %d", stub)
	}
	return names[stub]
}
