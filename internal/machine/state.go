package machine

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// A state is what is kept of an ssa.FrameState: the frames, and where their values are.
//
// Its places are: the number of removed objects; for each, its class, how often it is locked, the number
// of its fields, and those; and then the values of each frame, from the innermost.
type state struct {
	frame *frameShape
	start uint32 // in the code's places
}

// A frameShape is one frame of a state. States share those of their callers.
type frameShape struct {
	ssa.Position
	values int32
	caller *frameShape
}

// A place says where a value is, in its upper bits, and what it is.
type place uint16

// The kinds of place.
const (
	dead place = iota
	primitiveInSlot
	refInSlot
	primitiveConstant
	nullConstant
	refInCell // the constant is the cell
	removedObject

	kindBits = 3
	// maxIndex bounds the slots of a frame and the constants of a code.
	maxIndex = 1<<(16-kindBits) - 1
)

func (p place) kind() place { return p & (1<<kindBits - 1) }

func (p place) index() int { return int(p >> kindBits) }

func (p place) isRef() bool { return p.kind() == refInSlot || p.kind() >= nullConstant }

// read returns a value from a frame whose registers have been saved. A removed object reads as null.
func (c *Code) read(memory heap.Memory, f rt.Frame, p place) rt.Value {
	switch p.kind() {
	case primitiveInSlot:
		return *f.Slot(int32(p.index()))
	case refInSlot:
		return rt.Value(*f.RefSlot(int32(p.index())))
	case primitiveConstant:
		return rt.Value(c.constants[p.index()])
	case refInCell:
		return rt.Value(*memory.Cell(heap.Cell(c.constants[p.index()])))
	}
	return 0
}

// frameValues returns the places of a state that follow its objects.
func (c *Code) frameValues(s state) []place {
	rest := c.places[s.start+1:]
	for range c.places[s.start] {
		const header = 3
		rest = rest[header+int(rest[header-1]):]
	}
	return rest
}
