package amd64

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/arch/x86/x86asm"

	"github.com/fastjvm/fastjvm/internal/machine"
)

// An Instruction is a line of disassembled code.
type Instruction struct {
	Offset int
	Text   string
}

// Disassemble spells code that is at an address in Intel's syntax. The target of a jump is an offset, or the name of a stub.
func Disassemble(r *machine.Runtime, code []byte, address uintptr) (instructions []Instruction) {
	for offset := 0; offset < len(code); {
		in, err := x86asm.Decode(code[offset:], 64)
		next, text, hasMark := offset+in.Len, "", false
		switch distance, isJump := in.Args[0].(x86asm.Rel); {
		case bytes.HasPrefix(code[offset:], []byte(vzeroupper)): // the library takes the next bytes for its operands
			next, text = offset+len(vzeroupper), "vzeroupper"
		case err != nil || in.Op == 0:
			next, text = offset+1, fmt.Sprintf("db %#02x", code[offset])
		case isJump:
			target := next + int(distance)
			text = fmt.Sprintf("%s %04x", strings.ToLower(in.Op.String()), target)
			if stub, isStub := stubAt(r, address+uintptr(target)); isStub {
				text = fmt.Sprintf("%s <%s>", strings.ToLower(in.Op.String()), nameOfStub(stub))
				hasMark = stub == machine.StubExit || stub == machine.StubSlowPath || stub == machine.StubSlowPathWithFloats
			}
		default:
			text = x86asm.IntelSyntax(in, 0, nil)
		}
		instructions = append(instructions, Instruction{offset, text})
		if hasMark {
			instructions = append(instructions, Instruction{next, "(the address of its record)"})
			next += machine.MarkSize
		}
		offset = next
	}
	return instructions
}

func stubAt(r *machine.Runtime, address uintptr) (stub machine.Stub, found bool) {
	for stub := machine.StubCall; stub < machine.StubCount; stub++ {
		if r.Address(stub) == address {
			return stub, true
		}
	}
	return 0, false
}

func nameOfStub(stub machine.Stub) string {
	names := [machine.StubCount]string{
		machine.StubCallGo: "call Go", machine.StubSlowPath: "slow path", machine.StubSlowPathWithFloats: "slow path with floats",
		machine.StubExit: "exit", machine.StubThrow: "throw", machine.StubArrayCopy: "array copy", machine.StubSameBytes: "same bytes",
		machine.StubRemainder: "remainder", machine.StubConcatenate: "concatenate",
	}
	if names[stub] == "" {
		return fmt.Sprintf("stub %d", stub)
	}
	return names[stub]
}
