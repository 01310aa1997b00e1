package arm64

import (
	"encoding/binary"
	"fmt"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/fastjvm/fastjvm/internal/machine"
)

// atomics are the instructions that the library does not know.
var atomics = map[opcode]string{casal: "casal", swpal: "swpal", ldaddal: "ldaddal"}

// Decode implements machine.Backend, in the GNU assembler's syntax.
func (Backend) Decode(code []byte, offset int) machine.Decoded {
	decoded := machine.Decoded{Length: instructionSize}
	word := opcode(binary.LittleEndian.Uint32(code[offset:]))
	in, err := arm64asm.Decode(code[offset:])
	if err != nil {
		decoded.Text = spellAtomic(word)
		return decoded
	}
	decoded.Text = strings.TrimSpace(arm64asm.GNUSyntax(in))
	for _, arg := range in.Args {
		if distance, isRelative := arg.(arm64asm.PCRel); isRelative {
			decoded.Text = decoded.Text[:strings.LastIndexByte(decoded.Text, ' ')]
			decoded.IsJump, decoded.Target = true, offset+int(distance)
		}
	}
	if word == skipMark && offset > 0 {
		previous, _ := arm64asm.Decode(code[offset-instructionSize:]) // what is no instruction is no call
		decoded.HasMark = previous.Op == arm64asm.BL || previous.Op == arm64asm.BLR
	}
	return decoded
}

func spellAtomic(word opcode) string {
	const sizeAndRegisters = 3<<30 | 31<<16 | 31<<5 | 31
	name, isAtomic := atomics[word&^sizeAndRegisters]
	if !isAtomic {
		return fmt.Sprintf(".inst %#08x", uint32(word))
	}
	kind := "wx"[word>>30&1]
	return fmt.Sprintf("%s %c%d, %c%d, [x%d]", name, kind, word>>16&31, kind, word&31, word>>5&31)
}
