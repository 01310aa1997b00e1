package amd64

import (
	"encoding/binary"
	"slices"

	"github.com/fastjvm/fastjvm/internal/machine"
	"github.com/fastjvm/fastjvm/internal/machine/regalloc"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/ssa"
)

type instruction = regalloc.Instruction

// An emitter writes one graph after another: an adapter, the blocks, the code that seldom runs, and then data.
type emitter struct {
	assembler
	Backend
	runtime   *machine.Runtime
	allocator regalloc.Allocator

	graph     *ssa.Graph
	recorder  *machine.Recorder
	arguments []machine.Argument
	// frameSize is in bytes.
	frameSize int32
	isLeaf    bool
	// firstBlock is the label of the block with index 0. The others' follow.
	firstBlock label
	// next is the block that comes after the current one, or nil.
	next *ssa.Block
	// latestCall is the site that a MayThrow is about.
	latestCall *machine.Site
	// onlyFaults has the site of the one access outside the heap in a loop where nothing else but a poll sets the top.
	onlyFaults map[*ssa.Loop]*machine.Site

	later     []postponed
	data      []func()
	pool      map[int64]label
	stubCalls []stubCall
	moves     []move
}

// A postponed is the code of an instruction that is written after all blocks. It deoptimizes if write is nil.
type postponed struct {
	start label
	in    *instruction
	write func()
}

// A stubCall is the end of a call instruction, whose distance depends on where the code is put.
type stubCall struct {
	end  int32
	stub machine.Stub
}

// Emit implements machine.Emitter.
func (e *emitter) Emit(g *ssa.Graph, recorder *machine.Recorder) machine.Assembly {
	e.start(g, recorder)
	body := e.newLabel()
	e.adapter(body)
	e.align(16)
	e.bind(body)
	e.unary(pop, bits32, at(frameEnd, 0))
	e.arithmetic(add, bits64, direct(frameEnd), immediate(e.frameSize))
	recorder.Frameless(int(e.labels[body]), len(e.code))
	e.blocks()
	for i := 0; i < len(e.later); i++ { // the list may grow
		e.writePostponed(e.later[i])
	}
	e.raw(trap)
	e.align(8)
	end := len(e.code)
	for _, write := range e.data {
		write()
	}
	e.link()
	clear(e.later)
	clear(e.data)
	return machine.Assembly{Bytes: e.code, Body: int(e.labels[body]), Data: end, Relocate: e.relocate}
}

func (e *emitter) start(g *ssa.Graph, recorder *machine.Recorder) {
	e.reset()
	e.graph, e.recorder, e.arguments = g, recorder, nil
	e.later, e.data, e.stubCalls = e.later[:0], e.data[:0], e.stubCalls[:0]
	clear(e.pool)
	if g.Entry == ssa.MethodEntry {
		e.arguments = e.runtime.Arguments(g.Root.Method)
	}
	e.allocator.Allocate(g, e)
	sites, exits := 0, 0
	e.isLeaf, e.firstBlock = true, label(len(e.labels))
	for _, b := range g.Blocks {
		e.newLabel()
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

func (e *emitter) relocate(address uintptr) {
	for _, c := range e.stubCalls {
		binary.LittleEndian.PutUint32(e.code[c.end-4:], uint32(e.runtime.Address(c.stub)-address-uintptr(c.end)))
	}
}

func (e *emitter) labelOf(b *ssa.Block) label { return e.firstBlock + label(e.allocator.Skip(b).Index) }

func (e *emitter) blocks() {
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
			e.align(32)
		}
		e.bind(e.labelOf(b))
		code := &e.allocator.Blocks[b.Index]
		for j := range code.Instructions {
			in := &code.Instructions[j]
			if in.Value == nil {
				e.move(e.operand(in.Args[1]), e.operand(in.Args[0]), in.Args[0].Value.Type)
				continue
			}
			e.recorder.Line(len(e.code), in.Value)
			if in.Value.Op == ssa.Jump {
				e.moveOnEdge(code.Moves)
			}
			e.instruction(in)
		}
	}
}

func (e *emitter) instruction(in *instruction) {
	switch v := in.Value; v.Op {
	case ssa.Param:
		e.param(in)
	case ssa.Caught, ssa.KeepAlive:
	case ssa.Compare:
		e.set(e.condition(in), in.Result)
		e.op(zeroExtend8, bits8, in.Result, direct(in.Result))
	case ssa.Select:
		e.choose(e.condition(in), in, e.arg(in, 2), e.arg(in, 3))
	case ssa.Guard:
		e.seldom(e.condition(in).negated(), in, nil)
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
		e.data = append(e.data, func() { call.Landing = uint32(e.labels[e.labelOf(v.Block.Succs[1])]) })
		e.jumpTo(v.Block.Succs[0])
	case ssa.Return, ssa.Throw:
		e.leave(in)
	default:
		if !e.access(in) && !e.objectOperation(in) && !e.floatOperation(in) {
			e.integerOperation(in)
		}
	}
}

func (e *emitter) jumpTo(b *ssa.Block) {
	if e.allocator.Skip(b) != e.next {
		e.jump(always, e.labelOf(b))
	}
}

func (e *emitter) branch(in *instruction, then, otherwise *ssa.Block) {
	if e.allocator.Skip(then) == e.allocator.Skip(otherwise) { // the sides only knew different things
		e.jumpTo(then)
		return
	}
	holds := e.condition(in)
	if e.allocator.Skip(then) == e.next || e.allocator.Skip(otherwise) != e.next && otherwise.Frequency > then.Frequency {
		holds, then, otherwise = holds.negated(), otherwise, then
	}
	e.jump(holds, e.labelOf(then))
	e.jumpTo(otherwise)
}

func (e *emitter) jumpByTable(in *instruction) {
	table, distance := e.newLabel(), in.Temps[0]
	e.op(lea, bits64, scratch, table.memory())
	e.op(signExtend32, bits64, distance, indexed(scratch, in.Args[0].Register, 2, 0))
	e.arithmetic(add, bits64, direct(scratch), direct(distance))
	e.unary(jumpIndirect, bits32, direct(scratch))
	e.data = append(e.data, func() {
		e.bind(table)
		for _, successor := range in.Value.Cases {
			e.distance(e.labelOf(in.Value.Block.Succs[successor]), e.labels[table])
		}
	})
}

// seldom jumps, on a condition, to code that is written out of the way. It returns the label of that.
func (e *emitter) seldom(when flag, in *instruction, write func()) label {
	start := e.newLabel()
	e.jump(when, start)
	e.outOfLine(start, in, write)
	return start
}

func (e *emitter) outOfLine(start label, in *instruction, write func()) {
	e.later = append(e.later, postponed{start, in, write})
}

func (e *emitter) writePostponed(p postponed) {
	e.recorder.Line(len(e.code), p.in.Value)
	e.bind(p.start)
	if p.write == nil {
		e.exit(p.in)
	} else {
		p.write()
	}
}

// pooled returns memory with 64 constant bits.
func (e *emitter) pooled(bits int64) operand {
	l, isKnown := e.pool[bits]
	if !isKnown {
		l = e.newLabel()
		e.pool[bits] = l
		e.data = append(e.data, func() {
			e.align(8)
			e.bind(l)
			e.number(bits, 8)
		})
	}
	return l.memory()
}
