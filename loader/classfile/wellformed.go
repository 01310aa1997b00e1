package classfile

// CheckInstructions returns a *FormatError unless the code is well-formed: a run of whole
// instructions, whose jumps and handlers all land on the start of one (JVMS §4.9.1).
func (c *Code) CheckInstructions() error {
	starts := make([]bool, len(c.Bytes))
	for bci := 0; bci < len(c.Bytes); bci = Decode(c.Bytes, bci).Next {
		if !IsWhole(c.Bytes, bci) {
			return formatError("Bad instruction at %d", bci)
		}
		starts[bci] = true
	}
	isStart := func(bci int) bool { return bci >= 0 && bci < len(starts) && starts[bci] }
	for bci, in := range Instructions(c.Bytes) {
		for target := range in.Targets(c.Bytes, bci) {
			if !isStart(target) {
				return formatError("Illegal target of jump or branch at %d", bci)
			}
		}
	}
	for _, h := range c.Handlers {
		if !isStart(int(h.Start)) || !isStart(int(h.Target)) || !isStart(int(h.End)) && int(h.End) != len(starts) {
			return formatError("Illegal exception table range")
		}
	}
	return nil
}

// IsWhole reports whether a whole instruction starts at bci, so that Decode can read it.
func IsWhole(code []byte, bci int) bool {
	op, room := Opcode(code[bci]), len(code)-bci
	switch op {
	case Tableswitch:
		s := DecodeSwitch(code, bci)
		return s.table+12 <= len(code) && s.Len() > 0 && s.end() <= len(code)
	case Lookupswitch:
		s := DecodeSwitch(code, bci)
		return s.table+8 <= len(code) && s.Len() >= 0 && s.end() <= len(code)
	case Wide:
		if room < 4 {
			return false
		}
		op = Opcode(code[bci+1])
		return op.IsLoad() || op.IsStore() || op == Ret || op == Iinc && room >= 6
	}
	return op <= JsrW && int(opcodes[op].length) <= room
}
