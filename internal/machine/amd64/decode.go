package amd64

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/arch/x86/x86asm"

	"github.com/fastjvm/fastjvm/internal/machine"
)

// Decode implements machine.Backend, in Intel's syntax.
func (Backend) Decode(code []byte, offset int) machine.Decoded {
	in, err := x86asm.Decode(code[offset:], 64)
	switch distance, isJump := in.Args[0].(x86asm.Rel); {
	case bytes.HasPrefix(code[offset:], []byte(vzeroupper)): // the library takes the next bytes for its operands
		return machine.Decoded{Text: "vzeroupper", Length: len(vzeroupper)}
	case err != nil || in.Op == 0:
		return machine.Decoded{Text: fmt.Sprintf("db %#02x", code[offset]), Length: 1}
	case isJump:
		return machine.Decoded{Text: strings.ToLower(in.Op.String()), Length: in.Len, IsJump: true, Target: offset + in.Len + int(distance)}
	}
	return machine.Decoded{Text: x86asm.IntelSyntax(in, 0, nil), Length: in.Len}
}
