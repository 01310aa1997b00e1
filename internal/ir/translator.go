package ir

import (
	"github.com/fastjvm/fastjvm/heap"
	"github.com/fastjvm/fastjvm/internal/feedback"
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/internal/rt/linking"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
	"github.com/fastjvm/fastjvm/loader/classfile/flow"
)

// Thresholds are the counts at which CountEntry and CountLoop fire.
type Thresholds interface {
	HotCalls() uint32
	HotIterations(m *loader.Method) uint32
}

// Options switch optimizations off, to measure what they are worth.
type Options struct {
	NoInlining   bool
	NoIntrinsics bool
	// NoFolding leaves static finals and the fields of constants to be read at run time.
	NoFolding bool
}

// A Translator makes translations, one at a time, and reuses their memory. It never runs Java code.
type Translator struct {
	Options
	Thresholds Thresholds
	// ProfileOf returns a method's profile, or nil if it has never run.
	ProfileOf func(*loader.Method) *feedback.Profile

	vm     *rt.VM
	memory heap.Memory
	// thread is the one that waits for a segment.
	thread *rt.Thread
	// arena holds the cells of optimized code.
	arena      *heap.Arena
	out        Translation
	optimizing bool
	root       *method
	// segment and segmentPath are the only method and the first path of a segment.
	segment     method
	segmentPath path

	nodes     []*[nodesPerChunk]Node
	nodeCount int
	// spareBlocks are all the blocks made so far; a translation uses the first few.
	spareBlocks []*Block
	spareSlots  []slotState
	scratch     []byte
}

const nodesPerChunk = 64

func (tr *Translator) start(vm *rt.VM, scope *rt.Scope, optimizing bool) {
	tr.vm, tr.memory = vm, vm.Heap().Memory
	tr.optimizing, tr.nodeCount = optimizing, 0
	tr.out = Translation{Scope: scope}
}

func (tr *Translator) newNode() *Node {
	if tr.nodeCount == len(tr.nodes)*nodesPerChunk {
		tr.nodes = append(tr.nodes, new([nodesPerChunk]Node))
	}
	n := &tr.nodes[tr.nodeCount/nodesPerChunk][tr.nodeCount%nodesPerChunk]
	tr.nodeCount++
	*n = Node{}
	return n
}

func (tr *Translator) newBlock() *Block {
	index := len(tr.out.Blocks)
	if index == len(tr.spareBlocks) {
		tr.spareBlocks = append(tr.spareBlocks, new(Block))
	}
	tr.out.Blocks = tr.spareBlocks[:index+1]
	b := tr.spareBlocks[index]
	*b = Block{Index: index, Statements: b.Statements[:0]}
	return b
}

// A method is the state of translating one method: the outermost, or one call of an inlined one.
type method struct {
	*loader.Method
	scope   *rt.Scope
	profile *feedback.Profile
	caller  *method
	// resume is where the caller goes on.
	resume int

	// The rest is used only when optimizing.
	graph    *feedback.Flow
	order    *flow.Order
	arrivals [][]*path // the paths that wait at each basic block
	started  []bool
	headers  []*Block // of the loops
	returns  []*path
	depth    int
}

// stackBase returns the slot at the bottom of the method's operand stack.
func (m *method) stackBase() int32 { return m.scope.Base + m.Locals + rt.HeaderSlots }

// MethodEntry is the Place of a call, before a synchronized method has its lock.
const MethodEntry = -1

// spareSlots is the room above a method's operand stack for an appendix and for shuffling.
const spareSlots = 6

// NewSegmentScope describes the frames of a method's segments.
func NewSegmentScope(m *loader.Method) *rt.Scope {
	scope := rt.NewScope(m, InferLocals(m))
	scope.Body.Slots += spareSlots
	return scope
}

// Segment translates from a place to the next branch, or to an instruction that cannot be linked without running
// Java code. The first must be linked already. It may allocate, so the thread's top frame must be recorded.
func (tr *Translator) Segment(t *rt.Thread, profile *feedback.Profile, scope *rt.Scope, from Place) *Translation {
	tr.start(t.VM, scope, false)
	tr.thread, tr.segment = t, method{Method: profile.Method, scope: scope, profile: profile}
	p := &tr.segmentPath
	*p = path{Translator: tr, block: tr.newBlock(), method: &tr.segment, first: tr.segment.stackBase(), slots: tr.spareSlots[:0]}
	bci := int(from.BCI)
	if bci == MethodEntry {
		bci = 0
		count := p.emit(CountEntry)
		count.A, count.B = int64(profile.CallCounter()), int64(tr.Thresholds.HotCalls())
		p.lockMethod()
	}
	tr.out.BCI = int32(bci)
	for slot := p.first; slot < from.Top; slot++ {
		p.slots = append(p.slots, slotState{isRef: from.Refs.Has(slot)})
	}
	// Stopping at fixed places keeps segments that overlap from growing quadratic.
	const stretch = 512
	for start := bci; bci >= 0; bci = p.instruction(bci) {
		if bci/stretch != start/stretch {
			p.block.Next = p.place(bci)
			break
		}
	}
	tr.spareSlots = p.slots
	return &tr.out
}

// link returns an instruction's operand, if that can be had here.
func (tr *Translator) link(m *loader.Method, bci int) (linking.Operand, bool) {
	if tr.optimizing {
		return linking.Resolved(tr.vm, m, bci)
	}
	return linking.TryResolve(tr.thread, m, bci)
}

// NeedsLinking reports whether the instruction at bci has an operand for rt.Thread.Link.
func NeedsLinking(m *loader.Method, bci int) bool {
	op := classfile.Decode(m.Code().Bytes, bci).Op
	return op == classfile.Ldc || op >= classfile.Getstatic && op <= classfile.Anewarray ||
		op == classfile.Checkcast || op == classfile.Instanceof || op == classfile.Multianewarray
}

// place returns a block that goes on in the segment at bci.
func (p *path) place(bci int) *Block {
	p.settleStack()
	b := p.newBlock()
	b.place = Place{BCI: int32(bci), Top: p.top(), Refs: p.stackRefs()}
	b.Place = &b.place
	return b
}
