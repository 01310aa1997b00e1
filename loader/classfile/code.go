package classfile

import "slices"

// Code is the Code attribute of a method.
type Code struct {
	Bytes      []byte
	Handlers   []Handler
	Attributes Attributes
	// Origins is nil unless subroutines were expanded. It then gives, for each
	// index of Bytes, the index in the class file that the tables in Attributes use.
	Origins             []uint16
	MaxStack, MaxLocals uint16
}

// A Handler is an entry of the exception table. CatchType is 0 for any exception.
type Handler struct {
	Start, End, Target int32
	CatchType          uint16
}

// Covers reports whether the handler protects the instruction at bci.
func (h Handler) Covers(bci int) bool { return int(h.Start) <= bci && bci < int(h.End) }

// ParseCode reads the body of a Code attribute.
func ParseCode(body []byte, pool *Pool) (code Code, err error) {
	r := &Reader{data: body}
	code.MaxStack, code.MaxLocals = r.U2(), r.U2()
	length := r.U4()
	if length == 0 || length > 65535 {
		return code, formatError("Invalid method Code length %d", length)
	}
	code.Bytes = r.Bytes(int(length))
	code.Handlers = make([]Handler, r.U2())
	for i := range code.Handlers {
		h := Handler{int32(r.U2()), int32(r.U2()), int32(r.U2()), r.U2()}
		if h.Start >= h.End || h.End > int32(length) || h.Target >= int32(length) {
			return code, formatError("Illegal exception table range")
		}
		if h.CatchType != 0 && pool.Tag(h.CatchType) != TagClass {
			return code, formatError("Catch type in exception table has bad constant type")
		}
		code.Handlers[i] = h
	}
	if code.Attributes, err = ParseAttributes(r, pool); err == nil && (r.failed || !r.Done()) {
		err = formatError("Code segment has wrong length")
	}
	return code, err
}

// Origin returns the index that the instruction at bci has in the class file.
func (c *Code) Origin(bci int) int {
	if c.Origins == nil {
		return bci
	}
	return int(c.Origins[bci])
}

// CopyOf is the inverse of Origin. Of the copies of an instruction in a subroutine, it returns the first.
func (c *Code) CopyOf(origin int) int {
	if bci := slices.Index(c.Origins, uint16(origin)); bci >= 0 {
		return bci
	}
	return origin
}

// Line returns the source line of the instruction at bci, or -1.
func (c *Code) Line(pool *Pool, bci int) int {
	bci = c.Origin(bci)
	line, best := -1, -1
	for name, body := range c.Attributes.All(pool) {
		if name != "LineNumberTable" {
			continue
		}
		const entrySize = 4
		r := Reader{data: body}
		for table := r.Bytes(entrySize * int(r.U2())); len(table) >= entrySize; table = table[entrySize:] {
			start, number := u2(table, 0), u2(table, 2)
			if start == bci {
				return number
			}
			if start < bci && start >= best {
				line, best = number, start
			}
		}
	}
	return line
}

// LocalName returns the name that a local has at bci, or "" if it was not recorded.
func (c *Code) LocalName(pool *Pool, slot, bci int) string {
	bci = c.Origin(bci)
	for name, body := range c.Attributes.All(pool) {
		if name != "LocalVariableTable" {
			continue
		}
		r := Reader{data: body}
		for range r.U2() {
			start, length, nameIndex, _, index := int(r.U2()), int(r.U2()), r.U2(), r.U2(), int(r.U2())
			if index == slot && start <= bci && bci <= start+length {
				return pool.UTF8(nameIndex)
			}
		}
	}
	return ""
}
