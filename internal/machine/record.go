package machine

import (
	"errors"
	"slices"

	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
	"github.com/fastjvm/fastjvm/threaded"
)

// A Recorder makes the records of a Code while an Emitter writes its instructions.
type Recorder struct {
	// OnLine, unless nil, is told of each call of Line.
	OnLine func(offset int, v *ssa.Value)

	code      *Code
	graph     *ssa.Graph
	allocator *regalloc.Allocator
	// firstSpill is the frame's slot for the allocator's first.
	firstSpill int32

	// places and lines are copied into the code once they are whole.
	places    []place
	lines     []line
	shapes    map[frameShape]*frameShape
	constants map[int64]int
	// latest is the previous state, which the next is often the same as.
	latest     state
	refs       []byte
	isTooLarge bool
	isTooLong  bool
}

// reset readies the recorder for another code, and reuses its memory.
func (r *Recorder) reset(c *Code, g *ssa.Graph) {
	*r = Recorder{code: c, graph: g, places: r.places[:0], lines: r.lines[:0], shapes: r.shapes, constants: r.constants, refs: r.refs}
	if r.shapes == nil {
		r.shapes, r.constants = map[frameShape]*frameShape{}, map[int64]int{}
	}
}

// Start lays out the frame once registers are allocated, and returns its size in slots.
// sites and exits bound how many there will be, since the code holds their addresses.
func (r *Recorder) Start(a *regalloc.Allocator, sites, exits int) int32 {
	c := r.code
	r.allocator, r.firstSpill = a, 1
	if r.graph.Entry == ssa.MethodEntry {
		for _, argument := range c.runtime.Arguments(c.root.Method) {
			r.firstSpill = max(r.firstSpill, int32(argument.FrameSlot)+1)
		}
	}
	c.FrameSlots = r.firstSpill + a.Slots
	c.sites, c.exits = make([]Site, 0, sites), make([]Exit, 0, exits)
	return c.FrameSlots
}

func (r *Recorder) finish() error {
	c := r.code
	c.places, c.constants, c.lines = slices.Clone(r.places), slices.Clone(c.constants), slices.Clone(r.lines)
	clear(r.lines)
	clear(r.shapes)
	clear(r.constants)
	switch {
	case r.isTooLarge:
		return errors.New("its frame is too large")
	case r.isTooLong:
		return errors.New("its code is too long for this processor's branches")
	}
	return nil
}

// RefuseLongCode says that a branch cannot reach its label.
func (r *Recorder) RefuseLongCode() { r.isTooLong = true }

// Slot returns the slot of the frame in which a value is, or is saved if it is in a register.
func (r *Recorder) Slot(at regalloc.Location) int32 {
	if at.Register != regalloc.NoRegister {
		return r.code.FrameSlots + int32(at.Register)
	}
	return r.firstSpill + r.allocator.SlotOf(at.Value)
}

// Line says that the code from an offset on is for a value.
func (r *Recorder) Line(offset int, v *ssa.Value) {
	if r.OnLine != nil {
		r.OnLine(offset, v)
	}
	lines, at := r.lines, v.Position
	last := len(lines) - 1
	switch {
	case at.Scope == nil || last >= 0 && lines[last].scope == at.Scope && lines[last].bci == at.BCI:
	case last >= 0 && lines[last].offset == uint32(offset):
		lines[last].scope, lines[last].bci = at.Scope, at.BCI
	default:
		r.lines = append(lines, line{at.Scope, uint32(offset), at.BCI})
	}
}

// Exit records the way in which a Guard or an Exit deoptimizes.
func (r *Recorder) Exit(in *regalloc.Instruction) *Exit {
	c, v := r.code, in.Value
	e := Exit{counter: heap.Word(v.Aux), failure: v.Failure, throws: v.Op == ssa.Exit && len(v.Args) > 0}
	if e.throws {
		r.places = append(r.places, r.placeOf(in.Args[0], nil))
		r.latest = state{}
	}
	e.state = r.state(in)
	c.exits = c.exits[:len(c.exits)+1]
	c.exits[len(c.exits)-1] = e
	return &c.exits[len(c.exits)-1]
}

// Site records a call, a slow path or an access that may fault. The emitter sets Return and Landing.
func (r *Recorder) Site(in *regalloc.Instruction) *Site {
	c, v := r.code, in.Value
	c.sites = c.sites[:len(c.sites)+1]
	s := &c.sites[len(c.sites)-1]
	s.code, s.frameSlots = c, c.FrameSlots
	s.Scope, s.BCI = v.Scope, v.BCI
	s.op, s.failure, s.class, s.callee = v.Op, v.Failure, v.Class, v.Method
	s.resultType, s.result = v.Type, in.Result
	if v.State != nil {
		s.Scope, s.BCI = v.State.Scope, max(v.State.BCI, 0)
		s.catches = ssa.Position{Scope: s.Scope, BCI: s.BCI}.CatchesAny()
		if s.catches || v.Op.Collects() || v.Op == ssa.CheckStore {
			s.state = r.state(in)
		}
		s.Refs, s.addresses = c.root.Body.Pack(r.slotsOf(in.Refs, ssa.Ref)), r.slotsOf(in.Refs, ssa.Address)
	}
	if v.Op.IsCall() {
		s.arguments = c.runtime.Arguments(v.Method)
		s.native = threaded.NativeOf(v.Method)
		s.Resume = threaded.Gate(s).Address()
		return s
	}
	s.operands, s.operandCount = uint32(len(r.places)), uint8(len(in.Args))
	for _, arg := range in.Args {
		r.places = append(r.places, r.placeOf(arg, nil))
	}
	r.latest = state{}
	return s
}

func (r *Recorder) slotsOf(refs []regalloc.Location, t ssa.Type) rt.RefMap {
	r.refs = r.refs[:0]
	for _, at := range refs {
		if at.Value.Type == t {
			r.refs = rt.AddSlot(r.refs, r.Slot(at))
		}
	}
	return rt.RefMap(r.refs)
}

func (r *Recorder) state(in *regalloc.Instruction) state {
	c, from := r.code, in.Value.State
	s, next := state{r.shapeOf(from), uint32(len(r.places))}, in.State
	add := func(v *ssa.Value) {
		if v == nil {
			r.places = append(r.places, dead)
			return
		}
		r.places = append(r.places, r.placeOf(next[0], from.Objects))
		next = next[1:]
	}
	r.places = append(r.places, place(len(from.Objects)))
	for _, object := range from.Objects {
		class := slices.Index(c.classes, object.Args[0].Class)
		if class < 0 {
			class, c.classes = len(c.classes), append(c.classes, object.Args[0].Class)
		}
		r.places = append(r.places, place(class), place(object.Aux), place(len(object.Args)-1))
		for _, field := range object.Args[1:] {
			add(field)
		}
	}
	for frame := from; frame != nil; frame = frame.Caller {
		for _, v := range frame.Values {
			add(v)
		}
	}
	if r.latest.frame != nil && slices.Equal(r.places[r.latest.start:s.start], r.places[s.start:]) {
		r.places, s.start = r.places[:s.start], r.latest.start
	}
	r.latest = s
	return s
}

func (r *Recorder) shapeOf(s *ssa.FrameState) *frameShape {
	if s == nil {
		return nil
	}
	key := frameShape{s.Position, int32(len(s.Values)), r.shapeOf(s.Caller)}
	shape := r.shapes[key]
	if shape == nil {
		shape = new(key)
		r.shapes[key] = shape
	}
	return shape
}

func (r *Recorder) placeOf(at regalloc.Location, objects []*ssa.Value) place {
	kind, index := primitiveInSlot, 0
	switch v := at.Value; {
	case v.IsNull():
		kind = nullConstant
	case v.Op == ssa.Const:
		kind, index = primitiveConstant, r.constant(v.Aux)
	case v.Op == ssa.Object:
		kind, index = refInCell, r.constant(v.Aux)
	case v.Op == ssa.Virtual:
		kind, index = removedObject, slices.IndexFunc(objects, func(snapshot *ssa.Value) bool { return snapshot.Args[0] == v })
	case v.Type == ssa.Ref:
		kind, index = refInSlot, int(r.Slot(at))
	default:
		index = int(r.Slot(at))
	}
	r.isTooLarge = r.isTooLarge || index > maxIndex
	return place(index)<<kindBits | kind
}

func (r *Recorder) constant(bits int64) int {
	index, isKnown := r.constants[bits]
	if !isKnown {
		index = len(r.code.constants)
		r.constants[bits], r.code.constants = index, append(r.code.constants, bits)
	}
	return index
}
