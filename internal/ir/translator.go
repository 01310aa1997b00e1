package ir

import (
	"github.com/fastjvm/fastjvm/internal/rt"
	"github.com/fastjvm/fastjvm/loader"
	"github.com/fastjvm/fastjvm/loader/classfile"
)

// Options say when code is hot, and switch optimizations off.
type Options struct {
	// HotCalls is the count at which CountEntry fires.
	HotCalls     uint32
	NoInlining   bool
	NoIntrinsics bool
	NoHoisting   bool
	// NoFolding leaves static finals and the fields of constants to be read at run time.
	NoFolding bool
}

// A Translator makes translations, one at a time, and reuses their memory. It works on a
// running thread whose top frame is recorded. It may allocate, but never runs Java code.
type Translator struct {
	Options
	// ProfileOf returns a method's profile, or nil if it has never run.
	ProfileOf func(*loader.Method) *Profile

	thread     *rt.Thread
	out        Translation
	optimizing bool
	root       *method

	nodes     []*[nodesPerChunk]Node
	nodeCount int
	// spareBlocks are all the blocks made so far; a translation uses the first few.
	spareBlocks []*Block
	spareSlots  []slotState
	scratch     []byte
}

const nodesPerChunk = 64

func (tr *Translator) start(t *rt.Thread, scope *rt.Scope, optimizing bool) {
	tr.thread, tr.optimizing, tr.nodeCount = t, optimizing, 0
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
	profile *Profile
	caller  *method
	// resume is where the caller goes on.
	resume int

	// The rest is used only when optimizing.
	graph    *graph
	order    *order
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

// Segment translates from a place to the next branch, or to an instruction that
// cannot be linked without running Java code. The first must be linked already.
func (tr *Translator) Segment(t *rt.Thread, profile *Profile, from Place) *Translation {
	tr.start(t, profile.Scope, false)
	m := &method{Method: profile.Method, scope: profile.Scope, profile: profile}
	p := &path{Translator: tr, block: tr.newBlock(), method: m, first: m.stackBase(), slots: tr.spareSlots[:0]}
	bci := int(from.BCI)
	if bci == MethodEntry {
		bci = 0
		count := p.emit(CountEntry)
		count.A, count.B = int64(profile.entryWord()), int64(tr.HotCalls)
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

// NeedsLinking reports whether the instruction at bci has an operand for rt.Thread.Link.
func NeedsLinking(m *loader.Method, bci int) bool {
	op := classfile.Decode(m.Code.Bytes, bci).Op
	return op == classfile.Ldc || op >= classfile.Getstatic && op <= classfile.Anewarray ||
		op == classfile.Checkcast || op == classfile.Instanceof || op == classfile.Multianewarray
}

// place returns a block that goes on in the segment at bci.
func (p *path) place(bci int) *Block {
	p.settleStack()
	b := p.newBlock()
	b.Place = &Place{BCI: int32(bci), Top: p.top(), Refs: p.stackRefs()}
	return b
}
