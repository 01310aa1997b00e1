package machine

import (
	"github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// An Argument says how machine code is passed one argument.
type Argument struct {
	Type ssa.Type
	// Register has it or, if that is none, the callee's slot FrameSlot.
	Register  regalloc.Register
	FrameSlot uint16
	// Local is where closures would have it.
	Local uint16
}

// Arguments returns the calling convention of a method. Methods with arguments of the same types share it.
func (r *Runtime) Arguments(m *loader.Method) []Argument {
	var buffer [16]byte
	types := buffer[:0]
	m.ArgumentTypes(func(_ int, t classfile.Type) { types = append(types, byte(ssa.TypeOf(t))) })
	r.mu.Lock()
	defer r.mu.Unlock()
	arguments, isKnown := r.conventions[string(types)]
	if !isKnown {
		arguments = convention(m)
		r.conventions[string(types)] = arguments
	}
	return arguments
}

func convention(m *loader.Method) (arguments []Argument) {
	integers, floats, slot := asm.IntegerArguments, asm.FloatArguments, uint16(1)
	m.ArgumentTypes(func(local int, t classfile.Type) {
		a := Argument{Type: ssa.TypeOf(t), Register: regalloc.NoRegister, Local: uint16(local)}
		registers := &integers
		if a.Type.IsFloat() {
			registers = &floats
		}
		if len(*registers) > 0 {
			a.Register, *registers = (*registers)[0], (*registers)[1:]
		} else {
			a.FrameSlot = slot
			slot++
		}
		arguments = append(arguments, a)
	})
	return arguments
}
