package classfile

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// A layout turns the copies that expanding subroutines made into bytecode.
type layout struct {
	old, bytes []byte
	origins    []uint16
	// far makes every jump a goto_w, for code beyond the reach of 16-bit offsets.
	far bool
}

// layOut replaces the code with the copies, those of each context together and in their old order.
func layOut(code *Code, copies []*copied) error {
	rank := map[*returnAddress]int{}
	for _, c := range copies {
		if _, seen := rank[c.context]; !seen {
			rank[c.context] = len(rank)
		}
	}
	slices.SortFunc(copies, func(a, b *copied) int { return cmp.Or(rank[a.context]-rank[b.context], a.bci-b.bci) })
	l := layout{old: code.Bytes}
	l.write(copies)
	if len(l.bytes) > math.MaxInt16 {
		l.far = true
		l.write(copies)
	}
	if len(l.bytes) > maxCodeSize {
		return tooLargeToExpand()
	}
	l.write(copies) // again, now that every start is known
	code.Bytes = l.bytes
	code.Origins = l.origins
	code.Handlers = copyHandlers(code.Handlers, copies)
	return nil
}

func (l *layout) write(copies []*copied) {
	l.bytes, l.origins = l.bytes[:0], l.origins[:0]
	for i, c := range copies {
		c.start = len(l.bytes)
		l.instruction(c)
		c.end = len(l.bytes)
		if c.next != nil && (i+1 == len(copies) || copies[i+1] != c.next) {
			l.jump(c.next)
		}
		for len(l.origins) < len(l.bytes) {
			l.origins = append(l.origins, uint16(c.bci))
		}
		if len(l.bytes) > maxCodeSize {
			return
		}
	}
}

func (l *layout) instruction(c *copied) {
	switch in := Decode(l.old, c.bci); {
	case in.Op == Jsr:
		l.bytes = append(l.bytes, byte(AconstNull))
		l.jump(c.targets[0])
	case in.Op == Goto || in.Op == Ret:
		l.jump(c.targets[0])
	case in.Op.IsConditional() && l.far:
		const pastGotoW = 3 + 5
		l.branch(in.Op.opposite(), pastGotoW)
		l.jump(c.targets[0])
	case in.Op.IsConditional():
		l.branch(in.Op, c.targets[0].start-c.start)
	case in.Op.IsSwitch():
		l.switchOn(in.Op, c)
	default:
		l.bytes = append(l.bytes, l.old[c.bci:in.Next]...)
	}
}

// opposite returns the conditional that branches exactly when op does not. They come in pairs.
func (op Opcode) opposite() Opcode {
	if op == Ifnull || op == Ifnonnull {
		return Ifnull + ((op - Ifnull) ^ 1)
	}
	return Ifeq + ((op - Ifeq) ^ 1)
}

func (l *layout) branch(op Opcode, offset int) {
	l.bytes = binary.BigEndian.AppendUint16(append(l.bytes, byte(op)), uint16(offset))
}

func (l *layout) jump(to *copied) {
	offset := to.start - len(l.bytes)
	if l.far {
		l.bytes = append(l.bytes, byte(GotoW))
		l.word(offset)
	} else {
		l.branch(Goto, offset)
	}
}

func (l *layout) word(value int) { l.bytes = binary.BigEndian.AppendUint32(l.bytes, uint32(value)) }

func (l *layout) switchOn(op Opcode, c *copied) {
	s := DecodeSwitch(l.old, c.bci)
	l.bytes = append(l.bytes, byte(op))
	l.bytes = append(l.bytes, make([]byte, -len(l.bytes)&3)...)
	l.word(c.targets[s.Len()].start - c.start)
	if op == Tableswitch {
		low, _ := s.Case(0)
		l.word(int(low))
		l.word(int(low) + s.Len() - 1)
	} else {
		l.word(s.Len())
	}
	for i := range s.Len() {
		key, _ := s.Case(i)
		if op == Lookupswitch {
			l.word(int(key))
		}
		l.word(c.targets[i].start - c.start)
	}
}

// copyHandlers gives each old handler, in order, an entry for each run of copies that it protects.
// The goto that may follow a copy is left out: it sees the locals as the next instruction does.
func copyHandlers(old []Handler, copies []*copied) []Handler {
	runs := make([][]Handler, len(old))
	for _, c := range copies {
		for _, h := range c.handlers {
			entry, list := Handler{int32(c.start), int32(c.end), int32(h.target.start), old[h.index].CatchType}, runs[h.index]
			if last := len(list) - 1; last >= 0 && list[last].End == entry.Start && list[last].Target == entry.Target {
				list[last].End = entry.End
			} else {
				runs[h.index] = append(list, entry)
			}
		}
	}
	return slices.Concat(runs...)
}
