package emit

import (
	"slices"

	"github.com/fastjvm/fastjvm/internal/machine"
	. "github.com/fastjvm/fastjvm/internal/machine/asm"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

// An Instruction is a value with its places.
type Instruction = regalloc.Instruction

// An Emitter writes one graph after another: an adapter, the blocks, the code that seldom runs, and then data.
type Emitter struct {
	writer
	runtime   *machine.Runtime
	allocator regalloc.Allocator

	graph     *ssa.Graph
	recorder  *machine.Recorder
	arguments []machine.Argument
	// frameSize is in bytes.
	frameSize int32
	isLeaf    bool
	// blockLabels are by ssa.Block.Index.
	blockLabels []Label
	// next is the block that comes after the current one, or nil.
	next *ssa.Block
	// latestCall is the site that a MayThrow is about.
	latestCall *machine.Site
	// onlyFaults has the site of the one access outside the heap in a loop where nothing else but a poll sets the top.
	onlyFaults map[*ssa.Loop]*machine.Site

	later []postponed
	data  []func()
	pool  map[int64]Label
	moves []Move
}

// A postponed is the code of an instruction that is written after all blocks. It deoptimizes if write is nil.
type postponed struct {
	start Label
	in    *Instruction
	write func()
}

// New returns an emitter for a runtime's code.
func New(r *machine.Runtime, p Processor) *Emitter {
	return &Emitter{writer: newWriter(p), runtime: r, pool: map[int64]Label{}, onlyFaults: map[*ssa.Loop]*machine.Site{}}
}

// Emit implements machine.Emitter.
func (e *Emitter) Emit(g *ssa.Graph, recorder *machine.Recorder) machine.Assembly {
	e.start(g, recorder)
	body := e.NewLabel()
	e.adapter(body)
	e.Align(16)
	e.Bind(body)
	e.SaveReturnAddress()
	e.Arithmetic(Add, Bits64, Direct(FrameEnd), Immediate(e.frameSize))
	recorder.Frameless(int(e.OffsetOf(body)), int(e.Offset()))
	e.blocks()
	for i := 0; i < len(e.later); i++ { // the list may grow
		e.writePostponed(e.later[i])
	}
	e.Trap()
	e.Align(8)
	end := int(e.Offset())
	for _, write := range e.data {
		write()
	}
	if !e.Link() {
		recorder.RefuseLongCode()
	}
	clear(e.later)
	clear(e.data)
	return machine.Assembly{Bytes: e.Bytes(), Body: int(e.OffsetOf(body)), Data: end, Relocate: e.Relocate}
}

func (e *Emitter) start(g *ssa.Graph, recorder *machine.Recorder) {
	e.Reset()
	e.graph, e.recorder, e.arguments = g, recorder, nil
	e.later, e.data, e.blockLabels = e.later[:0], e.data[:0], e.blockLabels[:0]
	clear(e.pool)
	if g.Entry == ssa.MethodEntry {
		e.arguments = e.runtime.Arguments(g.Root.Method)
	}
	e.allocator.Allocate(g, e)
	sites, exits := 0, 0
	e.isLeaf = true
	for _, b := range g.Blocks {
		e.blockLabels = append(e.blockLabels, e.NewLabel())
		for _, v := range b.Values {
			e.isLeaf = e.isLeaf && !v.Op.IsCall()
			if v.Op == ssa.Guard || v.Op == ssa.Exit {
				exits++
			} else if hasSite(v) {
				sites++
			}
		}
	}
	e.frameSize = recorder.Start(&e.allocator, sites, exits) * rt.SlotSize
	e.findOnlyFaults()
}

// hasSite reports whether a frame may be found waiting at a value.
func hasSite(v *ssa.Value) bool {
	switch v.Op {
	case ssa.Guard, ssa.Exit:
		return false
	case ssa.Unlock, ssa.IdentityHash, ssa.IsSubclass:
		return true
	}
	return v.State != nil
}

func (e *Emitter) labelOf(b *ssa.Block) Label { return e.blockLabels[e.allocator.Skip(b).Index] }

func (e *Emitter) blocks() {
	order := e.allocator.Layout()
	var entered []*ssa.Loop
	for i, b := range order {
		e.next = nil
		if i+1 < len(order) {
			e.next = order[i+1]
		}
		const worthAligning = 4
		if l := b.Loop; l != nil && !l.HasInner && l.Header.Frequency > worthAligning && !slices.Contains(entered, l) {
			entered = append(entered, l)
			e.Align(32)
		}
		e.Bind(e.labelOf(b))
		code := &e.allocator.Blocks[b.Index]
		for j := range code.Instructions {
			in := &code.Instructions[j]
			if in.Value == nil {
				e.Move(e.operand(in.Args[1]), e.operand(in.Args[0]), in.Args[0].Value.Type)
				continue
			}
			e.recorder.Line(int(e.Offset()), in.Value)
			if in.Value.Op == ssa.Jump {
				e.moveOnEdge(code.Moves)
			}
			e.instruction(in)
		}
	}
}

func (e *Emitter) instruction(in *Instruction) {
	switch v := in.Value; v.Op {
	case ssa.Param:
		e.param(in)
	case ssa.Caught, ssa.KeepAlive:
	case ssa.Compare:
		e.Set(e.condition(in), in.Result)
	case ssa.Select:
		e.Choose(e.condition(in), SizeOf(v.Type), in.Result, e.Arg(in, 2), e.Arg(in, 3))
	case ssa.Guard:
		e.Seldom(e.condition(in).Negated(), in, nil)
	case ssa.Exit:
		e.exit(in)
	case ssa.VectorLoop:
		e.vectorLoop(in)
	case ssa.Poll:
		e.poll(in)
	case ssa.Call, ssa.CallGo, ssa.CallVirtual, ssa.CallInterface:
		e.callMethod(in)
	case ssa.Jump:
		if next := v.Block.Succs[0]; next.IsHeader() && next.Loop.Preheader() == v.Block {
			e.recordTopFor(next.Loop)
		}
		e.jumpTo(v.Block.Succs[0])
	case ssa.If:
		e.branch(in, v.Block.Succs[0], v.Block.Succs[1])
	case ssa.Switch:
		e.jumpByTable(in)
	case ssa.MayThrow:
		call := e.latestCall
		e.data = append(e.data, func() { call.Landing = uint32(e.OffsetOf(e.labelOf(v.Block.Succs[1]))) })
		e.jumpTo(v.Block.Succs[0])
	case ssa.Return, ssa.Throw:
		e.leave(in)
	default:
		switch {
		case resizesInteger(v):
			e.resize(in)
		case v.Op.IsArithmetic():
			e.Compute(e, in)
		case !e.access(in) && !e.objectOperation(in):
			panic("there is no code for " + v.Op.String())
		}
	}
}

func resizesInteger(v *ssa.Value) bool {
	return v.Op == ssa.Narrow || v.Op == ssa.ZeroExtend || v.Op == ssa.Convert && !v.Type.IsFloat() && !v.Args[0].Type.IsFloat()
}

func (e *Emitter) resize(in *Instruction) {
	v, x := in.Value, e.Arg(in, 0)
	low, _ := v.Args[0].Bounds()
	switch hasZerosAbove := low >= 0 || v.Op == ssa.ZeroExtend; {
	case v.Op == ssa.Narrow:
		e.LoadAs(v.Width, in.Result, x)
	case !hasZerosAbove && v.Type == ssa.Long:
		e.SignExtend(in.Result, x)
	case !hasZerosAbove || !x.Is(in.Result):
		e.Load(Bits32, in.Result, x)
	}
}

func (e *Emitter) jumpTo(b *ssa.Block) {
	if e.allocator.Skip(b) != e.next {
		e.Jump(Always, e.labelOf(b))
	}
}

func (e *Emitter) branch(in *Instruction, then, otherwise *ssa.Block) {
	if e.allocator.Skip(then) == e.allocator.Skip(otherwise) { // the sides only knew different things
		e.jumpTo(then)
		return
	}
	holds := e.condition(in)
	if e.allocator.Skip(then) == e.next || e.allocator.Skip(otherwise) != e.next && otherwise.Frequency > then.Frequency {
		holds, then, otherwise = holds.Negated(), otherwise, then
	}
	e.Jump(holds, e.labelOf(then))
	e.jumpTo(otherwise)
}

func (e *Emitter) jumpByTable(in *Instruction) {
	table, distance := e.NewLabel(), in.Temps[0]
	e.LoadAddress(Bits64, Scratch, table.Memory())
	e.SignExtend(distance, Indexed(Scratch, in.Args[0].Register, 2, 0))
	e.Arithmetic(Add, Bits64, Direct(Scratch), Direct(distance))
	e.JumpTo(Direct(Scratch))
	e.data = append(e.data, func() {
		e.Bind(table)
		for _, successor := range in.Value.Cases {
			e.Distance(e.labelOf(in.Value.Block.Succs[successor]), e.OffsetOf(table))
		}
	})
}

// Seldom jumps, on a condition, to code that is written out of the way. It returns the label of that.
func (e *Emitter) Seldom(when Flag, in *Instruction, write func()) Label {
	start := e.NewLabel()
	e.Jump(when, start)
	e.outOfLine(start, in, write)
	return start
}

func (e *Emitter) outOfLine(start Label, in *Instruction, write func()) {
	e.later = append(e.later, postponed{start, in, write})
}

func (e *Emitter) writePostponed(p postponed) {
	e.recorder.Line(int(e.Offset()), p.in.Value)
	e.Bind(p.start)
	if p.write == nil {
		e.exit(p.in)
	} else {
		p.write()
	}
}

// Pooled returns memory with 64 constant bits.
func (e *Emitter) Pooled(bits int64) Operand {
	l, isKnown := e.pool[bits]
	if !isKnown {
		l = e.NewLabel()
		e.pool[bits] = l
		e.data = append(e.data, func() {
			e.Align(8)
			e.Bind(l)
			e.Number(bits, 8)
		})
	}
	return l.Memory()
}
